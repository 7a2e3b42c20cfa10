//! The days on which AKS ends its support for a feature. Where only the month is announced, this
//! is its last day.

use crate::Date;

pub const LEGACY_ENTRA_INTEGRATION: Date = Date::new(2023, 12, 1);
pub const HTTP_APPLICATION_ROUTING: Date = Date::new(2025, 3, 3);
pub const WASI_POOLS: Date = Date::new(2025, 5, 5);
pub const SKIP_GPU_DRIVER_TAG: Date = Date::new(2025, 8, 14);
pub const BASIC_LOAD_BALANCER: Date = Date::new(2025, 9, 30);
pub const AVAILABILITY_SETS: Date = Date::new(2025, 9, 30);
pub const POD_MANAGED_IDENTITY: Date = Date::new(2025, 9, 30);
pub const AZURE_LINUX_2: Date = Date::new(2025, 11, 30);
pub const WINDOWS_SERVER_2019: Date = Date::new(2026, 3, 1);
pub const DEFENDER_IN_CHINA: Date = Date::new(2026, 8, 18);
pub const AZURE_NETWORK_POLICY_ON_WINDOWS: Date = Date::new(2026, 9, 30);
pub const CONTAINER_INSIGHTS_LEGACY_AUTH: Date = Date::new(2026, 9, 30);
pub const MANAGED_NGINX: Date = Date::new(2026, 11, 30);
pub const KUBELET_CERTIFICATE_ROTATION_OPT_OUT: Date = Date::new(2027, 4, 1);
pub const UBUNTU_2204: Date = Date::new(2027, 6, 30);
pub const OPEN_SERVICE_MESH: Date = Date::new(2027, 9, 30);
pub const KUBENET: Date = Date::new(2028, 3, 31);
pub const WINDOWS_SERVER_2022: Date = Date::new(2028, 6, 30);
pub const AZURE_NETWORK_POLICY_ON_LINUX: Date = Date::new(2028, 9, 30);
