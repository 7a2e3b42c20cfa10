//! The arithmetic of ranges, nodes and ports. The first figures are those of AKS's own docs.

use aks_spec::{
    Cidr, Spec,
    check::Severity,
    cidr::{self, RangeSet},
    plan::{self, Holds, Layout, Mode, Nodes, Ranges, Snat, Stage},
};
use proptest::prelude::*;

use crate::support::{checked, seeded, spec};

/// A design of one pool, with these keys for its network profile and for the pool.
fn one_pool(profile: &str, pool: &str) -> Spec {
    spec(&format!(
        "{{cluster.networkProfile: {{{profile}}}, nodePools: [{{name: a, mode: System, vnetSubnetID: {{ref: subnets/nodes}}, {pool}}}]}}"
    ))
}

fn needed(spec: &Spec, holds: Holds, stage: Stage) -> u64 {
    let layout = Layout::of(spec).unwrap();
    let capacities = plan::capacities(&layout, &Ranges::of(&layout)).unwrap();
    capacities
        .iter()
        .find(|capacity| capacity.holds == holds)
        .unwrap()
        .needed(stage)
}

fn nodes(pool: &str) -> Nodes {
    plan::nodes(one_pool("", pool).design().pools().unwrap().next().unwrap()).unwrap()
}

#[test]
fn fifty_nodes_of_thirty_pods_and_one_surge_node_need_1581_addresses() {
    let spec = one_pool(
        "networkPlugin: azure",
        "count: 50, upgradeSettings: {maxSurge: '1'}",
    );
    assert_eq!(needed(&spec, Holds::NodesAndPods, Stage::Upgrade), 1581);
    assert_eq!(Holds::NodesAndPods.length_for(1581), 21);
}

#[test]
fn thirty_to_thirty_two_pods_take_two_two_and_three_static_blocks() {
    for (pods, blocks) in [(30, 2), (31, 2), (32, 3)] {
        let pool = format!(
            "count: 1, maxPods: {pods}, podSubnetID: {{ref: subnets/pods}}, podIPAllocationMode: StaticBlock"
        );
        assert_eq!(
            needed(
                &one_pool("networkPlugin: azure", &pool),
                Holds::Pods,
                Stage::Created
            ),
            blocks * 16
        );
    }
}

#[test]
fn a_dynamic_pod_subnet_starts_with_one_batch_and_grows_to_hold_every_pod() {
    let spec = one_pool(
        "networkPlugin: azure",
        "count: 10, podSubnetID: {ref: subnets/pods}",
    );
    assert_eq!(needed(&spec, Holds::Nodes, Stage::Upgrade), 11);
    assert_eq!(needed(&spec, Holds::Pods, Stage::Created), 160);
    assert_eq!(needed(&spec, Holds::Pods, Stage::FullScale), 1120);
}

#[test]
fn each_mode_has_its_own_default_for_pods() {
    for (profile, pool, mode, pods) in [
        ("", "", Mode::Overlay, 250),
        (
            "networkPlugin: azure, networkPluginMode: Overlay",
            "",
            Mode::Overlay,
            250,
        ),
        ("networkPlugin: azure", "", Mode::NodeSubnet, 30),
        (
            "networkPlugin: azure",
            "podSubnetID: {ref: subnets/pods}",
            Mode::DynamicPodSubnet,
            110,
        ),
        ("networkPlugin: kubenet", "", Mode::Kubenet, 110),
    ] {
        let spec = one_pool(profile, pool);
        assert_eq!(Mode::of(spec.cluster()), Ok(mode));
        assert_eq!(
            plan::max_pods(spec.design().pools().unwrap().next().unwrap()),
            Ok(pods)
        );
    }
}

#[test]
fn a_range_offers_its_addresses_less_five_or_a_block_for_each_24() {
    assert_eq!([24, 29].map(|length| Holds::Nodes.room(length)), [251, 3]);
    assert_eq!(
        [16, 24, 25].map(|length| Holds::NodeBlocks.room(length)),
        [256, 1, 0]
    );
    assert_eq!(
        [251, 252].map(|needed| Holds::Nodes.length_for(needed)),
        [24, 23]
    );
}

