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

pub static REGISTRY: Target = Target::id("Microsoft.ContainerRegistry/registries", &[]);
pub static KEY_VAULT: Target = Target::id("Microsoft.KeyVault/vaults", &[]);
pub static APPLICATION_GATEWAY: Target = Target::id("Microsoft.Network/applicationGateways", &[]);
pub static APP_SECURITY_GROUP: Target =
    Target::id("Microsoft.Network/applicationSecurityGroups", &[]);
pub static DISK_ENCRYPTION_SET: Target = Target::id("Microsoft.Compute/diskEncryptionSets", &[]);
pub static PROXIMITY_GROUP: Target = Target::id("Microsoft.Compute/proximityPlacementGroups", &[]);
pub static CAPACITY_RESERVATION: Target =
    Target::id("Microsoft.Compute/capacityReservationGroups", &[]);
pub static HOST_GROUP: Target = Target::id("Microsoft.Compute/hostGroups", &[]);
pub static POOL_SNAPSHOT: Target = Target::id("Microsoft.ContainerService/snapshots", &[]);
pub static ANY_RESOURCE: Target = Target::id("", &[]);

pub static DNS_ZONE: Target = Target::id(
    "Microsoft.Network/dnsZones|Microsoft.Network/privateDnsZones",
    &["privateDnsZones"],
);

pub static API_SERVER_ZONE: Target = Target {
    words: "system=Made by AKS|none=None",
    ..Target::id("Microsoft.Network/privateDnsZones", &["privateDnsZones"])
};

pub static SUBNET_NAME: Target = Target {
    attribute: Attribute::Name,
    ..Target::id("", &["subnets"])
};
pub static IDENTITY_CLIENT: Target = Target {
    attribute: Attribute::ClientId,
    ..Target::id("", &["identities"])
};
pub static IDENTITY_PRINCIPAL: Target = Target {
    attribute: Attribute::PrincipalId,
    ..Target::id("", &["identities"])
};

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
