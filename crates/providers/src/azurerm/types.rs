//! Which of the provider's resource types stands for which of Azure's.

use super::surroundings::*;
use super::{automatic, cluster, pool};
use crate::mapping::{PARENT_ID, Row, Table, id};
use crate::{Attribute, Kind};

/// The provider's type for a kind of resource, and its arguments. An export takes the first of a kind.
/// Maintenance windows are a part of the cluster.
pub const RESOURCES: &[(Kind, &str, Table)] = &[
    (
        Kind::ResourceGroup,
        "azurerm_resource_group",
        RESOURCE_GROUP,
    ),
    (Kind::Identity, "azurerm_user_assigned_identity", PLAIN),
    (
        Kind::FederatedCredential,
        "azurerm_federated_identity_credential",
        FEDERATED_CREDENTIAL,
    ),
    (
        Kind::NetworkSecurityGroup,
        "azurerm_network_security_group",
        SECURITY_GROUP,
    ),
    (Kind::RouteTable, "azurerm_route_table", ROUTE_TABLE),
    (Kind::PublicIp, "azurerm_public_ip", PUBLIC_IP),
    (
        Kind::PublicIpPrefix,
        "azurerm_public_ip_prefix",
        PUBLIC_IP_PREFIX,
    ),
    (Kind::NatGateway, "azurerm_nat_gateway", NAT_GATEWAY),
    (Kind::VirtualNetwork, "azurerm_virtual_network", NETWORK),
    (Kind::Subnet, "azurerm_subnet", SUBNET),
    (
        Kind::PrivateDnsZone,
        "azurerm_private_dns_zone",
        PRIVATE_DNS_ZONE,
    ),
    (
        Kind::PrivateDnsLink,
        "azurerm_private_dns_zone_virtual_network_link",
        PRIVATE_DNS_LINK,
    ),
    (
        Kind::Workspace,
        "azurerm_log_analytics_workspace",
        WORKSPACE,
    ),
    (Kind::MonitorWorkspace, "azurerm_monitor_workspace", PLAIN),
    (
        Kind::DataCollectionEndpoint,
        "azurerm_monitor_data_collection_endpoint",
        COLLECTION_ENDPOINT,
    ),
    (
        Kind::DataCollectionRule,
        "azurerm_monitor_data_collection_rule",
        COLLECTION_RULE,
    ),
    (
        Kind::DataCollectionRuleAssociation,
        "azurerm_monitor_data_collection_rule_association",
        COLLECTION_ASSOCIATION,
    ),
    (
        Kind::DiagnosticSetting,
        "azurerm_monitor_diagnostic_setting",
        DIAGNOSTIC_SETTING,
    ),
    (
        Kind::Cluster,
        "azurerm_kubernetes_cluster",
        cluster::CLUSTER,
    ),
    (
        Kind::Cluster,
        "azurerm_kubernetes_automatic_cluster",
        automatic::AUTOMATIC_CLUSTER,
    ),
    (
        Kind::AgentPool,
        "azurerm_kubernetes_cluster_node_pool",
        pool::POOL,
    ),
    (
        Kind::RoleAssignment,
        "azurerm_role_assignment",
        ROLE_ASSIGNMENT,
    ),
];

/// A part of a resource's body that is a resource of its own to the provider.
pub struct Attachment {
    pub owner: Kind,
    /// A key of the owner's `properties`.
    pub property: &'static str,
    /// Whether that is a list, with one resource for each item.
    pub repeats: bool,
    pub type_name: &'static str,
    pub table: Table,
}

const SUBNET_ID: Row = id("subnet_id", PARENT_ID);
const GATEWAY_ID: Row = id("nat_gateway_id", PARENT_ID);

pub const ATTACHMENTS: &[Attachment] = &[
    // AKS adds routes of its own for kubenet. Inline routes would have Terraform remove them.
    Attachment {
        owner: Kind::RouteTable,
        property: "routes",
        repeats: true,
        type_name: "azurerm_route",
        table: ROUTE,
    },
    // An export has these inline: the group's own table takes them first.
    Attachment {
        owner: Kind::NetworkSecurityGroup,
        property: "securityRules",
        repeats: true,
        type_name: "azurerm_network_security_rule",
        table: SECURITY_RULE,
    },
    Attachment {
        owner: Kind::NatGateway,
        property: "publicIpAddresses",
        repeats: true,
        type_name: "azurerm_nat_gateway_public_ip_association",
        table: &[GATEWAY_ID, id("public_ip_address_id", "id")],
    },
    Attachment {
        owner: Kind::NatGateway,
        property: "publicIpPrefixes",
        repeats: true,
        type_name: "azurerm_nat_gateway_public_ip_prefix_association",
        table: &[GATEWAY_ID, id("public_ip_prefix_id", "id")],
    },
    Attachment {
        owner: Kind::Subnet,
        property: "networkSecurityGroup",
        repeats: false,
        type_name: "azurerm_subnet_network_security_group_association",
        table: &[SUBNET_ID, id("network_security_group_id", "id")],
    },
    Attachment {
        owner: Kind::Subnet,
        property: "routeTable",
        repeats: false,
        type_name: "azurerm_subnet_route_table_association",
        table: &[SUBNET_ID, id("route_table_id", "id")],
    },
    Attachment {
        owner: Kind::Subnet,
        property: "natGateway",
        repeats: false,
        type_name: "azurerm_subnet_nat_gateway_association",
        table: &[SUBNET_ID, id("nat_gateway_id", "id")],
    },
];

/// What can be read from a resource once it exists. The first row that fits the kind applies.
pub const RESULTS: &[(Attribute, Option<Kind>, &str)] = &[
    (Attribute::Id, None, "id"),
    (Attribute::Name, None, "name"),
    (
        Attribute::PrincipalId,
        Some(Kind::Cluster),
        "identity.0.principal_id",
    ),
    (Attribute::PrincipalId, None, "principal_id"),
    (Attribute::ClientId, None, "client_id"),
    (
        Attribute::KubeletObjectId,
        None,
        "kubelet_identity.0.object_id",
    ),
    (
        Attribute::KubeletClientId,
        None,
        "kubelet_identity.0.client_id",
    ),
    (
        Attribute::SecretsProviderObjectId,
        None,
        "key_vault_secrets_provider.0.secret_identity.0.object_id",
    ),
    (
        Attribute::AppRoutingObjectId,
        None,
        "web_app_routing.0.web_app_routing_identity.0.object_id",
    ),
    (
        Attribute::AppGatewayObjectId,
        None,
        "ingress_application_gateway.0.ingress_application_gateway_identity.0.object_id",
    ),
    (
        Attribute::MonitoringObjectId,
        None,
        "oms_agent.0.oms_agent_identity.0.object_id",
    ),
    (
        Attribute::VirtualNodesObjectId,
        None,
        "aci_connector_linux.0.connector_identity.0.object_id",
    ),
    (Attribute::NodeResourceGroup, None, "node_resource_group"),
    (Attribute::OidcIssuer, None, "oidc_issuer_url"),
    (Attribute::Fqdn, None, "fqdn"),
    (Attribute::PrivateFqdn, None, "private_fqdn"),
];

pub fn result_path(kind: Kind, attribute: Attribute) -> Option<&'static str> {
    RESULTS
        .iter()
        .find(|(own, only, _)| *own == attribute && only.is_none_or(|only| only == kind))
        .map(|(.., path)| *path)
}
