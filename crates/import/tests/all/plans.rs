//! What becomes of the values that a Terraform plan does not know.

use aks_import::Imported;
use aks_import::report::NoteKind;
use aks_spec::check::Severity;

use super::{assert_holds, assert_noted, broken, changed, read};

const PLAN: &str = "format_version: '1.2'
planned_values: { root_module: { resources: [{ address: a.b, type: azurerm_kubernetes_cluster, name: b, values: {
  name: aks, location: westeurope, resource_group_name: rg, dns_prefix: aks, identity: [{ type: SystemAssigned }],
  default_node_pool: [{ name: system, vm_size: Standard_D4ds_v5, node_count: 3 }] } }] } }
resource_changes:
  - { address: a.b, change: { after_unknown: { id: true, fqdn: true, kubernetes_version: true, windows_profile: true,
      default_node_pool: [{ max_pods: true }] } } }
  - { address: other.x, change: { after_unknown: { output: true } } }
configuration: { root_module: { resources: [{ address: azurerm_kubernetes_cluster.b, expressions: { default_node_pool: [{ name: { constant_value: system } }] } }] } }";

/// Something that the plan does not show reads an unknown value.
const HIDDEN: &str = "relevant_attributes: [{ resource: other.x, attribute: [output, range] }]";

fn plan(changes: &str) -> Imported {
    let changes = changes
        .replace("known/", "planned_values.root_module.resources.0.values.")
        .replace("open/", "resource_changes.0.change.after_unknown.")
        .replace(
            "code/",
            "configuration.root_module.resources.0.expressions.",
        );
    read(&changed(PLAN, &format!("{{ {changes} }}")))
}

#[test]
fn what_is_left_to_azure_is_unset_and_unremarked() {
    let imported = plan("open/network_profile: true");
    assert_holds(
        &imported,
        "{ parameters: null, cluster.networkProfile: null }",
    );
    assert!(
        imported
            .notes
            .iter()
            .all(|note| note.kind == NoteKind::Read),
        "{:?}",
        imported.notes
    );
}

#[test]
fn a_block_that_is_unknown_as_a_whole_is_a_parameter() {
    assert_holds(
        &plan("known/private_cluster_enabled: true, open/api_server_access_profile: true, open/microsoft_defender: true"),
        "{ cluster.apiServerAccessProfile.enablePrivateCluster: true, cluster.securityProfile.defender: { param: defender },
           cluster.apiServerAccessProfile.authorizedIPRanges: { param: authorizedIPRanges } }",
    );
    let without_pool = plan(
        "known/default_node_pool: null, open/default_node_pool: true, code/default_node_pool: null",
    );
    assert_eq!(broken(&without_pool, Severity::Error), [""; 0]);
}

#[test]
fn keys_switches_and_labels_that_are_unknown_are_parameters() {
    let imported = plan(
        "known/tags: { a: b }, open/tags: { name: true },
         open/default_node_pool.0.only_critical_addons_enabled: true,
         code/default_node_pool.0.only_critical_addons_enabled.references: [other.x.output],
         known/maintenance_window_node_os: [{ interval: 1, duration: 4, start_time: '01:00' }],
         open/maintenance_window_node_os: [{ frequency: true }]",
    );
    assert_holds(
        &imported,
        "{ cluster.tags: { a: b, name: { param: tagsName } }, nodePools.0.nodeTaints: { param: nodeTaints },
           maintenanceConfigurations.0.maintenanceWindow.schedule: { param: schedule } }",
    );
    assert_eq!(broken(&imported, Severity::Error), [""; 0]);
}

#[test]
fn a_local_value_is_a_parameter_where_the_plan_hides_an_unknown() {
    let local = "code/kubernetes_version.references: [local.version]";
    assert_holds(
        &plan(&format!("{local}, {HIDDEN}")),
        "cluster.kubernetesVersion: { param: kubernetesVersion }",
    );
    let imported = plan(local);
    assert_holds(&imported, "cluster.kubernetesVersion: null");
    assert_noted(&imported, NoteKind::Assumed, "cluster.kubernetesVersion");
}

#[test]
fn no_error_rests_on_what_a_dynamic_block_may_give() {
    let network = "known/network_profile: [{ network_plugin: kubenet, service_cidr: 10.244.0.0/16, dns_service_ip: 10.244.0.10 }],
        open/network_profile: [{ pod_cidr: true }]";
    let plain = plan(&format!(
        "{network}, code/network_profile: [{{ network_plugin: {{ constant_value: kubenet }} }}]"
    ));
    let errors = broken(&plain, Severity::Error);
    assert_eq!(errors.len(), 1);
    let dynamic = plan(network);
    assert_eq!(broken(&dynamic, Severity::Error), [""; 0]);
    assert!(broken(&dynamic, Severity::Warning).contains(&errors[0]));
    assert_noted(
        &dynamic,
        NoteKind::Assumed,
        "cluster.networkProfile.podCidr",
    );
    assert_noted(&plan(HIDDEN), NoteKind::Assumed, "cluster.windowsProfile");
}

#[test]
fn a_plan_that_is_not_whole_says_so() {
    assert_noted(&plan("errored: true"), NoteKind::Assumed, "the plan");
}

#[test]
fn a_subnets_outbound_access_is_kept_either_way() {
    for on in [true, false] {
        let imported = plan(&format!(
            "planned_values.root_module.resources.1: {{ address: s.s, type: azurerm_subnet, values: {{ name: s,
               resource_group_name: rg, virtual_network_name: v, default_outbound_access_enabled: {on} }} }}"
        ));
        assert_holds(&imported, &format!("subnets.0.defaultOutboundAccess: {on}"));
    }
}
