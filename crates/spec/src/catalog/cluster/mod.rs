//! The managed cluster, one file for each section of the form.

mod addons;
mod api_access;
mod autoscaling;
mod basics;
mod identity;
mod monitoring;
mod network;
mod outbound;
pub(super) mod rows;
mod security;
mod storage;
mod upgrades;

pub use addons::*;
pub use api_access::*;
pub use autoscaling::*;
pub use basics::*;
pub use identity::*;
pub use monitoring::*;
pub use network::*;
pub use outbound::*;
pub use security::*;
pub use storage::*;
pub use upgrades::*;

scope! { Cluster, "cluster", [
    NAMES, PLACEMENT, SYSTEM_NODES, POD_NETWORKING, SERVICES, DUAL_STACK, ADVANCED, EGRESS,
    LOAD_BALANCER, MANAGED_NAT, PROXY, ISOLATION, PRIVATE_ACCESS, PUBLIC_ACCESS, INTEGRATION,
    CONTROL_PLANE, SIGN_IN, WORKLOADS, KUBELET, SERVICE_PRINCIPAL, LEGACY_SIGN_IN, POD_MANAGED,
    PROTECTION, HYGIENE, ENCRYPTION, LINUX_ACCESS, WINDOWS_ACCESS, CHANNELS, OVERRIDE,
    PROVISIONING, PODS, SCALING_UP, SCALING_DOWN, LOGS, METRICS, COMMON, ROUTING,
    APPLICATION_GATEWAY, MESH, MESH_AUTHORITY, COMPUTE, RETIRING, DRIVERS,
] }
