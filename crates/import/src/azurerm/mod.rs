//! Resources of the azurerm provider, versions 2 to 5, from Terraform or from Pulumi's classic provider.

mod attachments;
mod services;
mod version2;

use std::collections::HashSet;

use attachments::join_attachments;
pub(crate) use attachments::maybe_attached;

use super::address::Address;
use super::inventory::{Inventory, Resource};
pub use super::provider::{Instance, Origin, reference};
use super::provider::{Part, Provider, Reading, azapi, change_at, prefer_single};
use super::report::{Note, NoteKind};
use aks_formats::expression::Expr;
use aks_formats::tree::{SET_OF, Tree};
use aks_providers::Attribute;
use aks_providers::azurerm::{
    self, ATTACHMENTS, COLLECTION_KINDS, MAINTENANCE, RESULTS, ROTATION_NAME, result_path,
};
use aks_providers::mapping::{Reader, Shape};
use aks_spec::ResourceType;

const UNREMARKABLE: &str = "\
    id timeouts guid resource_guid fqdn private_fqdn portal_fqdn oidc_issuer_url current_kubernetes_version \
    node_resource_group_id node_image_version kube_config kube_config_raw kube_admin_config kube_admin_config_raw \
    fully_qualified_domain_name private_fully_qualified_domain_name portal_fully_qualified_domain_name \
    http_application_routing_zone_name principal_id tenant_id client_id connector_identity secret_identity \
    oms_agent_identity web_app_routing_identity ingress_application_gateway_identity effective_gateway_id \
    effective_outbound_ips vertical_pod_autoscaler_update_mode vertical_pod_autoscaler_controlled_values \
    maintenance_window maintenance_window_auto_upgrade maintenance_window_node_os name resource_group_name subnets \
    ip_address ip_prefix workspace_id primary_shared_key secondary_shared_key number_of_record_sets \
    max_number_of_record_sets max_number_of_virtual_network_links max_number_of_virtual_network_links_with_registration \
    immutable_id configuration_access_endpoint logs_ingestion_endpoint metrics_ingestion_endpoint query_endpoint \
    default_data_collection_endpoint_id default_data_collection_rule_id skip_service_principal_aad_check \
    enforce_private_link_endpoint_network_policies=false enforce_private_link_service_network_policies=false \
    backend_address_pool_id backend_http_settings_id frontend_ip_configuration_id frontend_port_id http_listener_id \
    probe_id ssl_certificate_id public_cert_data http_listener_ids certificate_chain_validation_enabled=true \
    sni_validation_enabled=true request_body_enforcement=true request_body_inspect_limit_in_kb=128 \
    js_challenge_cookie_expiration_in_minutes=30 \
    private_ip_address dns_name child_policies firewalls rule_collection_groups private_only_enabled=false \
    private_endpoint_vnet_policies=Disabled ddos_protection_mode=VirtualNetworkInherited resolution_policy=Default \
    public_network_access_enabled=true allow_resource_only_permissions=true local_authentication_enabled=true \
    internet_ingestion_enabled=true internet_query_enabled=true internet_ingestion_access_type=Enabled \
    internet_query_access_type=Enabled login_server admin_username admin_password data_endpoint_host_names \
    export_policy_enabled=true vault_uri versionless_id resource_id resource_versionless_id n e x y public_key_pem \
    public_key_openssh key_vault_key_url network_interface custom_dns_configs private_dns_zone_configs \
    aks_assigned_identity current_version endpoint grafana_version outbound_ip sku_size=X1 wait=true \
    auto_generated_domain_name_label_scope=TenantReuse";

const FILLED_IN: &str = "\
    soa_record retention_policy enforce_private_link_endpoint_network_policies enforce_private_link_service_network_policies";

const AZURERM: Provider = Provider {
    table,
    result,
    quoted_results,
    linked: |type_name| Some(azurerm::Resource::named(type_name)?.kind),
    unremarkable: UNREMARKABLE,
    filled_in: FILLED_IN,
};

