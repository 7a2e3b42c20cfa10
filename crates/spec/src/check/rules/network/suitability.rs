//! Whether a subnet suits what the cluster puts in it. The pass in `subnets` raises these.

use super::*;
use crate::plan::{
    AKS_DELEGATION, LARGEST_STATIC_BLOCK_SUBNET, Role, SMALLEST_API_SUBNET, SMALLEST_SUBNET,
    UsedSubnet,
};

const STATIC_BLOCK: &str = "aks/configure-azure-cni-static-block-allocation";

pub const DELEGATED: Rule = Rule::error("subnet-wrongly-delegated", "aks/concepts-network-cni-overview")
    .why("A delegated subnet takes no virtual machines, so no nodes. The subnets of pods, the API server and hosted system nodes are delegated to AKS and to nothing else. Other nodes in the subnet of hosted system nodes draw a warning.");
pub const UNDELEGATED: Rule = Rule::warning("subnet-not-delegated", INTEGRATION)
    .why("Pod and API server subnets end up delegated to AKS. A template that does not say so tries to remove the delegation when it is deployed again.");
pub const SIZE: Rule = Rule::error("subnet-size-for-role", INTEGRATION)
    .why("The API server takes at least nine addresses, in a /28 or larger. A static block pod subnet is supported up to a /12.");
pub const MIXED_ALLOCATION: Rule = Rule::error("pod-subnet-allocation-mixed", STATIC_BLOCK)
    .why("A pod subnet hands out either static blocks or single addresses.");
pub const IPV4_ONLY: Rule =
    Rule::error("dual-stack-subnet-without-ipv6", "aks/configure-dual-stack")
        .why("The nodes of a dual-stack cluster take an address of each family from their subnet.");

pub fn allocation(used: &UsedSubnet, report: &mut Report) -> Read<()> {
    let (Role::Pods, [first, rest @ ..]) = (used.role, &used.pools[..]) else {
        return Ok(());
    };
    let is_static = |pool: &Node<Pool>| pool.is(pool::POD_IP_ALLOCATION, "StaticBlock");
    for pool in rest {
        if is_static(pool)? != is_static(first)? {
            let message = format!(
                "Pools {} and {} share pod subnet {}, so both must use static blocks, or neither.",
                first.name(),
                pool.name(),
                used.name()
            );
            report
                .under(
                    &MIXED_ALLOCATION,
                    pool.at(pool::POD_IP_ALLOCATION),
                    &message,
                )
                .related(first.at(pool::POD_IP_ALLOCATION))
                .related(pool.at(pool::POD_SUBNET));
            break;
        }
    }
    Ok(())
}

pub fn delegations(
    layout: &Layout,
    used: &UsedSubnet,
    subnet: Node<Subnet>,
    report: &mut Report,
) -> Read<()> {
    let (name, can_edit) = (subnet.name(), !layout.is_network_existing());
    // AKS delegates the subnet of hosted system nodes to itself.
    let holds = |key: Key<Cluster, field::Ref>| {
        subnet
            .cluster()
            .get(key)
            .ok()
            .flatten()
            .and_then(|it| it.subnet(layout.spec))
            == Some(subnet)
    };
    let is_hosted = holds(cluster::HOSTED_SYSTEM_SUBNET);
    let is_hosted_alone = is_hosted && used.pools.is_empty() && !holds(cluster::HOSTED_NODE_SUBNET);
    for row in subnet.rows(subnet::DELEGATIONS)? {
        let Some(service) = row.get(delegation::SERVICE)? else {
            continue;
        };
        let is_to_aks = service.eq_ignore_ascii_case(AKS_DELEGATION);
        if used.role == Role::Nodes && !is_hosted_alone || !is_to_aks {
            let message = format!(
                "Subnet {name} is delegated to {service}, so it cannot hold {}.",
                used.role.holds()
            );
            let finding = report
                .under(&DELEGATED, row.at(delegation::SERVICE), &message)
                .related(used.path());
            if is_hosted && is_to_aks {
                finding.severity(Severity::Warning);
            }
            match used.role {
                _ if !can_edit => {}
                Role::Nodes => drop(finding.fix("Remove the delegation", Edit::Remove(row.path()))),
                _ => drop(finding.fix(
                    "Delegate it to AKS",
                    row.set(delegation::SERVICE, AKS_DELEGATION),
                )),
            }
        }
    }
    if used.role != Role::Nodes && can_edit && !subnet.has(subnet::DELEGATIONS)? {
        report
            .under(
                &UNDELEGATED,
                subnet.at(subnet::DELEGATIONS),
                &format!(
                    "Subnet {name} holds {}, so delegate it to {AKS_DELEGATION}.",
                    used.role.holds()
                ),
            )
            .related(used.path())
            .fix("Delegate it to AKS", plan::delegate_to_aks(subnet));
    }
    Ok(())
}

pub fn addresses<'a>(
    topology: &Topology<'a>,
    used: &UsedSubnet<'a>,
    report: &mut Report,
) -> Read<()> {
    let (layout, ranges) = (topology.layout()?, topology.ranges()?);
    let is_dual_stack = used.role == Role::Nodes && plan::is_dual_stack(layout.spec.cluster())?;
    if used.role == Role::Nodes && !is_dual_stack {
        return Ok(());
    }
    let Some(range) = ranges
        .of_subnet(used.subnet)
        .find(|range| cidr::is_ipv4(range.cidr))
    else {
        return Ok(());
    };
    let (name, length) = (used.name(), range.cidr.prefix_len());
    match (used.role, used.pools.first()) {
        (Role::ApiServer, _) if (SMALLEST_API_SUBNET + 1..=SMALLEST_SUBNET).contains(&length) => {
            let finding = report.under(
                &SIZE,
                range.path(),
                &format!("Subnet {name} is a /29, and the API server needs a /28 or larger."),
            );
            offer_move(
                finding.related(used.path()),
                topology,
                range,
                SMALLEST_API_SUBNET,
            );
        }
        (Role::Pods, Some(pool))
            if length < LARGEST_STATIC_BLOCK_SUBNET
                && pool.is(pool::POD_IP_ALLOCATION, "StaticBlock")? =>
        {
            let message = format!(
                "Subnet {name} is a /{length}, and static blocks are supported in a /12 or smaller."
            );
            let finding = report
                .under(&SIZE, range.path(), &message)
                .severity(Severity::Warning);
            offer_move(
                finding.related(used.path()),
                topology,
                range,
                LARGEST_STATIC_BLOCK_SUBNET,
            );
        }
        (Role::Nodes, _)
            if ranges
                .of_subnet(used.subnet)
                .all(|range| cidr::is_ipv4(range.cidr)) =>
        {
            let finding = report.under(
                &IPV4_ONLY,
                range.path(),
                &format!("The cluster is dual stack, so subnet {name} needs an IPv6 /64 as well."),
            );
            soften_if_described(layout, finding)
                .related(layout.spec.cluster().at(cluster::IP_FAMILIES));
        }
        _ => {}
    }
    Ok(())
}
