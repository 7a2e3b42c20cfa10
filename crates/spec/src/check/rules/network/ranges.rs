//! Ranges that overlap or have the wrong size, and the address of cluster DNS.

use super::*;
use crate::{
    plan::{KEPT_BY_AZURE, Mode, Purpose, Role, SMALLEST_SUBNET},
    words::capitalised,
};

const KEPT_BY_AKS: Rule = Rule::error("range-kept-by-aks", "aks/concepts-network-cni-overview")
    .why("AKS uses 169.254.0.0/16, 172.30.0.0/16, 172.31.0.0/16 and 192.0.2.0/24 itself, so pods, services and the cluster's network must stay out of them. A wider address space with no subnet in them draws a warning.");
const SERVICES_IN_SUBNET: Rule = Rule::error("service-range-overlaps-subnet", PLANNING)
    .why("Nodes capture all traffic to the service range, so Azure refuses one that overlaps any subnet of the network, used by the cluster or not.")
    .code("ServiceCidrOverlapExistingSubnetsCidr");
const PODS_IN_SUBNET: Rule = Rule::error("pod-range-overlaps-subnet", OVERLAY)
    .why("A node could not tell a pod from a machine with the same address. An overlap with a subnet that holds no nodes deploys, but cuts the pods off from that subnet.");
const SERVICES_IN_PODS: Rule = Rule::error("service-range-overlaps-pod-range", OVERLAY)
    .why("One address cannot stand for both a service and a pod.");
const IN_MANAGED: Rule = Rule::error(
    "range-overlaps-managed-network",
    "https://github.com/Azure/AKS-Construction/issues/403",
)
.why("When no pool names a subnet, AKS puts the nodes in a network of its own at 10.224.0.0/12.")
.code("NetworkProfileCIDROverlapVNET");
const IN_SPACE: Rule = Rule::warning("range-in-address-space", PLANNING)
    .why("It deploys while no subnet is there, but the cluster could never reach one that is added later.");
const IN_RESERVED: Rule = Rule::warning("range-overlaps-reserved", OVERLAY)
    .why("Networks that overlap cannot be peered, and a pod never reaches an outside host whose address is in the pod or service range.");
const OWN_KIND: Rule = Rule::error("network-ranges-overlap", SUBNET_DOCS)
    .why("No two subnets of a network may share an address, and neither may two parts of its address space.");
const OUTSIDE_SPACE: Rule = Rule::error("subnet-outside-address-space", SUBNET_DOCS)
    .why("A subnet is cut from one of the ranges of its network.");
const SIZE: Rule = Rule::error("range-size", PLANNING)
    .why("An IPv4 subnet is a /29 or larger, and an IPv6 subnet exactly a /64. A service range is smaller than a /12 in IPv4, and no larger than a /108 in IPv6.");
const DNS: Rule = Rule::error("dns-address", PLANNING)
    .why("Cluster DNS is a service, so its address comes from the service range. The first two addresses and the last are taken.")
    .code("DnsServiceIpOutOfServiceCidr");
const UNUSABLE: Rule = Rule::error("range-kept-by-azure", "virtual-network/virtual-networks-faq")
    .why("A virtual network cannot have loopback, multicast or broadcast addresses, or that of Azure's DNS. For pods and services, and for a range that only takes them in, this is a warning.");

pub static RULES: &[Rule] = &[
    KEPT_BY_AKS.topology(ranges),
    UNUSABLE.topology(kept_by_azure),
    SERVICES_IN_SUBNET,
    PODS_IN_SUBNET,
    SERVICES_IN_PODS,
    IN_MANAGED,
    IN_SPACE,
    IN_RESERVED,
    OWN_KIND,
    OUTSIDE_SPACE,
    SIZE,
    DNS,
    Rule::error("network-incomplete", SUBNET_DOCS)
        .why("Subnets need a network. One that the design creates needs a name and an address space; one that exists needs its ID.")
        .design(network_incomplete),
    Rule::error("subnet-range-missing", SUBNET_DOCS)
        .why("A subnet has either one range or a list of them.")
        .subnets(subnet_range_missing),
    Rule::error("ranges-unlike-families", "aks/azure-cni-overlay")
        .why("The lists of pod and service ranges hold one range for each IP family, in the order of the families. Without a list of families there is only IPv4.")
        .cluster(ranges_unlike_families),
    Rule::warning("range-stated-twice", "templates/microsoft.containerservice/managedclusters")
        .why("podCidr and serviceCidr repeat the IPv4 entry of podCidrs and serviceCidrs. When they differ, only one can take effect.")
        .cluster(range_stated_twice),
];

