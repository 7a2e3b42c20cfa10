//! The address planner.

use aks_spec::{
    Cidr, Spec, Value,
    check::{Severity, rules},
    cidr,
    plan::planner::{Plan, Refusal, Request, plan},
};
use proptest::prelude::*;

use crate::support::{base, checked, seeded, spec};

fn request(space: &str, headroom: u32) -> Request {
    Request {
        spaces: vec![space.parse().unwrap()],
        headroom,
        keep: true,
    }
}

fn after<'a>(plan: &'a Plan, title: &str) -> &'a str {
    &plan
        .lines
        .iter()
        .find(|line| line.title == title)
        .unwrap()
        .after
}

/// Errors and warnings about addresses. The node limits of kubenet are not the planner's to mend.
fn address_findings(spec: &Spec) -> Vec<String> {
    let topics = rules::TOPICS
        .iter()
        .filter(|(title, _)| ["Address ranges", "Subnets", "Address capacity"].contains(title));
    assert_eq!(topics.clone().count(), 3);
    let rules: Vec<_> = topics
        .flat_map(|(_, rules)| *rules)
        .filter(|rule| rule.id != "kubenet-node-limit")
        .collect();
    let findings = checked(spec)
        .findings
        .into_iter()
        .filter(|finding| rules.contains(&finding.rule));
    findings.map(|finding| finding.message).collect()
}

#[test]
fn a_sound_design_needs_no_edit() {
    assert_eq!(
        plan(&base(), &request("10.224.0.0/12", 50)).unwrap().edits,
        []
    );
}

#[test]
fn subnets_are_sized_for_surge_and_headroom_and_others_keep_their_size() {
    let design = spec(
        "{cluster.networkProfile: {networkPlugin: azure}, 'subnets[pods].addressPrefix': 10.225.0.0/26}",
    );
    // Eight nodes of 110 pods take 888 addresses, and a /22 offers 1,019.
    let tight = plan(&design, &request("10.8.0.0/16", 14)).unwrap();
    assert_eq!(
        (after(&tight, "Subnet nodes"), after(&tight, "Subnet pods")),
        ("10.8.0.0/22", "10.8.4.0/26")
    );
    assert_eq!(
        after(
            &plan(&design, &request("10.8.0.0/16", 15)).unwrap(),
            "Subnet nodes"
        ),
        "10.8.0.0/21"
    );
    assert_eq!(
        plan(&design, &request("10.8.0.0/22", 0)).unwrap_err(),
        Refusal::SpaceTooSmall {
            length: 21,
            addresses: 1088,
            obstacle: None,
            needs: vec![
                "Subnet nodes needs 888 addresses, at up to 110 pods on each node. With headroom it takes a /22.".into(),
                "Subnet pods takes a /26.".into()
            ],
        }
    );
}

#[test]
fn the_network_and_the_cluster_ranges_step_aside_for_a_hub() {
    let design = spec("reservedRanges: [{name: hub, addressPrefix: 10.0.0.0/16}]");
    let plan = plan(&design, &request("10.0.0.0/13", 0)).unwrap();
    assert_eq!(after(&plan, "Address space"), "10.4.0.0/14");
    assert_eq!(
        (after(&plan, "Service range"), after(&plan, "DNS address")),
        ("172.16.0.0/16", "172.16.0.10")
    );
    assert_eq!(checked(&design.with(&plan.edits)).count(Severity::Error), 0);
}

#[test]
fn an_existing_network_is_left_alone() {
    let design = spec(
        "{network.id: /subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/n, cluster.networkProfile.podCidr: 10.224.0.0/16}",
    );
    let planned = design.with(&plan(&design, &request("10.8.0.0/16", 0)).unwrap().edits);
    for key in ["network", "subnets", "nodePools"] {
        assert_eq!(planned.tree().get(key), design.tree().get(key));
    }
    assert_eq!(address_findings(&planned), [""; 0]);
}

#[test]
fn a_subnet_does_not_shrink_under_a_pool_whose_count_is_a_parameter() {
    let design = spec("{parameters: [{name: n, type: int}], 'nodePools[work].count': {param: n}}");
    let plan = plan(&design, &request("10.8.0.0/14", 0)).unwrap();
    assert_eq!(after(&plan, "Subnet nodes"), "10.8.0.0/16");
    assert!(!plan.fits() && plan.unknowns[0].contains("not counted"));
}

#[test]
fn a_parameter_that_the_plan_replaces_is_shown() {
    let design = spec(
        "{parameters: [{name: range, type: string}], 'subnets[nodes].addressPrefix': {param: range}}",
    );
    let plan = plan(&design, &request("10.224.0.0/12", 0)).unwrap();
    assert!(
        plan.lines
            .iter()
            .any(|line| line.before == "parameter range")
    );
    assert!(
        design
            .with(&plan.edits)
            .tree()
            .get("subnets")
            .is_some_and(|subnets: &Value| !subnets.to_string().contains("param"))
    );
}

