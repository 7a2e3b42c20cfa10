//! The names and shapes of Gyro's Azure provider.

mod cluster;
mod export;
mod tables;

pub use export::{Configuration, configuration};
pub(crate) use tables::{NETWORK, ONE_OR_SEVERAL, PRIVATE, RESOURCES, RESULTS, SUBNET};

/// The release that the tables follow.
pub const PROVIDER_VERSION: &str = "1.0.2";
