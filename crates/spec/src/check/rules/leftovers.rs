//! Resources that the design creates for nothing.

use super::prelude::*;
use crate::{
    check::{Finding, Fix},
    node::Place,
    plan::Way,
    references::vault_of_key,
};

pub static RULES: &[Rule] = &[
    Rule::advice("unused-item", "cost-management-billing/costs/cost-mgt-best-practices")
        .why("An export creates all that the design lists, and Azure bills gateways, firewalls and addresses by the hour, busy or not. Keep it if something outside the design uses it.")
        .design(unused_items),
    Rule::advice("idle-nat-gateway", "nat-gateway/nat-overview")
        .why("A route to an appliance or a network gateway comes before a NAT gateway, which is billed by the hour all the same.")
        .topology(idle_gateways),
    Rule::advice("idle-firewall", "firewall/firewall-faq")
        .why("A firewall sees outbound traffic only where a route leads to it, and is billed by the hour all the same. Keep it if it takes inbound traffic, or serves other networks.")
        .design(idle_firewalls),
];

/// What this rule needs of the table of types, which the app does not download.
#[derive(Clone, Copy)]
struct Need {
    /// The list whose items need something to point at them.
    list: &'static str,
    /// The list whose items are of use once they have rows of this type.
    serves: &'static str,
}

static NEEDS: [Need; ResourceType::ALL.len()] = {
    let (mut needs, mut index) = (
        [Need {
            list: "",
            serves: "",
        }; _],
        0,
    );
    while index < needs.len() {
        let kind = ResourceType::ALL[index];
        match (kind.definition().serves_alone, kind.definition().parent) {
            (false, _) if kind.is_standalone() => needs[index].list = kind.key(),
            (true, Some(parent)) => needs[index].serves = parent.key(),
            _ => {}
        }
        index += 1;
    }
    needs
};

/// Each look at what a removal leaves behind reads the whole design.
const MOST_FOLLOWED_UP: usize = 4;

fn unused_items(design: Node<Design>, report: &mut Report) -> Read<()> {
    let spec = design.place.spec;
    for (index, item) in unused(spec)?.into_iter().enumerate() {
        let message = format!(
            "Nothing in the design uses {} {}. It is deployed all the same, with any cost that it has.",
            item.scope().noun,
            item.name()
        );
        let finding = report.at(item.path(), &message);
        finding.fix("Remove it", Edit::Remove(item.path()));
        if index < MOST_FOLLOWED_UP {
            offer_with_leftovers(finding, spec)?;
        }
    }
    Ok(())
}

/// Offers the finding's fix once more, with the removal of all that it would leave unused.
fn offer_with_leftovers(finding: &mut Finding, spec: &Spec) -> Read<()> {
    let Fix { label, mut edits } = finding.fixes[0].clone();
    let title = |item: &Place| [item.scope().noun, " ", item.name()].concat();
    let idle_before: Vec<_> = unused(spec)?.iter().map(title).collect();
    let (mut after, mut removed) = (spec.with(&edits), Vec::new());
    while removed.len() < MOST_FOLLOWED_UP
        && let Some(item) = (unused(&after)?.iter()).find(|it| !idle_before.contains(&title(it)))
    {
        removed.push(title(item));
        edits.push(Edit::Remove(item.path()));
        after = spec.with(&edits);
    }
    if !removed.is_empty() {
        let label = format!("{label}, and remove {}", removed.join(", "));
        finding.fixes.push(Fix { label, edits });
    }
    Ok(())
}

fn unused(spec: &Spec) -> Read<Vec<Place<'_>>> {
    let (design, mut unused) = (spec.design(), Vec::new());
    // No field points at a registry: the role that the kubelet is given on it does.
    let (mut named, grants) = (Vec::new(), plan::grants(spec));
    gather_names(spec.tree(), &mut named);
    for grant in &grants {
        gather_names(&grant.scope, &mut named);
    }
    for list in collections().filter(|list| NEEDS.iter().any(|need| need.list == list.path)) {
        let mut items: Vec<_> = design.place.rows(list)?.into_iter().map(Some).collect();
        if items.is_empty() {
            continue;
        }
        for item in named.iter().filter_map(|text| item_named(spec, list, text)) {
            items[item.row()] = None;
        }
        items.retain(|item| item.is_some_and(|item| !serves_alone(item, list)));
        if !items.is_empty() && can_be_used(list) {
            unused.extend(items.into_iter().flatten());
        }
    }
    Ok(unused)
}

