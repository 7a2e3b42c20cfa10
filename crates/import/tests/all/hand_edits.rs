//! What somebody changes in our ARM export wins over the metadata that it carries.

use aks_export::targets;
use aks_import::Imported;
use aks_import::report::NoteKind;
use aks_spec::{Map, Value};

use super::{assert_holds, assert_noted, changed, read, steps, tree};
use crate::designs::design;

const SHARED: &str =
    "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/shared/providers";
const ACR_PULL: &str = "7f951dda-4ed3-4680-a7ca-43fe172d538d";
const READER: &str = "acdd72a7-3385-48ef-bd42-f606fba81ae7";
const NETWORK_CONTRIBUTOR: &str = "4d97b98b-1d4f-4787-a291-c67834d212e7";

/// A design that needs everything that the metadata can carry, with `more` keys.
fn exported(more: &str) -> Value {
    let spec = design(&format!(
        "parameters: [{{ name: prefix, type: string, description: Old }}]
network: {{ id: {SHARED}/Microsoft.Network/virtualNetworks/hub }}
subnets: [{{ name: nodes, addressPrefix: 10.1.0.0/24 }}]
cluster: {{ name: aks, dnsPrefix: {{ param: prefix }}, identity: {{ type: SystemAssigned }}, azureMonitorProfile: {{ metrics: {{ enabled: true }} }} }}
nodePools: [{{ name: first, mode: System, vnetSubnetID: {{ ref: subnets/nodes }} }}]
primaryPool: {{ ref: nodePools/first }}
prometheusWorkspaceId: {SHARED}/Microsoft.Monitor/accounts/old
grants: [{{ to: kubelet, role: AcrPull, scope: {SHARED}/Microsoft.ContainerRegistry/registries/images }}]
{more}"
    ));
    let export = targets::find("arm")
        .unwrap()
        .export(&spec, &targets::Options::default());
    tree(&export.main.text)
}

/// The import of the template with `old` replaced among its resources, and nowhere else.
fn replacing(mut template: Value, old: &str, new: &str) -> Imported {
    let resources = template.entry(&steps("resources"));
    assert!(resources.to_string().contains(old), "{old}");
    *resources = tree(&resources.to_string().replace(old, new));
    read(&template.to_string())
}

/// The template without the resource that holds `text`, and that resource.
fn taking(text: &str) -> (Value, Value) {
    let mut template = exported("");
    let resources = template.entry(&steps("resources")).make_list();
    let at = resources
        .iter()
        .position(|it| it.to_string().contains(text));
    let taken = resources.remove(at.unwrap());
    (template, taken)
}

fn roles(imported: &Imported) -> Vec<&str> {
    let grants = imported.spec.tree().get("grants").and_then(Value::as_list);
    let roles = grants.into_iter().flatten().map(|it| it.get("role"));
    roles.map(|role| role.unwrap().scalar().unwrap()).collect()
}

#[test]
fn another_layout_or_order_of_keys_is_no_edit() {
    fn reversed(value: &Value) -> Value {
        match value {
            Value::List(items) => items.iter().map(reversed).collect::<Vec<_>>().into(),
            Value::Map(map) => {
                let mut entries: Vec<_> = map
                    .iter()
                    .map(|(key, it)| (key.into(), reversed(it)))
                    .collect();
                entries.reverse();
                Map::from_unique(entries).into()
            }
            other => other.clone(),
        }
    }
    let template = exported("");
    let imported = read(&reversed(&template).to_string());
    assert_eq!(imported.spec, read(&template.to_string()).spec);
    let is_edit = |kind| matches!(kind, NoteKind::Changed | NoteKind::NotCarried);
    assert!(
        !imported.notes.iter().any(|it| is_edit(it.kind)),
        "{:#?}",
        imported.notes
    );
}

#[test]
fn a_changed_grant_wins_at_either_level() {
    for more in [
        "",
        "resourceGroup: rg\ncreateResourceGroup: true\nlocation: westeurope",
    ] {
        let imported = replacing(exported(more), ACR_PULL, READER);
        assert_eq!(roles(&imported), ["Reader"]);
        assert_holds(&imported, "{ grants.0.to: kubelet, deriveGrants: null }");
        assert_noted(&imported, NoteKind::Changed, "grants");
    }
}

