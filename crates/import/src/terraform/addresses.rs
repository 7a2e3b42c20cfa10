//! Where Terraform keeps each resource in its state. One whose address changes is destroyed and made anew.

use std::collections::{HashMap, HashSet};

use aks_formats::expression::Expr;
use aks_formats::tree::Tree;
use aks_spec::diff::{Change, Impact, Tool};
use aks_spec::secret::redact;
use aks_spec::{Path, ResourceType};

use super::configuration::split;
use crate::inventory::{Inventory, Resource, State};
use crate::report::{Note, NoteKind};

/// More `moved` blocks than any resource passes through.
const LONGEST_CHAIN: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Addresses {
    /// Whether they are those of source code, and not of a plan or a state.
    pub is_source: bool,
    /// From `moved` blocks.
    pub(crate) moves: HashMap<String, String>,
    /// What `removed` blocks leave in Azure.
    pub(crate) forgotten: HashSet<String>,
    resources: Vec<Kept>,
}

#[derive(Clone, Debug)]
struct Kept {
    address: String,
    kind: ResourceType,
    /// The same for the same resource of a design.
    identity: String,
    /// The unknown conditions on which it exists. With any, its keys may be stand-ins for unknown ones.
    conditions: Vec<Expr>,
}

impl Addresses {
    pub(crate) fn of_source() -> Self {
        Self {
            is_source: true,
            ..Self::default()
        }
    }

    pub(crate) fn record(&mut self, inventory: &Inventory) {
        let kept = |resource: &Resource| {
            let kind = ResourceType::all().find(|it| resource.address.is(it.arm_type()))?;
            // Others are blocks of a resource, or change one.
            let mut names = split(&resource.label)
                .into_iter()
                .filter(|it| !it.starts_with('['));
            let type_name = names.nth_back(1)?;
            let is_own = type_name.starts_with("azurerm_") || type_name == "azapi_resource";
            (is_own && resource.state != State::Existing).then(|| Kept {
                address: resource.label.clone(),
                kind,
                identity: identity(resource, kind),
                conditions: (inventory.conditions.get(&resource.label).into_iter())
                    .flatten()
                    .map(Tree::to_expr)
                    .collect(),
            })
        };
        self.resources = inventory.resources.iter().filter_map(kept).collect();
    }

    /// Keeps those that the design holds.
    pub(crate) fn narrow(&mut self, notes: &[Note]) {
        let read = notes.iter().filter(|note| note.kind == NoteKind::Read);
        let read: HashSet<_> = read
            .filter_map(|note| note.path.strip_prefix("resources."))
            .collect();
        self.resources.retain(|it| read.contains(&*it.address));
    }

    /// What going from `old` to these addresses destroys, or may destroy, though the design keeps it.
    pub fn renames_since(&self, old: &Self) -> Vec<Change> {
        let mut by_identity: HashMap<_, Vec<_>> = HashMap::new();
        for resource in &self.resources {
            by_identity
                .entry(&resource.identity)
                .or_default()
                .push(resource);
        }
        let rename = |was: &Kept| {
            let (candidates, moved) = (by_identity.get(&was.identity)?, self.moved(&was.address));
            let is_forgotten =
                holders(&was.address).any(|it| self.forgotten.contains(&without_keys(it)));
            let is_same = |is: &Kept| {
                // Terraform follows a resource into and out of `count` by itself.
                let [a, b] = [&moved, &is.address].map(|it| it.strip_suffix("[0]").unwrap_or(it));
                let is_doubtful = !was.conditions.is_empty() || !is.conditions.is_empty();
                a == b || is_doubtful && without_keys(a) == without_keys(b)
            };
            let is_as_sure = |is: &Kept| is.conditions.iter().all(|it| was.conditions.contains(it));
            match candidates.iter().find(|it| is_same(it)) {
                _ if is_forgotten => None,
                Some(is) => (old.is_source && !is_as_sure(is)).then(|| new_condition(was)),
                None => Some(renaming(was, candidates[0])),
            }
        };
        old.resources.iter().filter_map(rename).collect()
    }

    /// Where the `moved` blocks take an address. Each applies once.
    fn moved(&self, address: &str) -> String {
        let (mut address, mut used) = (address.to_owned(), HashSet::new());
        while used.len() < LONGEST_CHAIN {
            let step = holders(&address).find_map(|holder| {
                let (from, to) = self.moves.get_key_value(holder)?;
                let rest = &address[holder.len()..];
                // With a key on either side, a block is about one instance.
                let is_other_instance = rest.starts_with('[') && to.ends_with(']');
                (!is_other_instance && used.insert(from)).then(|| format!("{to}{rest}"))
            });
            match step {
                Some(next) => address = next,
                None => break,
            }
        }
        address
    }
}

fn renaming(was: &Kept, is: &Kept) -> Change {
    let impact = match was.kind {
        ResourceType::Cluster | ResourceType::ResourceGroup => Impact::ReplacesCluster,
        ResourceType::AgentPool => Impact::ReplacesPool,
        _ => Impact::DeletesResource,
    };
    let reason = format!(
        "Its address becomes {}. Terraform takes that for another resource, and destroys this one.",
        redact(&is.address)
    );
    let route = "Add a moved block from the old address to the new one.";
    loss(was, impact, reason, route)
}

fn new_condition(was: &Kept) -> Change {
    let impact = match was.kind {
        ResourceType::Cluster | ResourceType::ResourceGroup => Impact::ReplacesCluster,
        ResourceType::AgentPool => Impact::DeletesPool,
        _ => Impact::DeletesResource,
    };
    let reason = "Its count or for_each has a new condition, whose value is not known. Terraform destroys it unless that holds.";
    let route = "Compare again with the values, as --var-file, or read Terraform's plan.";
    loss(was, impact, reason.to_owned(), route)
}

fn loss(was: &Kept, impact: Impact, reason: String, route: &'static str) -> Change {
    let from = redact(&was.address);
    Change {
        path: Path::default(),
        label: from.clone(),
        old: None,
        new: None,
        impact,
        reason,
        shown: from,
        error: None,
        source: Tool::Azurerm.source(),
        route,
        revert: Vec::new(),
        environment: None,
    }
}

/// An address, and then each that holds it: `module.a.b.c[0]`, `module.a.b.c`, and so on.
fn holders(address: &str) -> impl Iterator<Item = &str> {
    let ends = address.rmatch_indices(['.', '[']).map(|(end, _)| end);
    std::iter::once(address).chain(ends.map(|end| &address[..end]))
}

/// The steps of an address without its keys and positions.
pub(super) fn names(address: &str) -> Vec<&str> {
    let mut steps = split(address);
    steps.retain(|step| !step.starts_with('['));
    steps
}

fn without_keys(address: &str) -> String {
    names(address).join(".")
}

fn identity(resource: &Resource, kind: ResourceType) -> String {
    let own = match kind {
        // A design has one, whatever its name.
        ResourceType::Cluster => String::new(),
        ResourceType::AgentPool | ResourceType::Maintenance => resource.address.name().name_key(),
        ResourceType::RoleAssignment => {
            let part = |key| Some(resource.body.get("properties")?.get(key)?.name_key());
            format!(
                "{:?}",
                ["scope", "roleDefinitionId", "principalId"].map(part)
            )
        }
        _ => resource.address.key(),
    };
    format!("{} {own}", kind.arm_type())
}