/// Every reference and resource ID, in properties that the catalogue lacks too.
fn gather_names<'a>(value: &'a Value, named: &mut Vec<&'a str>) {
    match (value, value.as_reference()) {
        (_, Some(reference)) => named.push(reference),
        (Value::Text(text), _) if text.starts_with('/') => named.push(text),
        (Value::List(items), _) => items.iter().for_each(|item| gather_names(item, named)),
        (Value::Map(map), _) => map.iter().for_each(|(_, item)| gather_names(item, named)),
        _ => {}
    }
}

/// An ID goes by its last name alone, so that a doubt counts as a use.
fn item_named<'a>(spec: &'a Spec, list: &Field, text: &str) -> Option<Place<'a>> {
    match text.split_once('/')? {
        ("", id) => spec.item(&[list.path, "/", id.rsplit('/').next()?].concat()),
        (key, _) if key == list.path => spec.item(vault_of_key(text).unwrap_or(text)),
        _ => None,
    }
}

fn serves_alone(item: Place, list: &Field) -> bool {
    let mut children = ResourceType::all().filter(|kind| NEEDS[*kind as usize].serves == list.path);
    children.any(|kind| {
        item.value
            .get(kind.key())
            .is_some_and(|rows| !rows.is_void())
    })
}

/// What no field but a grant's scope can point at, such as Bastion, is there for its own sake.
fn can_be_used(list: &Field) -> bool {
    fields_by_path().iter().any(|(_, field)| {
        let target = field.kind.target().filter(|_| *field != grant::SCOPE.field);
        target.is_some_and(|target| target.collections.contains(&list.path))
    })
}

fn idle_gateways(topology: &Topology, report: &mut Report) -> Read<()> {
    // Under the outbound type that names the gateway, another rule warns of the route.
    if !topology.design.has(design::NAT_GATEWAYS)?
        || !topology
            .design
            .cluster()
            .is(cluster::OUTBOUND_TYPE, "userDefinedRouting")?
    {
        return Ok(());
    }
    for (index, exit) in plan::exits(topology.layout()?).into_iter().enumerate() {
        if let Some(subnet) = exit.used.and_then(|used| used.subnet)
            && matches!(exit.way, Ok(Way::Appliance { .. } | Way::Gateway(_)))
            && let Some(gateway) = subnet.get(subnet::NAT_GATEWAY)?
            && !has_route_to_internet(subnet)?
        {
            let message = format!(
                "Subnet {} leaves by its default route, so NAT gateway {} carries none of its traffic, and is still billed.",
                subnet.name(),
                gateway.name()
            );
            let finding = report
                .at(subnet.at(subnet::NAT_GATEWAY), &message)
                .related(subnet.at(subnet::ROUTE_TABLE))
                .fix("Detach it", subnet.unset(subnet::NAT_GATEWAY));
            if index < MOST_FOLLOWED_UP {
                offer_with_leftovers(finding, subnet.place.spec)?;
            }
        }
    }
    Ok(())
}

/// Traffic on such a route still takes the NAT gateway.
fn has_route_to_internet(subnet: Node<Subnet>) -> Read<bool> {
    let table = subnet
        .get(subnet::ROUTE_TABLE)?
        .and_then(Link::item::<RouteTable>);
    let mut routes = table.ok_or(Skip::Undecided)?.rows(route_table::ROUTES)?;
    Ok(routes.any(|route| route.is(route::NEXT_HOP, "Internet") != Ok(false)))
}

/// A route names a firewall by its address, and not by a reference.
fn idle_firewalls(design: Node<Design>, report: &mut Report) -> Read<()> {
    for (index, firewall) in design.rows(design::FIREWALLS)?.enumerate() {
        let Some(range) = plan::firewall_range(firewall) else {
            continue;
        };
        let mut is_used = false;
        for table in design.rows(design::ROUTE_TABLES)? {
            for route in table.rows(route_table::ROUTES)? {
                is_used |= route
                    .get(route::NEXT_HOP_ADDRESS)?
                    .is_some_and(|hop| range.contains(&hop));
            }
        }
        if !is_used {
            let message = format!(
                "No route of the design leads to firewall {}, which is still billed.",
                firewall.name()
            );
            let finding = report.at(firewall.path(), &message);
            finding.fix("Remove it", Edit::Remove(firewall.path()));
            if index < MOST_FOLLOWED_UP {
                offer_with_leftovers(finding, design.place.spec)?;
            }
        }
    }
    Ok(())
}
