//! Small components that every part of the page uses. They know nothing of designs.

mod flow;
mod parts;

pub use flow::{Afresh, Each, When};
pub use parts::*;
