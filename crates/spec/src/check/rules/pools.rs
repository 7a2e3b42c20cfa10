//! How many nodes pools have, where they stand and what they are labelled.

use super::prelude::*;
use crate::{
    check::{PoolSize, Severity},
    plan::Nodes,
    words::{counted, thousands},
};

const VM_POOL: Term = is(pool::TYPE, "VirtualMachines");

pub static RULES: &[Rule] = &[
    Rule::error("too-few-pods", "aks/concepts-network-ip-address-planning")
        .why("A pool must have room for 30 pods over all its nodes, so that the system pods fit.")
        .code("InsufficientAgentPoolMaxPodsPerAgentPool")
        .pools(too_few_pods),
    Rule::warning("pool-cannot-surge", "aks/upgrade-aks-node-pools-rolling")
        .why("A scale set holds 1,000 machines, and the extra nodes of an upgrade count among them.")
        .pools(cannot_surge),
    Rule::error("too-many-nodes", "aks/free-standard-pricing-tiers")
        .why("A cluster can have 5,000 nodes, or 1,000 on the Free tier.")
        .design(too_many_nodes),
    Rule::error("zone-not-in-region", "aks/reliability-availability-zones-configure")
        .why("A pool can use only the availability zones that its region has.")
        .code("AvailabilityZoneNotSupported")
        .pools(zones),
    Rule::error("proximity-group-across-zones", "aks/reduce-latency-ppg")
        .why("A proximity placement group keeps machines in one data centre, which lies in one zone.")
        .when(
            &[has(pool::PROXIMITY_GROUP), pool_that(pool::ZONES, |pool| Ok(pool.list(pool::ZONES)?.len() > 1))],
            "Pool {pool} is in a proximity placement group, so it can use one zone at most.",
        ),
    Rule::error("ip-prefix-without-node-ips", "aks/use-node-public-ips")
        .why("The prefix supplies the nodes' public addresses, so the nodes must have them.")
        .when(
            &[has(pool::NODE_IP_PREFIX).fix("Remove the prefix", ""), not(on(pool::NODE_PUBLIC_IP))],
            "Pool {pool} names a public IP prefix, but its nodes get no public addresses. Turn those on, or remove the prefix.",
        ),
    Rule::error("node-ip-prefix-too-small", "aks/use-node-public-ips")
        .why("Each node takes one address of its pool's public IP prefix.")
        .design(ip_prefixes),
    Rule::error("host-ports-reversed", "aks/use-node-public-ips")
        .why("A range of ports runs from the lower number to the higher.")
        .pools(host_ports),
    Rule::error("reserved-label", "aks/use-labels")
        .why("AKS and Kubernetes set the labels under kubernetes.azure.com/ and kubernetes.io/ themselves.")
        .pools(labels),
    Rule::error("vm-pool-with-system-identity", "aks/virtual-machines-node-pools")
        .why("The machines of such a pool join the subnet before a system-assigned identity can be given rights to it.")
        .when(
            &[VM_POOL, has(pool::SUBNET), is(cluster::IDENTITY_TYPE, "SystemAssigned")],
            "Pool {pool} has single virtual machines in your own subnet, so the cluster needs a user-assigned identity.",
        ),
    Rule::error("vm-pool-mixes-kinds", "aks/virtual-machines-node-pools")
        .why("All machines of a pool start from one image, which is for one architecture, with or without GPUs.")
        .pools(mixed_sizes),
    Rule::warning("vm-pool-with-many-sizes", "aks/virtual-machines-node-pools")
        .why("AKS supports five scale profiles in a pool, fixed and autoscaled together.")
        .when(
            &[VM_POOL, pool_that(pool::MANUAL_SCALES, |pool| {
                Ok(pool.rows(pool::MANUAL_SCALES)?.len() + pool.rows(pool::AUTO_SCALES)?.len() > 5)
            })],
            "Pool {pool} has more than 5 sizes. Split it in two.",
        ),
    Rule::warning("vm-pool-from-snapshot", "aks/virtual-machines-node-pools")
        .why("Node pool snapshots are supported for scale sets only.")
        .when(
            &[has(pool::SNAPSHOT).fix("Start without the snapshot", ""), VM_POOL],
            "Pool {pool} has single virtual machines, which cannot start from a snapshot.",
        ),
    Rule::warning("spot-vm-pool", "aks/spot-node-pool")
        .why("AKS documents Spot nodes for scale sets only.")
        .when(
            &[VM_POOL, SPOT],
            "Spot pool {pool} should be a scale set.",
        ),
];

