//! The boxes of the ways out, and of where each leads.

use aks_spec::{
    Link, Node,
    catalog::{NatGateway, cluster, design, route},
    plan::{Exit, Layout, Outbound, Snat, Way},
    words::counted,
};

use super::{
    canvas::Paint,
    cards::{Card, joined},
};

/// One for each way that a subnet takes. Where they differ, each names its subnets.
pub fn all(layout: &Layout, exits: &[Exit]) -> Vec<(Card, Option<Card>)> {
    let mut ways: Vec<(&Exit, Vec<&str>)> = Vec::new();
    for exit in exits {
        let name = exit.used.map(|used| used.name());
        match ways.iter_mut().find(|(first, _)| first.way == exit.way) {
            Some((_, names)) => names.extend(name),
            None => ways.push((exit, name.into_iter().collect())),
        }
    }
    let path = layout.spec.cluster().at(cluster::OUTBOUND_TYPE);
    let pair = |(exit, names): &(&Exit, Vec<&str>)| {
        let unknown = ("Outbound path", "Not known yet".into());
        let (title, detail) = exit.way.map_or(unknown, |way| words(layout, way));
        let from = (ways.len() > 1).then(|| format!("From {}", names.join(", ")));
        let lines = [detail, from.unwrap_or_default(), extras(layout)];
        let card = Card {
            tag: "Outbound".into(),
            ..Card::new(title, lines, Paint::TEAL, path.clone())
        };
        let leads_out = !matches!(exit.way, Ok(Way::None | Way::Dropped(_)));
        let beyond = ["Registries, Azure and beyond".into()];
        (
            card,
            leads_out.then(|| Card::new("Internet", beyond, Paint::PAGE, path.clone())),
        )
    };
    ways.iter().map(pair).collect()
}

/// NAT gateways that are no subnet's way out, and are billed all the same.
pub fn other_gateways(layout: &Layout, exits: &[Exit]) -> Vec<Card> {
    let is_taken = |gateway: &Node<NatGateway>| {
        let is_it = |link: Link| link.item() == Some(*gateway);
        (exits.iter()).any(|exit| matches!(exit.way, Ok(Way::Nat(Some(link))) if is_it(link)))
    };
    let card = |gateway: Node<_>| Card {
        tag: "NAT gateway".into(),
        ..Card::new(
            gateway.name(),
            ["Not the default way out".into()],
            Paint::PAGE,
            gateway.path(),
        )
    };
    let gateways = layout
        .spec
        .design()
        .rows(design::NAT_GATEWAYS)
        .into_iter()
        .flatten();
    let is_known = exits.iter().all(|exit| exit.way.is_ok());
    gateways
        .filter(|it| is_known && !is_taken(it))
        .map(card)
        .collect()
}

fn extras(layout: &Layout) -> String {
    let cluster = layout.spec.cluster();
    let has_proxy = cluster.has(cluster::HTTP_PROXY) == Ok(true)
        || cluster.has(cluster::HTTPS_PROXY) == Ok(true);
    let extras = [
        (
            has_proxy && cluster.on(cluster::PROXY_ENABLED) != Ok(false),
            "HTTP proxy",
        ),
        (
            cluster.on(cluster::STATIC_EGRESS) == Ok(true),
            "Static egress gateway",
        ),
    ];
    joined(
        extras
            .iter()
            .filter(|extra| extra.0)
            .map(|extra| extra.1.into()),
    )
}

fn words(layout: &Layout, way: Way) -> (&'static str, String) {
    let addresses = |count: Option<u64>| {
        count.map_or("Addresses of your own".into(), |count| {
            counted(count, "public IP address")
        })
    };
    match way {
        Way::LoadBalancer => {
            let detail = Snat::of(layout).map(|snat| addresses(snat.addresses));
            ("Load balancer", detail.unwrap_or_default())
        }
        Way::ManagedNat => {
            let count = Outbound::ManagedNat.managed_addresses(layout.spec.cluster());
            (
                "Managed NAT gateway",
                count.map(Some).map(addresses).unwrap_or_default(),
            )
        }
        Way::Nat(gateway) => ("NAT gateway", gateway.map_or("Your own", Link::name).into()),
        Way::Appliance { route, firewall } => {
            let hop = route.get(route::NEXT_HOP_ADDRESS).ok().flatten();
            let via = hop.map(|hop| format!("via {hop}")).unwrap_or_default();
            match firewall {
                Some(firewall) => ("Azure Firewall", joined([firewall.name().into(), via])),
                None => ("Firewall or appliance", via),
            }
        }
        Way::Gateway(route) => ("Network gateway", format!("By route {}", route.name())),
        Way::Dropped(route) => (
            "No outbound path",
            format!("Route {} drops it", route.name()),
        ),
        Way::Unknown => ("Your routes", "Not in this design".into()),
        Way::None => ("No outbound path", "AKS makes none".into()),
    }
}
