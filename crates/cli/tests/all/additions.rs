//! `import --into` takes only what belongs to the design, and says what it replaced.

use crate::support::{Ran, run, run_on};

const BASE: &str = "crates/cli/tests/faults/base.yaml";
const DEV_POOLS: &str = include_str!("../faults/pools-of-another-cluster.json");

fn add(file: &str, more: &[&str]) -> Ran {
    run_on(file, &[&["import", "-", "--into", BASE], more].concat())
}

fn own_pools() -> String {
    DEV_POOLS.replace("rg-dev", "RG").replace("aks-dev", "AKS")
}

#[test]
fn another_clusters_items_are_refused_by_its_name() {
    let window = r#"{"id": "/subscriptions/0/resourceGroups/rg/providers/Microsoft.ContainerService/managedClusters/aks-dev/maintenanceConfigurations/default",
        "timeInWeek": [{"day": "Monday", "hourSlots": [1]}]}"#;
    let namesake = DEV_POOLS.replace("aks-dev", "aks");
    for (file, owner) in [
        (DEV_POOLS, "aks-dev"),
        (window, "aks-dev"),
        (&namesake, "aks in rg-dev"),
    ] {
        let ran = add(file, &[]);
        assert_eq!((ran.status, &*ran.out), (1, ""));
        assert!(ran.err.contains(owner), "{}", ran.err);
        assert_eq!(add(file, &["--force"]).status, 0);
    }
}

#[test]
fn the_report_lists_each_value_that_was_replaced() {
    let ran = add(&own_pools(), &[]);
    assert_eq!(ran.status, 0, "{}", ran.err);
    for line in [
        "nodePools[system].count: 3 in the design, 1 in the file.",
        "nodePools[system].vmSize: Standard_D4ds_v5 in the design, Standard_B4ms in the file.",
    ] {
        assert!(ran.err.contains(line), "{}", ran.err);
    }
    assert!(!ran.err.contains(".mode"), "{}", ran.err);
}

#[test]
fn a_whole_cluster_does_not_take_the_designs_place() {
    let ran = run(&["import", "examples/starter.yaml", "--into", BASE]);
    assert_eq!((ran.status, &*ran.out), (2, ""));
}
