//! Splits a file of several clusters into one inventory for each, with all that its design may hold.

use std::collections::{BTreeSet, HashMap, HashSet};

use aks_formats::tree::Tree;
use aks_spec::ResourceType;
use aks_spec::{Path, Step};

use super::choice::Cluster;
use crate::address::{Address, RESOURCE_GROUPS};
use crate::inventory::{Fault, Inventory, Parameter, Resource, State, target_key};

/// What leads a design to take a resource.
enum Anchor {
    /// It is this resource, is part of it, or is about it.
    Resource(Address),
    /// It is in the resource group of this name.
    Group(Option<String>),
    Any,
}

/// Resources by their positions, under their anchors.
pub struct Neighbours<'a> {
    inventory: &'a Inventory,
    /// By the key of an address, then by its resource group.
    by_resource: HashMap<String, HashMap<Option<String>, Vec<usize>>>,
    by_group: HashMap<Option<String>, Vec<usize>>,
    shared: Vec<usize>,
    parameters: HashMap<&'a str, &'a Parameter>,
}

impl<'a> Neighbours<'a> {
    pub fn new(inventory: &'a Inventory) -> Self {
        let mut all = Self {
            inventory,
            by_resource: HashMap::new(),
            by_group: HashMap::new(),
            shared: Vec::new(),
            parameters: inventory
                .parameters
                .iter()
                .map(|it| (&*it.name, it))
                .collect(),
        };
        let deployed = inventory.resources.iter().enumerate();
        let deployed = deployed.filter(|(_, resource)| resource.state != State::Existing);
        let networks: HashSet<_> = deployed
            .clone()
            .filter_map(|(_, it)| Some(network_of(&it.address)?.id().name_key()))
            .collect();
        for (position, resource) in deployed {
            match anchor(resource, networks.len()) {
                Some(Anchor::Resource(address)) => {
                    let places = all.by_resource.entry(address.key()).or_default();
                    places.entry(group_of(&address)).or_default().push(position);
                }
                Some(Anchor::Group(name)) => all.by_group.entry(name).or_default().push(position),
                Some(Anchor::Any) => all.shared.push(position),
                None => {}
            }
        }
        all
    }

    /// A fault of the file goes with each cluster that has its resource, or else with the first.
    pub fn split(self, clusters: Vec<Cluster>) -> impl Iterator<Item = (Cluster, Inventory)> + 'a {
        let mut faults: HashMap<_, Vec<_>> = HashMap::new();
        for fault in &self.inventory.faults {
            faults.entry(label_in(fault)).or_default().push(fault);
        }
        let mut strays = self.inventory.faults.clone();
        if !strays.is_empty() {
            let taken = clusters.iter().flat_map(|it| self.around(it.position));
            let labels: HashSet<_> = taken
                .map(|it| &*self.inventory.resources[it].label)
                .collect();
            strays.retain(|fault| !label_in(fault).is_some_and(|label| labels.contains(label)));
        }
        clusters.into_iter().map(move |cluster| {
            let positions = self.around(cluster.position);
            let mut own = self.inventory_of(&positions);
            let labels = own.resources.iter().map(|it| Some(it.label.as_str()));
            let found = labels.filter_map(|label| faults.get(&label)).flatten();
            own.faults = found.copied().cloned().chain(strays.drain(..)).collect();
            let position = positions.range(..cluster.position).count();
            (
                Cluster {
                    position,
                    ..cluster
                },
                own,
            )
        })
    }

    fn around(&self, cluster: usize) -> BTreeSet<usize> {
        let Resource { address, body, .. } = &self.inventory.resources[cluster];
        let at_home = self.by_group.get(&group_of(address)).into_iter().flatten();
        let mut waiting: Vec<_> = at_home.chain(&self.shared).copied().collect();
        waiting.push(cluster);
        waiting.extend(
            address
                .kubelet_identity(body)
                .iter()
                .flat_map(|it| self.anchored_at(it)),
        );
        let (mut found, mut followed) = (BTreeSet::new(), HashSet::new());
        while let Some(position) = waiting.pop() {
            if !found.insert(position) {
                continue;
            }
            let resource = &self.inventory.resources[position];
            let mut leads = vec![resource.address.clone()];
            if USERS
                .iter()
                .any(|kind| resource.address.is(kind.arm_type()))
            {
                let used = Address::all_in(&resource.body, Path::default()).into_iter();
                leads.extend(used.filter_map(|(it, _)| match network_of(&it) {
                    Some(network) => it.is(ResourceType::Subnet.arm_type()).then_some(network),
                    None => Some(it),
                }));
            }
            for lead in leads
                .iter()
                .filter(|it| followed.insert(it.id().name_key()))
            {
                waiting.extend(self.anchored_at(lead));
            }
        }
        found
    }

    /// An address without a group matches those of any group.
    fn anchored_at(&self, address: &Address) -> Vec<usize> {
        let Some(places) = self.by_resource.get(&address.key()) else {
            return Vec::new();
        };
        match group_of(address) {
            None => places.values().flatten().copied().collect(),
            group => [group, None]
                .iter()
                .filter_map(|it| places.get(it))
                .flatten()
                .copied()
                .collect(),
        }
    }

    fn inventory_of(&self, positions: &BTreeSet<usize>) -> Inventory {
        let inventory = self.inventory;
        let resources: Vec<_> = positions
            .iter()
            .map(|it| inventory.resources[*it].clone())
            .collect();
        let conditions = resources
            .iter()
            .filter_map(|it| inventory.conditions.get_key_value(&it.label));
        Inventory {
            format: inventory.format,
            parameters: self.parameters_of(&resources),
            conditions: conditions
                .map(|(label, all)| (label.clone(), all.clone()))
                .collect(),
            design_metadata: inventory.design_metadata.clone(),
            has_unread_subnets: inventory.has_unread_subnets,
            granted_add_ons: inventory.granted_add_ons.clone(),
            takes_values: inventory.takes_values,
            may_be_request: inventory.may_be_request,
            resources,
            ..Inventory::default()
        }
    }

    /// Those that the resources read, and those that their defaults read.
    fn parameters_of(&self, resources: &[Resource]) -> Vec<Parameter> {
        let mut waiting = Vec::new();
        for resource in resources {
            collect_parameters(&resource.address.id(), &mut waiting);
            collect_parameters(&resource.body, &mut waiting);
        }
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        while let Some(name) = waiting.pop() {
            if let Some(&parameter) = self.parameters.get(&*name).filter(|_| seen.insert(name)) {
                let read = parameter.expression.iter().flat_map(|it| it.parameters());
                waiting.extend(read.map(str::to_owned));
                found.push(parameter.clone());
            }
        }
        found
    }
}

