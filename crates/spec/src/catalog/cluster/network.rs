//! Pod and service networking.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, POD_NETWORKING, Some(Section::Network), "Pod networking",
    "aks/concepts-network-cni-overview";
    /// Gives pods their addresses.
    NETWORK_PLUGIN: Text = choice(
        "networkProfile.networkPlugin",
        "Network plugin",
        "azure=Azure CNI|kubenet|none=Bring your own",
    ).essential().hard_to_change()
    .default("azure");
    /// Overlay gives pods a range of their own, and saves subnet addresses.
    PLUGIN_MODE: Text =
        choice("networkProfile.networkPluginMode", "Plugin mode", "overlay=Overlay")
            .essential()
            .hard_to_change()
            .since("2023-02-01")
            .docs("aks/concepts-network-azure-cni-overlay")
            .default_by(
                defaults::network::plugin_mode,
                "`overlay` in Automatic or while no plugin is named, unless a pool has a pod subnet",
            );
    /// With overlay or kubenet, each node takes a /24 of this range.
    POD_CIDR: Cidr =
        declare("networkProfile.podCidr", "Pod address range", Kind::Text(&format::IPV4_RANGE))
            .default("10.244.0.0/16")
            .essential()
            .hard_to_change()
            .docs("aks/concepts-network-ip-address-planning")
            .default_by(
                defaults::network::pod_range,
                "The IPv4 range of `podCidrs`, if given. None with your own plugin",
            );
    /// Cilium routes with eBPF and enforces network policy. Linux pools only.
    DATAPLANE: Text =
        choice("networkProfile.networkDataplane", "Data plane", "azure=Azure|cilium=Cilium")
            .default("azure")
            .essential()
            .reimages()
            .since("2023-02-01")
            .docs("aks/azure-cni-powered-by-cilium")
            .in_automatic("cilium");
    /// The engine that enforces NetworkPolicy objects.
    NETWORK_POLICY: Text = choice(
        "networkProfile.networkPolicy",
        "Network policy",
        "none=None|cilium=Cilium|calico=Calico|azure=Azure",
    ).essential().reimages().docs("aks/use-network-policies")
    .default("none")
    .default_by(defaults::network::policy, "`cilium` on the Cilium data plane");
    /// How Azure CNI wires pods to their node.
    NETWORK_MODE: Text = choice(
        "networkProfile.networkMode",
        "Azure CNI mode",
        "transparent=Transparent|bridge=Bridge (retired)",
    ).fixed().since("2020-02-01").docs("aks/faq")
    .default_by(defaults::network::cni_mode, "`transparent` with Azure CNI");
}

fields! { Cluster, SERVICES, Some(Section::Network), "Services",
    "aks/concepts-network-ip-address-planning";
    /// Must not overlap any network that the cluster can reach.
    SERVICE_CIDR: Cidr = declare(
        "networkProfile.serviceCidr",
        "Service address range",
        Kind::Text(&format::IPV4_RANGE),
    ).default("10.0.0.0/16").essential().fixed()
    .default_by(defaults::network::service_range, "The IPv4 range of `serviceCidrs`, if given");
    /// An address in the service range, after the first.
    DNS_SERVICE_IP: IpAddr = declare(
        "networkProfile.dnsServiceIP",
        "Cluster DNS address",
        Kind::Text(&format::IPV4_ADDRESS),
    ).default("10.0.0.10").essential().fixed();
}

fields! { Cluster, DUAL_STACK, Some(Section::Network), "Dual stack", "aks/configure-dual-stack";
    /// IPv4 alone, which is the default, or IPv4 and IPv6.
    IP_FAMILIES: List<Text> = list(
        "networkProfile.ipFamilies",
        "IP families",
        &Kind::Choice { options: "IPv4|IPv6", exact_case: false },
    ).hard_to_change().since("2021-10-01")
    .default_by(defaults::network::ip_families, "`IPv4` alone");
    /// One range for each IP family, in the same order.
    POD_CIDRS: List<Cidr> =
        list("networkProfile.podCidrs", "Pod address ranges", &Kind::Text(&format::IP_RANGE))
            .at_most(2).hard_to_change().since("2021-10-01")
            .default_by(
                defaults::network::pod_ranges,
                "`podCidr`, and with dual stack a range that AKS picks",
            );
    /// One range for each IP family, in the same order.
    SERVICE_CIDRS: List<Cidr> = list(
        "networkProfile.serviceCidrs",
        "Service address ranges",
        &Kind::Text(&format::IP_RANGE),
    ).at_most(2).fixed().since("2021-10-01")
    .default_by(
        defaults::network::service_ranges,
        "`serviceCidr`, and with dual stack a range that AKS picks",
    );
}

fields! { Cluster, ADVANCED, Some(Section::Network), "Advanced container networking",
    "aks/advanced-container-networking-services-overview";
    /// A paid set of traffic insights and policies.
    ADVANCED_NETWORKING: bool =
        switch("networkProfile.advancedNetworking.enabled", "Advanced networking")
            .default("false").since("2024-09-01");
    /// Metrics and flow logs for pod traffic.
    NETWORK_OBSERVABILITY: bool =
        switch("networkProfile.advancedNetworking.observability.enabled", "Traffic insights")
            .when(ADVANCED_NETWORKING, "true").since("2024-09-01")
            .default_by(defaults::network::observability, "On with advanced networking");
    /// Filters traffic by host name or by request. Needs Cilium.
    NETWORK_SECURITY: bool =
        switch("networkProfile.advancedNetworking.security.enabled", "Advanced policies")
            .when(ADVANCED_NETWORKING, "true").since("2024-09-01")
            .default("false")
            .default_by(defaults::network::security, "On with advanced networking on Cilium");
    /// How deep network policies can look into traffic.
    ADVANCED_POLICIES: Text = choice(
        "networkProfile.advancedNetworking.security.advancedNetworkPolicies",
        "Policy level",
        "FQDN=Host names|L7=Host names and requests|None",
    )
    .when(ADVANCED_NETWORKING, "true")
    .since("2025-08-01")
    .docs("aks/container-network-security-l7-policy-concepts")
    .default("None")
    .default_by(defaults::network::policy_level, "`FQDN` while advanced policies are on");
    /// Encrypts pod traffic that crosses from one node to another.
    TRANSIT_ENCRYPTION: Text = choice(
        "networkProfile.advancedNetworking.security.transitEncryption.type",
        "Encryption between nodes",
        "None|WireGuard",
    )
    .default("None")
    .when(ADVANCED_NETWORKING, "true")
    .since("2026-01-01")
    .docs("aks/container-network-security-wireguard-encryption-concepts");
    /// eBPF host routing skips iptables, for lower latency.
    ACCELERATION: Text = choice(
        "networkProfile.advancedNetworking.performance.accelerationMode",
        "Host routing",
        "None=Standard|BpfVeth=eBPF",
    )
    .default("None")
    .when(ADVANCED_NETWORKING, "true")
    .reimages()
    .since("2026-01-01")
    .docs("aks/container-network-performance-ebpf-host-routing");
}
