//! What a file of pools, maintenance windows or a network does to a design and its baseline, and whether it may.

use std::collections::{BTreeSet, HashSet};

use aks_formats::tree::Tree;
use aks_spec::catalog::{design, network, parameter};
use aks_spec::resource_id::{THIS_GROUP, THIS_SUBSCRIPTION};
use aks_spec::secret::redact;
use aks_spec::{Path, ResourceType, Spec, Step, Value};

use super::address::Address;
use super::inventory::Resource;

/// What a file without a cluster has added.
#[derive(Clone, Debug, Default)]
pub struct Addition {
    /// The clusters that its pools and windows are children of.
    pub(super) clusters: Vec<Address>,
    /// Whether Azure printed it. Anything else may be a plan that is not deployed yet.
    pub(super) is_live: bool,
    /// The ID of its network.
    pub(super) network: Option<String>,
    pub(super) replaced: Vec<Replaced>,
    /// The items whose names the design did not have.
    pub(super) new_items: Vec<Path>,
}

/// A value of the design that the file has replaced.
#[derive(Clone, Debug)]
pub(super) struct Replaced {
    pub path: Path,
    pub old: Option<Value>,
    /// The path and both values as users read them, without secrets.
    pub shown: String,
    pub message: String,
}

/// Why an addition needs the user's agreement.
#[derive(Clone, Debug, Default)]
pub struct Objections {
    /// A sentence for each cluster or network, other than the design's, that the items belong to.
    pub other_owners: Vec<String>,
    /// The user's edits that would be lost: where, and how.
    pub lost_edits: Vec<(String, String)>,
}

impl Objections {
    pub fn is_empty(&self) -> bool {
        self.other_owners.is_empty() && self.lost_edits.is_empty()
    }
}

impl Addition {
    pub(super) fn other_clusters(&self, known: &[&Spec]) -> Vec<String> {
        let names: HashSet<_> = self.clusters.iter().map(|it| it.id().name_key()).collect();
        let is_other = |cluster: &&Address| {
            !known.iter().any(|spec| may_be_cluster_of(cluster, spec))
                // A design whose name is a parameter may be any one cluster, but not two.
                || names.len() > 1 && known.iter().all(|spec| cluster_name(spec).is_none())
        };
        let own = known.last().map_or_else(String::new, |spec| {
            described_as(cluster_name(spec), group_name(spec))
        });
        let sentences = self.clusters.iter().filter(is_other).map(|cluster| {
            let group = cluster.place.group.as_ref().and_then(Tree::as_text);
            let other = described_as(cluster.name().as_text(), group);
            format!("The file's items belong to {other}, and the design is of {own}.")
        });
        sentences.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Where the design describes an existing network, and the file another.
    pub(super) fn other_network(&self, spec: &Spec) -> Option<String> {
        let (own, other) = (network_id(spec)?, self.network.as_deref()?);
        (!is_same_network(own, other))
            .then(|| format!("The file is of the network {other}, and the design uses {own}."))
    }

    /// Otherwise the addition is a change from the baseline, which taking it in would hide.
    pub(super) fn describes(&self, baseline: &Spec) -> bool {
        let has_network = baseline.tree().get(design::NETWORK.field.path).is_some();
        let keeps_network = self.network.as_deref().is_none_or(|other| {
            network_id(baseline).map_or(!has_network, |own| is_same_network(own, other))
        });
        keeps_network && self.other_clusters(&[baseline]).is_empty()
    }

    /// The replaced values that are not merely the baseline's. `added` is the design with the addition.
    pub(super) fn lost_edits(
        &self,
        added: &Spec,
        baseline: Option<&Spec>,
    ) -> Vec<(String, String)> {
        let deployed = |path: &Path| counterpart(added, path, baseline?);
        let changed = self
            .replaced
            .iter()
            .filter(|it| !is_same(it.old.as_ref(), deployed(&it.path)))
            .map(|it| (it.shown.clone(), it.message.clone()));
        let message = "The design removes it, and the file brings it back.";
        let removed = self
            .new_items
            .iter()
            .filter(|path| deployed(path).is_some());
        changed
            .chain(removed.map(|path| (redact(&added.show(path)).to_string(), message.to_owned())))
            .collect()
    }
}

/// The clusters that the pools and maintenance windows among these belong to.
pub(super) fn clusters(resources: &[Resource]) -> Vec<Address> {
    let mut seen = HashSet::new();
    resources
        .iter()
        .map(|resource| &resource.address)
        .filter(|it| {
            it.is(ResourceType::AgentPool.arm_type()) || it.is(ResourceType::Maintenance.arm_type())
        })
        .filter_map(Address::parent)
        .filter(|cluster| seen.insert(cluster.id().name_key()))
        .collect()
}

/// `3` and `"3"` are one value, and a blank is none.
pub(super) fn is_same(one: Option<&Value>, other: Option<&Value>) -> bool {
    match [one, other].map(|value| value.filter(|it| !it.is_blank())) {
        [Some(Value::List(one)), Some(Value::List(other))] => {
            one.len() == other.len()
                && (one.iter().zip(other.iter())).all(|(a, b)| is_same(Some(a), Some(b)))
        }
        [Some(one), Some(other)] if one.scalar().is_some() => one.scalar() == other.scalar(),
        [one, other] => one == other,
    }
}

/// The position of the item that has this one's name.
pub(super) fn namesake(items: &[Value], item: &Value) -> Option<usize> {
    let name = item.get("name")?.scalar()?;
    items.iter().position(|other| {
        let other = other.get("name").and_then(Value::scalar);
        other.is_some_and(|other| other.eq_ignore_ascii_case(name))
    })
}

/// What the baseline has at a path of the design. Their items may stand in different orders.
fn counterpart<'a>(spec: &Spec, path: &Path, baseline: &'a Spec) -> Option<&'a Value> {
    let [Step::Key(list), Step::Index(_), below @ ..] = &path[..] else {
        return baseline.tree().at(path);
    };
    let items = baseline.tree().get(list)?.as_list()?;
    items[namesake(items, spec.tree().at(&path[..2])?)?].at(below)
}

