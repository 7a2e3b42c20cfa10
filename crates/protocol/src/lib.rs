//! Messages between the app and its worker. The app links this, and nothing that answers it.

#[macro_use]
mod wire;
mod message;
mod view;

pub use message::{Ask, Import, Mark, Request, Response, Scene};
pub use view::{Action, View};
pub use wire::{Wire, decode, encode};

/// The worker's first message. A cached worker of another release is refused by it.
pub const GREETING: &str = concat!("aks-designer ", env!("CARGO_PKG_VERSION"));

/// The option that holds the id of the chosen export target. Every panel shares it.
pub const TARGET: &str = "target";
