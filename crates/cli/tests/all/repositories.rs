//! A folder of sources as INPUT: its roots, its values, and what it may reach.

use std::fs;

use crate::support::{Files, run};

const MODULE: &str = r#"variable "name" {}
variable "size" { default = "Standard_D4ds_v5" }
variable "pool" { default = "system" }
variable "note" { default = "none" }

resource "azurerm_kubernetes_cluster" "main" {
  name                = var.name
  location            = "westeurope"
  resource_group_name = "rg"
  dns_prefix          = "aks"
  tags                = { note = var.note }
  default_node_pool {
    name       = var.pool
    vm_size    = var.size
    node_count = 3
  }
  identity { type = "SystemAssigned" }
}
"#;

const BICEP: &str = "param pool string = 'system'
resource aks 'Microsoft.ContainerService/managedClusters@2025-10-01' = {
  name: 'aks-bicep'
  location: 'westeurope'
  identity: { type: 'SystemAssigned' }
  properties: {
    dnsPrefix: 'aks'
    agentPoolProfiles: [{ name: pool, mode: 'System', count: 3, vmSize: 'Standard_D4ds_v5' }]
  }
}
";

const SCRIPT: &str = "az aks create -g rg -n aks-script --generate-ssh-keys\n";

fn environment(name: &str, more: &str) -> String {
    format!(
        "module \"aks\" {{\n  source = \"../../modules/aks\"\n  name   = \"{name}\"\n  {more}\n}}\n"
    )
}

fn two_environments() -> Files {
    Files::new(&[
        ("modules/aks/main.tf", MODULE),
        ("envs/dev/main.tf", &environment("aks-dev", "")),
        (
            "envs/prod/main.tf",
            &environment("aks-prod", "pool = \"Not-A-Name\""),
        ),
        ("envs/prod/.terraform/modules/other/main.tf", MODULE),
        (
            "network/main.tf",
            "resource \"azurerm_resource_group\" \"x\" {}\n",
        ),
        ("README.md", &format!("```sh\n{SCRIPT}```\n")),
    ])
}

#[test]
fn check_takes_each_root_and_shows_the_line_that_set_the_value() {
    let ran = two_environments().run("check @");
    assert!(
        ran.err.contains("Checking @/envs/dev, @/envs/prod."),
        "{}",
        ran.err
    );
    let errors: Vec<_> = ran
        .out
        .lines()
        .filter(|it| it.contains(" error["))
        .collect();
    assert!(
        matches!(errors[..], [one] if one.starts_with("@/envs/prod/main.tf:4:10: ")),
        "{}",
        ran.out
    );
    assert!(
        ran.out.contains("4 |   pool = \"Not-A-Name\""),
        "{}",
        ran.out
    );
    assert_eq!(ran.status, 1);
}

#[test]
fn other_commands_need_one_root_which_a_clusters_name_can_pick() {
    let files = two_environments();
    let ran = files.run("import @");
    assert!(
        ran.status == 2 && ran.err.contains("Name one: @/envs/dev, @/envs/prod."),
        "{}",
        ran.err
    );
    assert_eq!(
        files.design("@ --cluster aks-dev")["cluster"]["name"],
        "aks-dev"
    );
    assert_eq!(files.design("@/envs/dev")["cluster"]["name"], "aks-dev");
}

#[test]
fn a_page_or_a_template_counts_only_where_there_is_no_code() {
    let files = Files::new(&[("docs/setup.md", &format!("```sh\n{SCRIPT}```\n"))]);
    assert_eq!(files.design("@")["cluster"]["name"], "aks-script");
    files.write(
        "built/main.json",
        &run(&["export", "examples/starter.yaml", "--to", "arm"]).out,
    );
    assert_eq!(files.design("@"), files.design("@/built/main.json"));
    files.write("infra/main.bicep", BICEP);
    assert_eq!(files.design("@")["cluster"]["name"], "aks-bicep");
    let none = Files::new(&[("notes.txt", "")]).run("check @");
    assert!(
        none.status == 2 && none.err.contains("deploys an AKS cluster"),
        "{}",
        none.err
    );
}

#[test]
fn a_templates_own_values_are_read_and_others_are_named() {
    let values = |pool| format!("using 'main.bicep'\nparam pool = '{pool}'\n");
    let files = Files::new(&[("main.bicep", BICEP), ("main.bicepparam", &values("own"))]);
    assert_eq!(files.design("@")["nodePools"][0]["name"], "own");
    files.write("prod.bicepparam", &values("prod"));
    assert_eq!(files.design("@")["nodePools"][0]["name"], "system");
    assert!(
        files
            .run("check @")
            .err
            .contains("@/main.bicepparam, @/prod.bicepparam")
    );
    assert_eq!(
        files.design("@ --parameters @/prod.bicepparam")["nodePools"][0]["name"],
        "prod"
    );
}

