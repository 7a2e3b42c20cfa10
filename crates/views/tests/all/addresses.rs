//! The address map, the planner and the overview.

use aks_protocol::Panel;
use aks_spec::{Path, Spec, sample};
use aks_views::{Action, View};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::{starter, view};

fn with(changes: &[(&str, &str)]) -> Spec {
    let change =
        |(path, json): &(&str, &str)| (Path::of(path), aks_spec::Value::from_json(json).unwrap());
    starter(&changes.iter().map(change).collect::<Vec<_>>())
}

fn svg_file(spec: &Spec) -> String {
    let download = |action| {
        if let Action::Download { text, .. } = action {
            Some(text)
        } else {
            None
        }
    };
    view(Panel::Overview, spec, None, &[])
        .actions
        .into_iter()
        .find_map(download)
        .unwrap_or_default()
}

fn edits(view: &View) -> Option<&[aks_spec::Edit]> {
    view.actions.iter().find_map(|action| {
        if let Action::Edit(edits) = action {
            Some(&edits[..])
        } else {
            None
        }
    })
}

#[test]
fn the_map_shows_the_sum_of_each_mode() {
    // The starter's pools reach 15 nodes, and an upgrade adds 2.
    let pods = r#"[{"name": "nodes", "addressPrefix": "10.10.0.0/22"}, {"name": "pods", "addressPrefix": "10.10.8.0/21"}]"#;
    let pool = |mode| {
        format!(
            r#"[{{"name": "a", "count": 9, "maxPods": 32, "podIPAllocationMode": "{mode}", "vnetSubnetID": {{"ref": "subnets/nodes"}}, "podSubnetID": {{"ref": "subnets/pods"}}}}]"#
        )
    };
    let flat = ("cluster.networkProfile", r#"{"networkPlugin": "azure"}"#);
    for (spec, figure) in [
        (with(&[]), "17 of 256 node blocks"),
        (
            with(&[(
                "cluster.networkProfile",
                r#"{"networkPlugin": "kubenet", "podCidr": "10.244.0.0/20"}"#,
            )]),
            "17 of 16 node blocks",
        ),
        (with(&[flat]), "527 of 1,019 addresses"),
        (
            with(&[
                flat,
                ("subnets", pods),
                ("nodePools", &pool("DynamicIndividual")),
            ]),
            "320 of 2,043 addresses",
        ),
        (
            with(&[flat, ("subnets", pods), ("nodePools", &pool("StaticBlock"))]),
            "480 of 2,043 addresses",
        ),
        (
            with(&[(
                "cluster.networkProfile.loadBalancerProfile.allocatedOutboundPorts",
                "4000",
            )]),
            "68,000 of 64,000 ports",
        ),
    ] {
        assert!(
            view(Panel::Addresses, &spec, None, &[])
                .html
                .contains(figure),
            "{figure}"
        );
    }
}

#[test]
fn a_subnet_known_only_by_its_id_shows_the_size_that_it_needs() {
    let pool = r#"[{"name": "a", "count": 100, "vnetSubnetID": "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/n/subnets/far"}]"#;
    let html = view(Panel::Addresses, &with(&[("nodePools", pool)]), None, &[]).html;
    assert!(html.contains("needs 110 addresses") && html.contains("/25 or larger"));
}

#[test]
fn the_planner_offers_no_edit_for_what_it_cannot_read() {
    let spec = with(&[]);
    assert!(
        edits(&view(
            Panel::Planner,
            &spec,
            None,
            &[("space", "10.20.0.0/16")]
        ))
        .is_some()
    );
    for option in [
        ("space", "10.20.0.1/16"),
        ("space", "fd00::/48"),
        ("space", ""),
        ("headroom", "-1"),
        ("headroom", "99999999999"),
    ] {
        let view = view(Panel::Planner, &spec, None, &[option]);
        assert!(
            edits(&view).is_none() && view.html.contains(r#"aria-invalid="true""#),
            "{option:?}"
        );
    }
}

#[test]
fn the_planner_warns_of_what_a_network_of_its_own_rules_out() {
    let spec = with(&[
        (
            "nodePools",
            r#"[{"name": "a", "mode": "System", "count": 3}]"#,
        ),
        (
            "cluster.networkProfile.outboundType",
            r#""managedNATGateway""#,
        ),
    ]);
    assert!(
        view(Panel::Planner, &spec, None, &[])
            .html
            .contains("A managed NAT gateway cannot serve a subnet of your own")
    );
}

#[test]
fn a_hostile_name_stays_text_in_the_file() {
    let name = r#""</title><script>&\u0000\uffff""#;
    let file = svg_file(&with(&[
        ("cluster.name", name),
        ("network.name", name),
        ("nodePools", &format!(r#"[{{"name": {name}}}]"#)),
    ]));
    let document = roxmltree::Document::parse(&file).unwrap();
    assert!(
        document
            .descendants()
            .all(|node| !node.has_tag_name("script") && !node.has_tag_name("a"))
    );
    assert!(document.descendants().any(|node| {
        node.text()
            .is_some_and(|text| text.starts_with("</title><script>&"))
    }));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_design_is_drawn_and_its_file_is_well_formed(spec in prop_oneof![sample::sound(), sample::arbitrary()]) {
        for panel in [Panel::Addresses, Panel::Planner] {
            let html = view(panel, &spec, None, &[]).html;
            prop_assert!(!html.contains(r#"data-size="NaN"#));
        }
        let file = svg_file(&spec);
        prop_assert!(file.is_empty() || roxmltree::Document::parse(&file).is_ok());
    }
}
