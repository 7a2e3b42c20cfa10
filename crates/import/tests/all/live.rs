//! Azure's own answers, as the REST API and `az` print them.

use aks_import::report::NoteKind;
use aks_import::{Imported, Options, import};
use aks_spec::check::Severity;

use super::{assert_holds, assert_noted, broken, read, refusal, tree};

const GROUP: &str = "/subscriptions/00000000-0000-0000-0000-000000000000/resourcegroups";

/// As `az aks show` prints a cluster, with `more` among its properties.
fn shown(more: &str) -> String {
    let cluster = format!(
        "{{ <<: {{ id: {GROUP}/rg/providers/Microsoft.ContainerService/managedClusters/aks, name: aks, resourceGroup: rg,
           type: Microsoft.ContainerService/ManagedClusters, location: westeurope, provisioningState: Succeeded, dnsPrefix: aks,
           nodeResourceGroup: nodes, identity: {{ type: SystemAssigned, principalId: a }}, aadProfile: null,
           networkProfile: {{ networkPlugin: azure }},
           agentPoolProfiles: [{{ name: system, mode: System, count: 3, vmSize: Standard_D4ds_v5, osDiskSizeGb: 128, nodeTaints: [''],
             vnetSubnetId: {GROUP}/net/providers/Microsoft.Network/virtualNetworks/hub/subnets/nodes }}] }}, {more} }}"
    );
    tree(&cluster).to_string()
}

fn add(open: &Imported, yaml: &str) -> Imported {
    import(
        tree(yaml).to_string().as_bytes(),
        &Options {
            open: Some(&open.spec),
            ..Options::default()
        },
    )
    .unwrap()
}

#[test]
fn keys_are_respelt_and_the_users_own_are_not() {
    let imported = read(&format!(
        "[{}]",
        shown(
            "autoScalerProfile: { scanInterval: 10s }, tags: { Cost-Centre: '' }, sku: { name: Basic }"
        )
    ));
    assert_holds(
        &imported,
        "{ resourceGroup: rg, cluster.autoScalerProfile: { scan-interval: 10s }, cluster.tags: { Cost-Centre: '' }, cluster.sku.name: Base,
           cluster.identity: { type: SystemAssigned }, nodePools.0.osDiskSizeGB: 128, nodePools.0.nodeTaints: null }",
    );
    assert_noted(&imported, NoteKind::Stripped, "cluster.provisioningState");
    assert_eq!(broken(&imported, Severity::Error), [""; 0]);
}

#[test]
fn what_azure_generates_is_stripped_and_draws_no_error() {
    let imported = read(&shown(&format!(
        "identityProfile: {{ kubeletidentity: {{ resourceId: {GROUP}/NODES/providers/Microsoft.ManagedIdentity/userAssignedIdentities/aks-agentpool }} }},
         servicePrincipalProfile: {{ clientId: msi }}, windowsProfile: {{ adminUsername: azureuser }}, enablePodSecurityPolicy: false,
         previewThing: {{ enabled: true }}, otherThing: {{ enabled: false }},
         networkProfile: {{ networkPlugin: azure, outboundType: userDefinedRouting, loadBalancerProfile: {{ backendPoolType: NodeIP, allocatedOutboundPorts: 8 }} }}"
    )));
    assert_holds(
        &imported,
        "{ cluster.identityProfile: null, cluster.servicePrincipalProfile: null, cluster.windowsProfile: null, cluster.previewThing: null,
           cluster.networkProfile.loadBalancerProfile: { backendPoolType: NodeIP } }",
    );
    assert_noted(&imported, NoteKind::NotCarried, "cluster.previewThing");
    assert_noted(&imported, NoteKind::Stripped, "cluster.otherThing");
    assert_eq!(broken(&imported, Severity::Error), [""; 0]);
}

#[test]
fn what_azure_withholds_is_asked_for() {
    let imported = read(&shown(
        "identity: null, servicePrincipalProfile: { clientId: 00000000-0000-0000-0000-000000000001 }",
    ));
    assert_holds(
        &imported,
        "{ cluster.servicePrincipalProfile.secret: { param: servicePrincipalProfileSecret }, parameters.0.type: securestring }",
    );
    assert_eq!(broken(&imported, Severity::Error), [""; 0]);
}

#[test]
fn a_request_body_has_no_name() {
    let imported = read(
        r#"{"location": "westeurope", "properties": {"dnsPrefix": "a", "networkProfile": {"dockerBridgeCidr": "172.17.0.1/16"}}}"#,
    );
    assert_holds(
        &imported,
        "cluster: { name: { param: clusterName }, dnsPrefix: a }",
    );
    assert_eq!(imported.as_written, imported.spec);
}

