//! Every address range of a design, with Azure's defaults filled in, and where they collide.

use super::{Layout, Mode, Skipped, routes_following};
use crate::{
    Cidr, Edit, Field, Key, Node, Path, Read, Skip,
    catalog::{Cluster, Subnet, cluster, design, hub_network, network, reserved_range, subnet},
    cidr::{self, RangeSet, ipv4},
    field::List,
    node::Place,
};

/// Limits on the length of an IPv4 subnet.
pub const SMALLEST_SUBNET: u8 = 29;
pub const SMALLEST_API_SUBNET: u8 = 28;
pub const SMALLEST_SERVICE_SUBNET: u8 = 26;
pub const LARGEST_STATIC_BLOCK_SUBNET: u8 = 12;

/// The names that Azure demands of the subnets of a firewall and of Bastion.
pub const FIREWALL_SUBNET: &str = "AzureFirewallSubnet";
pub const FIREWALL_MANAGEMENT_SUBNET: &str = "AzureFirewallManagementSubnet";
pub const BASTION_SUBNET: &str = "AzureBastionSubnet";

/// AKS refuses these for pods, services and the network.
const KEPT_BY_AKS: [Cidr; 3] = [
    ipv4(169, 254, 0, 0, 16),
    ipv4(172, 30, 0, 0, 15),
    ipv4(192, 0, 2, 0, 24),
];
/// Loopback, multicast, broadcast and Azure's DNS.
pub const KEPT_BY_AZURE: [Cidr; 4] = [
    ipv4(127, 0, 0, 0, 8),
    ipv4(224, 0, 0, 0, 4),
    ipv4(255, 255, 255, 255, 32),
    ipv4(168, 63, 129, 16, 32),
];
const MANAGED_NETWORK: Cidr = ipv4(10, 224, 0, 0, 12);
const MANAGED_SUBNET: Cidr = ipv4(10, 224, 0, 0, 16);

/// Where to look for a free pod or service range. The first is left to pods, whose default is there.
const PRIVATE_SPACES: [Cidr; 6] = [
    ipv4(10, 244, 0, 0, 14),
    ipv4(172, 16, 0, 0, 12),
    ipv4(192, 168, 0, 0, 16),
    ipv4(100, 64, 0, 0, 10),
    ipv4(10, 0, 0, 0, 8),
    cidr::unique_local(0xfd12, 16),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Address space of the design's network.
    Space,
    Subnet,
    Pods,
    Services,
    /// A hub or on-premises range.
    Reserved,
    /// The network that AKS makes when no pool names a subnet.
    Managed,
    KeptByAks,
}

#[derive(Clone, Copy)]
pub struct Range<'a> {
    pub cidr: Cidr,
    pub purpose: Purpose,
    /// Whether Azure supplies it.
    pub is_default: bool,
    /// What it belongs to: the network, a subnet, the cluster or a reserved range.
    pub owner: Place<'a>,
    field: &'static Field,
    index: Option<usize>,
}

impl<'a> Range<'a> {
    pub fn path(&self) -> Path {
        let path = self.owner.at(self.field);
        match self.index {
            Some(index) => path.index(index),
            None => path,
        }
    }

    pub fn subnet(&self) -> Option<Node<'a, Subnet>> {
        self.owner.typed()
    }

    /// Such as `subnet nodes`, to stand in a sentence before the addresses.
    pub fn title(&self) -> String {
        let (kind, name) = match (self.purpose, self.is_default) {
            (Purpose::Space, _) => ("the address space", ""),
            (Purpose::Subnet, true) => ("the subnet that AKS makes", ""),
            (Purpose::Subnet, _) => ("subnet ", self.owner.name()),
            (Purpose::Pods, true) => ("the default pod range", ""),
            (Purpose::Pods, _) => ("the pod range", ""),
            (Purpose::Services, true) => ("the default service range", ""),
            (Purpose::Services, _) => ("the service range", ""),
            (Purpose::Reserved, _) => ("range ", self.owner.name()),
            (Purpose::Managed, _) => ("the network that AKS makes", ""),
            (Purpose::KeptByAks, _) => ("a range that AKS keeps for itself", ""),
        };
        [kind, name].concat()
    }

    /// Gives it other addresses. The field that repeats it, the DNS address and next hops follow.
    pub fn moved_to(&self, to: Cidr) -> Vec<Edit> {
        let mut edits = vec![Edit::Set(self.path(), to.to_string().into())];
        if self.purpose == Purpose::Subnet {
            edits.extend(routes_following(self.owner.spec, &[(self.cidr, to)]));
        }
        let Some(cluster) = self.owner.typed::<Cluster>().filter(|_| cidr::is_ipv4(to)) else {
            return edits;
        };
        let is_services = self.purpose == Purpose::Services;
        let single = if is_services {
            cluster::SERVICE_CIDR
        } else {
            cluster::POD_CIDR
        };
        if self.index.is_some() && cluster.has(single) == Ok(true) {
            edits.push(cluster.set(single, to.to_string()));
        }
        let (first, last) = cidr::span(to);
        let is_usable = |dns| (first + 2..last).contains(&cidr::position(dns));
        let dns = cluster.effective(cluster::DNS_SERVICE_IP);
        // A parameter is the user's to keep in step.
        if is_services
            && dns != Err(Skip::Parameter)
            && !dns.is_ok_and(|dns| dns.is_some_and(is_usable))
        {
            edits.push(cluster.set(cluster::DNS_SERVICE_IP, Self::dns_address(to)));
        }
        edits
    }

    /// The customary address of cluster DNS in a service range.
    pub fn dns_address(services: Cidr) -> String {
        let (first, last) = cidr::span(services);
        cidr::address_at((first + 10).min(last.saturating_sub(1)), services).to_string()
    }
}

