//! Markup, and drawing it. Knows nothing of designs.

#[cfg(not(target_arch = "wasm32"))]
mod html;
mod morph;
mod parts;
mod render;
mod view;

pub use parts::*;
pub use view::{NOTHING, View, el, live};
