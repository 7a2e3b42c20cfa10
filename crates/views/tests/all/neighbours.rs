//! The Neighbours page, and the neighbours in the overview.

use aks_protocol::Panel;
use aks_spec::{Path, Spec, Value, neighbours::ADDITIONS};
use aks_views::Action;

use crate::support::{starter, view};

/// Each button of the page: the design that it leads to, and the item that it opens.
fn offers(spec: &Spec) -> Vec<(Spec, Path)> {
    let actions = view(Panel::Neighbours, spec, None, &[]).actions.into_iter();
    let offer = |action| match action {
        Action::Add { edits, item } => Some((spec.with(&edits), item)),
        _ => None,
    };
    actions.filter_map(offer).collect()
}

#[test]
fn each_button_opens_a_new_item_that_the_overview_draws() {
    let before = starter(&[]);
    let offers = offers(&before);
    assert_eq!(offers.len(), ADDITIONS.len());
    for (after, item) in offers {
        let shown = after.show(&item);
        assert!(before.tree().at(&item).is_none(), "{shown}");
        assert!(after.tree().at(&item).is_some(), "{shown}");
        let actions = view(Panel::Overview, &after, None, &[]).actions;
        assert!(actions.contains(&Action::Go(item)), "{shown}");
    }
}

#[test]
fn the_egress_list_shows_once_a_firewall_filters() {
    let has_list = |spec: &Spec| {
        let html = view(Panel::Neighbours, spec, None, &[]).html;
        html.contains("*.hcp.westeurope.azmk8s.io")
    };
    assert!(!has_list(&starter(&[])));
    let mut offers = offers(&starter(&[])).into_iter();
    let firewall = offers.find(|(_, item)| item.starts_with(&Path::of("firewalls")));
    assert!(has_list(&firewall.unwrap().0));
}

#[test]
fn subnets_that_leave_in_different_ways_each_show_theirs() {
    let json = |text| Value::from_json(text).unwrap();
    let own = r#"{"name":"own","addressPrefix":"10.10.4.0/24","natGateway":{"id":{"ref":"natGateways/ng"}}}"#;
    let subnets = format!(r#"[{{"name":"nodes","addressPrefix":"10.10.0.0/22"}},{own}]"#);
    let spec = starter(&[
        (Path::of("natGateways"), json(r#"[{"name":"ng"}]"#)),
        (Path::of("subnets"), json(&subnets)),
        (
            Path::of("nodePools").index(1).key("vnetSubnetID"),
            Value::reference("subnets/own"),
        ),
    ]);
    let html = view(Panel::Overview, &spec, None, &[]).html;
    assert!(html.contains("Load balancer, Outbound, 1 public IP address, From nodes"));
    assert!(html.contains("NAT gateway, Outbound, ng, From own"));
}

#[test]
fn each_default_route_is_drawn_in_place_of_the_load_balancer_that_it_overrides() {
    let routed = |name: &str, third: u8| {
        let subnet = format!(
            r#"{{"name":"{name}","addressPrefix":"10.10.{third}.0/24","routeTable":{{"id":{{"ref":"routeTables/{name}"}}}}}}"#
        );
        let table = format!(
            r#"{{"name":"{name}","routes":[{{"name":"out","addressPrefix":"0.0.0.0/0","nextHopType":"VirtualAppliance","nextHopIpAddress":"10.10.9.{third}"}}]}}"#
        );
        [subnet, table].map(|json| Value::from_json(&json).unwrap())
    };
    let ([nodes, first], [own, second]) = (routed("nodes", 4), routed("own", 5));
    let spec = starter(&[
        (Path::of("subnets"), vec![nodes, own].into()),
        (Path::of("routeTables"), vec![first, second].into()),
        (
            Path::of("nodePools").index(1).key("vnetSubnetID"),
            Value::reference("subnets/own"),
        ),
    ]);
    let html = view(Panel::Overview, &spec, None, &[]).html;
    assert!(html.contains("10.10.9.4") && html.contains("10.10.9.5"));
    assert!(!html.contains("Load balancer, Outbound"));
    let has_ports = |spec: &Spec| {
        view(Panel::Addresses, spec, None, &[])
            .html
            .contains("SNAT")
    };
    assert!(has_ports(&starter(&[])) && !has_ports(&spec));
}

#[test]
fn the_diagram_of_no_preset_cuts_its_text() {
    let presets = view(Panel::Presets, &starter(&[]), None, &[]).actions;
    assert!(presets.len() > 1);
    for action in presets {
        let Action::Open(draft) = action else {
            panic!("{action:?}");
        };
        let html = view(Panel::Overview, &draft.spec, None, &[]).html;
        let texts = html.split("</text>").filter_map(|it| it.rsplit('>').next());
        let cut: Vec<_> = texts.filter(|text| text.ends_with('…')).collect();
        assert_eq!(cut, [""; 0], "{}", draft.title());
    }
}

#[test]
fn the_overview_draws_a_nat_gateway_that_no_traffic_takes() {
    let gateways = Value::from_json(r#"[{"name": "ng-idle"}]"#).unwrap();
    let spec = starter(&[(Path::of("natGateways"), gateways)]);
    let html = view(Panel::Overview, &spec, None, &[]).html;
    assert!(html.contains("ng-idle") && html.contains("Not the default way out"));
}
