//! Tells what a body is when it has neither an ID nor a type, as in a request.

use aks_formats::text::ReadError;
use aks_formats::tree::Tree;
use aks_spec::Path;
use aks_spec::ResourceType;
use aks_spec::catalog::{design, outside, tree};

use super::foreign;

struct Shape {
    kind: ResourceType,
    noun: &'static str,
    /// Where a design has it.
    field: &'static aks_spec::Field,
    /// A body has one of these.
    signs: &'static [&'static str],
}

static SHAPES: [Shape; 4] = [
    Shape {
        kind: ResourceType::Cluster,
        noun: "an AKS cluster",
        field: design::CLUSTER.field,
        signs: &[
            "agentPoolProfiles",
            "dnsPrefix",
            "kubernetesVersion",
            "fqdnSubdomain",
        ],
    },
    Shape {
        kind: ResourceType::AgentPool,
        noun: "a node pool",
        field: design::POOLS.field,
        signs: &["vmSize", "virtualMachinesProfile", "orchestratorVersion"],
    },
    Shape {
        kind: ResourceType::Maintenance,
        noun: "a maintenance window",
        field: design::MAINTENANCE.field,
        signs: &["maintenanceWindow", "timeInWeek"],
    },
    Shape {
        kind: ResourceType::VirtualNetwork,
        noun: "a virtual network",
        field: design::NETWORK.field,
        signs: &["addressSpace"],
    },
];

/// Any resource may have these, so they speak neither for a shape nor against it.
const COMMON: &[&str] = &[
    "id",
    "name",
    "type",
    "kind",
    "apiVersion",
    "location",
    "tags",
    "etag",
    "resourceGroup",
    "resourceGroupName",
    "provisioningState",
];

/// With no `properties` around them, the keys that fit must outnumber the others this many times.
const MAJORITY: usize = 3;

pub fn kind(item: &Tree) -> Option<ResourceType> {
    SHAPES
        .iter()
        .find(|shape| shape.fits(item))
        .map(|shape| shape.kind)
}

/// For a file that has a sign of a shape, and does not fit it.
pub fn refusal(root: &Tree) -> Option<ReadError> {
    let item = root.items().first().unwrap_or(root);
    let (shape, sign) = SHAPES
        .iter()
        .find_map(|shape| Some((shape, shape.sign(item)?.0)))?;
    let others = match shape.sort_keys(item).1.first() {
        Some(other) => format!("also {other}, which {} does not have", shape.noun),
        None => format!("nothing else of {}", shape.noun),
    };
    Some(foreign::seems(&format!(
        "the settings of another tool: it has {sign}, but {others}"
    )))
}

fn inner(item: &Tree) -> &Tree {
    item.get("properties").unwrap_or(item)
}

impl Shape {
    fn sign<'a>(&self, item: &'a Tree) -> Option<(&'static str, &'a Tree)> {
        self.signs
            .iter()
            .find_map(|key| Some((*key, inner(item).get(key)?)))
    }

    fn fits(&self, item: &Tree) -> bool {
        let Some((_, sign)) = self.sign(item) else {
            return false;
        };
        let (own, others) = self.sort_keys(item);
        if item.get("properties").is_some() {
            // A JSON Schema has `properties` too, beside a type that is no resource's.
            if item.get("type").is_some() {
                return false;
            }
            // Other resources have a `vmSize` too. A cluster's signs are its own, and previews add to it.
            return own.len() + usize::from(self.kind == ResourceType::Cluster) > others.len();
        }
        // A machine has a name and a size too, but only a pool has no region of its own.
        let is_named_pool = self.kind == ResourceType::AgentPool
            && item.get("name").is_some()
            && item.get("location").is_none();
        let is_more_than_a_word = own.len() > 1 || sign.depth() > 1 || is_named_pool;
        is_more_than_a_word && own.len() >= MAJORITY * others.len()
    }

    /// The keys with a value that this resource has, and those that it does not.
    fn sort_keys<'a>(&self, item: &'a Tree) -> (Vec<&'a str>, Vec<&'a str>) {
        let fields = tree::root()
            .child(self.field.path)
            .map_or(&[][..], |it| &it.children);
        let is_own = |key: &&str| {
            let names = fields.iter().map(|child| child.key);
            let mut names = names.chain(self.signs.iter().copied()).chain(["subnets"]);
            names.any(|name| name.eq_ignore_ascii_case(key))
                || outside::property(&Path::of(self.field.path).key(key)).is_some()
        };
        let given = inner(item)
            .entries()
            .iter()
            .filter(|(_, value)| !value.is_empty());
        given
            .map(|(key, _)| &**key)
            .filter(|key| !COMMON.iter().any(|common| common.eq_ignore_ascii_case(key)))
            .partition(is_own)
    }
}
