//! Arranges the boxes from top to bottom: the way in, the network with its pools, the way out.

use aks_spec::{
    Node,
    catalog::{Pool, Subnet, cluster, design},
    plan::{Layout, Mode, Purpose, Range, Ranges, Role, UsedSubnet},
    words::capitalised,
};
use maud::{Markup, html};

use super::{
    canvas::{self, Area, Paint, Type},
    cards::{self, Card},
    pen::{Frame, GAP, HEADING, LINE, LINK, PADDING, Pen, SMALLEST_CARD, columns},
    roles::Assignment,
};
use crate::{Actions, addresses};

pub struct Diagram {
    access: Card,
    control_plane: Card,
    network: Frame,
    node_subnets: Vec<(Frame, Vec<Card>)>,
    other_subnets: Vec<Card>,
    /// Pod, service and reserved ranges.
    ranges: Vec<Card>,
    outbound: (Card, Option<Card>),
}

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
        Self {
            access: cards::access(cluster),
            control_plane: cards::control_plane(cluster),
            network: Frame {
                title,
                ranges: space,
                path: design.at(design::NETWORK),
            },
            node_subnets: node_subnets(layout, ranges),
            other_subnets: other_subnets(layout, ranges),
            ranges: range_cards(layout, ranges),
            outbound: cards::outbound(layout),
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
            let mut shapes = Vec::new();
            // Subnets of one pool each stand side by side, so that thirty of them still fit a screen.
            for run in self
                .node_subnets
                .chunk_by(|a, b| a.1.len() == 1 && b.1.len() == 1)
            {
                let columns = columns(pen.width, SMALLEST_CARD + 2 * PADDING, run.len(), 1);
                shapes.push(pen.grid(run, columns, |pen, (frame, pools)| {
                    pen.frame(frame, Paint::PAGE, |pen| pen.cards(pools))
                }));
            }
            shapes.push(pen.cards(&self.other_subnets));
            html! { @for shape in shapes { (shape) } }
        });
        let has_zones = self
            .node_subnets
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
        let exit = pen.pair(&self.outbound.0, self.outbound.1.as_ref());
        let heading = pen.line(Type::Quiet, "Ranges outside the network", HEADING - GAP / 2);
        pen.y += GAP;
        let ranges = pen.cards(&self.ranges);
        pen.y -= GAP;
        html! { (entrance) (down) (network) (key) (out) (exit) @if !self.ranges.is_empty() { (heading) (ranges) } }
    }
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

fn node_subnets<'a>(layout: &Layout<'a>, ranges: &Ranges<'a>) -> Vec<(Frame, Vec<Card>)> {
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
    subnets
}

fn other_subnets<'a>(layout: &Layout<'a>, ranges: &Ranges<'a>) -> Vec<Card> {
    let card = |frame: Frame, tag: &str| Card {
        tag: tag.into(),
        ..Card::new(&frame.title, [frame.ranges], Paint::PAGE, frame.path)
    };
    let used = layout
        .subnets
        .iter()
        .filter(|used| used.role != Role::Nodes);
    let mut cards: Vec<_> = used
        .map(|used| {
            card(
                frame_of(used, ranges),
                if used.role == Role::Pods {
                    "Pods"
                } else {
                    "API server"
                },
            )
        })
        .collect();
    let is_spare = |subnet: &Node<'a, Subnet>| {
        layout.is_in_network()
            && layout
                .subnets
                .iter()
                .all(|used| used.subnet != Some(*subnet))
    };
    for subnet in layout
        .spec
        .design()
        .rows(design::SUBNETS)
        .into_iter()
        .flatten()
        .filter(is_spare)
    {
        cards.push(card(
            Frame {
                title: subnet.name().into(),
                ranges: listed(ranges.of_subnet(Some(subnet))),
                path: subnet.path(),
            },
            "",
        ));
    }
    cards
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
    cards.extend(ranges.of_purpose(Purpose::Reserved).map(reserved));
    cards
}
