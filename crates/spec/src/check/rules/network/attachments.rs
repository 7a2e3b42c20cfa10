//! The routes, NAT gateways and public addresses that a design creates.

use super::*;
use crate::{node::Place, plan::Outbound};

const PUBLIC_IPS: &str = "virtual-network/ip-services/public-ip-addresses";
const NAT: &str = "nat-gateway/nat-gateway-resource";
const NAT_FAULTS: &str = "nat-gateway/troubleshoot-nat";

const ADDRESS_SKU: Rule = Rule::error("public-address-sku", PUBLIC_IPS)
    .why("A load balancer or NAT gateway takes only public addresses of its own SKU.")
    .code("LoadBalancerProfileOutboundIPNotStandardSKU");
const ADDRESS_TWICE: Rule = Rule::error("public-address-used-twice", PUBLIC_IPS)
    .why("A public address or prefix is attached to one load balancer or NAT gateway at a time.")
    .code("LoadBalancerProfileOutboundIPAttachedToAnotherIPConfiguration");
const NAT_ADDRESSES: Rule = Rule::error("nat-gateway-addresses", NAT)
    .why("A NAT gateway sends from 1 to 16 IPv4 addresses. With none it deploys, but AKS refuses to use it.")
    .code("NATGatewayNotAssociatedWithPublicIPOrIPPrefix");

const IPV6_ON_NAT: Rule = Rule::error("nat-gateway-with-ipv6", NAT_FAULTS)
    .why("A NAT gateway of the Standard SKU carries IPv4 only.");
const ZONE_MISMATCH: Rule = Rule::warning("nat-gateway-zone-unlike-address", NAT_FAULTS)
    .why("A NAT gateway in one zone takes addresses of that zone, or of all zones.");

