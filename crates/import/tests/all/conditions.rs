//! Templates whose conditions cannot be worked out.

use aks_import::Imported;
use aks_import::report::NoteKind;
use aks_spec::check::Severity;

use super::{assert_holds, assert_noted, broken, read, template};

const SOUND: &str = "mode: User, vmSize: Standard_D4ds_v5, count: 1";
const SPOT_SURGE: &str = "scaleSetPriority: Spot, upgradeSettings: { maxSurge: 10% }";

fn with(changes: &str) -> Imported {
    read(&template(&format!(
        "{{ parameters: {{ on: {{ type: bool }}, env: {{ type: string }}, n: {{ type: int }} }}, {changes} }}"
    )))
}

fn pool(name: &str, condition: &str, properties: &str) -> String {
    format!(
        r#"{{ type: Microsoft.ContainerService/managedClusters/agentPools, name: aks/{name}, dependsOn: [aks],
            condition: "[{condition}]", properties: {{ {SOUND}, {properties} }} }}"#
    )
}

fn module(name: &str, condition: &str, resource: &str) -> String {
    format!(
        r#"{{ type: Microsoft.Resources/deployments, name: {name}, dependsOn: [aks], condition: "[{condition}]",
            properties: {{ template: {{ resources: [{resource}] }} }} }}"#
    )
}

/// `changes` breaks `rule` if `@` is true, and only may do so if it is unknown.
#[track_caller]
fn assert_doubted(changes: &str, rule: &str) {
    let certain = with(&changes.replace('@', "true()"));
    assert!(
        broken(&certain, Severity::Error).contains(&rule),
        "{:?}",
        broken(&certain, Severity::Error)
    );
    let unknown = with(&changes.replace('@', "parameters('on')"));
    assert_eq!(broken(&unknown, Severity::Error), [""; 0]);
    assert!(broken(&unknown, Severity::Warning).contains(&rule));
}

#[test]
fn an_error_that_rests_on_a_condition_is_a_warning() {
    let rule = "spot-pool-with-surge";
    assert_doubted(
        &format!("resources.2: {}", pool("a", "@", SPOT_SURGE)),
        rule,
    );
    let inner = module("inner", "true()", &pool("a", "true()", SPOT_SURGE));
    assert_doubted(
        &format!("resources.2: {}", module("outer", "@", &inner)),
        rule,
    );
    assert_doubted(
        r#"cluster.condition: "[@]", pool.count: 0"#,
        "system-pool-without-nodes",
    );
    let surge = r#"scaleSetPriority: Spot, upgradeSettings: "[if(@, createObject('maxSurge', '10%'), null())]""#;
    assert_doubted(
        &format!("resources.2: {}", pool("a", "true()", surge)),
        rule,
    );
    let misplaced = pool(
        "a",
        "@",
        "vnetSubnetID: \"[resourceId('Microsoft.Network/virtualNetworks/subnets', 'vnet', 'other')]\"",
    );
    assert_doubted(
        &format!("resources.2: {misplaced}"),
        "subnet-not-in-network",
    );
}

#[test]
fn a_network_that_may_exist_already_may_have_other_subnets() {
    let small = "vnet.properties.subnets.0.properties.addressPrefix: 10.224.0.0/29, pool.count: 50";
    let errors = broken(&with(small), Severity::Error);
    assert_doubted(&format!(r#"vnet.condition: "[@]", {small}"#), errors[0]);
}

#[test]
fn a_loop_that_is_not_read_may_make_the_subnet() {
    let imported = with(
        r#"vnet.properties.subnets.0.name: other, resources.2: { type: Microsoft.Network/virtualNetworks/subnets,
            name: vnet/nodes, copy: { name: more, count: "[parameters('n')]" } }"#,
    );
    assert_eq!(broken(&imported, Severity::Error), [""; 0]);
}

#[test]
fn values_that_exclude_each_other_do_not_clash() {
    let imported = with(
        r#"vnet.properties.subnets.0.properties: { addressPrefix: "[if(parameters('on'), '10.224.0.0/16', null())]",
            addressPrefixes: "[if(parameters('on'), createArray(), split(parameters('env'), ','))]" }"#,
    );
    assert_eq!(broken(&imported, Severity::Error), [""; 0]);
}

#[test]
fn an_error_beside_a_condition_stays_one() {
    let imported = with(&format!(
        "resources.2: {}, resources.3: {}",
        pool("a", "parameters('on')", ""),
        pool("b", "true()", SPOT_SURGE)
    ));
    assert_eq!(broken(&imported, Severity::Error), ["spot-pool-with-surge"]);
}

#[test]
fn of_two_alternatives_only_the_first_is_read() {
    for (first, second, name) in [
        ("parameters('on')", "not(parameters('on'))", "b"),
        ("equals(parameters('on'), false())", "parameters('on')", "b"),
        (
            "equals(parameters('env'), 'dev')",
            "equals('prod', parameters('env'))",
            "b",
        ),
        (
            "not(empty(parameters('env')))",
            "equals(parameters('env'), '')",
            "b",
        ),
        (
            "and(parameters('on'), empty(parameters('env')))",
            "not(parameters('on'))",
            "b",
        ),
        (
            "less(parameters('n'), 3)",
            "greater(parameters('n'), 2)",
            "a",
        ),
    ] {
        let other = pool(name, "true()", "maxPods: 50");
        let imported = with(&format!(
            "resources.2: {}, resources.3: {}",
            pool("a", first, "osDiskSizeGB: 64"),
            module("other", second, &other)
        ));
        assert_holds(
            &imported,
            "{ nodePools.1.osDiskSizeGB: 64, nodePools.1.maxPods: null, nodePools.2: null }",
        );
        assert_noted(&imported, NoteKind::Assumed, "resources.aks/a");
        let label = if name == "a" {
            "resources.aks/a#2"
        } else {
            "resources.aks/b"
        };
        assert_noted(&imported, NoteKind::NotCarried, label);
    }
}

#[test]
fn conditions_that_can_hold_together_are_both_taken() {
    let imported = with(&format!(
        "resources.2: {}, resources.3: {}",
        pool("a", "not(equals(parameters('env'), 'dev'))", ""),
        pool("b", "equals(parameters('env'), 'prod')", "")
    ));
    assert_holds(&imported, "{ nodePools.1.name: a, nodePools.2.name: b }");
}

#[test]
fn the_clusters_own_condition_decides_between_alternatives() {
    let imported = with(&format!(
        r#"cluster.condition: "[parameters('on')]", resources.2: {}, resources.3: {}"#,
        pool("a", "not(parameters('on'))", ""),
        pool("b", "parameters('on')", "")
    ));
    assert_holds(&imported, "{ nodePools.1.name: b, nodePools.2: null }");
}
