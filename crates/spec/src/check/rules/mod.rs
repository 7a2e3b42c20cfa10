//! The rules, one file per topic. Each has a failing spec and a near miss in `tests/rules/`.

mod addons;
mod advice_operations;
mod advice_security;
mod autoscaler;
mod disks;
mod identity;
mod maintenance_windows;
mod naming;
mod network;
mod node_image;
mod node_tuning;
mod placement;
mod pools;
mod retirements;
mod system_pools;
mod upgrades;
mod versions;
mod vm_size;

use super::Rule;

/// What a file of rules needs.
mod prelude {
    pub use crate::{
        catalog::*,
        check::{Report, Rule, Topology, combination::*},
        *,
    };
}

/// Each topic's title, and its rules.
pub static TOPICS: &[(&str, &[Rule])] = &[
    ("Single fields", super::fields::RULES),
    ("Names", naming::RULES),
    ("Resource groups", placement::RULES),
    ("Address ranges", network::ranges::RULES),
    ("Subnets", network::subnets::RULES),
    ("Address capacity", network::capacity::RULES),
    ("Pod networking", network::pods::RULES),
    ("Outbound traffic", network::outbound::RULES),
    ("Ways out of a subnet", network::exits::RULES),
    (
        "Routes, filters and public addresses",
        network::attachments::RULES,
    ),
    ("API server access", network::access::RULES),
    ("System pools", system_pools::RULES),
    ("Node pools", pools::RULES),
    ("Autoscaling", autoscaler::RULES),
    ("VM sizes", vm_size::RULES),
    ("Disks", disks::RULES),
    ("Operating systems", node_image::RULES),
    ("Kubelet, kernel and local DNS", node_tuning::RULES),
    ("Identity", identity::RULES),
    ("Add-ons", addons::RULES),
    ("Kubernetes versions", versions::RULES),
    ("Upgrades", upgrades::RULES),
    ("Maintenance", maintenance_windows::RULES),
    ("Secrets", super::secrets::RULES),
    ("Retirements", retirements::RULES),
    ("Advice on security", advice_security::RULES),
    ("Advice on operations", advice_operations::RULES),
];

pub fn all() -> impl Iterator<Item = &'static Rule> {
    TOPICS.iter().flat_map(|(_, rules)| *rules)
}
