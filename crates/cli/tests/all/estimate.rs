//! The `estimate` command.

use std::{fs, process::Command};

use serde_json::{Value, json};

const DESIGN: &str = "format: 1
location: westeurope
network: { name: vnet, addressSpace: { addressPrefixes: [10.8.0.0/16] } }
subnets: [{ name: nodes, addressPrefix: 10.8.0.0/21 }]
cluster:
  name: aks
  sku: { tier: Standard }
  networkProfile: { networkPlugin: azure, loadBalancerProfile: { allocatedOutboundPorts: 1000 } }
nodePools:
  - name: system
    mode: System
    vmSize: Standard_D2s_v5
    count: 50
    osDiskType: Managed
    vnetSubnetID: { ref: subnets/nodes }
    upgradeSettings: { maxSurge: '1' }
";

fn estimate(design: &str, format: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, design).unwrap();
    let call = [
        "estimate",
        "--format",
        format,
        file.path().to_str().unwrap(),
    ];
    let output = Command::new(env!("CARGO_BIN_EXE_aks-designer"))
        .args(call)
        .output()
        .unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn json_holds_capacity_quota_and_cost() {
    let figures: Value = estimate(DESIGN, "json").parse().unwrap();
    let (capacity, cost) = (&figures["capacity"], &figures["cost"]);
    assert_eq!(
        capacity["pools"][0]["allocatablePerNode"],
        json!({ "millicores": 1900, "memoryMB": 7250 })
    );
    let use_of = |index: usize| {
        ["needed", "available"].map(|key| capacity["network"][index][key].as_u64().unwrap())
    };
    assert_eq!([use_of(0), use_of(1)], [[1581, 2043], [51_000, 64_000]]);
    assert_eq!(figures["quota"]["families"][0]["vcpus"]["peak"], 102);
    // 50 * (730 * 0.115 + 21.68) + 730 * 0.13.
    assert_eq!(
        cost["total"],
        json!({ "known": { "least": 5376.4, "most": 5376.4 }, "unknownCharges": 0 })
    );
}

#[test]
fn an_unknown_price_is_null_in_json_and_named_in_text() {
    let design = DESIGN.replace("D2s_v5", "D2s_v99");
    let figures: Value = estimate(&design, "json").parse().unwrap();
    assert_eq!(
        figures["cost"]["charges"][0].get("monthly"),
        Some(&json!(null))
    );
    assert_eq!(figures["quota"]["uncountedPools"], json!(["system"]));
    let text = estimate(&design, "text");
    assert!(
        text.contains("$95 + unknown") && text.contains("Pool system is not counted"),
        "{text}"
    );
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let text = estimate(
        &DESIGN.replace("name: system", r#"name: "a\e[2J\tb""#),
        "text",
    );
    assert!(
        text.contains("[2J") && !text.contains(['\u{1b}', '\t']),
        "{text}"
    );
}
