//! Draws ranges to scale. Those that overlap lie in lanes, one beneath the other.

use aks_protocol::Tone;
use aks_spec::{
    Cidr,
    cidr::{self, RangeSet},
    plan::{Purpose, Range, Ranges},
    words::capitalised,
};
use maud::{Markup, html};

use crate::{Action, Actions};

/// More would be too thin to see.
pub const MOST_DRAWN: usize = 256;
const MOST_LANES: usize = 4;
const TINTS: usize = 6;

pub struct Painter<'a, 'r> {
    ranges: &'r Ranges<'a>,
    clashes: &'r [(&'r Range<'a>, &'r Range<'a>)],
    actions: &'r Actions,
}

/// An overlap with what is merely nearby deploys.
pub fn tone(overlapped: &Range) -> Tone {
    if matches!(overlapped.purpose, Purpose::Space | Purpose::Reserved) {
        Tone::Warning
    } else {
        Tone::Error
    }
}

impl<'a, 'r> Painter<'a, 'r> {
    pub fn new(
        ranges: &'r Ranges<'a>,
        clashes: &'r [(&'r Range<'a>, &'r Range<'a>)],
        actions: &'r Actions,
    ) -> Self {
        Self {
            ranges,
            clashes,
            actions,
        }
    }

    /// One range of the address space, with its subnets and whatever strays into it.
    pub fn space(&self, space: &Range, is_one_of_several: bool) -> Markup {
        let managed = self
            .ranges
            .managed_subnet()
            .filter(|_| space.purpose == Purpose::Managed);
        let inside = |range: &&Range| {
            matches!(
                range.purpose,
                Purpose::Subnet | Purpose::Pods | Purpose::Services
            ) && cidr::overlap(range.cidr, space.cidr)
        };
        let members: Vec<_> = managed
            .iter()
            .chain(self.ranges.all.iter().filter(inside))
            .take(MOST_DRAWN)
            .collect();
        let listed: Vec<_> = members
            .iter()
            .map(|range| format!("{} {}", range.title(), range.cidr))
            .collect();
        html! {
            figure.stack.tight {
                @if is_one_of_several { figcaption.mono.muted { (space.cidr) } }
                div.scale role="img" aria-label={ "Holds " @if listed.is_empty() { "no subnets" } @else { (listed.join(", ")) } } {
                    (self.block(space.cidr, &members, 100.0))
                }
            }
        }
    }

    /// The network beside the pod, service and reserved ranges, with the gaps between them closed.
    pub fn surroundings(&self, is_ipv4: bool) -> Markup {
        let is_shown = |range: &&Range| {
            cidr::is_ipv4(range.cidr) == is_ipv4
                && range.purpose != Purpose::Subnet
                && (range.purpose != Purpose::KeptByAks
                    || self
                        .clashes
                        .iter()
                        .any(|clash| std::ptr::eq(clash.1, *range)))
        };
        let shown: Vec<_> = self
            .ranges
            .all
            .iter()
            .filter(is_shown)
            .take(MOST_DRAWN)
            .collect();
        if shown.iter().all(|range| range.purpose == Purpose::Space) {
            return html! {};
        }
        let mut blocks = RangeSet::default();
        shown.iter().for_each(|range| blocks.insert(range.cidr, 0));
        let total: f64 = blocks
            .iter()
            .map(|(block, _)| size(cidr::span(block)))
            .sum();
        let mut in_order = shown;
        // A range comes before those inside it, and so takes the first lane.
        in_order.sort_by_key(|range| (cidr::span(range.cidr).0, range.cidr.prefix_len()));
        let members = |block| {
            in_order
                .iter()
                .copied()
                .filter(|range| cidr::holds(block, range.cidr))
                .collect::<Vec<_>>()
        };
        html! {
            figure.stack.tight.surroundings {
                figcaption.small.muted { "All " (if is_ipv4 { "IPv4" } else { "IPv6" }) " ranges, to scale" }
                div.scale aria-hidden="true" {
                    @for (block, _) in blocks.iter() { (self.block(block, &members(block), 100.0 * size(cidr::span(block)) / total)) }
                }
                ul.plain.inline.legend {
                    @for range in &in_order {
                        li {
                            button.link type="button" data-action=(self.actions.add(Action::Go(range.path()))) {
                                span.swatch.(self.look(range)) {}
                                span { (name(range)) " " code.muted { (range.cidr) } }
                            }
                        }
                    }
                }
            }
        }
    }

