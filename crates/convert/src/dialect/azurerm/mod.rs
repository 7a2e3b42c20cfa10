//! The names and shapes of Terraform's azurerm provider, which Pulumi's classic Azure provider wraps.

mod addons;
mod cluster;
mod defaults;
mod export;
mod pool;
mod search;
mod surroundings;
mod types;

pub use export::program;
pub use search::terraform_names;

/// The release that the tables follow.
pub const PROVIDER_VERSION: &str = "4.74.0";
