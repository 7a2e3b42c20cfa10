//! A provider's names and shapes as tables that read in both directions, so that no field is mapped twice.

mod form;
mod row;
mod write;

pub use form::known;
pub use row::*;
pub use write::{Mapper, holds, holds_at};
