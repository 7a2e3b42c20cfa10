//! Whether each pool has a subnet, and each subnet is in the right network with one role.

use super::*;
use crate::{
    plan::{Mode, Role, UsedSubnet},
    resource_id::{THIS_GROUP, THIS_SUBSCRIPTION},
};

const UNIQUE_SUBNET: &str = "aks/node-pool-unique-subnet";

const MISSING: Rule = Rule::error("pool-without-subnet", UNIQUE_SUBNET)
    .why("The primary pool settles whose network the cluster is in. If AKS makes the network, no pool may name a subnet. Otherwise a pool that names none is put in the primary pool's, and Terraform then replaces it at every apply.");
const MISSING_FOR_PODS: Rule = Rule::error(
    "pool-without-pod-subnet",
    "aks/configure-azure-cni-dynamic-ip-allocation",
)
.why("Pod subnets are a mode of the whole cluster, and they sit beside node subnets of your own.");
const OTHER_NETWORK: Rule = Rule::error("subnet-in-other-network", UNIQUE_SUBNET)
    .why("The node, pod and API server subnets of a cluster all belong to one virtual network.");
const UNDECLARED: Rule = Rule::error("subnet-not-in-network", UNIQUE_SUBNET)
    .why("A network that the design creates has only the subnets that the design lists.")
    .code("SubnetNotFound");
const REGION: Rule = Rule::error(
    "network-in-other-region",
    "virtual-network/virtual-networks-faq",
)
.why("A machine can join only a network of its own region.");
const SHARED: Rule = Rule::error("subnet-has-two-roles", INTEGRATION)
    .why("Pod and API server subnets are handed over to AKS, so each holds nothing else. The subnets of gateways, firewalls and Bastion are kept for those.");
const ENCRYPTED: Rule = Rule::error("vnet-integration-in-encrypted-network", INTEGRATION)
    .why("The API server cannot take part in virtual network encryption, so AKS refuses the sizes that would: v4 and later.");

pub static RULES: &[Rule] = &[
    MISSING.topology(subnets),
    MISSING_FOR_PODS,
    OTHER_NETWORK,
    UNDECLARED,
    REGION,
    SHARED,
    suitability::DELEGATED,
    suitability::UNDELEGATED,
    suitability::SIZE,
    suitability::MIXED_ALLOCATION,
    suitability::IPV4_ONLY,
    ENCRYPTED,
];

fn subnets(topology: &Topology, report: &mut Report) -> Read<()> {
    let design = topology.design;
    let layout = topology.layout()?;
    let mut skipped = layout.skipped;
    let has_pod_subnets = skipped
        .keep(Mode::of(design.cluster()))
        .is_some_and(Mode::has_pod_subnet);
    let primary = plan::primary_pool(design);
    skipped.keep(
        primary.and_then(|primary| pools_without_subnet(layout, primary, has_pod_subnets, report)),
    );
    skipped.keep(whole_network(layout, report));
    let holds_primary =
        |used: &&UsedSubnet| used.pools.iter().any(|pool| primary == Ok(Some(*pool)));
    let home = layout
        .with_role(Role::Nodes)
        .find(holds_primary)
        .or(layout.with_role(Role::Nodes).next());
    // A pod subnet in another mode, or any subnet beside AKS's own network, is a fault already.
    for used in layout
        .subnets
        .iter()
        .filter(|used| !layout.is_managed && (has_pod_subnets || used.role != Role::Pods))
    {
        if skipped.keep(is_misplaced(layout, used, home, report)) == Some(false) {
            skipped.keep(suitability::allocation(used, report));
            if let Some(subnet) = used.subnet {
                skipped.keep(suitability::delegations(layout, used, subnet, report));
                skipped.keep(suitability::addresses(topology, used, report));
            }
        }
    }
    skipped.result()
}

fn pools_without_subnet<'a>(
    layout: &Layout<'a>,
    primary: Option<Node<'a, Pool>>,
    has_pod_subnets: bool,
    report: &mut Report,
) -> Read<()> {
    for (rule, key, noun) in [
        (&MISSING, pool::SUBNET, "subnet"),
        (&MISSING_FOR_PODS, pool::POD_SUBNET, "pod subnet"),
    ] {
        if rule == &MISSING_FOR_PODS && !has_pod_subnets {
            break;
        }
        let model = primary
            .iter()
            .chain(&layout.pools)
            .find_map(|pool| Some((pool, pool.place.raw(key.field).ok()??)));
        let Some((model, subnet)) = model else {
            continue;
        };
        if layout.is_managed {
            let message = format!(
                "Pool {} has a pod subnet, so the pools need a node subnet in the same network.",
                model.name()
            );
            report
                .under(rule, model.at(pool::SUBNET), &message)
                .related(model.at(key));
            break;
        }
        for pool in layout
            .pools
            .iter()
            .filter(|pool| pool.has(key) == Ok(false))
        {
            // The allocation mode of a pool with no pod subnet has a finding of its own.
            if rule == &MISSING_FOR_PODS && pool.has(pool::POD_IP_ALLOCATION)? {
                continue;
            }
            let message = format!(
                "Pool {} has a {noun} and pool {} has none. Give every pool one.",
                model.name(),
                pool.name()
            );
            let finding = report
                .under(rule, pool.at(key), &message)
                .related(model.at(key));
            finding.fix(
                &format!("Use the {noun} of {}", model.name()),
                pool.set(key, subnet.clone()),
            );
            if rule == &MISSING && primary == Some(*model) {
                finding.severity(Severity::Warning);
            } else if rule == &MISSING_FOR_PODS
                && model.is(pool::POD_IP_ALLOCATION, "StaticBlock")?
            {
                finding.and(pool.set(pool::POD_IP_ALLOCATION, "StaticBlock"));
            }
        }
    }
    Ok(())
}

