//! A hub, new or existing, and Bastion.

use super::{Addition, Builder, Refusal, Row};
use crate::{
    Edit, ResourceType, Value,
    catalog::{
        Hub, IpConfiguration, RemotePeering, bastion, design, hub_network, ip_configuration,
        peering, subnet,
    },
    cidr::{self, RangeSet},
    plan::{self, BASTION_SUBNET, Layout, Ranges, SMALLEST_SERVICE_SUBNET, planner},
};

const HUB_LENGTH: u8 = 22;

pub const PEERING: Addition = Addition {
    kind: ResourceType::Peering,
    title: "Peering with an existing hub",
    brings: "Both sides of the peering, to a network in any group or subscription.",
    build: |new| {
        let network = own_network(new)?;
        let hub = new.parameter("hubNetworkId", "The ID of the network to peer with");
        peer(new, &network, hub);
        Ok(())
    },
};

pub const HUB: Addition = Addition {
    kind: ResourceType::Peering,
    title: "Hub network",
    brings: "A new hub, peered both ways. A firewall or Bastion that you add next goes there.",
    build: hub,
};

pub const BASTION: Addition = Addition {
    kind: ResourceType::Bastion,
    title: "Bastion",
    brings: "Its subnet and address, and tunnels for az aks bastion.",
    build: |new| {
        if new.spec().design().has(design::BASTIONS)? {
            return Err(Refusal("The design has a Bastion host already.".into()));
        }
        let name = new.name(design::BASTIONS, "bas");
        let (_, configuration) = new.service_subnet(&name, BASTION_SUBNET)?;
        let row = Row::named(&name)
            .with(bastion::SKU, "Standard")
            .with(bastion::TUNNELING, true)
            .rows(bastion::IP_CONFIGURATIONS, [configuration]);
        new.add(design::BASTIONS, row);
        Ok(())
    },
};

fn hub(new: &mut Builder) -> Result<(), Refusal> {
    if new.spec().design().object(design::HUB).exists() {
        return Err(Refusal("The design has a hub already.".into()));
    }
    let network = own_network(new)?;
    let spec = new.spec();
    let ranges = Ranges::of(&Layout::of(&spec)?);
    ranges.skipped.result()?;
    let space = planner::free_space(&ranges, HUB_LENGTH)?.to_string();
    new.note(&format!("The hub takes {space}."));
    let hub = Row::<Hub>::named(&format!("vnet-{}-hub", new.stem()))
        .with(hub_network::ADDRESS_SPACE, vec![space.into()]);
    new.edit(spec.design().set(design::HUB, hub));
    peer(new, &network, Value::reference(design::HUB.field.path));
    Ok(())
}

/// Gives what to call the cluster's network in the name of a peering.
fn own_network(new: &mut Builder) -> Result<String, Refusal> {
    if new.network()?.as_reference().is_none() {
        let reason = "Give the ID of the cluster's network under Virtual network first.";
        return Err(Refusal(reason.into()));
    }
    Ok(new.stem())
}

fn peer(new: &mut Builder, network: &str, remote: Value) {
    let name = new.free_name(design::PEERINGS, "to-hub");
    let number = name.trim_start_matches("to-hub");
    let back = Row::<RemotePeering>::named(&format!("to-{network}{number}"));
    let row = Row::named(&name)
        .with(peering::REMOTE, remote)
        .with(peering::FORWARDED, true)
        .with(peering::OTHER_SIDE, back);
    new.add(design::PEERINGS, row);
}

impl Builder {
    /// A subnet that Azure keeps for one service, in the hub if there is one, and a new address for `owner`.
    pub(super) fn service_subnet(
        &mut self,
        owner: &str,
        name: &str,
    ) -> Result<(Value, Row<IpConfiguration>), Refusal> {
        let subnet = match self.spec().design().object(design::HUB).exists() {
            true => self.hub_subnet(name)?,
            false => self.subnet(name, SMALLEST_SERVICE_SUBNET)?,
        };
        let configuration = Row::named("main")
            .with(ip_configuration::SUBNET, subnet.clone())
            .with(ip_configuration::ADDRESS, self.public_ip(owner));
        Ok((subnet, configuration))
    }

    fn hub_subnet(&mut self, name: &str) -> Result<Value, Refusal> {
        let spec = self.spec();
        let (list, hub) = (design::HUB_SUBNETS, spec.design().object(design::HUB));
        let mut taken = RangeSet::default();
        for known in spec.design().rows(list)? {
            if known.name().eq_ignore_ascii_case(name) {
                return Ok(Value::reference(
                    &spec.reference_to(list.field.path, known.place.row()),
                ));
            }
            plan::ipv4_range(known)?.inspect(|range| taken.insert(*range, 0));
        }
        let mut spaces = hub
            .list(hub_network::ADDRESS_SPACE)?
            .into_iter()
            .map(|it| it.1);
        let free = |space| {
            taken
                .first_free(space, SMALLEST_SERVICE_SUBNET)
                .filter(|it| cidr::is_ipv4(*it))
        };
        let range = match spaces.find_map(free) {
            Some(range) => range,
            None => {
                let ranges = Ranges::of(&Layout::of(&spec)?);
                let space = planner::free_space(&ranges, SMALLEST_SERVICE_SUBNET)?;
                self.edit(Edit::Append(
                    hub.at(hub_network::ADDRESS_SPACE),
                    space.to_string().into(),
                ));
                self.note(&format!("The hub is full, so it gains {space}."));
                space
            }
        };
        self.note(&format!("Subnet {name} takes {range} in the hub."));
        let row = Row::named(name).with(subnet::ADDRESS_PREFIX, range.to_string());
        Ok(self.add(list, row))
    }
}
