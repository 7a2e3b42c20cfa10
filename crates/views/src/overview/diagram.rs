//! Arranges the boxes from top to bottom: the way in, the network with its pools, the way out, the neighbours.

use aks_spec::{
    Node,
    catalog::{Hub, Pool, Subnet, cluster, design},
    plan::{self, Layout, Mode, Purpose, Range, Ranges, Role, UsedSubnet},
    words::capitalised,
};
use maud::{Markup, html};

use super::{
    canvas::{self, Area, Paint, Type},
    cards::{self, Card},
    exits,
    neighbours::{self, Neighbour},
    pen::{Frame, GAP, HEADING, LINE, LINK, PADDING, Pen, SMALLEST_CARD, columns},
    roles::Assignment,
};
use crate::{Actions, addresses};

pub struct Diagram {
    access: Card,
    control_plane: Card,
    network: Frame,
    /// Those that hold nodes or neighbours.
    subnets: Subnets,
    other_subnets: Vec<Card>,
    hub: Option<(Frame, Subnets)>,
    /// Peerings, the neighbours that are in no subnet, and idle NAT gateways.
    beside: Vec<Card>,
    /// Pod, service and reserved ranges.
    ranges: Vec<Card>,
    exits: Vec<(Card, Option<Card>)>,
}

pub type Subnets = Vec<(Frame, Vec<Card>)>;

impl Diagram {
    pub fn of<'a>(layout: &Layout<'a>, ranges: &Ranges<'a>) -> Self {
        let (design, cluster) = (layout.spec.design(), layout.spec.cluster());
        let (title, space) = match (layout.is_managed, layout.is_in_network()) {
            (true, _) => (
                addresses::MANAGED_TITLE.into(),
                listed(ranges.of_purpose(Purpose::Managed)),
            ),
            (_, true) => (
                addresses::network_title(layout),
                listed(ranges.of_purpose(Purpose::Space)),
            ),
            _ => (addresses::outside_title(layout), String::new()),
        };
        let mut neighbours = neighbours::all(layout.spec);
        let hub = neighbours::hub(layout.spec, &mut neighbours);
        let mut subnets = node_subnets(layout, ranges, &mut neighbours);
        let mut other_subnets = other_subnets(layout, ranges);
        for (frame, cards) in spare_subnets(layout, ranges, &mut neighbours) {
            match cards.is_empty() {
                true => other_subnets.push(subnet_card(frame, "")),
                false => subnets.push((frame, cards)),
            }
        }
        let mut beside = neighbours::peerings(layout.spec);
        beside.extend(neighbours.into_iter().map(|it| it.card));
        let ways_out = plan::exits(layout);
        beside.extend(exits::other_gateways(layout, &ways_out));
        Self {
            access: cards::access(cluster),
            control_plane: cards::control_plane(cluster),
            network: Frame {
                title,
                ranges: space,
                path: design.at(design::NETWORK),
            },
            subnets,
            other_subnets,
            hub,
            beside,
            ranges: range_cards(layout, ranges),
            exits: exits::all(layout, &ways_out),
        }
    }

    pub fn in_page(&self, width: i32, actions: &Actions) -> Markup {
        // One pixel keeps the outermost edges whole.
        let mut pen = Pen {
            actions: Some(actions),
            x: 1,
            y: 1,
            width: width - 2,
        };
        let shapes = self.draw(&mut pen);
        html! { svg.diagram viewBox={ "0 0 " (width) " " (pen.y + 1) } role="group" aria-label="Diagram of the design" { (shapes) } }
    }

    /// A file that needs nothing else, with the totals and role assignments written in.
    pub fn file(&self, width: i32, totals: &str, roles: &[Assignment]) -> String {
        let mut pen = Pen {
            actions: None,
            x: LINK,
            y: GAP,
            width: width - 2 * LINK,
        };
        let mut shapes = vec![pen.line(Type::Title, totals, LINK)];
        pen.y += LINE;
        shapes.push(self.draw(&mut pen));
        if !roles.is_empty() {
            shapes.push(pen.line(Type::Title, "Role assignments", HEADING));
        }
        for Assignment { who, role, on, .. } in roles {
            shapes.push(pen.line(
                Type::Plain,
                &format!("{} gets {role} on {on}", capitalised(who)),
                LINE + 2,
            ));
        }
        let height = pen.y + LINK;
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                font-family="system-ui, 'Segoe UI', Roboto, Arial, sans-serif" {
                title { (canvas::printable(&self.control_plane.title)) }
                (canvas::rectangle(Area { x: 0, y: 0, width, height }, Paint::PAGE, false))
                @for shape in shapes { (shape) }
            }
        };
        svg.into_string() + "\n"
    }

    fn draw(&self, pen: &mut Pen) -> Markup {
        let entrance = pen.pair(&self.access, Some(&self.control_plane));
        let down = pen.link(3, false);
        let network = pen.frame(&self.network, Paint::PANEL, |pen| {
            html! { (draw_subnets(pen, &self.subnets)) (pen.cards(&self.other_subnets)) }
        });
        let has_zones = self
            .subnets
            .iter()
            .flat_map(|subnet| &subnet.1)
            .any(|pool| !pool.zones.is_empty());
        let key = canvas::text_before(
            pen.x + pen.width - PADDING,
            pen.y + LINE,
            pen.width,
            Type::Quiet,
            if has_zones { "Circles show zones" } else { "" },
        );
        let out = pen.link(1, true);
        let exits = pen.grid(&self.exits, 1, |pen, (way, beyond)| {
            pen.pair(way, beyond.as_ref())
        });
        let hub = self.hub.as_ref().map(|(frame, subnets)| {
            pen.y += GAP;
            let shapes = pen.frame(frame, Paint::PANEL, |pen| draw_subnets(pen, subnets));
            pen.y += GAP;
            shapes
        });
        let beside = draw_section(pen, "Beside the cluster", &self.beside);
        let ranges = draw_section(pen, "Ranges outside the network", &self.ranges);
        pen.y -= GAP;
        html! { (entrance) (down) (network) (key) (out) (exits) (hub.unwrap_or_default()) (beside) (ranges) }
    }
}

