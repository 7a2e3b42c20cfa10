//! The kinds of resource that a design can deploy.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    ResourceGroup,
    /// A user-assigned identity.
    Identity,
    /// A child of an identity.
    FederatedCredential,
    NetworkSecurityGroup,
    RouteTable,
    PublicIp,
    PublicIpPrefix,
    NatGateway,
    /// Never has `properties.subnets`: redeploying with that key deletes the subnets that it does not list.
    VirtualNetwork,
    /// A child of the virtual network.
    Subnet,
    PrivateDnsZone,
    /// A child of the private DNS zone.
    PrivateDnsLink,
    /// A Log Analytics workspace.
    Workspace,
    /// An Azure Monitor workspace, which stores Prometheus metrics. Created when the design names none.
    MonitorWorkspace,
    DataCollectionEndpoint,
    DataCollectionRule,
    /// Has a `scope`: the cluster's ID.
    DataCollectionRuleAssociation,
    /// Has the primary pool as the only item of `properties.agentPoolProfiles`.
    /// `identity.userAssignedIdentities` is a list of IDs here, though ARM wants a map.
    Cluster,
    /// A child of the cluster.
    AgentPool,
    /// A child of the cluster.
    Maintenance,
    /// Has a `scope`: the cluster's ID.
    DiagnosticSetting,
    /// Has a `scope` and no `name`. `properties` holds `roleDefinitionId` (a full ID), `principalId` and `principalType`.
    RoleAssignment,
}

impl Kind {
    pub fn arm_type(self) -> &'static str {
        match self {
            Self::ResourceGroup => "Microsoft.Resources/resourceGroups",
            Self::Identity => "Microsoft.ManagedIdentity/userAssignedIdentities",
            Self::FederatedCredential => {
                "Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials"
            }
            Self::NetworkSecurityGroup => "Microsoft.Network/networkSecurityGroups",
            Self::RouteTable => "Microsoft.Network/routeTables",
            Self::PublicIp => "Microsoft.Network/publicIPAddresses",
            Self::PublicIpPrefix => "Microsoft.Network/publicIPPrefixes",
            Self::NatGateway => "Microsoft.Network/natGateways",
            Self::VirtualNetwork => "Microsoft.Network/virtualNetworks",
            Self::Subnet => "Microsoft.Network/virtualNetworks/subnets",
            Self::PrivateDnsZone => "Microsoft.Network/privateDnsZones",
            Self::PrivateDnsLink => "Microsoft.Network/privateDnsZones/virtualNetworkLinks",
            Self::Workspace => "Microsoft.OperationalInsights/workspaces",
            Self::MonitorWorkspace => "Microsoft.Monitor/accounts",
            Self::DataCollectionEndpoint => "Microsoft.Insights/dataCollectionEndpoints",
            Self::DataCollectionRule => "Microsoft.Insights/dataCollectionRules",
            Self::DataCollectionRuleAssociation => {
                "Microsoft.Insights/dataCollectionRuleAssociations"
            }
            Self::Cluster => "Microsoft.ContainerService/managedClusters",
            Self::AgentPool => "Microsoft.ContainerService/managedClusters/agentPools",
            Self::Maintenance => {
                "Microsoft.ContainerService/managedClusters/maintenanceConfigurations"
            }
            Self::DiagnosticSetting => "Microsoft.Insights/diagnosticSettings",
            Self::RoleAssignment => "Microsoft.Authorization/roleAssignments",
        }
    }

    /// The keys of an item of the spec that ARM wants beside `properties`, and not inside it.
    pub fn outer_keys(self) -> &'static [&'static str] {
        match self {
            Self::Cluster => &[
                "name",
                "location",
                "extendedLocation",
                "kind",
                "tags",
                "sku",
                "identity",
            ],
            Self::PublicIp | Self::PublicIpPrefix | Self::NatGateway => {
                &["name", "location", "tags", "sku", "zones"]
            }
            Self::AgentPool | Self::Maintenance | Self::Subnet | Self::FederatedCredential => {
                &["name"]
            }
            Self::DiagnosticSetting => &["scope", "name"],
            _ => &["name", "location", "tags"],
        }
    }

    /// `None` for the cluster and its children, which use the design's own version.
    pub fn api_version(self) -> Option<&'static str> {
        Some(match self {
            Self::ResourceGroup => "2024-03-01",
            Self::Identity | Self::FederatedCredential => "2023-01-31",
            // From 2023-09-01 on, a network that is sent without its subnets keeps them.
            Self::NetworkSecurityGroup
            | Self::RouteTable
            | Self::PublicIp
            | Self::PublicIpPrefix
            | Self::NatGateway
            | Self::VirtualNetwork
            | Self::Subnet => "2024-05-01",
            Self::PrivateDnsZone | Self::PrivateDnsLink => "2020-06-01",
            Self::Workspace => "2023-09-01",
            Self::MonitorWorkspace => "2023-04-03",
            Self::DataCollectionEndpoint
            | Self::DataCollectionRule
            | Self::DataCollectionRuleAssociation => "2022-06-01",
            Self::DiagnosticSetting => "2021-05-01-preview",
            Self::RoleAssignment => "2022-04-01",
            Self::Cluster | Self::AgentPool | Self::Maintenance => return None,
        })
    }
}
