//! What a change does to a running cluster.

/// From the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    InPlace,
    ReimagesNodes,
    OneWay,
    ReplacesPool,
    DeletesPool,
    ReplacesCluster,
    Refused,
}

impl Impact {
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "in-place",
            Self::ReimagesNodes => "reimages-nodes",
            Self::OneWay => "one-way",
            Self::ReplacesPool => "replaces-pool",
            Self::DeletesPool => "deletes-pool",
            Self::ReplacesCluster => "replaces-cluster",
            Self::Refused => "refused",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::InPlace => "In place",
            Self::ReimagesNodes => "Reimages nodes",
            Self::OneWay => "One-way",
            Self::ReplacesPool => "Replaces the pool",
            Self::DeletesPool => "Deletes the pool",
            Self::ReplacesCluster => "Replaces the cluster",
            Self::Refused => "Refused",
        }
    }

    /// Whether it destroys a pool or the cluster, or cannot be deployed.
    pub fn is_destructive(self) -> bool {
        self >= Self::ReplacesPool
    }
}