pub static RULES: &[Rule] = &[
    ADDRESS_SKU.topology(address_users),
    ADDRESS_TWICE,
    NAT_ADDRESSES,
    Rule::error("public-address-settings", PUBLIC_IPS)
        .why("Only a Basic address can be dynamic. A prefix is a /21 to a /31 in IPv4, and a /124 to a /127 in IPv6. A DNS label has 3 to 63 lower-case letters, digits and hyphens.")
        .design(address_settings),
    Rule::error("route-unusable", "virtual-network/virtual-networks-udr-overview")
        .why("A route to an appliance needs its address, and a table has one route for each destination.")
        .design(routes),
    Rule::error("route-destination", "virtual-network/virtual-networks-udr-overview")
        .why("Azure's own 168.63.129.16 and 169.254.169.254 cannot be routed. A destination that is neither a service tag nor a range on its own boundary draws a warning.")
        .code("AddressPrefixInRestrictedAddressSpace")
        .design(route_destinations),
    Rule::error("nat-gateway-across-zones", NAT_FAULTS)
        .why("A NAT gateway of the Standard SKU lies in one zone. StandardV2 spans them all.")
        .code("ResourceCannotHaveMultipleZonesSpecified")
        .design(standard_gateways),
    IPV6_ON_NAT,
    ZONE_MISMATCH,
    Rule::error("nat-gateway-on-gateway-subnet", NAT_FAULTS)
        .why("The subnet of a VPN or ExpressRoute gateway takes no NAT gateway.")
        .subnets(gateway_subnet),
    Rule::warning("unknown-service-endpoint", "virtual-network/virtual-network-service-endpoints-overview")
        .why("Azure refuses an endpoint for a service that has none. The service may also be newer than our list.")
        .code("SubnetHasServiceEndpointWithInvalidServiceName")
        .subnets(service_endpoints),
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

/// The address or prefix of the design that the row refers to.
fn own_address(row: Place<'_>) -> Option<Place<'_>> {
    row.spec.item(row.value.get("id")?.as_reference()?)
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
        let Some(address) = own_address(row) else {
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

fn is_address_label(label: &str) -> bool {
    label.len() >= 3
        && (format::DNS_LABEL.accepts)(label)
        && label.starts_with(|it: char| it.is_ascii_alphabetic())
        && !label.contains(|it: char| it.is_ascii_uppercase())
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
        if address
            .get(public_ip::DNS_LABEL)
            .is_ok_and(|label| label.is_some_and(|it| !is_address_label(it)))
        {
            report.at(
                address.at(public_ip::DNS_LABEL),
                "A DNS label has 3 to 63 lower-case letters, digits and inner hyphens, and starts with a letter.",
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

fn route_destinations(design: Node<Design>, report: &mut Report) -> Read<()> {
    for table in design.rows(design::ROUTE_TABLES)? {
        for route in table.rows(route_table::ROUTES)? {
            let Ok(Some(text)) = route.get(route::ADDRESS_PREFIX) else {
                continue;
            };
            let path = || route.at(route::ADDRESS_PREFIX);
            if matches!(text, "168.63.129.16/32" | "169.254.169.254/32") {
                report
                    .at(
                        path(),
                        &format!("Azure takes no route for {text}, which machines always reach."),
                    )
                    .fix("Remove the route", Edit::Remove(route.path()));
            } else if !is_service_tag(text) && !(format::CIDR.accepts)(text) {
                report
                    .at(
                        path(),
                        &format!("Expected a service tag or {}.", format::CIDR.expected),
                    )
                    .severity(Severity::Warning);
            }
        }
    }
    Ok(())
}

fn standard_gateways(design: Node<Design>, report: &mut Report) -> Read<()> {
    for gateway in design.rows(design::NAT_GATEWAYS)? {
        if !gateway.is(nat_gateway::SKU, "Standard")? {
            continue;
        }
        let zones = gateway.list(nat_gateway::ZONES)?;
        if zones.len() > 1 {
            report
                .at(
                    gateway.at(nat_gateway::ZONES),
                    "A Standard NAT gateway lies in one zone. Keep one, or use StandardV2.",
                )
                .related(gateway.at(nat_gateway::SKU));
        }
        for field in [nat_gateway::ADDRESSES.field, nat_gateway::PREFIXES.field] {
            for row in gateway.place.rows(field)? {
                // Prefixes have these two fields under the same paths.
                let Some(address) = own_address(row).map(Node::<PublicIp>::new) else {
                    continue;
                };
                let (name, at) = (address.name(), || row.path().key("id"));
                if address.is(public_ip::VERSION, "IPv6")? {
                    report
                        .under(
                            &IPV6_ON_NAT,
                            at(),
                            &format!("{name} is IPv6, which needs a StandardV2 NAT gateway."),
                        )
                        .related(address.at(public_ip::VERSION));
                } else if let ([(_, ours)], [(_, theirs)]) =
                    (&zones[..], &address.list(public_ip::ZONES)?[..])
                    && ours != theirs
                {
                    report
                        .under(
                            &ZONE_MISMATCH,
                            at(),
                            &format!(
                                "{name} is in zone {theirs}, and this NAT gateway in zone {ours}."
                            ),
                        )
                        .related(address.at(public_ip::ZONES));
                }
            }
        }
    }
    Ok(())
}

fn gateway_subnet(subnet: Node<Subnet>, report: &mut Report) -> Read<()> {
    if subnet.get(subnet::NAT_GATEWAY)?.is_some()
        && (subnet.get(subnet::NAME)?).is_some_and(|it| it.eq_ignore_ascii_case("GatewaySubnet"))
    {
        report
            .at(
                subnet.at(subnet::NAT_GATEWAY),
                "GatewaySubnet cannot have a NAT gateway.",
            )
            .fix("Detach it", subnet.unset(subnet::NAT_GATEWAY));
    }
    Ok(())
}

fn service_endpoints(subnet: Node<Subnet>, report: &mut Report) -> Read<()> {
    const SERVICES: &str = "AzureActiveDirectory|AzureCosmosDB|CognitiveServices|ContainerRegistry\
        |EventHub|KeyVault|ServiceBus|Sql|Storage|Storage.Global|Web";
    let is_known = |service: &str| {
        service.split_once('.').is_some_and(|(vendor, name)| {
            vendor.eq_ignore_ascii_case("Microsoft") && kind::option_named(SERVICES, name).is_some()
        })
    };
    for row in subnet.rows(subnet::SERVICE_ENDPOINTS)? {
        if let Some(service) = row
            .get(service_endpoint::SERVICE)?
            .filter(|it| !is_known(it))
        {
            let message = format!(
                "We know no service endpoint {service}. They are named as Microsoft.KeyVault is."
            );
            report.at(row.at(service_endpoint::SERVICE), &message);
        }
    }
    Ok(())
}
