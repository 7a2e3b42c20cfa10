//! The routes, security groups, NAT gateways and public addresses that a design creates.

use super::*;
use crate::{node::Place, plan::Outbound};

const PUBLIC_IPS: &str = "virtual-network/ip-services/public-ip-addresses";
const NAT: &str = "nat-gateway/nat-gateway-resource";

const ADDRESS_SKU: Rule = Rule::error("public-address-sku", PUBLIC_IPS)
    .why("A load balancer or NAT gateway takes only public addresses of its own SKU.")
    .code("LoadBalancerProfileOutboundIPNotStandardSKU");
const ADDRESS_TWICE: Rule = Rule::error("public-address-used-twice", PUBLIC_IPS)
    .why("A public address or prefix is attached to one load balancer or NAT gateway at a time.")
    .code("LoadBalancerProfileOutboundIPAttachedToAnotherIPConfiguration");
const NAT_ADDRESSES: Rule = Rule::error("nat-gateway-addresses", NAT)
    .why("A NAT gateway sends from 1 to 16 IPv4 addresses. With none it deploys, but AKS refuses to use it.")
    .code("NATGatewayNotAssociatedWithPublicIPOrIPPrefix");

pub static RULES: &[Rule] = &[
    ADDRESS_SKU.topology(address_users),
    ADDRESS_TWICE,
    NAT_ADDRESSES,
    Rule::error("public-address-settings", PUBLIC_IPS)
        .why("Only a Basic address can be dynamic. A prefix is a /21 to a /31 in IPv4, and a /124 to a /127 in IPv6.")
        .design(address_settings),
    Rule::error("route-unusable", "virtual-network/virtual-networks-udr-overview")
        .why("A route to an appliance needs its address, and a table has one route for each destination.")
        .design(routes),
    Rule::error("security-rule-unusable", "virtual-network/network-security-groups-overview")
        .why("A rule states its source, destination and both ports, each as one value or as a list. Two rules for one direction cannot share a priority.")
        .design(security_rules),
];

fn address_users(topology: &Topology, report: &mut Report) -> Read<()> {
    let design = topology.design;
    let (cluster, mut attached) = (design.cluster(), Vec::new());
    let is_load_balancer = Outbound::of(cluster)? == Outbound::LoadBalancer;
    if is_load_balancer && cluster.is(cluster::LB_SKU, "standard")? {
        for field in [cluster::LB_IPS.field, cluster::LB_PREFIXES.field] {
            attach(
                cluster.place,
                field,
                ("the load balancer", "Standard"),
                &mut attached,
                report,
            )?;
        }
    }
    for gateway in design.rows(design::NAT_GATEWAYS)? {
        let sku = gateway.effective(nat_gateway::SKU)?.unwrap_or_default();
        for field in [nat_gateway::ADDRESSES.field, nat_gateway::PREFIXES.field] {
            attach(
                gateway.place,
                field,
                ("this NAT gateway", sku),
                &mut attached,
                report,
            )?;
        }
        let (name, at) = (gateway.name(), gateway.at(nat_gateway::ADDRESSES));
        if !gateway.has(nat_gateway::ADDRESSES)? && !gateway.has(nat_gateway::PREFIXES)? {
            let finding = report.under(
                &NAT_ADDRESSES,
                at,
                &format!("NAT gateway {name} needs a public address or prefix."),
            );
            let layout = topology.layout()?;
            let is_on = |subnet: Node<Subnet>| {
                subnet.get(subnet::NAT_GATEWAY) == Ok(Some(Link::Item(gateway.place)))
            };
            if Outbound::of(cluster)? != Outbound::OwnNat
                || !layout
                    .with_role(plan::Role::Nodes)
                    .any(|used| used.subnet.is_some_and(is_on))
            {
                finding.severity(Severity::Warning);
            }
        } else if let Some(count @ 17..) = Outbound::nat_addresses(gateway)? {
            report.under(
                &NAT_ADDRESSES,
                at,
                &format!("NAT gateway {name} has {count} addresses, and takes 16 at most."),
            );
        }
    }
    Ok(())
}

