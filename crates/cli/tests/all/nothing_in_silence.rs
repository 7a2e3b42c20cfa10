//! What a command cannot carry, it names, and what destroys, it says.

use std::fs;

use crate::support::{Files, root};

const DESIGN: &str = "format: 1
resourceGroup: rg
location: westeurope
cluster: { name: aks, dnsPrefix: aks, identity: { type: SystemAssigned } }
nodePools: [{ name: system, mode: System, vmSize: Standard_D4ds_v5, count: 3 }]
";

const TERRAFORM: &str = r#"resource "azurerm_kubernetes_cluster" "aks" {
  name                = "aks"
  location            = "westeurope"
  resource_group_name = "rg"
  dns_prefix          = "aks"
  identity { type = "SystemAssigned" }
  default_node_pool {
    name       = "system"
    vm_size    = "Standard_D4ds_v5"
    node_count = 3
  }
}
"#;

const CREATE: &str = "az aks create -g rg -n aks -l westeurope --generate-ssh-keys";

fn example(name: &str) -> String {
    fs::read_to_string(root().join(format!("examples/{name}.yaml"))).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
fn assert_destructive(old: &str, new: &str, target: &str, reason: &str) {
    let folder = Files::new(&[("old.yaml", old), ("new.yaml", new)]);
    let ran = folder.run_inside(&format!("diff old.yaml new.yaml --target {target}"));
    assert_has(&(ran.out + &ran.err), reason);
    assert_eq!(ran.status, 1);
}

#[test]
fn a_trigger_inside_a_repeated_block_replaces_its_resource() {
    let old = example("secure-baseline");
    let new = old.replace("{ name: vault, privateLink", "{ name: other, privateLink");
    assert_destructive(&old, &new, "terraform", "private_service_connection.name");
    assert_destructive(&old, &new, "bicep", "refused");
}

#[test]
fn reordered_ssh_keys_are_a_change() {
    let keys = |first: &str, second: &str| {
        let profile = format!(
            "linuxProfile: {{ adminUsername: me, ssh: {{ publicKeys: [{{ keyData: ssh-rsa {first} }}, {{ keyData: ssh-rsa {second} }}] }} }}, dnsPrefix"
        );
        DESIGN.replace("dnsPrefix", &profile)
    };
    assert_destructive(
        &keys("AAAA", "BBBB"),
        &keys("BBBB", "AAAA"),
        "pulumi-typescript",
        "publicKeys",
    );
}

#[test]
fn items_that_a_parameter_names_are_still_in_use() {
    let old = DESIGN.replace(
        "count: 3",
        "count: 3, vnetSubnetID: { ref: subnets/$nodes }",
    ) + "parameters: [{ name: nodes }]
network: { name: vnet, addressSpace: { addressPrefixes: [10.10.0.0/16] } }
subnets: [{ name: { param: nodes }, addressPrefix: 10.10.0.0/22 }]
";
    let new = old.replace("10.10.0.0/22", "10.10.4.0/22");
    assert_destructive(&old, &new, "bicep", "cannot give up addresses");
}

#[test]
fn an_extensions_secrets_stay_secret_and_whole() {
    let design = DESIGN.to_owned()
        + "parameters: [{ name: guarded, type: object }, { name: plain, type: secureobject }]
extensions:
  - { name: a, extensionType: microsoft.dapr, configurationProtectedSettings: { param: guarded }, configurationSettings: { param: plain } }
";
    let folder = Files::new(&[("a.yaml", &design)]);
    let bicep = folder.run_inside("export a.yaml --to bicep").out;
    folder.write("a.bicep", &bicep);
    for bicep in [bicep, folder.run_inside("export a.bicep --to bicep").out] {
        assert_has(&bicep, "@secure()\nparam guarded object");
        assert_has(&bicep, "@secure()\nparam plain object");
        assert_has(&bicep, "configurationProtectedSettings: guarded");
    }

    for (settings, secret) in [
        (
            "configurationProtectedSettings: { param: hunter2 }",
            "hunter2",
        ),
        (
            "configurationSettings: { db.password: correcthorse99battery, existingSecret: db-login }",
            "correcthorse",
        ),
    ] {
        let extension =
            format!("extensions: [{{ name: a, extensionType: microsoft.dapr, {settings} }}]");
        folder.write("b.yaml", &(DESIGN.to_owned() + &extension));
        let kept = folder.run_inside("import b.yaml").out;
        assert!(
            kept.contains("microsoft.dapr") && !kept.contains(secret),
            "{kept}"
        );
        assert_eq!(kept.contains("db-login"), settings.contains("db-login"));
    }
}

#[test]
fn azapis_sensitive_body_is_withheld() {
    let source = TERRAFORM.to_owned()
        + r#"resource "azapi_resource" "dapr" {
  type           = "Microsoft.KubernetesConfiguration/extensions@2024-11-01"
  name           = "dapr"
  parent_id      = azurerm_kubernetes_cluster.aks.id
  body           = { properties = { extensionType = "microsoft.dapr" } }
  sensitive_body = { properties = { configurationSettings = { licence = "hunter2plain" } } }
}"#;
    let ran = Files::new(&[("main.tf", &source)]).run_inside("import main.tf");
    assert_has(&ran.out, "licence");
    assert!(!(ran.out + &ran.err).contains("hunter2plain"));
}

