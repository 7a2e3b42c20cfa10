//! Plans, in which some values are not known yet.

use std::collections::{HashMap, HashSet};

use super::configuration::{Configuration, Site, Target};
use super::secrets::Secrets;
use super::state::shown_instances;
use super::{instance, list, resources_in};
use crate::import::azurerm::{Instance, OTHERS, Origin, reference};
use crate::tree::{Kind, Tree};

/// The arguments that only ever have a value because a configuration gives one, and the type that they link to. Any
/// other can be unknown merely because Azure will choose. A plan does not show what is inside a `dynamic` block.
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

/// Arguments that the provider works out when they are left out, and so are unknown in most plans.
const COMPUTED: &str = "\
    id kubernetes_version node_resource_group oidc_issuer_enabled private_dns_zone_id auto_scaler_profile \
    bootstrap_profile kubelet_identity network_profile node_provisioning_profile windows_profile tenant_id vm_size \
    kubelet_disk_type max_pods node_count node_labels orchestrator_version os_disk_size_gb os_sku workload_runtime \
    container_log_max_files container_log_max_line transparent_huge_page transparent_huge_page_enabled dns_service_ip \
    ip_versions network_mode network_policy pod_cidr pod_cidrs service_cidr service_cidrs load_balancer_profile \
    nat_gateway_profile managed_outbound_ip_count managed_outbound_ipv6_count start_date empty_bulk_delete_max \
    max_graceful_termination_sec new_pod_scale_up_delay scale_down_delay_after_add scale_down_delay_after_delete \
    scale_down_delay_after_failure scale_down_unneeded scale_down_unready scale_down_utilization_threshold scan_interval \
    dns_servers subnet security_rule route name parent_id user_assigned_identity_id resource_group_name sku \
    retention_in_days role_definition_id role_definition_name principal_type log_analytics_destination_type metric log \
    enabled_log enabled_metric resolution_policy condition_version local_authentication_enabled \
    local_authentication_disabled api_server_authorized_ip_ranges api_server_access_profile authorized_ip_ranges \
    docker_bridge_cidr ebpf_data_plane network_data_plane outbound_ip_address_ids outbound_ip_prefix_ids \
    private_endpoint_network_policies private_endpoint_network_policies_enabled \
    private_link_service_network_policies_enabled bgp_route_propagation_enabled disable_bgp_route_propagation";

pub(super) fn instances(plan: &Tree, secrets: &mut Secrets) -> Vec<Instance> {
    let planned = plan
        .get("planned_values.root_module")
        .map(resources_in)
        .unwrap_or_default();
    let configuration = Configuration::new(plan.get("configuration.root_module"), &planned);
    let changes = list(plan, "resource_changes")
        .iter()
        .filter(|change| change.get("deposed").is_none());
    let changes: HashMap<&str, &Tree> = changes
        .filter_map(|change| Some((change.text_at("address")?, change.get("change")?)))
        .collect();

    let mut instances = Vec::new();
    for (module, resource) in &planned {
        let Some(address) = resource.text_at("address") else {
            continue;
        };
        let change = changes.get(address);
        let marks = change
            .and_then(|change| change.get("after_sensitive"))
            .or(resource.get("sensitive_values"));
        let mut values = secrets.withhold(resource.get("values").unwrap_or(&Tree::null()), marks);
        if let Some(unknown) = change.and_then(|change| change.get("after_unknown")) {
            let site = configuration.site(module, resource);
            let filler = Filler {
                configuration: &configuration,
                site: &site,
                address,
            };
            values = filler.object(&values, unknown, site.expressions());
        }
        instances.push(instance(resource, address, values));
    }

    // Data sources that could be read while planning are only in the state that the plan starts from.
    let labels: HashSet<String> = instances
        .iter()
        .map(|instance| instance.label.clone())
        .collect();
    let before = plan
        .get("prior_state.values.root_module")
        .map(|module| shown_instances(module, secrets))
        .unwrap_or_default();
    instances.extend(before.into_iter().filter(|instance| {
        instance.origin == Origin::LookedUp && !labels.contains(&instance.label)
    }));
    instances
}

/// Puts a reference or an unknown where a resource's configuration gives a value that the plan does not know.
struct Filler<'a> {
    configuration: &'a Configuration<'a>,
    site: &'a Site<'a>,
    address: &'a str,
}

