//! Who can reach the API server.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, PRIVATE_ACCESS, Some(Section::ApiAccess), "Private cluster",
    "aks/private-clusters";
    /// The API server gets only a private address.
    PRIVATE_CLUSTER: bool =
        switch("apiServerAccessProfile.enablePrivateCluster", "Private cluster")
            .default("false").essential().hard_to_change().since("2019-08-01");
    /// The zone that holds the API server's private name.
    PRIVATE_DNS_ZONE: Ref =
        link("apiServerAccessProfile.privateDNSZone", "Private DNS zone", &target::API_SERVER_ZONE)
            .default("system")
            .when(PRIVATE_CLUSTER, "true")
            .essential()
            .hard_to_change()
            .since("2020-11-01");
    /// Also publishes the private address under a name in public DNS.
    PUBLIC_FQDN: bool =
        switch("apiServerAccessProfile.enablePrivateClusterPublicFQDN", "Public name")
            .when(PRIVATE_CLUSTER, "true").essential().since("2021-05-01")
            .default_by(defaults::cluster::public_fqdn, "On in a private cluster");
    /// The API server's name in a private zone of your own, in place of a DNS prefix.
    FQDN_SUBDOMAIN: Text = text("fqdnSubdomain", "Name in your zone", &format::DNS_LABEL)
        .fixed().since("2021-02-01");
}

fields! { Cluster, PUBLIC_ACCESS, Some(Section::ApiAccess), "Allowed callers",
    "aks/api-server-authorized-ip-ranges";
    /// The only public addresses that may call the API server.
    AUTHORIZED_RANGES: List<Text> = list(
        "apiServerAccessProfile.authorizedIPRanges",
        "Authorized ranges",
        &Kind::Text(&format::CALLER),
    ).essential().since("2019-08-01");
    /// Whether the cluster accepts calls from public networks at all.
    PUBLIC_NETWORK_ACCESS: Text =
        choice("publicNetworkAccess", "Public network access", "Enabled|Disabled")
            .since("2021-08-01").docs("aks/private-clusters")
            .default("Enabled");
    /// Stops az aks command invoke, which reaches the cluster through Azure.
    DISABLE_RUN_COMMAND: bool =
        switch("apiServerAccessProfile.disableRunCommand", "Block run command")
            .default("false").since("2021-08-01").docs("aks/access-private-cluster");
}

fields! { Cluster, INTEGRATION, Some(Section::ApiAccess), "API server in your network",
    "aks/api-server-vnet-integration";
    /// Nodes reach the API server in a subnet, with no tunnel or private link.
    VNET_INTEGRATION: bool =
        switch("apiServerAccessProfile.enableVnetIntegration", "Virtual network integration")
            .default("false").essential().hard_to_change().since("2025-03-01")
            .in_automatic("true");
    /// A /28 or larger, delegated to AKS and used for nothing else.
    API_SUBNET: Ref = link("apiServerAccessProfile.subnetId", "API server subnet", &ResourceType::Subnet.target()).essential().hard_to_change().since("2025-03-01");
}
