//! The rules, one file per topic. Each has a failing spec and a near miss in `tests/rules/`.

mod identity;

use super::Rule;

/// What a file of rules needs.
mod prelude {
    pub use crate::{
        catalog::*,
        check::{Report, Rule, combination::*},
        *,
    };
}

/// Each topic's title, and its rules.
pub static TOPICS: &[(&str, &[Rule])] = &[("Identity", identity::RULES)];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    TOPICS.iter().flat_map(|(_, rules)| *rules)
}