/// `format` says what the file is, such as "a Terraform plan".
pub fn read(format: &'static str, mut instances: Vec<Instance>) -> Inventory {
    instances.iter_mut().for_each(version2::upgrade);
    let mut inventory = Inventory {
        format,
        ..Inventory::default()
    };
    let mut parts = AZURERM.read(&instances, &mut inventory.notes);
    parts.retain(|part| {
        part.instance.origin != Origin::LookedUp
            || matches!(
                part.kind,
                Some(ResourceType::VirtualNetwork | ResourceType::Subnet)
            )
    });
    for role in parts.extract_if(.., |it| services::is_key_maker(it)) {
        let message = "Only the provider needs this role. An export adds it again.";
        let note = Note::new(NoteKind::Stripped, &role.instance.label, message);
        inventory.notes.push(note.placed(role.body.at()));
    }
    let (updates, parts) = parts.into_iter().partition(|it| it.instance.is_update());
    let mut parts = join_attachments(parts, &mut inventory.merged);
    let own_subnets: HashSet<String> = parts
        .iter()
        .filter(|part| part.kind == Some(ResourceType::Subnet))
        .filter(|part| part.instance.origin != Origin::LookedUp)
        .filter_map(|part| Some(part.address.as_ref()?.key()))
        .collect();
    let zone_groups: Vec<_> = parts.iter().filter_map(services::zone_group).collect();
    for part in parts.iter_mut().filter(|it| !it.instance.is_azapi()) {
        part.body = key_identities(&part.body);
        part.body = match (part.kind, &part.address) {
            (Some(ResourceType::Cluster), _) => {
                cluster(&part.body, &part.instance.label, &mut inventory.notes)
            }
            (Some(ResourceType::AgentPool), _) => change_at(&part.body, "properties", |body| {
                pool(body, &part.instance.label, &mut inventory.notes)
            }),
            (Some(ResourceType::Subnet), _) => subnet(&part.body),
            (Some(ResourceType::FirewallRuleGroup), _) => rule_group(&part.body),
            (Some(ResourceType::VirtualNetwork), Some(network)) => {
                change_at(&part.body, "properties.subnets", |inline| {
                    // The provider does not take subnets both inside a network and apart from it.
                    let is_ruled_out = inline.is_maybe_unset() && !own_subnets.is_empty();
                    if inline.as_unknown().is_some() && !is_ruled_out {
                        return inline.clone();
                    }
                    // A state lists each subnet in its network too, and knows less of it there.
                    let is_own = |subnet: &&Tree| {
                        subnet.get("name").is_some_and(|name| {
                            own_subnets.contains(&network.child("subnets", name.clone()).key())
                        })
                    };
                    Tree::list(
                        inline
                            .items()
                            .iter()
                            .filter(|subnet| !is_own(subnet))
                            .map(subnet),
                    )
                })
            }
            _ if let Some(body) = services::reshaped(part) => body,
            _ => continue,
        };
    }
    for part in parts {
        let windows = maintenance(&part, &mut inventory.notes);
        part.add_to(&mut inventory);
        inventory.resources.extend(windows);
    }
    inventory.resources.extend(zone_groups);
    azapi::apply_updates(updates, &mut inventory);
    inventory
}

pub(super) fn table(type_name: &str) -> Option<Reading> {
    let resource =
        azurerm::Resource::named(type_name).and_then(|it| Some((Some(it.kind), it.table?)));
    resource.or_else(|| {
        ATTACHMENTS
            .iter()
            .find(|each| each.type_name == type_name)
            .map(|each| (None, each.table))
    })
}

fn result(kind: ResourceType, path: &str) -> Option<Attribute> {
    let attribute = RESULTS
        .iter()
        .map(|(attribute, ..)| *attribute)
        .find(|attribute| result_path(kind, *attribute) == Some(path));
    attribute.filter(|_| kind.definition().principal.is_some() || kind == ResourceType::VaultKey)
}

fn quoted_results(kind: ResourceType) -> Vec<&'static str> {
    if kind == ResourceType::VaultKey {
        return vec!["id", "versionless_id"];
    }
    let is_quoted = |path: &str| {
        ["principal_id", "client_id", "object_id", "issuer_url"]
            .iter()
            .any(|end| path.ends_with(end))
    };
    RESULTS
        .iter()
        .map(|(.., path)| *path)
        .filter(|path| is_quoted(path) && result(kind, path).is_some())
        .collect()
}

/// ARM has the identities as the keys of an object.
fn key_identities(body: &Tree) -> Tree {
    change_at(body, "identity.userAssignedIdentities", |ids| {
        if ids.as_unknown().is_some() && !ids.is_maybe_unset() {
            let all = Expr::call(SET_OF, [ids.to_expr()]);
            if ids.to_expr().as_parameter().is_some() || ids.or_likely().as_list().is_some() {
                return Tree::uncertain(all, ids.as_unknown().and_then(|it| it.likely.clone()));
            }
        }
        let ids = ids.as_list().unwrap_or(std::slice::from_ref(ids));
        let mut seen = HashSet::new();
        Tree::map(
            ids.iter()
                .map(Tree::to_key)
                .filter(|key| seen.insert(key.clone()))
                .map(|key| (key, Tree::map::<&str>([]))),
        )
    })
}

