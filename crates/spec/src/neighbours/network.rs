//! The network and the subnet that a neighbour sits in.

use super::{Builder, Refusal, Row};
use crate::{
    Cidr, Edit, Value,
    catalog::{cluster, design, network, subnet},
    cidr,
    plan::{
        Layout, Outbound, Purpose, Ranges, Role,
        planner::{self, Request},
    },
};

const SPACE_LENGTH: u8 = 16;
/// The least by which a full network grows, so that the next subnet fits too.
const EXTRA_SPACE_LENGTH: u8 = 22;

impl Builder {
    /// A link to the cluster's network. Where AKS makes that, the design takes it over first.
    pub fn network(&mut self) -> Result<Value, Refusal> {
        self.leave_managed_network()?;
        let spec = self.spec();
        let layout = Layout::of(&spec)?;
        if layout.is_in_network() {
            return Ok(Value::reference(design::NETWORK.field.path));
        }
        let mut subnets = layout.with_role(Role::Nodes);
        let known = subnets.find_map(|used| used.link.id()?.parent());
        Ok(match known {
            Some(id) => id.as_str().into(),
            None => self.parameter("networkId", "The ID of the cluster's virtual network"),
        })
    }

    /// A link to the subnet of this name in the cluster's network, which is placed if it is new.
    /// In a network that the design does not create, a new subnet is a parameter.
    pub fn subnet(&mut self, name: &str, length: u8) -> Result<Value, Refusal> {
        self.leave_managed_network()?;
        let spec = self.spec();
        let mut subnets = spec.design().rows(design::SUBNETS)?;
        if let Some(known) = subnets.find(|known| known.name().eq_ignore_ascii_case(name)) {
            return Ok(Value::reference(
                &spec.reference_to(design::SUBNETS.field.path, known.place.row()),
            ));
        }
        let layout = Layout::of(&spec)?;
        if layout.is_network_existing() || !layout.is_in_network() {
            let wanted = format!("The ID of subnet {name}, a /{length}, in the cluster's network");
            return Ok(self.parameter(&subnet_parameter(name), &wanted));
        }
        let range = self.free_range(&layout, length)?;
        self.note(&format!("Subnet {name} takes {range}."));
        let row = Row::named(name).with(subnet::ADDRESS_PREFIX, range.to_string());
        Ok(self.add(design::SUBNETS, row))
    }

    /// No subnet moves: a network that is full gains a range.
    fn free_range(&mut self, layout: &Layout, length: u8) -> Result<Cidr, Refusal> {
        let ranges = Ranges::of(layout);
        ranges.skipped.result()?;
        let taken = ranges.set(&|range| range.purpose != Purpose::Space);
        let mut spaces = ranges.of_purpose(Purpose::Space).map(|space| space.cidr);
        let free_in = |space: Cidr| {
            let free = taken.first_free(space, length);
            free.filter(|free| cidr::is_ipv4(*free))
        };
        if let Some(free) = spaces.find_map(free_in) {
            return Ok(free);
        }
        let space = planner::free_space(&ranges, length.min(EXTRA_SPACE_LENGTH))?;
        let list = layout.network().at(network::ADDRESS_SPACE);
        self.edit(Edit::Append(list, space.to_string().into()));
        self.note(&format!("The network is full, so it gains {space}."));
        Ok(cidr::resized(space, length).unwrap_or(space))
    }

    /// Nothing of the user's can join the network that AKS makes before the cluster exists.
    fn leave_managed_network(&mut self) -> Result<(), Refusal> {
        let spec = self.spec();
        let layout = Layout::of(&spec)?;
        if !layout.is_managed {
            return Ok(());
        }
        if layout.is_network_existing() {
            return Err(Refusal("Put the node pools in a subnet first.".into()));
        }
        if spec.cluster().has(cluster::OUTBOUND_TYPE)?
            && Outbound::of(spec.cluster())? == Outbound::ManagedNat
        {
            return Err(Refusal(
                "It needs a network of your own, where AKS makes no NAT gateway. Change the outbound type first.".into(),
            ));
        }
        let ranges = Ranges::of(&layout);
        let own = ranges.of_purpose(Purpose::Space).map(|space| space.cidr);
        let mut spaces: Vec<_> = own.collect();
        if spaces.is_empty() {
            spaces.push(planner::free_space(&ranges, SPACE_LENGTH)?);
        }
        let request = Request {
            spaces,
            headroom: planner::USUAL_HEADROOM,
            keep: true,
        };
        let plan = planner::plan(&spec, &request)?;
        plan.edits.into_iter().for_each(|edit| self.edit(edit));
        self.note("The cluster moves to a network of its own, which a running cluster cannot do.");
        self.user_identity();
        Ok(())
    }
}

/// `gatewaySubnetId` for `gateway`, and `azureBastionSubnetId` for `AzureBastionSubnet`.
fn subnet_parameter(name: &str) -> String {
    let mut stem = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    if let Some(initial) = stem.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    format!("{}SubnetId", stem.trim_end_matches("Subnet"))
}

impl From<planner::Refusal> for Refusal {
    fn from(refusal: planner::Refusal) -> Self {
        Self(refusal.to_string())
    }
}
