//! Messages between the app and its worker. The app links this, and nothing that answers it.

mod view;

pub use view::{Action, View};
