//! Arranges the boxes from top to bottom: the way in, the network with its pools, the way out.

use aks_spec::{
    Node, Path,
    catalog::{Pool, Subnet, cluster, design},
    plan::{Layout, Mode, Purpose, Range, Ranges, Role, UsedSubnet},
    words::capitalised,
};
use maud::{Markup, html};

use super::{
    canvas::{self, Area, Paint, Type},
    cards::{self, Card},
    roles::Assignment,
};
use crate::{Actions, addresses};

const GAP: i32 = 8;
const PADDING: i32 = 10;
const HEADING: i32 = 32;
const LINK: i32 = 24;
const LINE: i32 = 16;
const SMALLEST_CARD: i32 = 144;
/// Below this, a pair of boxes stands one above the other.
const SIDE_BY_SIDE: i32 = 520;
const MOST_ZONES: usize = 4;

/// A frame around cards: the network, or a subnet.
struct Frame {
    title: String,
    ranges: String,
    path: Path,
}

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

/// As many as fit and are needed, but never so few that a lone card is stretched.
fn columns(width: i32, smallest: i32, count: usize, fewest: i32) -> i32 {
    ((width + GAP) / (smallest + GAP))
        .min(i32::try_from(count).unwrap_or(i32::MAX).max(fewest))
        .max(1)
}

/// A column that is drawn into from the top.
#[derive(Clone, Copy)]
struct Pen<'a> {
    actions: Option<&'a Actions>,
    x: i32,
    y: i32,
    width: i32,
}

impl Pen<'_> {
    fn line(&mut self, style: Type, words: &str, advance: i32) -> Markup {
        self.y += advance;
        canvas::text(self.x, self.y, self.width, style, words)
    }

    /// A vertical link under the left (1) or right (3) box of a pair.
    fn link(&mut self, quarter: i32, is_arrow: bool) -> Markup {
        let x = self.x
            + self.width
                * if self.width < SIDE_BY_SIDE {
                    2
                } else {
                    quarter
                }
                / 4;
        self.y += LINK;
        canvas::connector((x, self.y - LINK), (x, self.y), is_arrow)
    }

    /// Two boxes, with an arrow from the first to the second.
    fn pair(&mut self, from: &Card, to: Option<&Card>) -> Markup {
        if self.width < SIDE_BY_SIDE {
            let first = self.card(from, self.most_lines([from]));
            return html! { (first) @if let Some(to) = to { (self.link(2, true)) (self.card(to, self.most_lines([to]))) } };
        }
        let mut left = Self {
            width: (self.width - HEADING) / 2,
            ..*self
        };
        let mut right = Self {
            x: self.x + self.width - left.width,
            ..left
        };
        let (top, lines) = (self.y, left.most_lines(to.into_iter().chain([from])));
        let first = left.card(from, lines);
        self.y = left.y;
        let middle = top.midpoint(self.y);
        html! { (first) @if let Some(to) = to { (canvas::connector((left.x + left.width, middle), (right.x, middle), true)) (right.card(to, lines)) } }
    }

    /// Leaves a gap beneath each row.
    fn grid<T>(
        &mut self,
        items: &[T],
        columns: i32,
        draw: impl Fn(&mut Self, &T) -> Markup,
    ) -> Markup {
        let width = (self.width - (columns - 1) * GAP) / columns;
        let mut shapes = Vec::new();
        for row in items.chunks(columns as usize) {
            let top = *self;
            for (column, item) in (0..).zip(row) {
                let mut cell = Self {
                    x: top.x + column * (width + GAP),
                    width,
                    ..top
                };
                shapes.push(draw(&mut cell, item));
                self.y = self.y.max(cell.y + GAP);
            }
        }
        html! { @for shape in shapes { (shape) } }
    }

    fn cards(&mut self, cards: &[Card]) -> Markup {
        let fewest = if self.width < SIDE_BY_SIDE { 1 } else { 3 };
        let columns = columns(self.width, SMALLEST_CARD, cards.len(), fewest);
        html! {
            @for row in cards.chunks(columns as usize) { (self.grid(row, columns, |pen, card| pen.card(card, pen.most_lines(row)))) }
        }
    }

    /// A tag that does not fit beside the name gets a line of its own.
    fn is_tag_below(&self, card: &Card) -> bool {
        !card.tag.is_empty()
            && Type::Title.width(&card.title) + GAP / 2 + Type::Quiet.width(&card.tag)
                > self.width - 2 * PADDING
    }

    fn most_lines<'c>(&self, cards: impl IntoIterator<Item = &'c Card>) -> usize {
        cards
            .into_iter()
            .map(|card| card.lines.len() + usize::from(self.is_tag_below(card)))
            .max()
            .unwrap_or(0)
    }

    fn card(&mut self, card: &Card, lines: usize) -> Markup {
        let area = Area {
            x: self.x,
            y: self.y,
            width: self.width,
            height: HEADING - 2 + LINE * lines as i32,
        };
        self.y += area.height;
        let (left, right, room) = (
            area.x + PADDING,
            area.x + area.width - PADDING,
            area.width - 2 * PADDING,
        );
        let baseline = |line: usize| area.y + 19 + LINE * line as i32;
        let (is_tag_below, last) = (self.is_tag_below(card), self.most_lines([card]));
        let zones = &card.zones[..card.zones.len().min(MOST_ZONES)];
        let room_in = |line: usize| {
            room - if line == last {
                LINE * zones.len() as i32
            } else {
                0
            }
        };
        let shapes = html! {
            (canvas::rectangle(area, card.paint, card.paint == Paint::PAGE))
            (canvas::text(left, baseline(0), room, Type::Title, &card.title))
            @if is_tag_below { (canvas::text(left, baseline(1), room, Type::Quiet, &card.tag)) }
            @else { (canvas::text_before(right, baseline(0), room, Type::Quiet, &card.tag)) }
            @for (line, words) in (1 + usize::from(is_tag_below)..).zip(&card.lines) { (canvas::text(left, baseline(line), room_in(line), Type::Plain, words)) }
            @for (place, zone) in (0..).zip(zones.iter().rev()) { (canvas::disc(right - 5 - LINE * place, baseline(last) - 4, zone)) }
        };
        canvas::part(self.actions, &card.path, &card.label(), &shapes)
    }

    fn frame(
        &mut self,
        frame: &Frame,
        paint: Paint,
        content: impl FnOnce(&mut Self) -> Markup,
    ) -> Markup {
        let mut inside = Self {
            x: self.x + PADDING,
            y: self.y + HEADING,
            width: self.width - 2 * PADDING,
            ..*self
        };
        let (left, room, baseline) = (inside.x, inside.width, self.y + 21);
        let after_title = Type::Title.width(&frame.title) + GAP;
        let ranges =
            if after_title + Type::Quiet.width(&frame.ranges) <= room && room > 2 * SMALLEST_CARD {
                canvas::text_before(left + room, baseline, room, Type::Quiet, &frame.ranges)
            } else {
                inside.y += LINE - 2;
                canvas::text(left, baseline + LINE - 1, room, Type::Quiet, &frame.ranges)
            };
        let content = content(&mut inside);
        let area = Area {
            x: self.x,
            y: self.y,
            width: self.width,
            height: inside.y - GAP + PADDING - self.y,
        };
        self.y += area.height;
        let shapes = html! { (canvas::rectangle(area, paint, true)) (canvas::text(left, baseline, room, Type::Title, &frame.title)) (ranges) };
        let label = [frame.title.as_str(), &frame.ranges].join(" ");
        html! { (canvas::part(self.actions, &frame.path, label.trim_end(), &shapes)) (content) }
    }
}
