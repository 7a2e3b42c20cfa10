//! Markup, and drawing it. Knows nothing of designs.

mod morph;
mod parts;
mod render;
mod view;

pub use parts::*;
pub use view::{NOTHING, View, el, live};