/// Subnets of one box each stand side by side, so that thirty of them still fit a screen.
fn draw_subnets(pen: &mut Pen, subnets: &Subnets) -> Markup {
    html! {
        @for run in subnets.chunk_by(|a, b| a.1.len() <= 1 && b.1.len() <= 1) {
            @let columns = columns(pen.width, SMALLEST_CARD + 2 * PADDING, run.len(), 1);
            (pen.grid(run, columns, |pen, (frame, cards)| pen.frame(frame, Paint::PAGE, |pen| pen.cards(cards))))
        }
    }
}

fn draw_section(pen: &mut Pen, title: &str, cards: &[Card]) -> Markup {
    if cards.is_empty() {
        return Markup::default();
    }
    let heading = pen.line(Type::Quiet, title, HEADING - 3 * GAP / 2);
    pen.y += GAP;
    html! { (heading) (pen.cards(cards)) }
}

fn listed<'a: 'r, 'r>(ranges: impl Iterator<Item = &'r Range<'a>>) -> String {
    ranges
        .map(|range| range.cidr.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

fn frame_of<'a>(used: &UsedSubnet<'a>, ranges: &Ranges<'a>) -> Frame {
    let path = used
        .subnet
        .map_or_else(|| used.path(), |subnet| subnet.path());
    Frame {
        title: used.name().into(),
        ranges: listed(ranges.of_subnet(used.subnet)),
        path,
    }
}

