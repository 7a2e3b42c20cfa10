//! The names and shapes of Terraform's azurerm provider, which Pulumi's classic Azure provider wraps.

mod addons;
mod automatic;
mod cluster;
mod pool;
mod search;
mod surroundings;
mod types;

pub use search::terraform_names;
pub use types::{ATTACHMENTS, RESOURCES, RESULTS, result_path};
pub use {addons::MAINTENANCE, pool::ROTATION_NAME};

/// The release that the tables follow.
pub const PROVIDER_VERSION: &str = "4.74.0";
