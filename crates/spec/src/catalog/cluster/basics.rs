//! Names, version and tier.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, NAMES, Some(Section::Basics), "Cluster", "aks/core-aks-concepts";
    /// The cluster's name in its resource group.
    NAME: Text = text("name", "Cluster name", &format::CLUSTER_NAME).required().fixed();
    /// The first part of the API server's host name.
    DNS_PREFIX: Text = text("dnsPrefix", "DNS prefix", &format::DNS_PREFIX).essential().fixed();
    /// Give major.minor, and AKS picks the newest patch.
    VERSION: Text = text("kubernetesVersion", "Kubernetes version", &format::KUBERNETES_VERSION)
        .essential().hard_to_change().docs("aks/supported-kubernetes-versions");
    /// Automatic makes most choices for you and manages the nodes.
    SKU_NAME: Text = choice("sku.name", "Mode", "Base=Standard AKS|Automatic=AKS Automatic")
        .default("Base")
        .essential()
        .hard_to_change()
        .since("2020-03-01")
        .docs("aks/intro-aks-automatic");
    /// Standard adds an uptime guarantee, and Premium long-term support.
    TIER: Text = choice("sku.tier", "Pricing tier", "Free|Standard|Premium")
        .default("Free").essential().since("2020-03-01").docs("aks/free-standard-pricing-tiers")
        .in_automatic("Standard");
    /// Long-term support keeps a version patched for a further year.
    SUPPORT_PLAN: Text = choice(
        "supportPlan",
        "Support plan",
        "KubernetesOfficial=Community|AKSLongTermSupport=Long-term",
    )
    .default("KubernetesOfficial")
    .essential()
    .hard_to_change()
    .since("2023-03-01")
    .docs("aks/long-term-support");
    /// The new group that AKS makes for the nodes. Left empty, it is MC_group_cluster_region.
    NODE_RESOURCE_GROUP: Text =
        text("nodeResourceGroup", "Node resource group", &format::NODE_RESOURCE_GROUP)
            .essential().fixed().since("2019-04-01").docs("aks/faq")
            .default_by(defaults::cluster::node_group, "`MC_group_cluster_region`");
    /// Azure tags on the cluster, copied to what it creates.
    TAGS: Entries = tags("tags", "Tags").essential().docs("aks/use-tags");
}

fields! { Cluster, PLACEMENT, Some(Section::Basics), "Special placement", "aks/extended-zones";
    /// A small site outside the region where the nodes run.
    EXTENDED_LOCATION: Text = text("extendedLocation.name", "Extended zone", &format::ANY)
        .fixed().since("2021-03-01");
    /// Goes with the name of the extended zone.
    EXTENDED_LOCATION_TYPE: Text =
        choice("extendedLocation.type", "Kind of location", "EdgeZone=Extended zone")
            .fixed().since("2021-03-01");
    /// Picks the pages that the Azure portal shows for the cluster.
    KIND: Text = text("kind", "Portal kind", &format::ANY)
        .since("2025-07-01").docs("aks/intro-aks-automatic")
        .default_by(defaults::cluster::portal_kind, "As `sku.name`");
}

fields! { Cluster, SYSTEM_NODES, Some(Section::Basics), "System nodes hosted by AKS",
    "aks/automatic/aks-automatic-managed-system-node-pools-about";
    /// AKS runs the system pods of an Automatic cluster on nodes of its own.
    HOSTED_SYSTEM: bool = switch("hostedSystemProfile.enabled", "Hosted system nodes")
        .since("2026-02-01")
        .default("false")
        .in_automatic("true");
    /// Where the hosted nodes join a network of your own.
    HOSTED_SYSTEM_SUBNET: Ref =
        link("hostedSystemProfile.systemNodeSubnetID", "Subnet for system nodes", &ResourceType::Subnet.target())
            .since("2026-02-01");
    /// Where the nodes that run your workloads go.
    HOSTED_NODE_SUBNET: Ref =
        link("hostedSystemProfile.nodeSubnetID", "Subnet for other nodes", &ResourceType::Subnet.target())
            .since("2026-02-01");
}
