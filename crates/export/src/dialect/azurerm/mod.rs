//! A graph in the terms of Terraform's azurerm provider, which Pulumi's classic Azure provider wraps.

mod defaults;
mod export;

pub use export::program;
