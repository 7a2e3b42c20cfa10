//! A provider's names and shapes as tables that read in both directions, so that no field is mapped twice.

mod form;
mod read;
mod row;
mod write;

pub use form::known;
pub use read::{Reader, row_named, spelling};
pub use row::*;
pub use write::{Mapper, holds, holds_at};

/// Keys that a body has beside ARM's own, for what ARM has in the URL and a provider takes as arguments.
pub const GROUP: &str = "resourceGroup";
pub const PARENT_NAME: &str = "parentName";
pub const PARENT_ID: &str = "parentId";