#[test]
fn a_later_values_file_wins() {
    let files = Files::new(&[
        ("main.tf", MODULE),
        ("a.tfvars", "name = \"first\"\npool = \"kept\"\n"),
        ("b.tfvars", "name = \"second\"\n"),
    ]);
    let design = files.design("@ --var-file @/a.tfvars --var-file @/b.tfvars");
    assert_eq!(design["cluster"]["name"], "second");
    assert_eq!(design["nodePools"][0]["name"], "kept");
}

#[test]
fn each_side_of_a_pull_request_takes_its_own_values() {
    let files = Files::new(&[
        ("base/infra/main.tf", MODULE),
        ("base/envs/prod.tfvars", "name = \"aks\"\n"),
        ("infra/main.tf", MODULE),
        ("envs/prod.tfvars", "name = \"renamed\"\n"),
    ]);
    for values in ["@/envs/prod.tfvars", "@/base/envs/prod.tfvars"] {
        let ran = files.run(&format!("diff @/base/infra @/infra --var-file {values}"));
        assert!(
            ran.out
                .contains("replaces-cluster cluster.name: aks -> renamed"),
            "{}{}",
            ran.out,
            ran.err
        );
        assert_eq!(ran.status, 1);
    }
}

#[test]
fn diff_does_not_pass_over_an_edit_to_an_exports_code() {
    let files = Files::new(&[]);
    for side in ["old", "new"] {
        files.run(&format!(
            "export examples/starter.yaml --to terraform --out @/{side}"
        ));
    }
    assert_eq!(files.run("diff @/old @/new").status, 0);
    let code = fs::read_to_string(files.0.path().join("new/main.tf")).unwrap();
    files.write("new/main.tf", &code.replace("\"aks-shop\"", "\"renamed\""));
    let ran = files.run("diff @/old @/new");
    assert!(
        ran.status == 2 && ran.err.contains("main.tf was edited"),
        "{}",
        ran.err
    );
    assert_eq!(files.run("diff @/old/main.tf @/new/main.tf").status, 1);
}

#[test]
fn a_source_reads_files_only_inside_its_repository() {
    let files = Files::new(&[
        ("outside.txt", "leaked"),
        ("repo/inside.txt", "shared"),
        ("repo/.git/config", "leaked"),
        ("repo/modules/aks/main.tf", MODULE),
    ]);
    let outside = files.0.path().join("outside.txt");
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, files.0.path().join("repo/link.txt")).unwrap();
    let loading = |path: &str| {
        let root = environment("aks", &format!("note = file({path:?})"));
        files.write("repo/envs/dev/main.tf", &root);
        let ran = files.run("import @/repo/envs/dev");
        assert_eq!(ran.status, 0, "{}", ran.err);
        ran.out + &ran.err
    };
    assert!(loading("../../inside.txt").contains("note: shared"));
    let forbidden = [
        "../../../outside.txt",
        "../../link.txt",
        outside.to_str().unwrap(),
        "../../.git/config",
    ];
    let assert_none_is_read = || {
        for path in forbidden {
            assert!(!loading(path).contains("leaked"), "{path}");
        }
    };
    assert_none_is_read();
    // Without a repository, modules are still followed upwards.
    fs::remove_dir_all(files.0.path().join("repo/.git")).unwrap();
    assert_none_is_read();
}

#[test]
fn a_module_outside_the_repository_is_read_only_when_the_user_names_it() {
    let root =
        |source| format!("module \"aks\" {{\n  source = \"{source}\"\n  name = \"aks\"\n}}\n");
    let files = Files::new(&[
        ("aks/main.tf", MODULE),
        ("repo/.git/HEAD", ""),
        ("repo/main.tf", &root("../aks")),
    ]);
    let ran = files.run("import @/repo");
    assert!(
        ran.status == 2 && ran.err.contains("outside the repository"),
        "{}",
        ran.err
    );
    files.write("repo/main.tf", &root("acme/aks/azurerm"));
    assert!(files.run("import @/repo").err.contains("terraform get"));
    assert_eq!(
        files.design("@/repo --module acme/aks/azurerm=@/aks")["cluster"]["name"],
        "aks"
    );
}

#[test]
fn a_syntax_error_names_its_file_once() {
    let files = Files::new(&[(
        "infra/main.bicep",
        &BICEP.replace("name: 'aks-bicep'", "name: = "),
    )]);
    for input in ["@/infra", "@/infra/main.bicep"] {
        let ran = files.run(&format!("import {input}"));
        assert!(
            ran.err
                .starts_with("aks-designer: @/infra/main.bicep: Line 3"),
            "{}",
            ran.err
        );
    }
}
