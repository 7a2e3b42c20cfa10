//! Scaling of nodes and pods.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, PROVISIONING, Some(Section::Autoscaling), "Node auto-provisioning",
    "aks/node-auto-provisioning";
    /// Automatic picks sizes and adds nodes to fit the pods that wait.
    NODE_PROVISIONING: Text = choice(
        "nodeProvisioningProfile.mode",
        "Node provisioning",
        "Manual=Pools that you define|Auto=Automatic",
    ).default("Manual").essential().since("2025-05-01")
    .in_automatic("Auto");
    /// Whether AKS installs its own Karpenter node pools.
    DEFAULT_NODE_POOLS: Text = choice(
        "nodeProvisioningProfile.defaultNodePools",
        "Starter pools",
        "Auto=Create them|None",
    ).default("Auto").when(NODE_PROVISIONING, "Auto").since("2025-05-01");
}

fields! { Cluster, PODS, Some(Section::Autoscaling), "Pods", "aks/concepts-scale";
    /// Scales workloads on events, such as the length of a queue.
    KEDA: bool = switch("workloadAutoScalerProfile.keda.enabled", "KEDA")
        .default("false")
        .required_with_parent()
        .essential()
        .since("2022-11-01")
        .docs("aks/keda-about")
        .in_automatic("true");
    /// Fits pods' CPU and memory requests to what they use.
    VPA: bool = switch(
        "workloadAutoScalerProfile.verticalPodAutoscaler.enabled",
        "Vertical pod autoscaler",
    )
    .default("false")
    .required_with_parent()
    .essential()
    .since("2023-06-01")
    .docs("aks/vertical-pod-autoscaler")
    .in_automatic("true");
    /// Lets you tune how the scheduler places pods.
    SCHEDULER_MODE: Text = choice(
        "schedulerProfile.upstream.schedulerConfigMode",
        "Scheduler settings",
        "Default|ManagedByCRD=From a custom resource",
    ).since("2026-05-01").docs("aks/configure-aks-scheduler")
    .default("Default");
}

fields! { Cluster, SCALING_UP, Some(Section::Autoscaling), "Cluster autoscaler: adding nodes",
    "aks/cluster-autoscaler";
    /// How it chooses when several pools could take the waiting pods.
    EXPANDER: Text = choice(
        "autoScalerProfile.expander",
        "Pool to grow",
        "random=Any|least-waste=Least waste|most-pods=Most pods|priority=By priority",
    ).default("random").essential().since("2020-09-01");
    /// Keeps alike pools, such as one in each zone, the same size.
    BALANCE_POOLS: Text =
        choice("autoScalerProfile.balance-similar-node-groups", "Balance like pools", FLAG)
            .default("false").essential().since("2020-03-01");
    /// How often it looks for nodes to add or remove.
    SCAN_INTERVAL: Text =
        text("autoScalerProfile.scan-interval", "Scan interval", &format::SECONDS)
            .default("10s").since("2020-02-01");
    /// Pods younger than this do not cause a node to be added.
    NEW_POD_DELAY: Text =
        text("autoScalerProfile.new-pod-scale-up-delay", "Wait for new pods", &format::DURATION)
            .default("0s").since("2020-09-01");
    /// After this long it gives up on a node that has not joined.
    MAX_PROVISION_TIME: Text =
        text("autoScalerProfile.max-node-provision-time", "Wait for a new node", &format::MINUTES)
            .default("15m").since("2020-12-01");
    /// It stops working while a larger share of nodes is unready.
    MAX_UNREADY_PERCENT: Text = text(
        "autoScalerProfile.max-total-unready-percentage",
        "Unready nodes, in percent",
        &format::PERCENT,
    ).default("45").since("2020-09-01");
    /// This many unready nodes never stop it, whatever their share.
    OK_UNREADY_COUNT: Text = text(
        "autoScalerProfile.ok-total-unready-count",
        "Unready nodes to tolerate",
        &format::DIGITS,
    ).default("3").since("2020-09-01");
}

fields! { Cluster, SCALING_DOWN, Some(Section::Autoscaling), "Cluster autoscaler: removing nodes",
    "aks/cluster-autoscaler";
    /// A node may go when its pods request less than this share of it.
    UTILIZATION_THRESHOLD: Text =
        text("autoScalerProfile.scale-down-utilization-threshold", "Idle below", &format::FRACTION)
            .default("0.5").essential().since("2020-02-01");
    /// How long a node must be spare before it goes.
    UNNEEDED_TIME: Text =
        text("autoScalerProfile.scale-down-unneeded-time", "Idle for", &format::MINUTES)
            .default("10m").essential().since("2020-02-01");
    /// How long an unready node must be spare before it goes.
    UNREADY_TIME: Text =
        text("autoScalerProfile.scale-down-unready-time", "Unready for", &format::MINUTES)
            .default("20m").since("2020-02-01");
    /// No node goes for this long after one was added.
    DELAY_AFTER_ADD: Text = text(
        "autoScalerProfile.scale-down-delay-after-add",
        "Pause after adding",
        &format::MINUTES,
    ).default("10m").since("2020-02-01");
    /// The wait between removals. Left empty, it is the scan interval.
    DELAY_AFTER_DELETE: Text = text(
        "autoScalerProfile.scale-down-delay-after-delete",
        "Pause after removing",
        &format::DURATION,
    ).since("2020-02-01")
    .default_by(defaults::cluster::delay_after_delete, "The scan interval");
    /// The wait after a removal has failed.
    DELAY_AFTER_FAILURE: Text = text(
        "autoScalerProfile.scale-down-delay-after-failure",
        "Pause after a failure",
        &format::MINUTES,
    ).default("3m").since("2020-02-01");
    /// The most empty nodes that go together.
    MAX_BULK_DELETE: Text =
        text("autoScalerProfile.max-empty-bulk-delete", "Empty nodes at once", &format::DIGITS)
            .default("10").since("2020-09-01");
    /// How long pods get to finish on a node that is going.
    MAX_TERMINATION: Text = text(
        "autoScalerProfile.max-graceful-termination-sec",
        "Seconds for pods to stop",
        &format::DIGITS,
    ).default("600").since("2020-02-01");
    /// Spares nodes whose pods use emptyDir or hostPath.
    SKIP_LOCAL_STORAGE: Text = choice(
        "autoScalerProfile.skip-nodes-with-local-storage",
        "Keep nodes with local data",
        FLAG,
    ).default("false").since("2020-09-01");
    /// Spares nodes that run kube-system pods other than daemons.
    SKIP_SYSTEM_PODS: Text = choice(
        "autoScalerProfile.skip-nodes-with-system-pods",
        "Keep nodes with system pods",
        FLAG,
    ).default("true").since("2020-09-01");
    /// Stops DaemonSet pods gracefully before an empty node goes.
    EVICT_DAEMONS_EMPTY: bool = switch(
        "autoScalerProfile.daemonset-eviction-for-empty-nodes",
        "Evict daemons from empty nodes",
    ).default("false").since("2024-05-01");
    /// Stops DaemonSet pods gracefully before a node with other pods goes.
    EVICT_DAEMONS_OCCUPIED: bool = switch(
        "autoScalerProfile.daemonset-eviction-for-occupied-nodes",
        "Evict daemons from busy nodes",
    ).default("true").since("2024-05-01");
    /// DaemonSet requests do not count towards how busy a node is.
    IGNORE_DAEMONS: bool =
        switch("autoScalerProfile.ignore-daemonsets-utilization", "Leave daemons out of usage")
            .default("false").since("2024-05-01");
}
