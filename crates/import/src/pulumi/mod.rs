//! Pulumi: YAML programs, and the JSON of `pulumi stack export` and `pulumi preview --json`.
//!
//! Both give resources with their inputs. Those of azure-native are ARM's but for the envelope. Those of the classic
//! provider are Terraform's under other names, and go to Terraform's reader.

mod classic;
mod config;
mod declared;
mod interpolation;
mod native;
mod options;
mod program;
mod resources;
mod secrets;
mod state;
mod steps;
mod token;

pub use config::is_stack_settings;
pub use program::read_program;
pub use state::read_record;
