//! Whether the pools fit their subnets and the pod range.

use super::*;
use crate::{
    plan::{Capacity, Holds, Stage},
    words::{capitalised, counted, thousands},
};

const POD_SUBNETS: &str = "aks/concepts-network-azure-cni-pod-subnet";

const NODE_SUBNET: Rule = Rule::error("node-subnet-too-small", PLANNING)
    .why("A node takes one address, and one more for each of its pods when they share its subnet. Azure keeps five. It refuses a pool that does not fit at creation, and with overlay counts an autoscaled pool at its maximum. Running out later stops scaling or an upgrade.")
    .code("InsufficientSubnetSize");
const POD_SUBNET: Rule = Rule::warning("pod-subnet-too-small", POD_SUBNETS)
    .why("Nodes take pod addresses 16 at a time: with static blocks all at once, otherwise as pods arrive. A node that gets none runs no pods.");
const POD_SUBNET_LATER: Rule = Rule::warning("pod-subnet-may-run-out", POD_SUBNETS)
    .why("Every node can start, but the subnet has no room for all the pods that the pools may come to run.");
const POD_RANGE: Rule = Rule::error("pod-range-too-small", OVERLAY)
    .why("Each node takes a /24 of the pod range, however few pods it runs, and Azure counts an autoscaled pool at its maximum.")
    .code("InsufficientSubnetSize");
const KUBENET: Rule = Rule::error("kubenet-node-limit", "aks/configure-kubenet")
    .why("kubenet needs a route for each node, and a route table holds 400.");
const POLICY_MANAGER: Rule = Rule::warning("azure-network-policy-node-limit", "aks/use-network-policies")
    .why("Azure Network Policy Manager is supported up to 250 nodes. Beyond that it can run out of memory.");

pub static RULES: &[Rule] = &[
    NODE_SUBNET.topology(capacity),
    POD_SUBNET,
    POD_SUBNET_LATER,
    POD_RANGE,
    KUBENET.cluster(node_limits),
    POLICY_MANAGER,
];

fn capacity(topology: &Topology, report: &mut Report) -> Read<()> {
    let layout = topology.layout()?;
    let ranges = topology.ranges()?;
    let mut skipped = ranges.skipped;
    for capacity in plan::capacities(layout, ranges)? {
        skipped.keep(capacity.skipped.result());
        let (Some(stage), Some(range)) = (capacity.runs_out(), capacity.ranges.first()) else {
            continue;
        };
        let rule = match capacity.holds {
            Holds::Pods if stage == Stage::Created => &POD_SUBNET,
            Holds::Pods => &POD_SUBNET_LATER,
            Holds::NodeBlocks => &POD_RANGE,
            Holds::Nodes | Holds::NodesAndPods => &NODE_SUBNET,
        };
        let length = capacity.holds.length_for(capacity.needed(Stage::Upgrade));
        let finding = report.under(
            rule,
            range.path(),
            &shortfall(&capacity, range, stage, length),
        );
        if !capacity.is_refused_at(stage) {
            finding.severity(Severity::Warning);
        }
        for share in &capacity.shares {
            finding.related(plan::size_field(share.pool));
            if matches!(capacity.holds, Holds::Pods | Holds::NodesAndPods) {
                finding.related(share.pool.at(pool::MAX_PODS));
            }
        }
        offer_move(finding, topology, range, length);
    }
    skipped.result()
}

fn shortfall(capacity: &Capacity, range: &Range, stage: Stage, length: u8) -> String {
    let (unit, each) = match capacity.holds {
        Holds::NodeBlocks => ("node block", " Each node takes one, a /24."),
        Holds::NodesAndPods => (
            "usable address",
            " Each node takes one, and one for each pod that it may run.",
        ),
        Holds::Pods => ("usable address", " Nodes take them 16 at a time."),
        Holds::Nodes => ("usable address", ""),
    };
    let who = match &capacity.shares[..] {
        [only] => format!("pool {} needs", only.pool.name()),
        _ => "the pools need".into(),
    };
    let when = match stage {
        Stage::Created => "from the start",
        Stage::FullScale => "at full scale",
        Stage::Upgrade => "with the surge nodes of an upgrade",
    };
    let (needed, peak) = (capacity.needed(stage), capacity.needed(Stage::Upgrade));
    let later = if peak > needed {
        format!(", and {} at the peak", thousands(peak))
    } else {
        String::new()
    };
    let room = counted(capacity.available().unwrap_or(0), unit);
    format!(
        "{} has {room}; {who} {} {when}{later}.{each} Use a /{length}.",
        capitalised(&range.title()),
        thousands(needed)
    )
}

fn node_limits(cluster: Node<Cluster>, report: &mut Report) -> Read<()> {
    let (rule, key, limit, what) = if cluster.is(cluster::NETWORK_PLUGIN, "kubenet")? {
        (
            &KUBENET,
            cluster::NETWORK_PLUGIN,
            400,
            "kubenet serves 400 nodes at most. Use Azure CNI Overlay.",
        )
    } else if cluster.is(cluster::NETWORK_POLICY, "azure")? {
        (
            &POLICY_MANAGER,
            cluster::NETWORK_POLICY,
            250,
            "Azure network policy is supported up to 250. Use Cilium.",
        )
    } else {
        return Ok(());
    };
    let mut most = 0;
    for pool in cluster.pools()? {
        most += plan::nodes(pool)?.most;
    }
    if most > limit {
        let finding = report.under(
            rule,
            cluster.at(key),
            &format!("The pools reach {} nodes, and {what}", thousands(most)),
        );
        for pool in cluster.pools()? {
            finding.related(plan::size_field(pool));
        }
    }
    Ok(())
}
