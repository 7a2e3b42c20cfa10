//! Good practice in availability, upgrades, monitoring and cost.

use super::{
    addons::is_reserved_for_system, advice_security::keeps_log, prelude::*,
    versions::trails_control_plane,
};
use crate::catalog::cluster::*;

const RELIABILITY: &str = "aks/best-practices-app-cluster-reliability";
const REGULAR: Term = not(SPOT);

pub static RULES: &[Rule] = &[
    Rule::advice("use-paid-tier", "aks/free-standard-pricing-tiers")
        .why("The Free tier has no uptime guarantee, and a control plane sized for about ten nodes.")
        .when(&[is(TIER, "Free").fix("Use the Standard tier", "Standard")], "The Free tier has no SLA. Use Standard for production."),
    Rule::advice("use-zones", "aks/reliability-availability-zones-configure")
        .why("A pool without zones can lose every node to one failed data centre. Zones are fixed when the pool is made.")
        .when(
            &[not(has(pool::ZONES)), design_that(design::LOCATION, has_zones), not(has(pool::PROXIMITY_GROUP)), NOT_AUTOMATIC],
            "Pool {pool} is not spread across availability zones.",
        ),
    Rule::advice("three-system-nodes", "aks/use-system-pools")
        .why("With three nodes, system pods survive a failure in the middle of an upgrade.")
        .when(
            &[pool_that(pool::COUNT, |pool| Ok(plan::nodes(pool)?.least == 2)), SYSTEM],
            "System pool {pool} can fall to two nodes. Three ride out a failure during an upgrade.",
        ),
    Rule::advice("three-user-nodes", RELIABILITY)
        .why("Replicas on one or two nodes have nowhere to go when a node drains. A pool that scales to zero is taken to mean it.")
        .when(
            &[pool_that(pool::COUNT, |pool| Ok((1..3).contains(&plan::nodes(pool)?.least))), is(pool::MODE, "User"), REGULAR],
            "Pool {pool} can have fewer than three nodes, which leaves little room for a failure.",
        ),
    Rule::advice("dedicate-system-pool", "aks/use-system-pools")
        .why("A busy application beside CoreDNS can take name resolution down for the whole cluster.")
        .when(
            &[not(pool_that(pool::TAINTS, is_reserved_for_system)), SYSTEM, NOT_AUTOMATIC],
            "Applications can crowd system pods on {pool}. Give them a user pool, and taint this one CriticalAddonsOnly=true:NoSchedule.",
        ),
    Rule::advice("use-autoscaler", "aks/cluster-autoscaler-overview")
        .why("A fixed count is either too many nodes or too few.")
        .when(
            &[
                not(on(pool::AUTOSCALING)),
                not(is(pool::TYPE, "VirtualMachines|AvailabilitySet")),
                not(is(pool::MODE, "Gateway")),
                not(is(NODE_PROVISIONING, "Auto")),
                NOT_AUTOMATIC,
            ],
            "Pool {pool} has a fixed size. The autoscaler would follow the load.",
        ),
    Rule::advice("more-pods-per-node", "aks/concepts-network-ip-address-planning")
        .why("System pods take a dozen places on each node, so a low limit fills nodes before their CPUs are.")
        .when(
            &[pool_that(pool::MAX_PODS, |pool| Ok(plan::max_pods(pool)? < 50))],
            "Nodes of pool {pool} take fewer than 50 pods, which may leave them part empty.",
        ),
    Rule::advice("use-ephemeral-disks", "aks/concepts-storage")
        .why("An ephemeral OS disk is free, faster, and quicker to reimage.")
        .when(
            &[set_to(pool::OS_DISK_TYPE, "Managed")],
            "Pool {pool} pays for managed OS disks. Ephemeral ones are free and faster, on a size with a local disk.",
        ),
    Rule::advice("roomy-node-subnet", "aks/concepts-network-ip-address-planning")
        .why("Where pods take addresses from the node subnet, it runs out first, and it is hard to enlarge while in use.")
        .when(
            &[pool_that(pool::SUBNET, has_small_flat_subnet)],
            "The pods of pool {pool} share a subnet smaller than a /23, which leaves little room to grow.",
        ),
    Rule::advice("keep-pools-current", "aks/supported-kubernetes-versions")
        .why("A pool that is left behind blocks later upgrades of the control plane.")
        .when(
            &[pool_that(pool::VERSION, trails_control_plane).fix("Follow the control plane", "")],
            "Pool {pool} runs {value}, older than the control plane.",
        ),
    Rule::advice("use-upgrade-channel", "aks/auto-upgrade-cluster")
        .why("A version is supported for about a year, and only its latest patches get fixes.")
        .when(
            &[is(UPGRADE_CHANNEL, "none").fix("Take patches automatically", "patch")],
            "Kubernetes patches will wait for someone to apply them.",
        ),
    Rule::advice("use-node-os-channel", "aks/auto-upgrade-node-os-image")
        .why("Nodes get no managed security fixes without a channel.")
        .when(
            &[is(NODE_OS_CHANNEL, "None|Unmanaged").fix("Use node images", "NodeImage")],
            "AKS will not keep the nodes' operating system patched.",
        ),
    Rule::advice("plan-maintenance", "aks/planned-maintenance")
        .why("Without a window, an automatic upgrade drains nodes at any hour.")
        .when(
            &[design_that(design::MAINTENANCE, upgrades_at_any_time)],
            "Automatic upgrades can start at any time. Add a window for each channel.",
        ),
    Rule::advice("use-container-insights", "aks/monitor-aks")
        .why("Container logs and events are lost with their node unless something collects them.")
        .when(&[not(on(INSIGHTS))], "Nothing collects container logs. Container Insights would."),
    Rule::advice("keep-control-plane-logs", "aks/monitor-aks")
        .why("They explain why a pod was not scheduled or a pool did not grow, and exist only if they were being sent at the time.")
        .when(
            &[has(design::DIAGNOSTICS), not(design_that(design::DIAGNOSTICS, keeps_component_logs))],
            "Keep the kube-apiserver, kube-controller-manager, kube-scheduler and cluster-autoscaler logs too.",
        ),
    Rule::advice("trim-audit-logs", "aks/monitor-aks")
        .why("kube-audit records every read, and is often the largest item of a logging bill.")
        .when(
            &[design_that(design::DIAGNOSTICS, |design| keeps_log(design, "kube-audit", "audit|allLogs"))],
            "The kube-audit log is costly. kube-audit-admin leaves out the reads.",
        ),
    Rule::advice("prometheus-needs-workspace", "azure-monitor/containers/kubernetes-monitoring-enable")
        .why("The agent sends metrics only where a data collection rule points it.")
        .when(
            &[not(has(design::PROMETHEUS_WORKSPACE)), on(PROMETHEUS)],
            "No Azure Monitor workspace is named for the Prometheus metrics.",
        ),
];

