//! A provider's tables read forwards.

mod form;
mod write;

pub use form::known;
pub use write::{Mapper, holds, holds_at};
