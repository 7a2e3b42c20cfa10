//! A node pool.

use super::prelude::*;

fields! { scope Pool, "node pool", "aks/create-node-pools";
    /// Part of each node's name.
    NAME: Text = text("name", "Pool name", &format::ANY).required();
}