fn node_subnets<'a>(
    layout: &Layout<'a>,
    ranges: &Ranges<'a>,
    neighbours: &mut Vec<Neighbour<'a>>,
) -> Subnets {
    let cards = |pools: &[Node<Pool>]| pools.iter().copied().map(cards::pool).collect::<Vec<_>>();
    let mut subnets: Vec<_> = layout
        .with_role(Role::Nodes)
        .map(|used| (frame_of(used, ranges), cards(&used.pools)))
        .collect();
    let is_placed =
        |pool: &Node<Pool>| matches!(pool.get(aks_spec::catalog::pool::SUBNET), Ok(Some(_)));
    let rest: Vec<_> = layout
        .pools
        .iter()
        .copied()
        .filter(|pool| !is_placed(pool))
        .collect();
    if !rest.is_empty() || subnets.is_empty() {
        let title = if layout.is_managed {
            "Node subnet"
        } else {
            "Subnet not known"
        }
        .into();
        let path = layout.spec.design().at(design::SUBNETS);
        subnets.push((
            Frame {
                title,
                ranges: listed(ranges.managed_subnet().iter()),
                path,
            },
            cards(&rest),
        ));
    }
    if let Some((_, cards)) = subnets.last_mut() {
        cards.extend(cards::provisioned(layout.spec.cluster()));
    }
    for (used, (_, cards)) in layout.with_role(Role::Nodes).zip(&mut subnets) {
        cards.extend(
            used.subnet
                .into_iter()
                .flat_map(|it| neighbours::take_from(neighbours, it)),
        );
    }
    subnets
}

fn subnet_card(frame: Frame, tag: &str) -> Card {
    Card {
        tag: tag.into(),
        ..Card::new(&frame.title, [frame.ranges], Paint::PAGE, frame.path)
    }
}

fn other_subnets<'a>(layout: &Layout<'a>, ranges: &Ranges<'a>) -> Vec<Card> {
    let card = |used: &UsedSubnet<'a>| match used.role {
        Role::Nodes => None,
        Role::Pods => Some(subnet_card(frame_of(used, ranges), "Pods")),
        Role::ApiServer => Some(subnet_card(frame_of(used, ranges), "API server")),
    };
    layout.subnets.iter().filter_map(card).collect()
}

/// Those that the cluster itself does not use, each with the neighbours in it.
fn spare_subnets<'a>(
    layout: &Layout<'a>,
    ranges: &Ranges<'a>,
    neighbours: &mut Vec<Neighbour<'a>>,
) -> Subnets {
    let is_spare = |subnet: &Node<'a, Subnet>| {
        layout.is_in_network()
            && layout
                .subnets
                .iter()
                .all(|used| used.subnet != Some(*subnet))
    };
    let subnets = layout.spec.design().rows(design::SUBNETS).into_iter();
    let framed = |subnet: Node<'a, Subnet>| {
        let frame = Frame {
            title: subnet.name().into(),
            ranges: listed(ranges.of_subnet(Some(subnet))),
            path: subnet.path(),
        };
        (frame, neighbours::take_from(neighbours, subnet))
    };
    subnets.flatten().filter(is_spare).map(framed).collect()
}

fn range_cards(layout: &Layout, ranges: &Ranges) -> Vec<Card> {
    let cluster = layout.spec.cluster();
    let of = |purpose| {
        ranges
            .of_purpose(purpose)
            .map(|range| range.cidr.to_string())
    };
    let mut cards = Vec::new();
    if let (Some(range), Ok(mode)) = (ranges.of_purpose(Purpose::Pods).next(), Mode::of(cluster)) {
        cards.push(Card::new(
            "Pods",
            of(Purpose::Pods).chain([mode.title().into()]),
            Paint::PAGE,
            range.path(),
        ));
    }
    if let Some(range) = ranges.of_purpose(Purpose::Services).next() {
        let dns = cluster
            .effective(cluster::DNS_SERVICE_IP)
            .ok()
            .flatten()
            .map(|address| format!("DNS {address}"));
        cards.push(Card::new(
            "Services",
            of(Purpose::Services).chain(dns),
            Paint::PAGE,
            range.path(),
        ));
    }
    let reserved = |range: &Range| {
        Card::new(
            range.owner.name(),
            [range.cidr.to_string(), "Kept clear".into()],
            Paint::PAGE,
            range.path(),
        )
    };
    let is_foreign = |range: &&Range| range.owner.typed::<Hub>().is_none();
    cards.extend(
        ranges
            .of_purpose(Purpose::Reserved)
            .filter(is_foreign)
            .map(reserved),
    );
    cards
}
