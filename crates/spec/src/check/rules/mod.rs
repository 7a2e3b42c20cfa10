//! The rules, one file per topic. Each has a failing spec and a near miss in `tests/rules/`.

mod addons;
mod advice_operations;
mod advice_security;
mod identity;
mod maintenance_windows;
mod retirements;
mod upgrades;
mod versions;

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
pub static TOPICS: &[(&str, &[Rule])] = &[
    ("Identity", identity::RULES),
    ("Add-ons", addons::RULES),
    ("Kubernetes versions", versions::RULES),
    ("Upgrades", upgrades::RULES),
    ("Maintenance", maintenance_windows::RULES),
    ("Retirements", retirements::RULES),
    ("Advice on security", advice_security::RULES),
    ("Advice on operations", advice_operations::RULES),
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    TOPICS.iter().flat_map(|(_, rules)| *rules)
}
