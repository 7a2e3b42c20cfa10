//! Reads a design from any files that describe one.
//!
//! `recognise` picks a reader for a file of the [`Sources`]. Each reader gives ARM-shaped resources, and
//! `assemble` makes the design of them.

pub mod addition;
pub mod address;
mod advice;
pub mod archive;
mod arm;
mod assemble;
mod az;
mod azurerm;
mod bicep;
mod budget;
pub mod environments;
mod error;
pub mod excerpt;
pub mod faults;
pub mod files;
pub mod folder;
mod foreign;
mod guesses;
mod gyro;
mod hcl;
mod imported;
mod inline_pools;
pub mod inventory;
mod live;
mod options;
mod origins;
mod outline;
mod own;
pub mod policy;
mod powershell;
pub mod project;
mod provider;
mod pulumi;
mod read;
mod reader;
mod recognise;
pub mod report;
mod shape;
mod sources;
mod terraform;
mod values;
mod written;

pub use error::ImportError;
pub use imported::Imported;
pub use options::Options;
pub use read::{import, import_each, import_file};
pub use reader::Contents;
pub use recognise::{is_parameters_file, recognise};
pub use sources::{Entry, File, ModuleCopy, Sources, Store, Unavailable, path};
