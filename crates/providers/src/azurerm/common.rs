//! The arguments that most resources have.

use crate::mapping::*;

pub const NAME: Row = text("name", "name");
pub const TAGS: Row = map("tags", "tags");
pub const ZONES: Row = texts("zones", "zones");
pub const LOCATION: Row = text("location", "location");
pub const IN_GROUP: Row = text("resource_group_name", GROUP);
pub const PLACED: Table = &[NAME, LOCATION, IN_GROUP];