/// A network manager's address pool can hand out the ranges, which the catalogue does not describe.
const SPACE_FROM_IPAM: &str = "addressSpace.ipamPoolPrefixAllocations";
const RANGE_FROM_IPAM: &str = "ipamPoolPrefixAllocations";

/// A field for one range, and the list that can stand in for it.
type OneOrList = (Key<Cluster, Cidr>, Key<Cluster, field::List<Cidr>>);

const CLUSTER_RANGES: [OneOrList; 2] = [
    (cluster::POD_CIDR, cluster::POD_CIDRS),
    (cluster::SERVICE_CIDR, cluster::SERVICE_CIDRS),
];

fn ranges(topology: &Topology, report: &mut Report) -> Read<()> {
    let design = topology.design;
    let layout = topology.layout()?;
    let ranges = topology.ranges()?;
    let spaces = ranges.set(&|range| range.purpose == Purpose::Space);
    let mut clashes = ranges.clashes().into_iter().peekable();
    let mut at_fault = None;
    for range in &ranges.all {
        let clash = clashes.next_if(|clash| std::ptr::eq(clash.0, range));
        // One finding a subnet, however long its list of ranges.
        if range.purpose == Purpose::Subnet && at_fault == Some(range.owner) {
            continue;
        }
        let mut length = range.cidr.prefix_len();
        let finding = if let Some((wanted, severity, limit)) = wrong_size(range) {
            length = wanted;
            report
                .under(
                    &SIZE,
                    range.path(),
                    &format!(
                        "{} is a /{}: it must be {limit}.",
                        opening(range),
                        range.cidr.prefix_len()
                    ),
                )
                .severity(severity)
        } else if let Some((_, other)) = clash {
            overlap(layout, ranges, range, other, report)
        } else if range.purpose == Purpose::Subnet && is_outside(ranges, &spaces, range) {
            let message = format!(
                "{} lies outside the network's address space. Move it, or add to the space.",
                opening(range)
            );
            report
                .under(&OUTSIDE_SPACE, range.path(), &message)
                .related(layout.network().at(network::ADDRESS_SPACE))
        } else {
            continue;
        };
        if range.purpose == Purpose::Subnet || finding.rule == &OWN_KIND {
            soften_if_described(layout, finding);
        }
        offer_move(finding, topology, range, length);
        at_fault = Some(range.owner);
    }
    if let Some(services) = ranges.ipv4(Purpose::Services) {
        dns_address(design.cluster(), services, report)?;
    }
    ranges.skipped.result()
}

fn kept_by_azure(topology: &Topology, report: &mut Report) -> Read<()> {
    for range in &topology.ranges()?.all {
        // A subnet lies within the address space, which has the finding.
        if matches!(
            range.purpose,
            Purpose::Space | Purpose::Pods | Purpose::Services
        ) && let Some(kept) = KEPT_BY_AZURE
            .into_iter()
            .find(|kept| cidr::overlap(*kept, range.cidr))
        {
            let message = format!(
                "{} overlaps {kept}, which no machine can use. Choose a private range.",
                opening(range)
            );
            let finding = report.at(range.path(), &message);
            if range.purpose != Purpose::Space || !cidr::holds(kept, range.cidr) {
                finding.severity(Severity::Warning);
            }
        }
    }
    Ok(())
}

fn opening(range: &Range) -> String {
    format!("{} ({})", capitalised(&range.title()), range.cidr)
}

