//! Everything that reads or writes another format.

pub mod gap;
pub mod graph;
pub mod name;
pub mod print;
pub mod program;
pub mod project;
