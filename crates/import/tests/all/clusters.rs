//! Files of several clusters.

use aks_import::{Options, Sources, import, import_each};

use super::tree;

/// A cluster with a pool, a network in another group, an identity, and grants and diagnostics of its own.
fn resources(n: usize) -> Vec<String> {
    let id = |group: &str, rest: &str| {
        format!("/subscriptions/s/resourceGroups/{group}/providers/Microsoft.{rest}")
    };
    let cluster = id(&format!("rg{n}"), "ContainerService/managedClusters/aks");
    let subnet = id(
        "hub",
        &format!("Network/virtualNetworks/net{n}/subnets/nodes"),
    );
    let identity = id(
        "ids",
        &format!("ManagedIdentity/userAssignedIdentities/id{n}"),
    );
    let grant = |principal: &str| {
        format!("principal_id: {principal}, role_definition_name: Reader, scope: {subnet}")
    };
    let all = [
        ("resource_group", format!("name: rg{n}, location: westeurope, tags: {{ n: '{n}' }}")),
        ("virtual_network", format!("name: net{n}, resource_group_name: hub, address_space: [10.{n}.0.0/16]")),
        ("subnet", format!("name: nodes, resource_group_name: hub, virtual_network_name: net{n}, address_prefixes: [10.{n}.0.0/24]")),
        ("route_table", format!("name: routes, resource_group_name: rg{n}")),
        ("user_assigned_identity", format!("id: {identity}, name: id{n}, resource_group_name: ids, principal_id: own{n}")),
        ("kubernetes_cluster", format!(
            "id: {cluster}, name: aks, resource_group_name: rg{n}, location: westeurope, kubelet_identity: [{{ object_id: kubelet{n} }}],
             identity: [{{ type: UserAssigned, identity_ids: [{identity}] }}], default_node_pool: [{{ name: system, vnet_subnet_id: {subnet} }}]"
        )),
        ("kubernetes_cluster_node_pool", format!("name: work{n}, kubernetes_cluster_id: {cluster}")),
        ("monitor_diagnostic_setting", format!("name: logs{n}, target_resource_id: {cluster}, log_analytics_workspace_id: /w")),
        ("role_assignment", grant(&format!("own{n}"))),
        ("role_assignment", grant(&format!("kubelet{n}"))),
        ("role_assignment", grant("anyone")),
    ];
    let stored = all.iter().enumerate().map(|(index, (kind, attributes))| {
        format!("{{ type: azurerm_{kind}, name: r{n}_{index}, instances: [{{ attributes: {{ {attributes} }} }}] }}")
    });
    stored.collect()
}

#[test]
fn each_cluster_read_together_is_as_when_read_alone() {
    let all: Vec<_> = (1..=3).flat_map(resources).collect();
    let state = tree(&format!(
        "{{ version: 4, lineage: a, resources: [{}] }}",
        all.join(", ")
    ))
    .to_string();
    let mut designs = Vec::new();
    let sources = Sources::from(state.as_bytes());
    import_each(&sources, sources.inputs()[0], &Options::default(), |it| {
        designs.push(it)
    })
    .unwrap();
    assert_eq!(designs.len(), 3);
    for design in designs {
        let options = Options {
            cluster: design.cluster.as_deref(),
            ..Options::default()
        };
        let alone = import(state.as_bytes(), &options).unwrap().spec;
        assert_eq!(design.spec.to_json(), alone.to_json());
        let count = |list| alone.tree().get(list).unwrap().as_list().unwrap().len();
        assert_eq!(
            [
                "nodePools",
                "subnets",
                "routeTables",
                "diagnosticSettings",
                "grants"
            ]
            .map(count),
            [2, 1, 1, 1, 5]
        );
        // What it was given to read does not grow with the other clusters.
        assert!(
            design
                .notes
                .iter()
                .all(|note| !note.message.contains("outside the cluster's"))
        );
    }
}