/// Checks the rows of addresses or of prefixes that `user` sends from.
fn attach<'a>(
    owner: Place<'a>,
    rows: &'static Field,
    (user, sku): (&str, &str),
    attached: &mut Vec<&'a Value>,
    report: &mut Report,
) -> Read<()> {
    for row in owner.rows(rows)? {
        let Some(address) = row
            .value
            .get("id")
            .and_then(Value::as_reference)
            .and_then(|reference| row.spec.item(reference))
        else {
            continue;
        };
        let (name, at) = (address.name(), row.path().key("id"));
        // The two kinds have the same field, and addresses have the wider choice.
        let field = public_ip::SKU.field;
        if attached
            .iter()
            .any(|other| std::ptr::eq(*other, address.value))
        {
            report.under(
                &ADDRESS_TWICE,
                at,
                &format!("{name} is in use already. Give {user} another."),
            );
            continue;
        }
        attached.push(address.value);
        if !address.is(field, sku)? {
            report
                .under(
                    &ADDRESS_SKU,
                    address.at(field),
                    &format!("{name} must be of the {sku} SKU to serve {user}."),
                )
                .related(at)
                .fix(
                    &format!("Use {sku}"),
                    Edit::Set(address.at(field), sku.into()),
                );
        }
    }
    Ok(())
}

fn address_settings(design: Node<Design>, report: &mut Report) -> Read<()> {
    for address in design.rows(design::PUBLIC_IPS)? {
        if address.is(public_ip::ALLOCATION, "Dynamic")? && !address.is(public_ip::SKU, "Basic")? {
            report
                .at(
                    address.at(public_ip::ALLOCATION),
                    "Only the retired Basic SKU has dynamic addresses. Make this one static.",
                )
                .related(address.at(public_ip::SKU))
                .fix(
                    "Make it static",
                    address.set(public_ip::ALLOCATION, "Static"),
                );
        }
    }
    for prefix in design.rows(design::PUBLIC_IP_PREFIXES)? {
        let message = match (
            prefix.is(public_ip_prefix::VERSION, "IPv4")?,
            prefix.get(public_ip_prefix::LENGTH)?,
        ) {
            (true, Some(32..)) => "An IPv4 prefix has a length of 31 at most.",
            (false, Some(..124)) => "An IPv6 prefix has a length of 124 to 127.",
            _ => continue,
        };
        report
            .at(prefix.at(public_ip_prefix::LENGTH), message)
            .related(prefix.at(public_ip_prefix::VERSION));
    }
    Ok(())
}

/// Azure holds no more in one table or group, which also bounds the search for twins.
const MOST_ROWS: usize = 1000;

fn routes(design: Node<Design>, report: &mut Report) -> Read<()> {
    for table in design.rows(design::ROUTE_TABLES)? {
        let mut seen = Vec::new();
        for route in table.rows(route_table::ROUTES)?.take(MOST_ROWS) {
            if route.is(route::NEXT_HOP, "VirtualAppliance")?
                && !route.has(route::NEXT_HOP_ADDRESS)?
            {
                report.at(
                    route.at(route::NEXT_HOP_ADDRESS),
                    "A route to a virtual appliance needs the appliance's address.",
                );
            }
            let Some(destination) = route.get(route::ADDRESS_PREFIX)? else {
                continue;
            };
            if seen.contains(&destination) {
                report.at(
                    route.at(route::ADDRESS_PREFIX),
                    &format!(
                        "Route table {} already has a route for {destination}.",
                        table.name()
                    ),
                );
            }
            seen.push(destination);
        }
    }
    Ok(())
}

fn security_rules(design: Node<Design>, report: &mut Report) -> Read<()> {
    use security_rule::*;
    let pairs = [
        (SOURCE, SOURCES),
        (SOURCE_PORT, SOURCE_PORTS),
        (DESTINATION, DESTINATIONS),
        (DESTINATION_PORT, DESTINATION_PORTS),
    ];
    for group in design.rows(design::SECURITY_GROUPS)? {
        let mut seen = Vec::new();
        for rule in group.rows(security_group::RULES)?.take(MOST_ROWS) {
            // Application security groups, which the catalogue lacks, can stand in for addresses.
            let has_groups = [
                "sourceApplicationSecurityGroups",
                "destinationApplicationSecurityGroups",
            ]
            .iter()
            .any(|key| rule.place.value.get(key).is_some());
            for (one, many) in pairs.into_iter().filter(|_| !has_groups) {
                if rule.has(one)? == rule.has(many)? {
                    report
                        .at(
                            rule.at(one),
                            "Give this either as one value or as a list. * stands for any.",
                        )
                        .related(rule.at(many));
                    break;
                }
            }
            let Some(priority) = rule.get(PRIORITY)? else {
                continue;
            };
            let slot = if rule.is(DIRECTION, "Inbound")? {
                priority
            } else {
                -priority
            };
            if seen.contains(&slot) {
                report.at(
                    rule.at(PRIORITY),
                    &format!("Another rule for this direction has priority {priority}."),
                );
            }
            seen.push(slot);
        }
    }
    Ok(())
}
