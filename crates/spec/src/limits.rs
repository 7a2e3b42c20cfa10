//! The most that any input may hold. Past one of these, the refusal names it.

pub const FILE_BYTES: usize = 8_000_000;
/// For Terraform's plans and states and Pulumi's previews and stack exports, which hold far more than the cluster.
pub const STATE_BYTES: usize = 64_000_000;
pub const NESTING: usize = 128;
pub const LINK_BYTES: usize = 2_000_000;
/// For each collection: pools, subnets and so on. AKS itself allows 100 pools.
pub const ITEMS: usize = 1_000;