/// A length that would do, how grave the fault is, and the limit in words.
fn wrong_size(range: &Range) -> Option<(u8, Severity, &'static str)> {
    Some(
        match (
            range.purpose,
            cidr::is_ipv4(range.cidr),
            range.cidr.prefix_len(),
        ) {
            (Purpose::Subnet, true, length) if length > SMALLEST_SUBNET => {
                (SMALLEST_SUBNET, Severity::Error, "a /29 or larger")
            }
            (Purpose::Subnet, false, ..=63 | 65..) => (64, Severity::Error, "a /64"),
            (Purpose::Services, true, ..12) => (16, Severity::Error, "smaller than a /12"),
            // The docs rule a /12 out, but Kubernetes takes one and no refusal is on record.
            (Purpose::Services, true, 12) => (16, Severity::Warning, "smaller than a /12"),
            (Purpose::Services, false, ..108) => (108, Severity::Error, "a /108 or smaller"),
            _ => return None,
        },
    )
}

fn is_outside(ranges: &Ranges, spaces: &cidr::RangeSet, subnet: &Range) -> bool {
    let holder = spaces
        .find(subnet.cidr)
        .filter(|space| cidr::holds(ranges.all[*space].cidr, subnet.cidr));
    holder.is_none() && spaces.iter().next().is_some()
}

fn overlap<'a, 'r>(
    layout: &Layout<'a>,
    ranges: &Ranges<'a>,
    range: &Range<'a>,
    other: &Range<'a>,
    report: &'r mut Report,
) -> &'r mut Finding {
    let is_pods = range.purpose == Purpose::Pods;
    let node_subnet = layout
        .with_role(Role::Nodes)
        .filter(|_| is_pods && other.purpose == Purpose::Subnet)
        .find_map(|used| {
            ranges
                .of_subnet(used.subnet)
                .find(|subnet| cidr::overlap(subnet.cidr, range.cidr))
        });
    let other = node_subnet.unwrap_or(other);
    let rule = match other.purpose {
        _ if other.purpose == range.purpose => &OWN_KIND,
        Purpose::KeptByAks => &KEPT_BY_AKS,
        Purpose::Managed => &IN_MANAGED,
        Purpose::Reserved => &IN_RESERVED,
        Purpose::Space => &IN_SPACE,
        Purpose::Subnet if is_pods => &PODS_IN_SUBNET,
        Purpose::Subnet => &SERVICES_IN_SUBNET,
        Purpose::Pods | Purpose::Services => &SERVICES_IN_PODS,
    };
    let message = format!(
        "{} overlaps {} ({}). Choose addresses clear of it.",
        opening(range),
        other.title(),
        other.cidr
    );
    let finding = report.under(rule, range.path(), &message);
    if !matches!(other.purpose, Purpose::KeptByAks | Purpose::Managed) {
        finding.related(other.path());
    }
    // No refusal is on record for a wide space, such as 172.16.0.0/12, whose subnets keep clear.
    if rule == &KEPT_BY_AKS
        && range.purpose == Purpose::Space
        && !cidr::holds(other.cidr, range.cidr)
        && !ranges
            .of_purpose(Purpose::Subnet)
            .any(|subnet| cidr::overlap(subnet.cidr, other.cidr))
    {
        finding.severity(Severity::Warning);
    }
    // A plugin of the user's may well take pod addresses from the network on purpose.
    if rule == &PODS_IN_SUBNET
        && (node_subnet.is_none() || Mode::of(layout.spec.cluster()) == Ok(Mode::OwnPlugin))
    {
        finding.severity(Severity::Warning);
    }
    finding
}

fn dns_address(cluster: Node<Cluster>, services: &Range, report: &mut Report) -> Read<()> {
    let Some(address) = cluster.effective(cluster::DNS_SERVICE_IP)? else {
        return Ok(());
    };
    let ((first, last), at) = (cidr::span(services.cidr), cidr::position(address));
    let fault = if at < first || at > last {
        "lies outside"
    } else if at == first + 1 {
        "belongs to the Kubernetes API in"
    } else if at == first || at == last {
        "is at the very edge of"
    } else {
        return Ok(());
    };
    let default = if cluster.has(cluster::DNS_SERVICE_IP)? {
        ""
    } else {
        "default "
    };
    let message = format!(
        "The {default}DNS address {address} {fault} {} ({}). Choose another address inside it.",
        services.title(),
        services.cidr
    );
    let finding = report
        .under(&DNS, cluster.at(cluster::DNS_SERVICE_IP), &message)
        .related(services.path());
    if last - first >= 3 {
        let usual = Range::dns_address(services.cidr);
        finding.fix(
            &format!("Use {usual}"),
            cluster.set(cluster::DNS_SERVICE_IP, usual),
        );
    }
    Ok(())
}