    fn block(&self, window: Cidr, members: &[&Range], width: f64) -> Markup {
        let mut lanes = vec![RangeSet::default()];
        for (index, member) in members.iter().enumerate() {
            let free = lanes
                .iter()
                .position(|lane| lane.find(member.cidr).is_none())
                .unwrap_or(lanes.len());
            if free < MOST_LANES {
                lanes.resize_with(lanes.len().max(free + 1), RangeSet::default);
                lanes[free].insert(member.cidr, index);
            }
        }
        html! {
            div.block data-size=(figure(width)) {
                @for (depth, lane) in lanes.iter().enumerate() { div.lane { (self.lane(window, lane, members, depth == 0)) } }
            }
        }
    }

    fn lane(&self, window: Cidr, lane: &RangeSet, members: &[&Range], is_first: bool) -> Markup {
        let (start, end) = cidr::span(window);
        let share = |span| figure(100.0 * size(span) / size((start, end)));
        let gap = |span| html! { span.part.free[is_first] data-size=(share(span)) { @if is_first { span { "free" } } } };
        let (mut parts, mut next) = (Vec::new(), Some(start));
        for (range, index) in lane.iter() {
            let (member, (first, last)) = (members[index], cidr::span(range));
            let (first, last) = (first.max(start), last.min(end));
            parts.extend(
                next.filter(|next| *next < first)
                    .map(|next| gap((next, first - 1))),
            );
            parts.push(html! {
                span.part.taken.(self.look(member))
                    data-size=(share((first, last)))
                    data-action=(self.actions.add(Action::Go(member.path())))
                    title={ (capitalised(&member.title())) " " (range) } {
                    span { (name(member)) " /" (range.prefix_len()) }
                }
            });
            next = last.checked_add(1);
        }
        parts.extend(
            next.filter(|next| *next <= end)
                .map(|next| gap((next, end))),
        );
        html! { @for part in parts { (part) } }
    }

    /// The classes that colour a range.
    fn look(&self, range: &Range) -> String {
        if let Some((_, other)) = self
            .clashes
            .iter()
            .find(|clash| std::ptr::eq(clash.0, range))
        {
            return format!("clash {}", tone(other).class());
        }
        let tint = match range.purpose {
            Purpose::Space | Purpose::Managed => 0,
            Purpose::Pods => 1,
            Purpose::Services => 2,
            Purpose::Reserved => 3,
            Purpose::KeptByAks => 5,
            Purpose::Subnet => self
                .ranges
                .of_purpose(Purpose::Subnet)
                .position(|subnet| subnet.owner == range.owner)
                .unwrap_or(0),
        };
        format!("tint-{}", tint % TINTS + 1)
    }
}

/// A range's name in a word.
pub fn name<'a>(range: &Range<'a>) -> &'a str {
    match range.purpose {
        Purpose::Space | Purpose::Managed => "network",
        Purpose::Subnet if range.is_default => "nodes",
        Purpose::Subnet | Purpose::Reserved => range.owner.name(),
        Purpose::Pods => "pods",
        Purpose::Services => "services",
        Purpose::KeptByAks => "kept by AKS",
    }
}

fn size((first, last): (u128, u128)) -> f64 {
    (last - first) as f64 + 1.0
}

fn figure(percent: f64) -> String {
    format!("{percent:.3}")
}
