//! Security rules, routes and resolvers that cut nodes off from what they need in order to start.

use super::*;
use crate::plan::Role;

const BLOCKED: Rule = Rule::warning("security-rule-blocks-cluster", "aks/concepts-network")
    .why("Nodes must reach each other on every port, the internet on port 443, and an API server in the network on ports 443 and 4443. AKS adds no rule to a security group of yours.")
    .code("VMExtensionError_OutboundConnFail");
const DROPPED: Rule = Rule::warning("default-route-drops-traffic", "aks/outbound-rules-control-egress")
    .why("A new node fetches its software from the internet, and the subnet's routes come before the cluster's outbound type.")
    .code("VMExtensionError_OutboundConnFail");
const OWN_DNS: Rule = Rule::warning("private-cluster-with-own-dns", "aks/private-clusters")
    .why("AKS links the zone that it makes to the cluster's network alone. A resolver elsewhere cannot see that zone, and nodes then cannot find the API server.")
    .code("VMExtensionError_K8SAPIServerDNSLookupFail");

pub static RULES: &[Rule] = &[BLOCKED.topology(reachability), DROPPED, OWN_DNS];

/// Traffic that the cluster needs. Addresses are the service tags and wildcards that cover an end.
struct Flow {
    direction: &'static str,
    destinations: &'static str,
    protocols: &'static str,
    /// `*` for every port.
    port: &'static str,
    title: &'static str,
}

const INSIDE: &str = "*|0.0.0.0/0|VirtualNetwork";
const fn flow(
    direction: &'static str,
    destinations: &'static str,
    port: &'static str,
    title: &'static str,
) -> Flow {
    Flow {
        direction,
        destinations,
        protocols: "Tcp|*",
        port,
        title,
    }
}
const TO_INTERNET: Flow = flow(
    "Outbound",
    "*|0.0.0.0/0|Internet",
    "443",
    "nodes from reaching the internet",
);
const fn dns(direction: &'static str) -> Flow {
    Flow {
        protocols: "Udp|*",
        ..flow(direction, INSIDE, "53", "pods from reaching cluster DNS")
    }
}
/// The widest come first, since a rule is reported for the first flow that it stops.
const OF_NODES: &[Flow] = &[
    TO_INTERNET,
    flow("Inbound", INSIDE, "*", "nodes from reaching each other"),
    flow("Outbound", INSIDE, "*", "nodes from reaching each other"),
    flow(
        "Inbound",
        INSIDE,
        "10250",
        "logs and exec from reaching the kubelets",
    ),
    dns("Inbound"),
    dns("Outbound"),
];
const TO_API_SERVER: Flow = flow(
    "Inbound",
    INSIDE,
    "443",
    "nodes from reaching the API server",
);

fn reachability(topology: &Topology, report: &mut Report) -> Read<()> {
    let (layout, cluster) = (topology.layout()?, topology.design.cluster());
    if !layout.is_in_network() {
        return Ok(());
    }
    let mut skipped = layout.skipped;
    skipped.keep(own_dns(layout, report));
    let needs_internet =
        !cluster.is(cluster::ARTIFACT_SOURCE, "Cache")? && !proxy::has_proxy(cluster)?;
    // Many subnets can share one group or table, whose rows are then read once.
    let mut seen = Vec::new();
    for used in &layout.subnets {
        let Some(subnet) = used.subnet else { continue };
        let mut unseen = |key| {
            let link = subnet.get(key).ok().flatten()?;
            let is_new = matches!(link, Link::Item(_)) && !seen.contains(&(used.role, link));
            is_new.then(|| seen.push_mut((used.role, link)).1)
        };
        let flows: &[Flow] = match used.role {
            Role::Nodes if needs_internet => OF_NODES,
            Role::Nodes => &OF_NODES[1..],
            Role::ApiServer => &[TO_API_SERVER],
            Role::Pods => continue,
        };
        if let Some(group) = unseen(subnet::SECURITY_GROUP).and_then(Link::item) {
            let mut reported = Vec::new();
            for flow in flows {
                if let Some(Some(rule)) = skipped.keep(blocker(group, flow))
                    && !reported.contains(&rule)
                {
                    reported.push(rule);
                    let message = format!(
                        "Rule {} keeps {}. Allow that at a lower priority number.",
                        rule.name(),
                        flow.title
                    );
                    report.under(&BLOCKED, rule.at(security_rule::ACCESS), &message);
                }
            }
        }
        if used.role == Role::Nodes
            && needs_internet
            && let Some(table) = unseen(subnet::ROUTE_TABLE).and_then(Link::item)
        {
            skipped.keep(dropped(table, report));
        }
    }
    skipped.result()
}

