//! The managed cluster.

use super::prelude::*;

scope!(Cluster, "cluster", [NAMES]);

fields! { Cluster, NAMES, Some(Section::Basics), "Cluster", "aks/core-aks-concepts";
    /// The cluster's name in its resource group.
    NAME: Text = text("name", "Cluster name", &format::ANY).required();
}