/// Only a system pool is known to be refused.
fn too_few_pods(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    let Some(pods @ ..30) = pool.get(pool::MAX_PODS)? else {
        return Ok(());
    };
    let (pods, nodes) = (pods as u64, plan::nodes(pool)?);
    if (1..30).contains(&(pods * nodes.now)) {
        let is_refused = pool.is(pool::MODE, "System")? && pods * nodes.most < 30;
        let message = format!(
            "{pods} pods on {} make room for {}; a pool needs 30.",
            counted(nodes.now, "node"),
            pods * nodes.now
        );
        let enough = 30_u64.div_ceil(nodes.now);
        report
            .at(pool.at(pool::MAX_PODS), &message)
            .related(pool.at(pool::COUNT))
            .severity(if is_refused {
                Severity::Error
            } else {
                Severity::Warning
            })
            .fix(
                &format!("Allow {enough} pods"),
                pool.set(pool::MAX_PODS, enough as i64),
            );
    }
    Ok(())
}

fn cannot_surge(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    let nodes = plan::nodes(pool)?;
    if nodes.peak() > 1000 && pool.is(pool::TYPE, "VirtualMachineScaleSets")? {
        let message = format!(
            "An upgrade at full size needs {}, and a pool holds 1,000. Lower the count or the surge, or split the pool.",
            counted(nodes.peak(), "node")
        );
        report
            .at(plan::size_field(pool), &message)
            .related(pool.at(pool::MAX_SURGE));
    }
    Ok(())
}

fn too_many_nodes(design: Node<Design>, report: &mut Report) -> Read<()> {
    let (cluster, mut total, mut skipped) =
        (design.cluster(), Nodes::default(), plan::Skipped::default());
    for pool in design.pools()? {
        total += skipped.keep(plan::nodes(pool)).unwrap_or_default();
    }
    let reach = thousands(total.most);
    let finding = if total.most > 5000 {
        let message = format!("The pools reach {reach} nodes; a cluster can have 5,000.");
        report.at(design.at(design::POOLS), &message)
    } else if total.most > 1000 && cluster.is(cluster::TIER, "Free")? {
        let message = format!("The pools reach {reach} nodes; the Free tier supports 1,000.");
        report.at(cluster.at(cluster::TIER), &message).fix(
            "Use the Standard tier",
            cluster.set(cluster::TIER, "Standard"),
        )
    } else {
        return skipped.result();
    };
    if total.now <= 5000 {
        finding.severity(Severity::Warning);
    }
    for pool in design.pools()? {
        finding.related(plan::size_field(pool));
    }
    Ok(())
}

fn zones(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    let asked = pool.list(pool::ZONES)?;
    if asked.is_empty() {
        return Ok(());
    }
    let location = pool.design().get(design::LOCATION)?;
    let Some(facts::Region {
        name,
        zones: Some(count),
        ..
    }) = location.and_then(facts::region)
    else {
        return Ok(());
    };
    let exists = |zone: &str| {
        zone.parse()
            .is_ok_and(|zone: u32| (1..=count).contains(&zone))
    };
    if let Some((_, zone)) = asked.iter().find(|(_, zone)| !exists(zone)) {
        let message = match count {
            0 => format!(
                "Region {name} has no availability zones. Remove them, or choose another region."
            ),
            _ => format!("Region {name} has zones 1 to {count}, and no zone {zone}."),
        };
        let kept: Vec<Value> = asked
            .iter()
            .filter(|(_, zone)| exists(zone))
            .map(|(_, zone)| (*zone).into())
            .collect();
        let edit = if kept.is_empty() {
            pool.unset(pool::ZONES)
        } else {
            pool.set(pool::ZONES, kept)
        };
        report
            .at(pool.at(pool::ZONES), &message)
            .related(pool.design().at(design::LOCATION))
            .fix("Remove the zones that it lacks", edit);
    }
    Ok(())
}

