//! What a design can own or describe besides the cluster.

mod access;
mod addresses;
mod outbound;
mod template;

pub use access::*;
pub use addresses::*;
pub use outbound::*;
pub use template::*;