#[test]
fn surge_is_rounded_up_capped_and_absent_on_spot() {
    assert_eq!(
        nodes("count: 21, upgradeSettings: {maxSurge: 30%}").surge,
        7
    );
    assert_eq!(nodes("count: 11").surge, 2);
    assert_eq!(nodes("count: 3, upgradeSettings: {maxSurge: '5'}").surge, 3);
    assert_eq!(nodes("count: 30, scaleSetPriority: Spot").surge, 0);
}

#[test]
fn a_virtual_machines_pool_adds_up_its_profiles() {
    let pool = "type: VirtualMachines, virtualMachinesProfile: {scale: {manual: [{count: 2}, {count: 3}], autoscale: [{minCount: 1, maxCount: 6}]}}";
    assert_eq!(
        nodes(pool),
        Nodes {
            least: 6,
            now: 6,
            most: 11,
            surge: 2
        }
    );
}

#[test]
fn seven_addresses_offer_448000_ports_and_automatic_shares_halve() {
    let spec = one_pool(
        "loadBalancerProfile: {managedOutboundIPs: {count: 7}}",
        "count: 100",
    );
    assert_eq!(
        Snat::of(&Layout::of(&spec).unwrap()).unwrap().available(),
        Some(448_000)
    );
    assert_eq!(
        [48, 52, 101, 1000].map(plan::automatic_ports),
        [1024, 512, 256, 32]
    );
}

#[test]
fn the_authorized_list_holds_200_ranges_or_2000_with_integration() {
    let errors = |count: usize, integration: bool| {
        let ranges: Vec<_> = (0..count)
            .map(|index| format!("20.{}.{}.0/24", index / 256, index % 256))
            .collect();
        let profile = format!(
            "{{authorizedIPRanges: [{}], enableVnetIntegration: {integration}}}",
            ranges.join(", ")
        );
        let patch = format!(
            "{{cluster.apiServerAccessProfile: {profile}, 'nodePools[0].vnetSubnetID': null, 'nodePools[1].vnetSubnetID': null}}"
        );
        checked(&spec(&patch)).count(Severity::Error)
    };
    assert_eq!(
        [
            errors(200, false),
            errors(201, false),
            errors(2000, true),
            errors(2001, true)
        ],
        [0, 1, 0, 1]
    );
}

#[test]
fn the_ends_of_both_address_spaces_do_not_overflow() {
    for all in ["0.0.0.0/0", "::/0", "255.255.255.255/32", "ffff::/16"] {
        let all: Cidr = all.parse().unwrap();
        let mut set = RangeSet::default();
        assert_eq!(set.first_free(all, all.prefix_len()), Some(all));
        set.insert(all, 7);
        assert_eq!(
            (set.find(all), set.first_free(all, all.max_prefix_len())),
            (Some(7), None)
        );
    }
}

fn range() -> impl Strategy<Value = Cidr> {
    (0..=255u8, 24..=30u8).prop_map(|(last, length)| cidr::ipv4(10, 0, 0, last, length).trunc())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_set_agrees_with_a_search_of_every_range(members in prop::collection::vec(range(), 0..8), probe in range()) {
        let mut set = RangeSet::default();
        members.iter().for_each(|member| set.insert(*member, 0));
        let is_taken = |range: &Cidr| members.iter().any(|member| member.contains(range) || range.contains(member));
        prop_assert_eq!(set.find(probe).is_some(), is_taken(&probe));
        let space = cidr::ipv4(10, 0, 0, 0, 24);
        let free = space.subnets(probe.prefix_len()).unwrap().find(|range| !is_taken(range));
        prop_assert_eq!(set.first_free(space, probe.prefix_len()), free);
    }
}

#[test]
fn the_fixes_of_two_subnets_can_both_be_taken() {
    let astray = spec(
        "subnets: [{ name: nodes, addressPrefix: 10.1.0.0/22 }, { name: more, addressPrefix: 10.2.0.0/22 }]",
    );
    let mut errors = checked(&astray).findings;
    errors.retain(|it| it.severity == Severity::Error);
    assert_eq!(errors.len(), 2);
    let both: Vec<_> = errors
        .iter()
        .flat_map(|it| it.fixes[0].edits.clone())
        .collect();
    assert_eq!(checked(&astray.with(&both)).count(Severity::Error), 0);
}
