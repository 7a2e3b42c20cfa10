//! Reads a design from any file that describes one.

pub mod address;
pub mod report;
pub mod source;
