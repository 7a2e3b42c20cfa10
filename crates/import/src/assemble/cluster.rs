//! The cluster's own resource, and the group that holds it.

use aks_formats::tree::Tree;
use aks_spec::Path;
use aks_spec::ResourceType;
use aks_spec::catalog::design;
use aks_spec::catalog::tree;

use super::gather::Gathering;
use crate::address::Place;
use crate::faults;
use crate::inventory::{Resource, State};

impl Gathering<'_> {
    pub fn core(&mut self) {
        let Some(cluster) = self.cluster else {
            return self.pools(None, &Tree::null());
        };
        self.check_sides(cluster);
        let mut item = self.item(cluster, &Path::of(design::CLUSTER.field.path));
        if cluster
            .body
            .get("properties")
            .is_some_and(|it| it.as_unknown().is_some())
        {
            self.outline
                .guesses
                .push(Path::of(design::POOLS.field.path));
        }
        self.set(
            design::LOCATION.field,
            item.get("location").cloned().unwrap_or_else(Tree::null),
        );
        let inline = item
            .get("agentPoolProfiles")
            .cloned()
            .unwrap_or_else(Tree::null);
        self.pools(Some(cluster), &inline);
        item = item.without(&["location", "agentPoolProfiles"]);
        if self.outline.is_live || super::generated::is_exported(cluster) {
            item = self.without_generated(cluster, item);
        }
        let node_group = item
            .get("nodeResourceGroup")
            .filter(|group| group.as_unknown().is_some());
        if node_group.is_some() && node_group == self.outline.home.group.as_ref() {
            let message = "The node resource group is the group that holds the cluster. AKS must create a group of its own.";
            self.fault(
                &faults::NODE_GROUP_IS_OWN,
                cluster,
                "properties.nodeResourceGroup",
                message,
            );
        }
        self.set(design::CLUSTER.field, item);
    }

    fn check_sides(&mut self, cluster: &Resource) {
        let Some(inner) = cluster
            .body
            .get("properties")
            .filter(|_| cluster.state == State::Declared)
        else {
            return;
        };
        let is_outer = |key: &str| {
            ResourceType::Cluster
                .definition()
                .outer_keys
                .iter()
                .any(|outer| outer.eq_ignore_ascii_case(key))
        };
        let inside = inner
            .entries()
            .iter()
            .filter(|(key, value)| is_outer(key) && !value.is_empty());
        for (key, _) in inside {
            let message = format!("{key} belongs beside properties, not inside it.");
            self.fault(
                &faults::MISPLACED_PROPERTY,
                cluster,
                &format!("properties.{key}"),
                &message,
            );
        }
        let fields = tree::root().child(design::CLUSTER.field.path);
        let is_field = |key: &str| {
            key == "agentPoolProfiles" || fields.is_some_and(|fields| fields.child(key).is_some())
        };
        for (key, _) in cluster
            .body
            .entries()
            .iter()
            .filter(|(key, value)| !is_outer(key) && !value.is_empty() && is_field(key))
        {
            self.fault(
                &faults::MISPLACED_PROPERTY,
                cluster,
                key,
                &format!("{key} belongs inside properties, not beside it."),
            );
        }
    }

    pub fn group(&mut self, cluster: &Resource) {
        let Some(name) = cluster.address.place.group.clone() else {
            return;
        };
        if Some(&name) != Place::of_deployment().group.as_ref() {
            self.set(design::RESOURCE_GROUP.field, name.clone());
        }
        let is_home = |group: &&Resource| {
            group.address.name().name_key() == name.name_key() && group.state == State::Declared
        };
        if let Some(group) = self
            .of_kind(ResourceType::ResourceGroup)
            .into_iter()
            .find(is_home)
        {
            let item = self.placed_item(group, &Path::of(design::RESOURCE_GROUP_TAGS.field.path));
            self.set(design::CREATE_RESOURCE_GROUP.field, Tree::bool(true));
            self.set(
                design::RESOURCE_GROUP_TAGS.field,
                item.get("tags").cloned().unwrap_or_else(Tree::null),
            );
            self.leave_out(group, &item, &["name", "tags"]);
        }
    }
}