pub struct Ranges<'a> {
    pub all: Vec<Range<'a>>,
    /// Whether the cluster's own ranges can collide with the network's.
    is_in_network: bool,
    pub skipped: Skipped,
}

impl<'a> Ranges<'a> {
    pub fn of(layout: &Layout<'a>) -> Self {
        let (design, cluster, network) = (
            layout.spec.design(),
            layout.spec.cluster(),
            layout.network(),
        );
        let mut ranges = Self {
            all: Vec::new(),
            is_in_network: layout.is_in_network(),
            skipped: layout.skipped,
        };
        for kept in KEPT_BY_AKS {
            ranges
                .add(
                    Purpose::KeptByAks,
                    kept,
                    cluster.place,
                    cluster::NETWORK_PLUGIN.field,
                )
                .is_default = true;
        }
        if layout.is_managed {
            ranges
                .add(
                    Purpose::Managed,
                    MANAGED_NETWORK,
                    design.place,
                    design::NETWORK.field,
                )
                .is_default = true;
        }
        for row in ranges
            .skipped
            .keep(design.rows(design::RESERVED_RANGES))
            .into_iter()
            .flatten()
        {
            let key = reserved_range::ADDRESS_PREFIX;
            ranges.add_one(Purpose::Reserved, row.place, key.field, row.get(key));
        }
        let (hub, key) = (design.object(design::HUB), hub_network::ADDRESS_SPACE);
        ranges.add_list(Purpose::Reserved, hub.place, key.field, hub.list(key));
        let key = network::ADDRESS_SPACE;
        ranges.add_list(Purpose::Space, network.place, key.field, network.list(key));
        for row in ranges
            .skipped
            .keep(design.rows(design::SUBNETS))
            .into_iter()
            .flatten()
        {
            let (single, list) = (subnet::ADDRESS_PREFIX, subnet::ADDRESS_PREFIXES);
            if !ranges.add_list(Purpose::Subnet, row.place, list.field, row.list(list)) {
                ranges.add_one(Purpose::Subnet, row.place, single.field, row.get(single));
            }
        }
        let mode = ranges.skipped.keep(Mode::of(cluster));
        if mode.is_some_and(|mode| mode.has_node_blocks() || mode == Mode::OwnPlugin) {
            ranges.add_cluster(
                Purpose::Pods,
                cluster,
                cluster::POD_CIDR,
                cluster::POD_CIDRS,
            );
        }
        ranges.add_cluster(
            Purpose::Services,
            cluster,
            cluster::SERVICE_CIDR,
            cluster::SERVICE_CIDRS,
        );
        ranges
    }

    fn add_cluster(
        &mut self,
        purpose: Purpose,
        cluster: Node<'a, Cluster>,
        single: Key<Cluster, Cidr>,
        list: Key<Cluster, List<Cidr>>,
    ) {
        let Some(listed) = self.skipped.keep(cluster.list(list)) else {
            return;
        };
        let has_ipv4 = listed.iter().any(|(_, range)| cidr::is_ipv4(*range));
        if !has_ipv4 && let Some(Some(range)) = self.skipped.keep(cluster.effective(single)) {
            self.add(purpose, range, cluster.place, single.field)
                .is_default = cluster.has(single) == Ok(false);
        }
        self.add_list(purpose, cluster.place, list.field, Ok(listed));
    }

