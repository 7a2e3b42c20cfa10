//! The arguments in which azure-native takes what ARM has in the URL.

use crate::Kind;

pub const GROUP: &str = "resourceGroupName";

/// Where a kind of resource is, and the arguments that say so.
pub struct Naming {
    pub kind: Kind,
    /// The argument for its own name.
    pub name: &'static str,
    pub within: Within,
}

#[derive(Clone, Copy)]
pub enum Within {
    Subscription,
    Group,
    /// The group, and the argument for the parent's name.
    Parent(&'static str),
    /// The argument for the ID of what it extends.
    Scope(&'static str),
}

const fn naming(kind: Kind, name: &'static str, within: Within) -> Naming {
    Naming { kind, name, within }
}

pub static NAMINGS: &[Naming] = &[
    naming(Kind::ResourceGroup, GROUP, Within::Subscription),
    naming(Kind::Identity, "resourceName", Within::Group),
    naming(
        Kind::FederatedCredential,
        "federatedIdentityCredentialResourceName",
        Within::Parent("resourceName"),
    ),
    naming(
        Kind::NetworkSecurityGroup,
        "networkSecurityGroupName",
        Within::Group,
    ),
    naming(Kind::RouteTable, "routeTableName", Within::Group),
    naming(Kind::PublicIp, "publicIpAddressName", Within::Group),
    naming(Kind::PublicIpPrefix, "publicIpPrefixName", Within::Group),
    naming(Kind::NatGateway, "natGatewayName", Within::Group),
    naming(Kind::VirtualNetwork, "virtualNetworkName", Within::Group),
    naming(
        Kind::Subnet,
        "subnetName",
        Within::Parent("virtualNetworkName"),
    ),
    naming(Kind::PrivateDnsZone, "privateZoneName", Within::Group),
    naming(
        Kind::PrivateDnsLink,
        "virtualNetworkLinkName",
        Within::Parent("privateZoneName"),
    ),
    naming(Kind::Workspace, "workspaceName", Within::Group),
    naming(
        Kind::MonitorWorkspace,
        "azureMonitorWorkspaceName",
        Within::Group,
    ),
    naming(
        Kind::DataCollectionEndpoint,
        "dataCollectionEndpointName",
        Within::Group,
    ),
    naming(
        Kind::DataCollectionRule,
        "dataCollectionRuleName",
        Within::Group,
    ),
    naming(
        Kind::DataCollectionRuleAssociation,
        "associationName",
        Within::Scope("resourceUri"),
    ),
    naming(
        Kind::DiagnosticSetting,
        "name",
        Within::Scope("resourceUri"),
    ),
    naming(Kind::Cluster, "resourceName", Within::Group),
    naming(
        Kind::AgentPool,
        "agentPoolName",
        Within::Parent("resourceName"),
    ),
    naming(
        Kind::Maintenance,
        "configName",
        Within::Parent("resourceName"),
    ),
    // Its name is only a GUID, which the provider makes.
    naming(
        Kind::RoleAssignment,
        "roleAssignmentName",
        Within::Scope("scope"),
    ),
];
