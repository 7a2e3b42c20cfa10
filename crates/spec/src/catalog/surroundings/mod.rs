//! What a design can own or describe besides the cluster.

mod access;
mod addresses;
mod logs;
mod outbound;
mod template;

pub use access::*;
pub use addresses::*;
pub use logs::*;
pub use outbound::*;
pub use template::*;
