//! What shows beside the form or above it.

mod changes;
mod drafts;
mod host;
mod import;
mod problems;
mod search;

pub use changes::changes;
pub use drafts::drafts;
pub use host::host;
pub use import::import;
pub use problems::{count_badge, dismissal, finding, problems};
pub use search::search;