/// Only a plain case counts: a rule denies all of the flow, and none before it allows any of it.
fn blocker<'a>(
    group: Node<'a, SecurityGroup>,
    flow: &Flow,
) -> Read<Option<Node<'a, SecurityRule>>> {
    use security_rule::*;
    let (mut first_allow, mut first_deny) = (i64::MAX, None);
    for rule in group.rows(security_group::RULES)? {
        let Some(priority) = rule.get(PRIORITY)? else {
            continue;
        };
        if !rule.is(DIRECTION, flow.direction)? || !rule.is(PROTOCOL, flow.protocols)? {
            continue;
        }
        if rule.is(ACCESS, "Allow")? {
            let is_from_outside = rule.is(SOURCE, "Internet|AzureLoadBalancer|GatewayManager")?;
            let stays_inside =
                flow.destinations != INSIDE && rule.is(DESTINATION, "VirtualNetwork")?;
            if !is_from_outside && !stays_inside && has_port(rule, flow.port)? {
                first_allow = first_allow.min(priority);
            }
        } else if rule.is(SOURCE, INSIDE)?
            && rule.is(SOURCE_PORT, "*")?
            && rule.is(DESTINATION, flow.destinations)?
            && has_port(rule, flow.port)?
            && first_deny.is_none_or(|(first, _)| priority < first)
        {
            first_deny = Some((priority, rule));
        }
    }
    let first_deny = first_deny.filter(|(priority, _)| *priority < first_allow);
    Ok(first_deny.map(|(_, rule)| rule))
}

fn has_port(rule: Node<SecurityRule>, port: &str) -> Read<bool> {
    let number = |text: &str| text.parse::<u16>().ok();
    let covers = |span: &str| {
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        matches!(span, "*" | "0-65535")
            || number(first).is_some() && (number(first)..=number(last)).contains(&number(port))
    };
    let listed = rule.list(security_rule::DESTINATION_PORTS)?;
    Ok(rule
        .get(security_rule::DESTINATION_PORT)?
        .is_some_and(covers)
        || listed.iter().any(|(_, span)| covers(span)))
}

/// With user-defined routing, Azure refuses such a route, and another rule says so.
fn dropped(table: Node<RouteTable>, report: &mut Report) -> Read<()> {
    if table
        .cluster()
        .is(cluster::OUTBOUND_TYPE, "userDefinedRouting")?
    {
        return Ok(());
    }
    for route in table.rows(route_table::ROUTES)? {
        if route.is(route::ADDRESS_PREFIX, "0.0.0.0/0")?
            && route.is(route::NEXT_HOP, "None|VnetLocal")?
        {
            let message =
                "This route drops the nodes' traffic to the internet, so they cannot start.";
            report.under(&DROPPED, route.at(route::NEXT_HOP), message);
        }
    }
    Ok(())
}

fn own_dns(layout: &Layout, report: &mut Report) -> Read<()> {
    let (cluster, network) = (layout.spec.cluster(), layout.network());
    let servers = network.list(network::DNS_SERVERS)?;
    if servers
        .first()
        .is_some_and(|(_, first)| *first != AZURE_DNS)
        && cluster.on(cluster::PRIVATE_CLUSTER)?
        && !cluster.on(cluster::VNET_INTEGRATION)?
        && cluster.is(cluster::PRIVATE_DNS_ZONE, "system")?
    {
        let message = "The network's own DNS servers may not see the zone that AKS makes. Use a zone of your own, linked to their network.";
        report
            .under(&OWN_DNS, cluster.at(cluster::PRIVATE_DNS_ZONE), message)
            .related(network.at(network::DNS_SERVERS));
    }
    Ok(())
}
