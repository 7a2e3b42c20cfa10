//! Printers know one language's syntax and quoting, and nothing about Azure.

pub mod arm;
pub mod bicep;
pub mod gyro;
pub mod hcl;
pub mod json;
mod writer;

pub use aks_spec::invisible::is_hidden;
pub use writer::{Writer, visible};