#[test]
fn a_request_body_may_be_of_any_api_version() {
    let imported = read(r#"{"properties": {"dnsPrefix": "a", "previewThing": true}}"#);
    assert_holds(&imported, "cluster.previewThing: true");
    assert!(broken(&imported, Severity::Warning).contains(&"unknown-property"));
}

#[test]
fn pools_and_windows_add_to_the_open_design() {
    let parent = format!("{GROUP}/rg/providers/Microsoft.ContainerService/managedClusters/aks");
    let pools = format!(
        "[{{ id: {parent}/agentPools/system, name: system, mode: System, count: 5 }},
          {{ id: {parent}/agentPools/gpu, type: Microsoft.ContainerService/managedClusters/agentPools, typePropertiesType: VirtualMachines }},
          {{ id: {parent}/maintenanceConfigurations/default, timeInWeek: [{{ day: Monday, hourSlots: [1] }}] }}]"
    );
    let imported = add(&read(&shown("")), &pools);
    assert_holds(
        &imported,
        "{ cluster.name: aks, nodePools: [{ name: system, mode: System, count: 5 }, { name: gpu, type: VirtualMachines }],
           maintenanceConfigurations: [{ name: default, timeInWeek: [{ day: Monday, hourSlots: [1] }] }] }",
    );
    assert_noted(&imported, NoteKind::Changed, "nodePools[system]");
    assert!(refusal(tree(&pools).to_string()).contains("added to a design that is open"));
}

#[test]
fn a_network_brings_the_address_rules_to_bear() {
    let id = format!("{GROUP}/net/providers/Microsoft.Network/virtualNetworks/hub");
    let network = format!(
        "{{ id: {id}, name: hub, location: westeurope, addressSpace: {{ addressPrefixes: [10.1.0.0/16] }},
            subnets: [{{ id: {id}/subnets/nodes, name: nodes, addressPrefix: 10.1.0.0/28, provisioningState: Succeeded }}] }}"
    );
    let open = read(&shown(""));
    let imported = add(&open, &network);
    assert_holds(
        &imported,
        "{ network.name: null, subnets: [{ name: nodes, addressPrefix: 10.1.0.0/28 }], nodePools.0.vnetSubnetID: { ref: subnets/nodes } }",
    );
    assert_eq!(
        (
            broken(&open, Severity::Error).len(),
            broken(&imported, Severity::Error).len()
        ),
        (0, 1)
    );
}

#[test]
fn peered_networks_become_reserved_ranges() {
    let network = format!(
        "{{ id: {GROUP}/net/providers/Microsoft.Network/virtualNetworks/hub, name: hub, addressSpace: {{ addressPrefixes: [10.1.0.0/16] }},
            provisioningState: Succeeded,
            virtualNetworkPeerings: [{{ name: office, remoteAddressSpace: {{ addressPrefixes: [10.9.0.0/16, 172.20.0.0/20] }} }}] }}"
    );
    let open = read(&shown(
        "networkProfile: { networkPlugin: azure, serviceCidr: 172.20.0.0/16, dnsServiceIp: 172.20.0.10 }",
    ));
    let imported = add(&open, &network);
    assert_holds(
        &imported,
        "reservedRanges: [{ name: office, addressPrefix: 10.9.0.0/16 }, { name: office-2, addressPrefix: 172.20.0.0/20 }]",
    );
    assert!(broken(&imported, Severity::Warning).contains(&"range-overlaps-reserved"));
}

#[test]
fn a_subnet_keeps_its_networks_description_and_another_network_reports_what_it_lacks() {
    let networks = format!("{GROUP}/net/providers/Microsoft.Network/virtualNetworks");
    let open = read(&format!(
        "{{ format: 1, network: {{ id: {networks}/hub, addressSpace: {{ addressPrefixes: [10.1.0.0/16] }} }}, subnets: [{{ name: old }}] }}"
    ));
    let subnet = |network: &str| {
        format!("{{ id: {networks}/{network}/subnets/new, name: new, addressPrefix: 10.1.1.0/24 }}")
    };
    let imported = add(&open, &subnet("hub"));
    assert_holds(
        &imported,
        "{ network.addressSpace.addressPrefixes: [10.1.0.0/16], subnets.1.name: new }",
    );
    assert_noted(
        &add(&open, &subnet("spoke")),
        NoteKind::Assumed,
        "subnets[old]",
    );
}
