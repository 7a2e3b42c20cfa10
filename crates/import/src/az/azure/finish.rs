//! From what the script made to the assembler's resources.

use std::collections::{HashMap, HashSet};

use aks_formats::text::ReadError;
use aks_formats::tree::Tree;
use aks_providers::az::Command;
use aks_spec::ResourceType::{AgentPool, Cluster, Maintenance, VirtualNetwork};

use super::{Azure, Made, key};
use crate::az::value::{settled, text};
use crate::inventory::{Inventory, Resource, State};
use crate::report::NoteKind;

/// All but the outer keys go inside `properties`.
fn enveloped(made: &Made, body: &Tree) -> Tree {
    let outer = made.item.kind.definition().outer_keys;
    let is_outer = |key: &str| outer.contains(&key) && key != "scope";
    let (beside, inside): (Vec<_>, Vec<_>) = body
        .entries()
        .iter()
        .cloned()
        .partition(|it| is_outer(&it.0));
    let properties = Tree::map(inside).placed(body.at());
    Tree::map(beside)
        .placed(body.at())
        .with(&["properties"], properties)
}

impl Azure<'_> {
    pub fn into_inventory(mut self, format: &'static str) -> Result<Inventory, ReadError> {
        let mut all = std::mem::take(&mut self.made);
        all.retain(|it| !it.is_gone);
        let can_add = |it: &Made| [AgentPool, Maintenance, VirtualNetwork].contains(&it.item.kind);
        match self.error.take() {
            Some(error) if !self.has_cluster() => return Err(error),
            Some(_) if !self.mode.is_page => {
                all.iter_mut().for_each(|it| it.item.is_doubted = true)
            }
            _ if self.has_cluster() || all.iter().any(can_add) => {}
            _ => {
                return Err(ReadError::new(
                    "The file holds no AKS cluster: it runs no `az aks create`.",
                ));
            }
        }
        let clusters = all.iter().filter(|it| it.item.kind == Cluster);
        let taken: HashSet<_> = clusters
            .clone()
            .flat_map(|it| it.branches.clone())
            .collect();
        let regions: Vec<_> = clusters.filter_map(|it| it.item.get("location")).collect();
        let inline: HashMap<_, _> = all
            .iter()
            .filter(|it| it.is_inline)
            .filter_map(|it| Some((key(&it.address.parent()?), it)))
            .collect();

        let (mut inventory, mut counts) = (Inventory::default(), HashMap::new());
        for made in all.iter().filter(|it| !it.is_inline) {
            let (mut body, mut is_doubted) = (made.item.body.clone(), made.item.is_doubted);
            if let Some(pool) = inline.get(&key(&made.address)) {
                let name = Tree::map([("name", pool.address.name())]);
                let row = Tree::map(
                    name.entries()
                        .iter()
                        .chain(pool.item.body.entries())
                        .cloned(),
                );
                body = body.with(
                    &["agentPoolProfiles"],
                    Tree::list([row.placed(pool.item.body.at())]),
                );
                is_doubted |= pool.item.is_doubted;
            }
            // The same region, whether or not each command's is a guess.
            let own = body
                .get("location")
                .filter(|_| made.item.kind != Cluster)
                .map(settled);
            if let Some(region) = regions.iter().find(|it| Some(settled(it)) == own) {
                body = body.with(&["location"], (*region).clone());
            }
            let label = self.label(made, &mut counts);
            if made.conditions.iter().any(|it| !taken.contains(it)) {
                self.note(
                    NoteKind::Assumed,
                    &format!("resources.{label}"),
                    super::MAYBE_MADE,
                    body.at(),
                );
                is_doubted = true;
            }
            // With several clusters on a page, what follows one may be meant for another.
            if is_doubted || self.mode.is_page && self.has_namesakes && made.item.kind == AgentPool
            {
                inventory
                    .conditions
                    .insert(label.clone(), vec![Tree::bool(true)]);
            }
            let body = self.holes.resolve(&enveloped(made, &body));
            let mut resource = Resource::declared(self.holes.address(&made.address), &label, body);
            let kind = made.item.kind;
            if kind.is_top_level() && Command::creating(kind).is_some_and(Command::is_only_linked) {
                let message = "The flags of its command are not read, so the design takes it as one that exists.";
                self.note(
                    NoteKind::NotCarried,
                    &format!("resources.{label}"),
                    message,
                    resource.body.at(),
                );
                resource.state = State::Existing;
            }
            let is_its_lock =
                |id: &mut Tree| made.item.kind == Cluster && id.name_key() == key(&made.address);
            let lock = self.locks.extract_if(.., is_its_lock).last();
            let lock = lock.map(|id| resource.lock(&format!("locks/{label}"), id.at()));
            inventory
                .resources
                .extend([resource].into_iter().chain(lock));
        }
        for lock in std::mem::take(&mut self.locks) {
            self.leave_out(
                "az lock create",
                "A design protects only its cluster.",
                lock.at(),
            );
        }
        let mut granted_add_ons = vec!["ingressApplicationGateway", "aciConnectorLinux"];
        granted_add_ons.extend(self.attaches_zones.then_some("webAppRouting"));
        Ok(Inventory {
            format,
            granted_add_ons,
            parameters: self.holes.parameters,
            notes: self.notes,
            has_unread_subnets: self.has_deployments,
            ..inventory
        })
    }

    /// A cluster goes by its name, and anything else by its type too. A number tells namesakes apart.
    fn label(&self, made: &Made, counts: &mut HashMap<String, usize>) -> String {
        let name = self.holes.show(&text(&made.address.name()));
        let label = match made.item.kind {
            Cluster => name,
            kind => format!("{}/{name}", kind.segment()),
        };
        let count = counts.entry(label.to_lowercase()).or_default();
        *count += 1;
        match count {
            1 => label,
            nth => format!("{label}#{nth}"),
        }
    }
}
