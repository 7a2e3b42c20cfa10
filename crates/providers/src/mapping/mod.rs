//! A provider's names and shapes as tables that read in both directions, so that no field is mapped twice.

mod form;
mod read;
mod row;

pub use form::{find_word, parse_switch};
pub use read::{Reader, row_named, spelling};
pub use row::*;

/// Keys that a body has beside ARM's own, for what ARM has in the URL and a provider takes as arguments.
pub const GROUP: &str = "resourceGroup";
pub const PARENT_NAME: &str = "parentName";
pub const PARENT_ID: &str = "parentId";

/// In the body of a role assignment, in place of `properties.roleDefinitionId`.
pub const ROLE_NAME: &str = "roleName";
