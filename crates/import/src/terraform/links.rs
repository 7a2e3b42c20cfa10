//! Which unknown arguments of a plan are plain references to another resource.

use aks_formats::tree::Tree;

use super::configuration::Target;
use crate::azurerm::{OTHERS, reference};

/// The arguments that link to another resource, by the end of their names, and the type that they link to.
const LINKS: &[(&str, &str)] = &[
    ("subnet_id", "azurerm_subnet"),
    ("identity_ids", "azurerm_user_assigned_identity"),
    (
        "user_assigned_identity_id",
        "azurerm_user_assigned_identity",
    ),
    ("parent_id", "azurerm_user_assigned_identity"),
    ("kubernetes_cluster_id", "azurerm_kubernetes_cluster"),
    (
        "log_analytics_workspace_id",
        "azurerm_log_analytics_workspace",
    ),
    ("workspace_resource_id", "azurerm_log_analytics_workspace"),
    ("monitor_account_id", "azurerm_monitor_workspace"),
    (
        "data_collection_rule_id",
        "azurerm_monitor_data_collection_rule",
    ),
    (
        "data_collection_endpoint_id",
        "azurerm_monitor_data_collection_endpoint",
    ),
    ("virtual_network_id", "azurerm_virtual_network"),
    ("route_table_id", "azurerm_route_table"),
    ("nat_gateway_id", "azurerm_nat_gateway"),
    (
        "network_security_group_id",
        "azurerm_network_security_group",
    ),
    ("private_dns_zone_id", "azurerm_private_dns_zone"),
    ("dns_zone_ids", "dns_zone"),
    ("ip_address_id", "azurerm_public_ip"),
    ("ip_address_ids", "azurerm_public_ip"),
    ("ip_prefix_id", "azurerm_public_ip_prefix"),
    ("ip_prefix_ids", "azurerm_public_ip_prefix"),
    ("scope", ""),
    ("target_resource_id", ""),
];

/// What an expression that reads `sources` may be a plain reference to. A plan lists what an expression reads and not
/// what it makes of that, so only a result that suits the argument counts.
pub fn references(name: &str, sources: &[Target]) -> Vec<Tree> {
    if sources.iter().any(|source| source.label.is_empty()) {
        return Vec::new();
    }
    let suited = sources
        .iter()
        .filter_map(|source| Some(reference(source.label, suitable_path(name, source)?)));
    suited.collect()
}

pub fn linked_type(name: &str) -> Option<&'static str> {
    LINKS
        .iter()
        .find(|(end, _)| name.ends_with(end))
        .map(|(_, type_name)| *type_name)
}

fn suitable_path<'a>(name: &str, source: &'a Target) -> Option<&'a str> {
    let path = source.path.as_str();
    match linked_type(name) {
        // A plan leaves the attribute out where the index is an expression.
        Some(type_name) => {
            (source.type_name.ends_with(type_name) && ["", "id"].contains(&path)).then_some("id")
        }
        None if path == "id" => OTHERS
            .iter()
            .any(|(type_name, _)| *type_name == source.type_name && name.contains("_id"))
            .then_some(path),
        None => {
            let is_identity = name.ends_with("_id") && path.ends_with("_id");
            (is_identity || (name == "issuer" && path == "oidc_issuer_url")).then_some(path)
        }
    }
}