/// Whatever is not known of either may be equal.
fn may_be_cluster_of(cluster: &Address, spec: &Spec) -> bool {
    let agree = |given: Option<&str>, own: Option<&str>| {
        given
            .zip(own)
            .is_none_or(|(a, b)| a.eq_ignore_ascii_case(b))
    };
    let group = cluster.place.group.as_ref().and_then(Tree::as_text);
    agree(cluster.name().as_text(), cluster_name(spec)) && agree(group, group_name(spec))
}

fn described_as(name: Option<&str>, group: Option<&str>) -> String {
    let cluster = name.map_or("a cluster".into(), |name| format!("the cluster {name}"));
    cluster + &group.map_or(String::new(), |group| format!(" in {group}"))
}

fn cluster_name(spec: &Spec) -> Option<&str> {
    known_text(spec, &Path::of(design::CLUSTER.field.path).key("name"))
}

fn group_name(spec: &Spec) -> Option<&str> {
    known_text(spec, &Path::of(design::RESOURCE_GROUP.field.path))
}

fn network_id(spec: &Spec) -> Option<&str> {
    known_text(
        spec,
        &Path::of(design::NETWORK.field.path).key(network::ID.field.path),
    )
}

/// A design's ID may have stand-ins for its own subscription and group.
fn is_same_network(own: &str, other: &str) -> bool {
    let is_stand_in = |part: &str| [THIS_SUBSCRIPTION, THIS_GROUP].contains(&part);
    own.split('/').count() == other.split('/').count()
        && (own.split('/').zip(other.split('/')))
            .all(|(a, b)| a.eq_ignore_ascii_case(b) || is_stand_in(a) || is_stand_in(b))
}

/// The text at a path, or the default of the parameter there.
fn known_text<'a>(spec: &'a Spec, path: &Path) -> Option<&'a str> {
    let mut value = spec.tree().at(path)?;
    if let Some(name) = value.as_parameter() {
        let parameters = spec.tree().get(design::PARAMETERS.field.path)?.as_list()?;
        let is_it = |row: &&Value| row.get("name").and_then(Value::scalar) == Some(name);
        value = parameters
            .iter()
            .find(is_it)?
            .get(parameter::DEFAULT.field.path)?;
    }
    value.scalar().filter(|text| !text.is_empty())
}