fn network_incomplete(design: Node<Design>, report: &mut Report) -> Read<()> {
    let network = design.object(design::NETWORK);
    if network.has(network::ID)? || !network.exists() && !design.has(design::SUBNETS)? {
        return Ok(());
    }
    if !network.has(network::NAME)? {
        report.at(
            network.at(network::NAME),
            "Name the network to create, or give the ID of one that exists.",
        );
    } else if !network.has(network::ADDRESS_SPACE)?
        && network.place.find(SPACE_FROM_IPAM)?.is_none()
    {
        report.at(
            network.at(network::ADDRESS_SPACE),
            "The network needs an address space, such as 10.10.0.0/16.",
        );
    }
    Ok(())
}

fn subnet_range_missing(subnet: Node<Subnet>, report: &mut Report) -> Read<()> {
    let at = || subnet.at(subnet::ADDRESS_PREFIX);
    match (
        subnet.has(subnet::ADDRESS_PREFIX)?,
        subnet.has(subnet::ADDRESS_PREFIXES)?,
    ) {
        (false, false)
            if subnet.place.find(RANGE_FROM_IPAM)?.is_none()
                && !subnet.design().object(design::NETWORK).has(network::ID)? =>
        {
            report.at(
                at(),
                &format!("Subnet {} needs an address range.", subnet.name()),
            );
        }
        (true, true) => {
            let message = format!(
                "Subnet {} has both one range and a list of them. Keep one of the two.",
                subnet.name()
            );
            report
                .at(at(), &message)
                .severity(Severity::Warning)
                .related(subnet.at(subnet::ADDRESS_PREFIXES));
        }
        _ => {}
    }
    Ok(())
}

fn ranges_unlike_families(cluster: Node<Cluster>, report: &mut Report) -> Read<()> {
    if pods::is_ipv6_only(cluster)? {
        return Ok(());
    }
    let families = cluster.list(cluster::IP_FAMILIES)?;
    let is_ipv4 = |index| {
        families
            .get(index)
            .map(|(_, family): &(usize, &str)| family.eq_ignore_ascii_case("IPv4"))
            .or((index == 0).then_some(true))
    };
    for (_, key) in CLUSTER_RANGES {
        let listed = cluster.list(key)?;
        let stray = listed
            .iter()
            .enumerate()
            .find(|(index, (_, range))| is_ipv4(*index) != Some(cidr::is_ipv4(*range)));
        let Some((_, (_, range))) = stray else {
            continue;
        };
        let way_out = if families.len() > 1 {
            "List one range for each family, in their order."
        } else {
            "The cluster has IPv4 only, so it takes one IPv4 range."
        };
        let message = format!("{range} does not match the cluster's IP families. {way_out}");
        report
            .at(cluster.at(key), &message)
            .related(cluster.at(cluster::IP_FAMILIES));
    }
    Ok(())
}

fn range_stated_twice(cluster: Node<Cluster>, report: &mut Report) -> Read<()> {
    for (single, list) in CLUSTER_RANGES {
        let listed = cluster
            .list(list)?
            .into_iter()
            .find(|(_, range)| cidr::is_ipv4(*range));
        if let (Some(one), Some((_, other))) = (cluster.get(single)?, listed)
            && one != other
        {
            report
                .at(
                    cluster.at(single),
                    &format!(
                        "This is {one}, but the list of ranges says {other}. Make them agree."
                    ),
                )
                .related(cluster.at(list))
                .fix(
                    &format!("Use {other}"),
                    cluster.set(single, other.to_string()),
                );
        }
    }
    Ok(())
}
