//! Printers know one language's syntax and quoting, and nothing about Azure.

mod writer;

pub use writer::{Writer, is_hidden, visible};