#[test]
fn terraforms_own_arguments_are_named() {
    let source = TERRAFORM.replace(
        "  identity",
        "  provider = azurerm.other\n  lifecycle { replace_triggered_by = [azurerm_container_registry.images] }\n  identity",
    ) + r#"resource "azurerm_container_registry" "images" {
  name                = "acrshop"
  location            = "westeurope"
  resource_group_name = "rg"
  sku                 = "Premium"
  retention_policy { days = 30 }
  lifecycle { prevent_destroy = true }
}"#;
    let folder = Files::new(&[
        ("a/main.tf", &source),
        ("b/main.tf", &source.replace("Premium", "Standard")),
    ]);
    let told = folder.run_inside("diff a b").err;
    for part in [
        "aks.provider",
        "aks.replace_triggered_by",
        "images.prevent_destroy",
        "images.retention_policy",
        "may destroy",
    ] {
        assert_has(&told, part);
    }
}

#[test]
fn no_error_rests_on_a_rule_that_may_not_be_deployed() {
    let rule = |name: &str, counts: &str| {
        format!(
            r#"resource "azurerm_network_security_rule" "{name}" {{
  count                       = var.open ? {counts}
  name                        = "{name}"
  resource_group_name         = "rg"
  network_security_group_name = azurerm_network_security_group.nodes.name
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = "443"
  source_address_prefix       = "*"
  destination_address_prefix  = "*"
}}
"#
        )
    };
    let around = TERRAFORM.to_owned()
        + r#"variable "open" { type = bool }
resource "azurerm_network_security_group" "nodes" {
  name                = "nsg"
  location            = "westeurope"
  resource_group_name = "rg"
}
"#;
    for (a, b, status) in [("1 : 0", "0 : 1", 0), ("1 : 1", "1 : 1", 1)] {
        let source =
            (around.clone() + &rule("a", a) + &rule("b", b)).replace("var.open ? 1 : 1", "1");
        let ran = Files::new(&[("main.tf", &source)]).run_inside("check main.tf");
        assert_has(&ran.out, "has priority 100");
        assert_eq!(ran.status, status, "{}", ran.out);
    }
}

#[test]
fn a_script_is_not_read_with_values_that_it_has_dropped() {
    let script = format!(
        "Z=1\nunset Z\nN=7\nprintf -v N %d 5\n{CREATE} -c $N ${{Z:+--enable-private-cluster}}\n\
         az aks update $EXTRA\naz tag update --resource-id x --operation merge --tags a=b\n\
         if [ -n \"$X\" ]; then az lock create -g rg -n l -t CanNotDelete --resource aks --resource-type Microsoft.ContainerService/managedClusters; fi\n"
    );
    let ran = Files::new(&[("a.sh", &script)]).run_inside("import a.sh");
    assert_has(&ran.out, "name: aks");
    assert!(
        !ran.out.contains("enablePrivateCluster") && !ran.out.contains("count: 7"),
        "{}",
        ran.out
    );
    for part in ["az aks update", "az tag update", "az lock create"] {
        assert_has(&ran.err, part);
    }
}