fn whole_network(layout: &Layout, report: &mut Report) -> Read<()> {
    let (design, cluster, network) = (
        layout.spec.design(),
        layout.spec.cluster(),
        layout.network(),
    );
    if !layout.is_in_network() {
        return Ok(());
    }
    if network.on(network::ENCRYPTION)? && cluster.on(cluster::VNET_INTEGRATION)? {
        let is_new_size = |pool: &&Node<Pool>| {
            pool.get(pool::VM_SIZE)
                .ok()
                .flatten()
                .and_then(facts::vm_size)
                .is_some_and(|size| size.version() >= 4)
        };
        if let Some(pool) = layout.pools.iter().find(is_new_size) {
            let message = format!(
                "API server VNet integration is refused in an encrypted network with the VM size of pool {}. Turn one of the two off.",
                pool.name()
            );
            report
                .under(&ENCRYPTED, cluster.at(cluster::VNET_INTEGRATION), &message)
                .related(network.at(network::ENCRYPTION))
                .related(pool.at(pool::VM_SIZE));
        }
    }
    if let Some(theirs) = network.get(network::LOCATION)?
        && let Some(ours) = design.get(design::LOCATION)?
        && region_name(theirs) != region_name(ours)
    {
        let message = format!(
            "The network is in {theirs} and the cluster in {ours}. They must share a region."
        );
        let finding = report
            .under(&REGION, network.at(network::LOCATION), &message)
            .related(design.at(design::LOCATION));
        if !layout.is_network_existing() {
            finding.fix(
                "Create the network in the cluster's region",
                network.unset(network::LOCATION),
            );
        }
    }
    Ok(())
}

/// Where a subnet's network is: its subscription, group and name, as far as they are known.
fn network_of<'a>(layout: &Layout<'a>, used: &UsedSubnet<'a>) -> Read<[Option<&'a str>; 3]> {
    let id = match used.link.id() {
        Some(id) => id.parent(),
        None => layout.network().get(network::ID)?.and_then(Link::id),
    };
    let own_group = layout
        .spec
        .design()
        .get(design::RESOURCE_GROUP)
        .ok()
        .flatten();
    Ok(match id {
        Some(id) => [
            Some(id.subscription).filter(|subscription| *subscription != THIS_SUBSCRIPTION),
            if id.group == Some(THIS_GROUP) {
                own_group
            } else {
                id.group
            },
            Some(id.name()).filter(|name| !name.contains('{')),
        ],
        None => [None, own_group, layout.network().get(network::NAME)?],
    })
}

fn is_misplaced<'a>(
    layout: &Layout<'a>,
    used: &UsedSubnet<'a>,
    home: Option<&UsedSubnet<'a>>,
    report: &mut Report,
) -> Read<bool> {
    let name = used.name();
    let mut refuse = |rule, fault: &str, other: Option<&UsedSubnet>| {
        let finding = report.under(rule, used.path(), &format!("Subnet {name} {fault}"));
        other.map(|other| finding.related(other.path()));
        Ok(true)
    };
    let kept = [
        "GatewaySubnet",
        "AzureFirewallSubnet",
        "AzureFirewallManagementSubnet",
        "AzureBastionSubnet",
        "RouteServerSubnet",
    ];
    let is_written = used.subnet.is_none_or(|it| it.get(subnet::NAME).is_ok());
    if is_written && kept.iter().any(|kept| kept.eq_ignore_ascii_case(name)) {
        return refuse(
            &SHARED,
            "has a name that Azure keeps for one of its own services. Use another subnet.",
            None,
        );
    }
    if used.role != Role::Nodes
        && let Some(other) = layout
            .subnets
            .iter()
            .find(|other| other.role < used.role && other.link == used.link)
    {
        let fault = if used.role == Role::Pods {
            "holds nodes, so it cannot be a pod subnet too. Give pods their own."
        } else {
            "holds nodes or pods, so it cannot hold the API server too. Give that its own."
        };
        return refuse(&SHARED, fault, Some(other));
    }
    if let Some(home) = home.filter(|home| home.subnet.is_none() || used.subnet.is_none()) {
        let (ours, theirs) = (network_of(layout, home)?, network_of(layout, used)?);
        if ours
            .iter()
            .zip(theirs)
            .any(|(a, b)| a.zip(b).is_some_and(|(a, b)| !a.eq_ignore_ascii_case(b)))
        {
            return refuse(
                &OTHER_NETWORK,
                &format!(
                    "is not in the same virtual network as subnet {}. Use one network.",
                    home.name()
                ),
                Some(home),
            );
        }
    }
    if let Some(network) = used.link.id().and_then(|id| id.parent())
        && (network.subscription, network.group) == (THIS_SUBSCRIPTION, Some(THIS_GROUP))
        && !layout.is_network_existing()
        && layout
            .network()
            .get(network::NAME)?
            .is_some_and(|own| own.eq_ignore_ascii_case(network.name()))
    {
        for subnet in layout.spec.design().rows(design::SUBNETS)? {
            if subnet
                .get(subnet::NAME)?
                .is_some_and(|own| own.eq_ignore_ascii_case(name))
            {
                return Ok(false);
            }
        }
        return refuse(
            &UNDECLARED,
            "is not one of the subnets of the network that this design creates. Add it, or choose another.",
            None,
        );
    }
    Ok(false)
}