impl Filler<'_> {
    /// `unknown` has the shape of `values`, with `true` for what is unknown.
    fn object(&self, values: &Tree, unknown: &Tree, expressions: Option<&Tree>) -> Tree {
        let mut filled: Vec<_> = values.entries().to_vec();
        let positions: HashMap<_, _> = values
            .entries()
            .iter()
            .enumerate()
            .map(|(position, (name, _))| (name, position))
            .collect();
        for (name, unknown) in unknown
            .entries()
            .iter()
            .filter(|(_, unknown)| !unknown.is_empty())
        {
            let position = positions.get(name).copied();
            let value = position.map(|position| &values.entries()[position].1);
            // The entries of a map share its one expression.
            let expression = expressions.and_then(|each| {
                if is_expression(each) {
                    Some(each)
                } else {
                    each.get(name)
                }
            });
            match (self.argument(name, value, unknown, expression), position) {
                (Some(value), Some(position)) => filled[position].1 = value,
                (Some(value), None) => filled.push((name.clone(), value)),
                (None, _) => {}
            }
        }
        Tree::map(filled).placed(values.at())
    }

    fn argument(
        &self,
        name: &str,
        value: Option<&Tree>,
        unknown: &Tree,
        expression: Option<&Tree>,
    ) -> Option<Tree> {
        let targets = || {
            expression
                .map(|expression| self.targets(name, expression))
                .unwrap_or_default()
        };
        let opaque = |index: usize| {
            Tree::opaque(&format!(
                "{}.{name}{}",
                self.address,
                if index > 0 {
                    format!("[{index}]")
                } else {
                    String::new()
                }
            ))
        };
        match unknown.kind() {
            Kind::Bool(true) => {
                let sources =
                    expression.map(|expression| self.configuration.targets(self.site, expression));
                let is_computed = COMPUTED
                    .split_ascii_whitespace()
                    .any(|computed| computed == name);
                // With nothing unknown behind its expression, the argument is null and Azure will choose.
                let is_given = match &sources {
                    Some(sources) => {
                        {
                            // A local value may be null too. Where it would be a link, a parameter is the safer guess.
                            !is_computed
                                || sources.iter().any(|source| {
                                    !source.label.is_empty() || linked_type(name).is_some()
                                })
                        }
                    }
                    None => !is_computed && linked_type(name).is_some(),
                };
                is_given.then(|| match targets().as_slice() {
                    several @ [_, ..] if name.ends_with("_ids") => {
                        Tree::list(several.iter().cloned())
                    }
                    [only] => only.clone(),
                    _ => opaque(0),
                })
            }
            Kind::Map(_) => Some(self.object(value?, unknown, expression)),
            Kind::List(flags) => {
                let mut targets = targets();
                if targets.len()
                    != flags
                        .iter()
                        .filter(|flag| flag.as_bool() == Some(true))
                        .count()
                {
                    targets.clear();
                }
                let mut targets = targets.into_iter();
                let items =
                    value?
                        .items()
                        .iter()
                        .enumerate()
                        .map(|(index, item)| match flags.get(index) {
                            Some(flag) if flag.as_bool() == Some(true) => {
                                targets.next().unwrap_or_else(|| opaque(index))
                            }
                            // Terraform reorders repeated blocks that form a set, so only a lone one can be matched.
                            Some(flag) if flag.is_map() => self.object(
                                item,
                                flag,
                                expression.and_then(|each| {
                                    each.items().first().filter(|_| each.items().len() == 1)
                                }),
                            ),
                            _ => item.clone(),
                        });
                Some(Tree::list(items.collect::<Vec<_>>()).placed(value?.at()))
            }
            _ => None,
        }
    }

    /// What the expression may be a plain reference to. A plan lists what an expression reads and not what it makes
    /// of that, so only a result that suits the argument counts.
    fn targets(&self, name: &str, expression: &Tree) -> Vec<Tree> {
        let sources = self.configuration.targets(self.site, expression);
        if sources.iter().any(|source| source.label.is_empty()) {
            return Vec::new();
        }
        let suited = sources
            .iter()
            .filter_map(|source| Some(reference(source.label, suitable_path(name, source)?)));
        suited.collect()
    }
}

fn is_expression(tree: &Tree) -> bool {
    tree.get("references").is_some_and(|references| {
        references
            .items()
            .iter()
            .all(|each| each.as_text().is_some())
    })
}

fn linked_type(name: &str) -> Option<&'static str> {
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
