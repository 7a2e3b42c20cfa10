//! The names and types of Pulumi's two Azure providers.

pub mod native;
pub mod sdk;
