//! Files that give values to a template or to a design.

mod design;
mod file;
pub mod placeholders;

pub use design::apply;
pub use file::{BLANK_FALLBACK, entries, read, undeclared};
