//! How traffic leaves the cluster.

use crate::catalog::{Cluster, OutboundAddress, OutboundPrefix, prelude::*};

fields! { Cluster, EGRESS, Some(Section::Outbound), "Outbound path", "aks/egress-outboundtype";
    /// How nodes and pods reach the internet.
    OUTBOUND_TYPE: Text = choice(
        "networkProfile.outboundType",
        "Outbound type",
        "loadBalancer=Load balancer|managedNATGateway=NAT gateway made by AKS\
        |userAssignedNATGateway=Your own NAT gateway|userDefinedRouting=Your own routes\
        |none=None",
    ).default("loadBalancer").essential().reimages().since("2019-11-01")
    .default_by(
        defaults::network::outbound_type,
        "`managedNATGateway` in Automatic, where AKS makes the network",
    );
    /// Lets chosen pods leave through a Gateway pool with fixed addresses.
    STATIC_EGRESS: bool =
        switch("networkProfile.staticEgressGatewayProfile.enabled", "Static egress gateway")
            .default("false").since("2025-04-01").docs("aks/configure-static-egress-gateway");
}

fields! { Cluster, LOAD_BALANCER, Some(Section::Outbound), "Load balancer",
    "aks/configure-load-balancer-standard";
    /// New clusters can use only Standard.
    LB_SKU: Text = choice(
        "networkProfile.loadBalancerSku",
        "Load balancer SKU",
        "standard=Standard|basic=Basic (retired)",
    ).default("standard").hard_to_change().since("2019-04-01");
    /// Public IPv4 addresses that AKS makes. Each gives 64,000 ports.
    LB_IP_COUNT: i64 = int(
        "networkProfile.loadBalancerProfile.managedOutboundIPs.count",
        "Outbound addresses",
        1..=100,
    ).default("1").when(OUTBOUND_TYPE, "loadBalancer").essential().since("2019-08-01")
    .default_by(
        defaults::network::outbound_addresses,
        "None with your own addresses, prefixes or routes",
    );
    /// Public IPv6 addresses that AKS makes for a dual-stack cluster.
    LB_IPV6_COUNT: i64 = int(
        "networkProfile.loadBalancerProfile.managedOutboundIPs.countIPv6",
        "Outbound IPv6 addresses",
        0..=100,
    ).default("0").when(OUTBOUND_TYPE, "loadBalancer").since("2021-10-01")
    .default_by(
        defaults::network::outbound_ipv6_addresses,
        "`1` with dual stack. None with your own routes",
    );
    /// Public addresses that outlive the cluster, in place of those that AKS makes.
    LB_IPS: Rows<OutboundAddress> =
        rows("networkProfile.loadBalancerProfile.outboundIPs.publicIPs", "Your own addresses")
            .when(OUTBOUND_TYPE, "loadBalancer").since("2019-08-01");
    /// Blocks of public addresses, in place of those that AKS makes.
    LB_PREFIXES: Rows<OutboundPrefix> = rows(
        "networkProfile.loadBalancerProfile.outboundIPPrefixes.publicIPPrefixes",
        "Your own prefixes",
    ).when(OUTBOUND_TYPE, "loadBalancer").since("2019-08-01");
    /// SNAT ports, in multiples of 8. With 0, Azure shares them out by cluster size.
    LB_PORTS: i64 = int(
        "networkProfile.loadBalancerProfile.allocatedOutboundPorts",
        "Ports for each node",
        0..=64_000,
    ).default("0").when(OUTBOUND_TYPE, "loadBalancer").essential().since("2019-11-01")
    .default_by(defaults::network::load_balancer_setting, "None with your own routes");
    /// How long a quiet outbound connection keeps its port.
    LB_IDLE_TIMEOUT: i64 = int(
        "networkProfile.loadBalancerProfile.idleTimeoutInMinutes",
        "Idle timeout in minutes",
        4..=120,
    ).default("30").when(OUTBOUND_TYPE, "loadBalancer").since("2019-11-01")
    .default_by(defaults::network::load_balancer_setting, "None with your own routes");
    /// Listing nodes by address updates faster in a large cluster.
    LB_BACKEND_POOL: Text = choice(
        "networkProfile.loadBalancerProfile.backendPoolType",
        "Back-end members",
        "NodeIPConfiguration=Network interfaces|NodeIP=Node addresses",
    ).default("NodeIPConfiguration").since("2023-10-01");
    /// Spreads services over more than one load balancer.
    LB_MULTIPLE: bool = switch(
        "networkProfile.loadBalancerProfile.enableMultipleStandardLoadBalancers",
        "Several load balancers",
    ).default("false").since("2021-08-01").docs("aks/use-multiple-standard-load-balancer");
}

fields! { Cluster, MANAGED_NAT, Some(Section::Outbound), "NAT gateway made by AKS",
    "aks/nat-gateway";
    /// Public addresses that AKS gives the gateway.
    NAT_IP_COUNT: i64 = int(
        "networkProfile.natGatewayProfile.managedOutboundIPProfile.count",
        "NAT addresses",
        1..=16,
    ).default("1").when(OUTBOUND_TYPE, "managedNATGateway").essential().since("2021-07-01");
    /// How long a quiet connection keeps its port on the gateway.
    NAT_IDLE_TIMEOUT: i64 = int(
        "networkProfile.natGatewayProfile.idleTimeoutInMinutes",
        "NAT idle timeout in minutes",
        4..=120,
    )
    .default("4")
    .when(OUTBOUND_TYPE, "managedNATGateway|userAssignedNATGateway")
    .since("2021-07-01");
}

fields! { Cluster, PROXY, Some(Section::Outbound), "HTTP proxy", "aks/http-proxy";
    /// The proxy that nodes and pods use for plain HTTP.
    HTTP_PROXY: Text = text("httpProxyConfig.httpProxy", "HTTP proxy", &format::URL)
        .reimages().since("2021-03-01");
    /// The proxy that nodes and pods use for HTTPS.
    HTTPS_PROXY: Text = text("httpProxyConfig.httpsProxy", "HTTPS proxy", &format::URL)
        .reimages().since("2021-03-01");
    /// Hosts, domains and ranges that bypass the proxy.
    NO_PROXY: List<Text> = list("httpProxyConfig.noProxy", "Reached directly", &TEXT)
        .reimages().since("2021-03-01");
    /// The PEM certificate of the proxy's authority, in base64.
    PROXY_CA: Text = text("httpProxyConfig.trustedCa", "Proxy certificate", &format::BASE64)
        .reimages().since("2021-03-01");
    /// Turn it off to keep these settings without applying them.
    PROXY_ENABLED: bool = switch("httpProxyConfig.enabled", "Use the proxy")
        .default("true").reimages().since("2026-01-01");
}

fields! { Cluster, ISOLATION, Some(Section::Outbound), "Network isolation",
    "aks/concepts-network-isolated";
    /// With a cache, nodes start without any route to the internet.
    ARTIFACT_SOURCE: Text = choice(
        "bootstrapProfile.artifactSource",
        "Source of system images",
        "Direct=Microsoft's registry|Cache=A private cache",
    ).default("Direct").reimages().since("2025-01-01");
    /// A private Premium registry of your own. Left empty, AKS makes one.
    BOOTSTRAP_REGISTRY: Ref =
        link("bootstrapProfile.containerRegistryId", "Cache registry", &ResourceType::Registry.target())
            .when(ARTIFACT_SOURCE, "Cache").reimages().since("2025-01-01");
}