fn ip_prefixes(design: Node<Design>, report: &mut Report) -> Read<()> {
    let mut users = Vec::new();
    for pool in design.pools()? {
        if let Some(prefix) = pool
            .get(pool::NODE_IP_PREFIX)?
            .and_then(Link::item::<PublicIpPrefix>)
        {
            users.push((prefix, pool));
        }
    }
    for prefix in design.rows(design::PUBLIC_IP_PREFIXES)? {
        let pools = users
            .iter()
            .filter(|(used, _)| *used == prefix)
            .map(|(_, pool)| *pool);
        let mut total = Nodes::default();
        for pool in pools.clone() {
            total += plan::nodes(pool)?;
        }
        let Some(length @ ..=32) = prefix.get(public_ip_prefix::LENGTH)? else {
            continue;
        };
        let addresses = cidr::ipv4_size(length as u8);
        if total.peak() > addresses {
            let message = format!(
                "Prefix {} has {}; its pools need {} at creation and {} in an upgrade at full size. Use a /{}.",
                prefix.name(),
                counted(addresses, "address"),
                total.now,
                total.peak(),
                32 - total.peak().next_power_of_two().ilog2(),
            );
            let finding = report.at(prefix.at(public_ip_prefix::LENGTH), &message);
            if total.now <= addresses {
                finding.severity(Severity::Warning);
            }
            for pool in pools {
                finding
                    .related(pool.at(pool::NODE_IP_PREFIX))
                    .related(plan::size_field(pool));
            }
        }
    }
    Ok(())
}

fn host_ports(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    for row in pool.rows(pool::HOST_PORTS)? {
        if let (Some(start), Some(end)) = (row.get(host_port::START)?, row.get(host_port::END)?)
            && start > end
        {
            report
                .at(
                    row.at(host_port::START),
                    &format!("The first port, {start}, is above the last, {end}."),
                )
                .related(row.at(host_port::END))
                .fix("Swap them", row.set(host_port::START, end))
                .and(row.set(host_port::END, start));
        }
    }
    Ok(())
}

fn labels(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    for (key, _) in pool.entries(pool::LABELS)? {
        // A pool may spell out the labels that AKS gives it anyway.
        let is_reserved = match key.split_once('/') {
            Some(("kubernetes.azure.com", "scalesetpriority" | "priority")) => {
                !pool.is(pool::PRIORITY, "Spot")?
            }
            Some(("kubernetes.azure.com", "mode")) => !pool.is(pool::MODE, "Gateway")?,
            Some((prefix, _)) => prefix == "kubernetes.azure.com" || prefix == "kubernetes.io",
            None => false,
        };
        if is_reserved {
            let path = pool.at(pool::LABELS).key(key);
            report
                .at(
                    path.clone(),
                    &format!("The prefix of label {key} is reserved. Use a domain of your own."),
                )
                .related(pool.at(pool::LABELS))
                .fix("Remove the label", Edit::Remove(path));
        }
    }
    Ok(())
}

fn mixed_sizes(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    if !pool.is(pool::TYPE, "VirtualMachines")? {
        return Ok(());
    }
    let kind = |it: &PoolSize| (it.size.arm64, it.size.has_gpu());
    if let [first, rest @ ..] = &PoolSize::all_of(pool)?[..]
        && let Some(other) = rest.iter().find(|other| kind(other) != kind(first))
    {
        let trait_ = if other.size.arm64 == first.size.arm64 {
            "has a GPU"
        } else {
            "is Arm64"
        };
        let message = format!(
            "cannot share a pool with {}: only one of them {trait_}.",
            first.size.name()
        );
        other.report(report, &message).related(first.path.clone());
    }
    Ok(())
}