/// The kinds whose links bring other resources into a design.
const USERS: [ResourceType; 4] = [
    ResourceType::Cluster,
    ResourceType::AgentPool,
    ResourceType::DataCollectionRuleAssociation,
    ResourceType::DataCollectionRule,
];

/// `None` for what no design takes from its neighbours. `networks` counts those of the file.
fn anchor(resource: &Resource, networks: usize) -> Option<Anchor> {
    let Resource { address, body, .. } = resource;
    let is = |kind: ResourceType| address.is(kind.arm_type());
    if is(ResourceType::Cluster) {
        None
    } else if is(ResourceType::Peering) {
        Some(Anchor::Any)
    } else if let Some(network) = network_of(address) {
        // A cluster that names no subnet takes the file's only network.
        Some(if networks == 1 {
            Anchor::Any
        } else {
            Anchor::Resource(network)
        })
    } else if is(ResourceType::DiagnosticSetting)
        || is(ResourceType::DataCollectionRuleAssociation)
        || is(ResourceType::Extension)
        || is(ResourceType::FluxConfiguration)
    {
        Address::parse(body.get(&target_key(&address.kind).join("."))?).map(Anchor::Resource)
    } else if is(ResourceType::DataCollectionRule) || is(ResourceType::MonitorWorkspace) {
        Some(Anchor::Resource(address.clone()))
    } else if is(ResourceType::RoleAssignment) {
        let principal = body
            .get("properties.principalId")
            .and_then(Tree::as_unknown);
        let owner = principal.and_then(|it| Address::parse(&Address::attribute_in(&it.expr)?.0));
        Some(owner.map_or(Anchor::Any, Anchor::Resource))
    } else if address.is(RESOURCE_GROUPS) {
        Some(Anchor::Group(Some(address.name().name_key())))
    } else {
        address.is_modelled().then(|| {
            address
                .parent()
                .map_or_else(|| Anchor::Group(group_of(address)), Anchor::Resource)
        })
    }
}

fn network_of(address: &Address) -> Option<Address> {
    if address.is(ResourceType::Subnet.arm_type()) {
        address.parent()
    } else {
        address
            .is(ResourceType::VirtualNetwork.arm_type())
            .then(|| address.clone())
    }
}

fn group_of(address: &Address) -> Option<String> {
    address.place.group.as_ref().map(Tree::name_key)
}

fn label_in(fault: &Fault) -> Option<&str> {
    match &fault.finding.path[..] {
        [Step::Key(top), Step::Key(label), ..] if &**top == "resources" => Some(label),
        _ => None,
    }
}

fn collect_parameters(value: &Tree, names: &mut Vec<String>) {
    if let Some(unknown) = value.as_unknown() {
        names.extend(unknown.expr.parameters().into_iter().map(str::to_owned));
        unknown
            .likely
            .iter()
            .for_each(|it| collect_parameters(it, names));
    }
    value
        .items()
        .iter()
        .for_each(|item| collect_parameters(item, names));
    for (key, entry) in value.entries() {
        collect_parameters(&Tree::from_key(key), names);
        collect_parameters(entry, names);
    }
}