#[test]
fn a_removed_grant_is_gone() {
    assert_holds(&read(&taking(ACR_PULL).0.to_string()), "grants: null");
}

#[test]
fn an_added_assignment_joins_the_grants_with_or_without_our_mark() {
    let copy = taking(ACR_PULL).1.to_string().replace(ACR_PULL, READER);
    for copy in [copy.replace("aksDesigner", "other"), copy] {
        let mut copy = tree(&copy);
        copy.make_map().insert("name", "another".into());
        let mut template = exported("");
        template
            .entry(&steps("resources"))
            .make_list()
            .insert(0, copy);
        assert_eq!(roles(&read(&template.to_string())), ["Reader", "AcrPull"]);
    }
}

#[test]
fn a_derived_assignment_that_was_changed_or_removed_is_not_derived_again() {
    let imported = replacing(exported(""), NETWORK_CONTRIBUTOR, READER);
    assert_eq!(roles(&imported), ["Reader", "AcrPull"]);
    assert_holds(
        &imported,
        "{ grants.0.to: cluster, grants.0.scope: { ref: subnets/nodes }, deriveGrants: false }",
    );
    let imported = read(&taking(NETWORK_CONTRIBUTOR).0.to_string());
    assert_eq!(roles(&imported), ["AcrPull"]);
    assert_noted(&imported, NoteKind::Changed, "deriveGrants");
}

#[test]
fn edited_data_collection_gives_its_workspace_and_is_reported() {
    let imported = replacing(exported(""), "accounts/old", "accounts/new");
    assert_holds(
        &imported,
        &format!("prometheusWorkspaceId: {SHARED}/Microsoft.Monitor/accounts/new"),
    );
    assert_noted(&imported, NoteKind::NotCarried, "resources");
}

#[test]
fn an_edited_version_region_or_pool_name_wins() {
    let imported = replacing(exported(""), "2026-05-01", "2025-09-01");
    assert_holds(&imported, "apiVersion: '2025-09-01'");
    let imported = replacing(exported(""), "[parameters('location')]", "uksouth");
    assert_holds(&imported, "location: uksouth");
    let imported = replacing(exported(""), "\"first\"", "\"main\"");
    assert_holds(&imported, "primaryPool: { ref: nodePools/main }");
}

#[test]
fn a_region_from_the_parameters_file_is_kept() {
    let values = r#"{"parameters": {"location": {"value": "uksouth"}}}"#;
    let imported = super::read_with(&exported("").to_string(), values);
    assert_holds(&imported, "location: uksouth");
}

#[test]
fn edited_parameters_win_and_edited_outputs_are_reported() {
    let edits =
        "{ parameters.prefix.metadata.description: New, outputs.mine: { type: string, value: a } }";
    let imported = read(&changed(&exported("").to_string(), edits));
    assert_holds(
        &imported,
        "parameters: [{ name: prefix, type: string, description: New }]",
    );
    assert_noted(&imported, NoteKind::NotCarried, "outputs");
}

#[test]
fn an_added_network_wins_over_the_described_one() {
    let edits = "resources.99: { type: Microsoft.Network/virtualNetworks, apiVersion: '2024-05-01', name: own }";
    let imported = read(&changed(&exported("").to_string(), edits));
    assert_holds(&imported, "{ network: { name: own }, subnets: null }");
    assert_noted(&imported, NoteKind::Changed, "network");
}

#[test]
fn a_parameters_limits_and_a_pools_own_api_version_are_reported() {
    let edits = "{ parameters.prefix.maxLength: 9,
        resources.99: { type: Microsoft.ContainerService/managedClusters/agentPools, apiVersion: '2025-01-01', name: aks/more } }";
    let imported = read(&changed(&exported("").to_string(), edits));
    assert_noted(
        &imported,
        NoteKind::NotCarried,
        "parameters.prefix.maxLength",
    );
    assert_noted(
        &imported,
        NoteKind::Changed,
        "resources.aks/more.apiVersion",
    );
}
