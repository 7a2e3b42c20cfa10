//! The contract of the command line: what it prints, and how it exits.

use serde_json::json;

use crate::support::{run, run_on, starter};

/// The starter with one error, and the line of it.
fn broken() -> (String, usize) {
    let text = starter().replace("maxCount: 10", "maxCount: 2000");
    let line = text.lines().position(|line| line.contains("2000")).unwrap() + 1;
    (text, line)
}

#[test]
fn check_places_a_finding_in_each_format() {
    let (text, line) = broken();

    let ran = run_on(&text, &["check", "-"]);
    assert_eq!(ran.status, 1);
    assert!(
        ran.out.contains(&format!(
            "stdin:{line}:15: error[out-of-range] nodePools[apps].maxCount"
        )),
        "{}",
        ran.out
    );

    let found = &run_on(&text, &["check", "-", "--format", "json"]).json()["findings"][0];
    assert_eq!(
        json!([
            found["rule"],
            found["severity"],
            found["path"],
            found["related"],
            found["line"]
        ]),
        json!([
            "out-of-range",
            "error",
            "nodePools[apps].maxCount",
            [],
            line
        ])
    );

    let sarif = &run_on(&text, &["check", "-", "--format", "sarif"]).json()["runs"][0];
    let result = &sarif["results"][0];
    assert_eq!(result["level"], "error");
    assert_eq!(
        result["locations"][0]["physicalLocation"]["region"]["startLine"],
        line
    );
    assert!(
        sarif["tool"]["driver"]["rules"]
            .as_array()
            .unwrap()
            .iter()
            .any(|rule| rule["id"] == result["ruleId"])
    );
}

#[test]
fn one_unreadable_input_does_not_hide_the_findings_of_the_others() {
    let ran = run_on(&broken().0, &["check", "missing.yaml", "-"]);
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("missing.yaml") && ran.out.contains("out-of-range"));
}

#[test]
fn check_covers_every_cluster_of_a_file_and_import_asks_for_one() {
    let cluster = |name: &str| json!({ "type": "Microsoft.ContainerService/managedClusters", "name": name, "location": "westeurope", "properties": {} });
    let list = json!({ "value": [cluster("one"), cluster("two")] }).to_string();
    assert_eq!(
        run_on(&list, &["check", "-"])
            .out
            .matches("error[no-identity]")
            .count(),
        2
    );

    let refused = run_on(&list, &["import", "-"]);
    assert_eq!(refused.status, 2);
    assert!(
        refused.err.contains("--cluster") && refused.err.contains("two"),
        "{}",
        refused.err
    );
    assert_eq!(
        run_on(
            &list,
            &["import", "-", "--cluster", "two", "--format", "json"]
        )
        .json()["cluster"]["name"],
        "two"
    );
}

#[test]
fn a_dismissed_warning_is_counted_and_an_error_cannot_be_dismissed() {
    let dismissals = "dismissed: [{ rule: use-defender, reason: covered elsewhere }, { rule: out-of-range, reason: hope }]";
    let report = run_on(
        &(broken().0 + dismissals),
        &["check", "-", "--format", "json"],
    )
    .json();
    let rules: Vec<_> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["rule"])
        .collect();
    assert!(rules.contains(&&json!("out-of-range")) && !rules.contains(&&json!("use-defender")));
    assert_eq!(report["dismissed"], 1);
}

#[test]
fn export_needs_consent_to_errors_and_gaps() {
    let (text, _) = broken();
    let refused = run_on(&text, &["export", "-", "--to", "gyro"]);
    assert_eq!((refused.status, refused.out.as_str()), (1, ""));
    assert!(
        refused.err.contains("add --allow-errors and --allow-gaps"),
        "{}",
        refused.err
    );
    let allowed = run_on(
        &text,
        &[
            "export",
            "-",
            "--to",
            "gyro",
            "--allow-errors",
            "--allow-gaps",
        ],
    );
    assert_eq!(allowed.status, 0);
    assert!(allowed.out.contains("azure::kubernetes-cluster"));
}

#[test]
fn a_link_is_an_input_that_gives_the_same_export() {
    let link = run(&[
        "link",
        "examples/production.yaml",
        "--base",
        "https://example.test/aks/#old",
    ])
    .out;
    assert!(link.starts_with("https://example.test/aks/#v1."));
    assert_eq!(
        run(&["export", link.trim(), "--to", "arm"]).out,
        run(&["export", "examples/production.yaml", "--to", "arm"]).out
    );
}

#[test]
fn an_input_past_the_limit_is_refused_by_name() {
    let ran = run_on(&" ".repeat(9_000_000), &["check", "-"]);
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("8 MB"), "{}", ran.err);
}

#[test]
fn text_from_the_input_cannot_steer_the_terminal() {
    let ran = run_on(
        &starter().replace("name: aks-shop", r#"name: "a\e[2J\n::error::b""#),
        &["check", "-"],
    );
    assert_eq!(ran.status, 1);
    assert!(
        !ran.out.contains('\x1b') && !ran.out.contains("\n::error::"),
        "{}",
        ran.out
    );
}

#[test]
fn completions_know_the_targets() {
    assert!(
        run(&["completions", "bash"])
            .out
            .contains("pulumi-typescript")
    );
}

/// A cluster from a public support thread, whose owner learnt of each fault from a failed deployment.
#[test]
fn a_real_broken_cluster_draws_a_finding_for_each_fault() {
    let design = r#"
        format: 1
        resourceGroup: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/dev-kube
        location: westus2
        cluster:
          name: devkube
          dnsPrefix: dev-dns
          kubernetesVersion: 1.22.6
          sku: { name: Base, tier: Paid }
          identity: { type: SystemAssigned }
          networkProfile: { networkPlugin: azure, serviceCidr: 10.0.0.0/16, dnsServiceIP: 10.0.0.10, dockerBridgeCidr: 172.17.0.1/16 }
        nodePools: [{ name: initial, mode: System, count: 2, vmSize: Standard_DS4_v3 }]"#;
    let report = run_on(design, &["check", "-", "--format", "json"]).json();
    let errors = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["severity"] == "error");
    let mut paths: Vec<_> = errors.map(|it| it["path"].as_str().unwrap()).collect();
    paths.sort_unstable();
    assert_eq!(
        paths,
        [
            "cluster.kubernetesVersion",
            "cluster.networkProfile.dockerBridgeCidr",
            "cluster.sku.tier",
            "nodePools[initial].vmSize",
            "resourceGroup"
        ]
    );
}

#[test]
fn an_import_report_ends_with_what_was_not_carried_over() {
    let template = r#"{"contentVersion": "1", "resources": [
        {"type": "Microsoft.Storage/storageAccounts", "apiVersion": "2023-01-01", "name": "store"},
        {"type": "Microsoft.ContainerService/managedClusters", "apiVersion": "2026-05-01", "name": "aks"}]}"#;
    let report = run_on(template, &["import", "-"]).err;
    assert!(report.starts_with("stdin: Read: resources.aks"), "{report}");
    assert!(
        report
            .lines()
            .last()
            .unwrap()
            .contains("Not carried over: resources.store"),
        "{report}"
    );
}
