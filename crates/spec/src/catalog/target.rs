//! What link fields may point at.

use crate::kind::{Attribute, Target};

pub static NETWORK: Target = Target::id("Microsoft.Network/virtualNetworks", &[]);
pub static SUBNET: Target = Target::id("Microsoft.Network/virtualNetworks/subnets", &["subnets"]);
pub static SECURITY_GROUP: Target = Target::id(
    "Microsoft.Network/networkSecurityGroups",
    &["networkSecurityGroups"],
);
pub static ROUTE_TABLE: Target = Target::id("Microsoft.Network/routeTables", &["routeTables"]);
pub static NAT_GATEWAY: Target = Target::id("Microsoft.Network/natGateways", &["natGateways"]);
pub static PUBLIC_IP: Target = Target::id(
    "Microsoft.Network/publicIPAddresses",
    &["publicIPAddresses"],
);
pub static PUBLIC_IP_PREFIX: Target =
    Target::id("Microsoft.Network/publicIPPrefixes", &["publicIPPrefixes"]);
pub static IDENTITY: Target = Target::id(
    "Microsoft.ManagedIdentity/userAssignedIdentities",
    &["identities"],
);
pub static WORKSPACE: Target =
    Target::id("Microsoft.OperationalInsights/workspaces", &["workspaces"]);
pub static MONITOR_WORKSPACE: Target = Target::id("Microsoft.Monitor/accounts", &[]);

pub static LINKED_NETWORK: Target = Target::id("Microsoft.Network/virtualNetworks", &["network"]);

pub static POOL: Target = Target {
    attribute: Attribute::Name,
    ..Target::id("", &["nodePools"])
};

pub static PRINCIPAL: Target = Target {
    attribute: Attribute::PrincipalId,
    words: "kubelet=The kubelet|cluster=The control plane|secretsProvider=The Key Vault secrets provider\
        |webAppRouting=Application routing|ingressApplicationGateway=The Application Gateway controller\
        |omsagent=Container Insights|aciConnectorLinux=Virtual nodes",
    ..Target::id("", &["identities"])
};

pub static GRANT_SCOPE: Target = Target {
    words: "cluster=The cluster|resourceGroup=The resource group|nodeResourceGroup=The node resource group",
    ..Target::id(
        "",
        &[
            "network",
            "subnets",
            "networkSecurityGroups",
            "routeTables",
            "natGateways",
            "publicIPAddresses",
            "publicIPPrefixes",
            "identities",
            "privateDnsZones",
            "workspaces",
        ],
    )
};
