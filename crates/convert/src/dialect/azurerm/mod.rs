//! The names and shapes of Terraform's azurerm provider, which Pulumi's classic Azure provider wraps.

mod addons;
mod automatic;
mod cluster;
mod defaults;
mod export;
mod pool;
mod search;
mod surroundings;
mod types;

pub use export::program;
pub use search::terraform_names;
pub(crate) use types::{ATTACHMENTS, RESOURCES, RESULTS, result_path};
pub(crate) use {addons::MAINTENANCE, pool::ROTATION_NAME};

/// The release that the tables follow.
pub const PROVIDER_VERSION: &str = "4.74.0";