    fn add(
        &mut self,
        purpose: Purpose,
        cidr: Cidr,
        owner: Place<'a>,
        field: &'static Field,
    ) -> &mut Range<'a> {
        self.all.push_mut(Range {
            cidr,
            purpose,
            is_default: false,
            owner,
            field,
            index: None,
        })
    }

    fn add_one(
        &mut self,
        purpose: Purpose,
        owner: Place<'a>,
        field: &'static Field,
        read: Read<Option<Cidr>>,
    ) {
        if let Some(Some(cidr)) = self.skipped.keep(read) {
            self.add(purpose, cidr, owner, field);
        }
    }

    /// Whether the list holds anything.
    fn add_list(
        &mut self,
        purpose: Purpose,
        owner: Place<'a>,
        field: &'static Field,
        read: Read<Vec<(usize, Cidr)>>,
    ) -> bool {
        let Some(listed) = self.skipped.keep(read) else {
            return true;
        };
        for &(index, cidr) in &listed {
            self.add(purpose, cidr, owner, field).index = Some(index);
        }
        !listed.is_empty()
    }

    pub fn of_purpose(&self, purpose: Purpose) -> impl Iterator<Item = &Range<'a>> {
        self.all
            .iter()
            .filter(move |range| range.purpose == purpose)
    }

    pub fn of_subnet(&self, subnet: Option<Node<'a, Subnet>>) -> impl Iterator<Item = &Range<'a>> {
        let owner = subnet.map(|subnet| subnet.place.value);
        self.all
            .iter()
            .filter(move |range| owner.is_some_and(|owner| std::ptr::eq(owner, range.owner.value)))
    }

    /// The IPv4 range of pods or of services.
    pub fn ipv4(&self, purpose: Purpose) -> Option<&Range<'a>> {
        self.of_purpose(purpose)
            .find(|range| cidr::is_ipv4(range.cidr))
    }

    /// The node subnet, where AKS makes the network.
    pub fn managed_subnet(&self) -> Option<Range<'a>> {
        Some(Range {
            cidr: MANAGED_SUBNET,
            purpose: Purpose::Subnet,
            ..*self.ipv4(Purpose::Managed)?
        })
    }

    /// The ranges that pass the test, numbered by their places in `all`.
    pub fn set(&self, test: &dyn Fn(&Range<'a>) -> bool) -> RangeSet {
        let mut set = RangeSet::default();
        for (index, range) in self.all.iter().enumerate().filter(|(_, range)| test(range)) {
            set.insert(range.cidr, index);
        }
        set
    }

    /// Each range that overlaps one that it must not, with the gravest such range.
    pub fn clashes(&self) -> Vec<(&Range<'a>, &Range<'a>)> {
        use Purpose::*;
        let mut earlier: [RangeSet; 7] = Default::default();
        let mut clashes = Vec::new();
        for (index, range) in self.all.iter().enumerate() {
            let foes: &[Purpose] = match (range.purpose, self.is_in_network) {
                (Space, true) => &[KeptByAks, Space, Reserved],
                (Space, false) => &[Space, Reserved],
                (Subnet, _) => &[Subnet],
                (Pods, true) => &[KeptByAks, Subnet, Space, Reserved],
                (Pods, false) => &[KeptByAks, Managed, Reserved],
                (Services, true) => &[KeptByAks, Subnet, Pods, Space, Reserved],
                (Services, false) => &[KeptByAks, Managed, Pods, Reserved],
                (Reserved | Managed | KeptByAks, _) => &[],
            };
            let foe = foes
                .iter()
                .find_map(|foe| earlier[*foe as usize].find(range.cidr));
            clashes.extend(foe.map(|foe| (range, &self.all[foe])));
            earlier[range.purpose as usize].insert(range.cidr, index);
        }
        clashes
    }

    /// Addresses of this length for a range that is too small or in the way, as near as can be.
    pub fn free_for(&self, range: &Range<'a>, length: u8, also_taken: &[Cidr]) -> Option<Cidr> {
        let is_subnet = range.purpose == Purpose::Subnet;
        let mut taken = self.set(&|other| {
            let is_itself = other.owner == range.owner
                && other.field == range.field
                && other.index == range.index;
            !(is_itself || is_subnet && other.purpose == Purpose::Space)
        });
        also_taken.iter().for_each(|it| taken.insert(*it, 0));
        let spaces: Vec<_> = match range.purpose {
            Purpose::Subnet => self
                .of_purpose(Purpose::Space)
                .map(|space| space.cidr)
                .collect(),
            Purpose::Pods => PRIVATE_SPACES.into(),
            _ => PRIVATE_SPACES[1..].into(),
        };
        let in_place = cidr::resized(range.cidr, length).filter(|resized| {
            taken.find(*resized).is_none()
                && spaces.iter().any(|space| cidr::holds(*space, *resized))
        });
        let mut spaces = spaces
            .iter()
            .filter(|space| cidr::is_ipv4(**space) == cidr::is_ipv4(range.cidr));
        in_place.or_else(|| spaces.find_map(|space| taken.first_free(*space, length)))
    }
}