fn has_zones(design: Node<Design>) -> Read<bool> {
    Ok(design
        .place
        .spec
        .region()
        .is_some_and(|region| region.zones.is_some_and(|zones| zones > 0)))
}

fn has_small_flat_subnet(pool: Node<Pool>) -> Read<bool> {
    if plan::Mode::of_pool(pool)? != plan::Mode::NodeSubnet {
        return Ok(false);
    }
    let Some(subnet) = pool
        .get(pool::SUBNET)?
        .and_then(|it| it.subnet(pool.place.spec))
    else {
        return Ok(false);
    };
    Ok(subnet
        .get(subnet::ADDRESS_PREFIX)?
        .is_some_and(|range| range.prefix_len() > 23))
}

fn upgrades_at_any_time(design: Node<Design>) -> Read<bool> {
    let cluster = design.cluster();
    let windows = design.rows(design::MAINTENANCE)?;
    let lacks = |name| {
        windows
            .clone()
            .all(|window| window.is(maintenance::NAME, name) == Ok(false))
    };
    Ok(
        !cluster.is(UPGRADE_CHANNEL, "none")? && lacks("aksManagedAutoUpgradeSchedule")
            || cluster.is(NODE_OS_CHANNEL, "NodeImage|SecurityPatch")?
                && lacks("aksManagedNodeOSUpgradeSchedule"),
    )
}

fn keeps_component_logs(design: Node<Design>) -> Read<bool> {
    for category in [
        "kube-apiserver",
        "kube-controller-manager",
        "kube-scheduler",
        "cluster-autoscaler",
    ] {
        if !keeps_log(design, category, "allLogs")? {
            return Ok(false);
        }
    }
    Ok(true)
}
