//! The `estimate` command.

use serde_json::json;

use crate::support::run_on;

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

#[test]
fn json_holds_capacity_quota_and_cost() {
    let estimate = run_on(DESIGN, &["estimate", "-", "--format", "json"]).json();
    let (capacity, cost) = (&estimate["capacity"], &estimate["cost"]);
    assert_eq!(
        capacity["pools"][0]["allocatablePerNode"],
        json!({ "millicores": 1900, "memoryMB": 7250 })
    );
    let use_of = |index: usize| {
        ["needed", "available"].map(|key| capacity["network"][index][key].as_u64().unwrap())
    };
    assert_eq!([use_of(0), use_of(1)], [[1581, 2043], [51_000, 64_000]]);
    assert_eq!(estimate["quota"]["families"][0]["vcpus"]["peak"], 102);
    // 50 * (730 * 0.115 + 21.68) + 730 * 0.13.
    assert_eq!(
        cost["total"],
        json!({ "known": { "least": 5376.4, "most": 5376.4 }, "unknownCharges": 0 })
    );
}

#[test]
fn an_unknown_price_is_null_in_json_and_named_in_text() {
    let design = DESIGN.replace("D2s_v5", "D2s_v99");
    let estimate = run_on(&design, &["estimate", "-", "--format", "json"]).json();
    assert_eq!(
        estimate["cost"]["charges"][0].get("monthly"),
        Some(&json!(null))
    );
    assert_eq!(estimate["quota"]["uncountedPools"], json!(["system"]));
    let text = run_on(&design, &["estimate", "-"]).out;
    assert!(
        text.contains("$95 + unknown") && text.contains("Pool system is not counted"),
        "{text}"
    );
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let ran = run_on(
        &DESIGN.replace("name: system", r#"name: "a\e[2J\tb""#),
        &["estimate", "-"],
    );
    assert_eq!(ran.status, 0);
    assert!(
        ran.out.contains("[2J") && !ran.out.contains(['\u{1b}', '\t']),
        "{}",
        ran.out
    );
}
