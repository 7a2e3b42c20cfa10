//! Keeps every draft saved, whatever other tabs and the storage do.

mod browser;
mod format;
mod record;
mod workspace;

pub use browser::{Browser, Refusal, Store};
pub use workspace::{Event, Listed, Saving, Workspace};