#[test]
fn a_second_cluster_in_a_script_costs_the_first_no_role() {
    let gateway = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/x/providers/Microsoft.Network/applicationGateways/g";
    let script = format!(
        "{CREATE} --network-plugin azure -a ingress-appgw --appgw-id {gateway}\n{}\n",
        CREATE.replace("-n aks", "-n other")
    );
    let ran = Files::new(&[("a.sh", &script)]).run_inside("check a.sh");
    assert_eq!(ran.status, 0);
    assert!(!ran.out.contains("missing-role"), "{}", ran.out);
}

#[test]
fn a_resource_that_is_not_adopted_keeps_its_other_gaps() {
    let folder = Files::new(&[("a.yaml", &example("regulated"))]);
    let told = folder
        .run_inside("export a.yaml --to pulumi-classic-yaml --adopt --allow-gaps --out code")
        .err;
    assert_has(&told, "not adopted");
    assert_has(&told, "restrictionLevel");
}

#[test]
fn gyro_says_that_it_writes_the_regions_default() {
    let design = DESIGN.replace("westeurope", "{ param: region }")
        + "parameters: [{ name: region, default: westeurope }]";
    let told = Files::new(&[("a.yaml", &design)])
        .run_inside("export a.yaml --to gyro --allow-gaps")
        .err;
    assert_has(&told, "location: Gyro cannot take a parameter here");
}

#[test]
fn a_design_alone_does_not_replace_that_of_a_project() {
    let folder = Files::new(&[
        ("a.yaml", DESIGN),
        (
            "b.yaml",
            &DESIGN.replace("dnsPrefix: aks", "dnsPrefix: new"),
        ),
    ]);
    folder.run_inside("export a.yaml --to terraform --out code");
    assert_eq!(
        folder
            .run_inside("export b.yaml --to yaml --out code")
            .status,
        2
    );
    assert_eq!(
        folder
            .run_inside("diff code b.yaml --target terraform")
            .status,
        1
    );
    for design in ["a", "b"] {
        assert_eq!(
            folder
                .run_inside(&format!("export {design}.yaml --to yaml --out alone"))
                .status,
            0
        );
    }
}

#[test]
fn a_stack_loses_a_value_that_the_design_has_dropped() {
    let (old, export) = (
        example("environments"),
        "export a.yaml --to pulumi-python --out code",
    );
    let folder = Files::new(&[("a.yaml", &old)]);
    folder.run_inside(export);
    let stack = "code/Pulumi.prod.yaml";
    assert_has(&folder.read(stack), ":stage");
    folder.write(stack, &(folder.read(stack) + "encryptionsalt: abc\n"));

    let kept = old.lines().filter(|it| !it.contains("stage"));
    folder.write(
        "a.yaml",
        &kept
            .collect::<Vec<_>>()
            .join("\n")
            .replace("maxNodes: 30", "maxNodes: 31"),
    );
    assert_eq!(folder.run_inside(&format!("{export} --check")).status, 1);
    assert_eq!(folder.run_inside(export).status, 0);
    let now = folder.read(stack);
    assert!(
        now.contains("abc") && now.contains("31") && !now.contains(":stage"),
        "{now}"
    );
}

#[test]
fn review_takes_the_old_checkout_however_it_is_spelt() {
    let folder = Files::new(&[("design.yaml", DESIGN), ("base/design.yaml", DESIGN)]);
    let absolute = format!("review {}", folder.0.path().join("base").display());
    assert_eq!(
        folder.run_inside(&absolute).out,
        folder.run_inside("review base").out
    );
    assert_eq!(folder.run_inside("review .").status, 2);
}