fn cluster(body: &Tree, label: &str, notes: &mut Vec<Note>) -> Tree {
    let body = change_at(
        body,
        "properties.securityProfile.azureKeyVaultKms",
        |kms| match kms.text_at("keyVaultNetworkAccess") {
            Some("Private") => {
                let key = kms
                    .get("keyId")
                    .and_then(|url| Address::attribute_in(&url.as_unknown()?.expr));
                let vault = key.and_then(|(id, _)| Some(Address::parse(&id)?.parent()?.id()));
                let unknown =
                    || Tree::opaque("the vault that the provider finds from the key's URL");
                kms.with(&["keyVaultResourceId"], vault.unwrap_or_else(unknown))
            }
            _ => kms.clone(),
        },
    );
    // The provider sends this to every cluster, and only on a private one does it differ from Azure's default.
    let body = change_at(&body, "properties.apiServerAccessProfile", |access| {
        const PUBLIC_NAME: &str = "enablePrivateClusterPublicFQDN";
        let is_off = |key| access.get(key).is_none_or(|on| on.as_bool() == Some(false));
        if is_off("enablePrivateCluster") && is_off(PUBLIC_NAME) {
            access.without(&[PUBLIC_NAME])
        } else {
            access.clone()
        }
    });
    // Early releases of version 3 have only the old name of the Standard tier.
    let body = change_at(&body, "sku.tier", |tier| {
        if tier.as_text() == Some("Paid") {
            Tree::text("Standard")
        } else {
            tier.clone()
        }
    });
    // Version 3 has an interval by default, and sends it only with the cleaner on.
    let body = change_at(
        &body,
        "properties.securityProfile",
        |security| match security.get("imageCleaner.enabled") {
            Some(_) => security.clone(),
            None => security.without(&["imageCleaner"]),
        },
    );
    change_at(&body, "properties.agentPoolProfiles", |pools| {
        pools.map_children(|body| pool(body, &format!("{label}.default_node_pool"), notes))
    })
}

fn pool(properties: &Tree, label: &str, notes: &mut Vec<Note>) -> Tree {
    if let Some(unknown) = properties.as_unknown() {
        let likely = unknown.likely.as_ref();
        let likely = likely.map(|it| {
            if it.is_map() {
                pool(it, label, notes)
            } else {
                it.clone()
            }
        });
        return Tree::uncertain(unknown.expr.clone(), likely).placed(properties.at());
    }
    if let Some(name) = properties.get(ROTATION_NAME) {
        let message = "Only the provider uses this. An export chooses its own.";
        notes.push(
            Note::new(
                NoteKind::Stripped,
                format!("{label}.temporary_name_for_rotation"),
                message,
            )
            .placed(name.at()),
        );
    }
    let mut pool =
        crate::live::without_spot_marks(properties, label, notes).without(&[ROTATION_NAME]);
    let is_zero = |key: &&str| properties.get(key).and_then(Tree::as_integer) == Some(0);
    // A state has zero for the bounds that were left out. For a count of zero the provider sends the minimum.
    let unset: &[&str] = if pool
        .get("enableAutoScaling")
        .is_none_or(|on| on.as_bool() == Some(false))
    {
        &["minCount", "maxCount"]
    } else {
        &["count"]
    };
    let is_empty_at_rest = is_zero(&"minCount") && unset == ["count"];
    if !is_empty_at_rest {
        pool = pool.without(&unset.iter().copied().filter(is_zero).collect::<Vec<_>>());
    }
    if pool.get("upgradeSettings.maxUnavailable").is_some()
        && pool.get("upgradeSettings.maxSurge").is_none()
    {
        pool = pool.with(&["upgradeSettings", "maxSurge"], Tree::text("0"));
    }
    // The provider sends this with any kubelet settings. It matters only to a node with swap.
    if pool.get("linuxOSConfig.swapFileSizeMB").is_some() {
        pool = pool.with(&["kubeletConfig", "failSwapOn"], Tree::bool(false));
    }
    pool
}

fn subnet(body: &Tree) -> Tree {
    let body = change_at(body, "properties", |properties| {
        prefer_single(properties, "addressPrefix", "addressPrefixes")
    });
    // Azure decides the actions of a delegation, whatever it is sent.
    let without_actions = |delegation: &Tree| {
        change_at(delegation, "properties", |properties| {
            match properties.as_unknown() {
                Some(_) => properties.clone(),
                None => properties.without(&["actions"]),
            }
        })
    };
    change_at(&body, "properties.delegations", |delegations| {
        delegations.map_children(without_actions)
    })
}

/// ARM has one list of collections, where the provider has a block for each kind.
fn rule_group(body: &Tree) -> Tree {
    let keys = COLLECTION_KINDS.map(|(key, _)| key);
    let lists = keys.iter().filter_map(|key| body.get(key));
    let collections = lists.flat_map(|list| list.as_list().unwrap_or(std::slice::from_ref(list)));
    let collections = Tree::list(collections.cloned());
    body.without(&keys)
        .with(&["properties", "ruleCollections"], collections)
}

fn maintenance(cluster: &Part, notes: &mut Vec<Note>) -> Vec<Resource> {
    let (Some(ResourceType::Cluster), Some(address)) = (cluster.kind, &cluster.address) else {
        return Vec::new();
    };
    let mut reader = Reader::new(cluster.instance.origin == Origin::Written);
    let windows = MAINTENANCE.iter().filter_map(|row| {
        let Shape::Block(table) = row.shape else {
            return None;
        };
        let properties = reader.block(table, cluster.instance.values.get(row.name)?, row.name)?;
        let address = address.child("maintenanceConfigurations", Tree::text(row.arm));
        Some(Resource::declared(
            address,
            &format!("{}.{}", cluster.instance.label, row.name),
            Tree::map([("properties", properties.clone())]).placed(properties.at()),
        ))
    });
    let windows = windows.collect();
    AZURERM.note_unread(cluster.instance, reader, notes);
    windows
}
