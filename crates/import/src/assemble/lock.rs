//! A lock against deleting the cluster, as the design's own switch.

use aks_formats::project::{LOCK_LEVEL, LOCKS};
use aks_formats::span::Span;
use aks_formats::tree::Tree;
use aks_spec::catalog::design;

use super::gather::Gathering;
use crate::address::Address;
use crate::inventory::{Resource, State};
use crate::report::NoteKind;

impl Resource {
    /// The lock that stands for a tool's own way to protect this cluster, written `at`.
    pub fn lock(&self, label: &str, at: Option<Span>) -> Self {
        let properties = [
            ("level", Tree::text(LOCK_LEVEL)),
            ("scope", self.address.id()),
        ];
        let body = Tree::map([("properties", Tree::map(properties))]).placed(at);
        let address = Address::new(self.address.place.clone(), LOCKS, [self.address.name()]);
        Self::declared(address, label, body)
    }
}

impl crate::inventory::Inventory {
    /// A lock for each cluster that a tool's own `option` protects. `place_of` gives that option's span by the cluster's label.
    pub(crate) fn locks(
        &self,
        option: &str,
        place_of: impl Fn(&str) -> Option<Option<Span>>,
    ) -> Vec<Resource> {
        let all = self.resources.iter();
        let clusters = all.filter(|it| it.address.is(aks_spec::ResourceType::Cluster.arm_type()));
        let lock =
            |it: &Resource| Some(it.lock(&format!("{}.{option}", it.label), place_of(&it.label)?));
        clusters.filter_map(lock).collect()
    }
}

impl Gathering<'_> {
    pub fn lock(&mut self, cluster: &Resource) {
        let inventory = self.inventory;
        let protects = |lock: &&Resource| {
            let scope = lock.body.get("properties.scope").and_then(Address::parse);
            let level = lock.body.text_at("properties.level");
            lock.address.is(LOCKS)
                && lock.state != State::Existing
                && !inventory.conditions.contains_key(&lock.label)
                && level.is_some_and(|level| level.eq_ignore_ascii_case(LOCK_LEVEL))
                && scope.is_some_and(|scope| scope.matches(&cluster.address))
        };
        if let Some(lock) = inventory.resources.iter().find(protects) {
            self.settle(NoteKind::Read, lock, LOCKS);
            self.set(
                design::PROTECT.field,
                Tree::bool(true).placed(lock.body.at()),
            );
        }
    }
}
