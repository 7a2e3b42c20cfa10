//! A node pool.

mod machines;
mod nodes;
pub(super) mod rows;
mod tuning;

pub use machines::*;
pub use nodes::*;
pub use tuning::*;

scope! { Pool, "node pool", [
    BASICS, SCALING, SPOT, SYSTEM, DISKS, NETWORKING, SCHEDULING, UPGRADES, HARDENING, HARDWARE,
    LOCAL_DNS, KUBELET, MEMORY, FILES, SOCKETS,
] }