#[test]
fn addresses_that_no_network_can_have_are_refused_and_public_ones_are_noted() {
    for space in ["127.0.0.0/16", "224.0.0.0/16", "169.254.0.0/16"] {
        let refusal = plan(&base(), &request(space, 0)).unwrap_err().to_string();
        assert!(
            refusal.starts_with(&format!("{space} lies inside a range that")),
            "{refusal}"
        );
    }
    let is_noted = |space| {
        let notes = plan(&base(), &request(space, 0)).unwrap().notes;
        notes
            .iter()
            .any(|note| note.contains("not a private range"))
    };
    assert!(is_noted("8.8.0.0/15") && is_noted("192.168.0.0/15"));
    assert!(!is_noted("10.8.0.0/15") && !is_noted("100.64.0.0/15"));
}

#[test]
fn a_route_follows_the_subnet_of_its_firewall() {
    let design = spec(
        "{'subnets[+]': {name: AzureFirewallSubnet, addressPrefix: 10.226.0.0/26},
          routeTables: [{name: rt, routes: [{name: out, addressPrefix: 0.0.0.0/0, nextHopType: VirtualAppliance, nextHopIpAddress: 10.226.0.4}]}]}",
    );
    let plan = plan(&design, &request("10.8.0.0/15", 0)).unwrap();
    assert_eq!(after(&plan, "Subnet AzureFirewallSubnet"), "10.9.0.0/26");
    assert!(design.with(&plan.edits).to_json().contains("\"10.9.0.4\""));
}

/// Ranges crowd into a few corners, so that they often collide.
fn range(lengths: std::ops::RangeInclusive<u8>) -> impl Strategy<Value = Cidr> {
    let corner = prop::sample::select(vec![
        (10, 0),
        (10, 1),
        (10, 244),
        (172, 16),
        (172, 30),
        (192, 168),
    ]);
    (corner, 0..4u8, lengths)
        .prop_map(|((a, b), c, length)| cidr::ipv4(a, b, c * 64, 0, length).trunc())
}

prop_compose! {
    fn design()(
        mode in 0..6usize,
        is_dual_stack in any::<bool>(),
        is_integrated in any::<bool>(),
        subnets in prop::collection::vec(range(16..=30), 0..4),
        pools in prop::collection::vec((0..150u32, 10..=250u32, 0..=100u32, 0..5usize), 1..7),
        reserved in prop::collection::vec(range(12..=24), 0..3),
        (pods, services) in (range(10..=25), range(11..=30)),
    ) -> Spec {
        let plugin = ["azure, networkPluginMode: overlay", "kubenet", "none", "azure", "azure", "azure"][mode];
        let families = if is_dual_stack { "IPv4, IPv6" } else { "IPv4" };
        let pools = pools.iter().enumerate().map(|(index, (most, pods, surge, subnet))| {
            let subnet = if *subnet < subnets.len() { format!("vnetSubnetID: {{ref: subnets/s{subnet}}},") } else { String::new() };
            let pod_subnet = if mode >= 4 && index % 2 == 0 { "podSubnetID: {ref: subnets/own}," } else { "" };
            let allocation = if mode == 5 { "podIPAllocationMode: StaticBlock," } else { "" };
            format!("{{name: p{index}, mode: System, {subnet} {pod_subnet} {allocation} enableAutoScaling: true, minCount: 0, maxCount: {most}, maxPods: {pods}, upgradeSettings: {{maxSurge: '{surge}%'}}}}")
        });
        let rows = |stem: &str, ranges: &[Cidr]| -> String {
            ranges.iter().enumerate().map(|(index, range)| format!("{{name: {stem}{index}, addressPrefix: {range}}},")).collect()
        };
        spec(&format!(
            "{{network: null, subnets: [{} {{name: own}}], reservedRanges: [{}], nodePools: [{}],
              cluster.apiServerAccessProfile.enableVnetIntegration: {is_integrated},
              cluster.networkProfile: {{networkPlugin: {plugin}, ipFamilies: [{families}], podCidr: {pods}, serviceCidr: {services}}}}}",
            rows("s", &subnets), rows("r", &reserved), pools.collect::<Vec<_>>().join(", "),
        ))
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_plan_clears_every_address_finding_or_names_a_space_that_does(
        design in design(), space in range(8..=26), headroom in 0..=200u32, keep in any::<bool>(),
    ) {
        let attempt = |space| plan(&design, &Request { spaces: vec![space], headroom, keep });
        let plan = match attempt(space) {
            Ok(plan) => plan,
            Err(Refusal::SpaceTooSmall { length, .. }) => {
                // Nothing is declared in 11.0.0.0/8, so only size can stand in the way.
                prop_assert!(attempt(cidr::ipv4(11, 0, 0, 0, length + 1)).is_err());
                attempt(cidr::ipv4(11, 0, 0, 0, length)).unwrap()
            }
            Err(other) => return Err(TestCaseError::fail(other.to_string())),
        };
        prop_assert_eq!(address_findings(&design.with(&plan.edits)), [""; 0]);
    }
}

#[test]
fn a_subnet_that_moves_keeps_its_size_where_there_is_room() {
    let design = spec("subnets: [{ name: nodes, addressPrefix: 10.224.0.0/22 }]");
    let roomy = plan(&design, &request("10.40.0.0/20", 0)).unwrap();
    assert_eq!(after(&roomy, "Subnet nodes"), "10.40.0.0/22");
    assert_eq!(roomy.notes, [""; 0]);

    let tight = plan(&design, &request("10.40.0.0/24", 0)).unwrap();
    assert_eq!(after(&tight, "Subnet nodes"), "10.40.0.0/27");
    assert!(tight.notes[0].starts_with("Subnet nodes shrinks"));
}
