//! Everything that reads or writes another format.

pub mod dialect;
pub mod expression;
pub mod gap;
pub mod graph;
pub mod import;
pub mod lower;
pub mod name;
pub mod print;
pub mod program;
pub mod project;
pub mod pulumi;
pub mod targets;
pub mod template;
pub mod text;
pub mod tree;
