//! Sizes each subnet, and finds it a place in the address space.

use super::{
    Draft, Line, Load, Refusal, Request,
    spaces::{self, Spaces},
};
use crate::{
    Cidr, Edit, Node, Value,
    catalog::{Subnet, cluster, design, network, subnet},
    cidr::{self, RangeSet},
    plan::{
        BASTION_SUBNET, FIREWALL_MANAGEMENT_SUBNET, FIREWALL_SUBNET, Holds,
        LARGEST_STATIC_BLOCK_SUBNET, Layout, Mode, Purpose, Ranges, Role, SMALLEST_API_SUBNET,
        SMALLEST_SERVICE_SUBNET, SMALLEST_SUBNET, Stage, capacities, is_dual_stack,
        routes_following,
    },
    words::counted,
};

/// Leaves room for internal load balancers and a private endpoint, which a design does not count.
pub const SMALLEST_NODE_SUBNET: u8 = 27;
/// For a subnet whose need nothing tells.
const USUAL_SUBNET: u8 = 24;
const UNIQUE_LOCAL: Cidr = cidr::unique_local(0xfd00, 8);

struct Want<'a> {
    subnet: Node<'a, Subnet>,
    current: Vec<Cidr>,
    /// The smallest IPv4 range that will do.
    length: u8,
    /// The largest that it may have.
    largest: u8,
    load: Option<(Holds, u64)>,
    /// The most pods on one node, where they take its addresses.
    pods: Option<u64>,
    needs_ipv6: bool,
}

impl Want<'_> {
    fn current(&self, is_ipv4: bool) -> impl Iterator<Item = Cidr> {
        self.current
            .iter()
            .copied()
            .filter(move |range| cidr::is_ipv4(*range) == is_ipv4)
    }

    fn current_size(&self) -> u64 {
        self.current(true)
            .map(|range| cidr::ipv4_size(range.prefix_len()))
            .sum()
    }

    fn need(&self) -> String {
        let (name, length) = (self.subnet.name(), self.length);
        let Some((_, needed)) = self.load else {
            return format!("Subnet {name} takes a /{length}.");
        };
        let pods = self
            .pods
            .map(|pods| format!(", at up to {pods} pods on each node"));
        format!(
            "Subnet {name} needs {}{}. With headroom it takes a /{length}.",
            counted(needed, "address"),
            pods.unwrap_or_default()
        )
    }

    fn fits_already(&self) -> bool {
        let lengths = || self.current(true).map(|range| range.prefix_len());
        let room = lengths()
            .map(|length| Holds::Nodes.room(length))
            .sum::<u64>();
        let is_enough = room >= Holds::Nodes.room(self.length)
            || self.load.is_none() && self.current_size() >= cidr::ipv4_size(self.length);
        is_enough && lengths().all(|length| (self.largest..=SMALLEST_SUBNET).contains(&length))
    }
}

pub fn place(draft: &mut Draft, request: &Request) -> Result<(), Refusal> {
    let spec = draft.spec.clone();
    let layout = Layout::of(&spec)?;
    let ranges = Ranges::of(&layout);
    let wants = wants(draft, &layout, &ranges, request)?;
    let Spaces {
        clear: mut spaces,
        obstacle,
    } = spaces::clear(draft, &ranges, request);
    let keeping = |keep| request.keep.then(|| pack(&wants, &spaces, keep)).flatten();
    let kept = keeping(Keep::PlaceOrSize).or_else(|| keeping(Keep::Place));
    if request.keep && kept.is_none() && wants.iter().any(Want::fits_already) {
        draft.note(
            "There is too little room around the subnets that fit, so all are laid out afresh."
                .into(),
        );
    }
    let mut placed = kept
        .or_else(|| pack(&wants, &spaces, Keep::Nothing))
        .ok_or_else(|| too_small(&wants, obstacle))?;
    spaces.extend(add_ipv6(&wants, &ranges, &mut placed)?);

    let path = layout.network().at(network::ADDRESS_SPACE);
    let before = draft.shown(std::slice::from_ref(&path));
    draft.plan.lines.push(Line {
        title: "Address space".into(),
        before,
        after: joined(&spaces),
        load: None,
    });
    let mut edits = vec![Edit::Set(path, listed(&spaces))];
    edits.extend(follow_next_hops(draft, &wants, &placed));
    for (want, ranges) in wants.iter().zip(placed) {
        let [single, list] = [
            want.subnet.at(subnet::ADDRESS_PREFIX),
            want.subnet.at(subnet::ADDRESS_PREFIXES),
        ];
        let ipv4 = ranges.iter().filter(|range| cidr::is_ipv4(**range));
        let size = ipv4.clone().map(|it| cidr::ipv4_size(it.prefix_len()));
        if request.keep && size.sum::<u64>() < want.current_size() {
            draft.note(format!(
                "Subnet {} shrinks to what it needs. A larger address space may let it keep its size.",
                want.subnet.name()
            ));
        }
        let load = want.load.map(|(holds, needed)| Load {
            holds,
            needed,
            available: ipv4.map(|range| holds.room(range.prefix_len())).sum(),
        });
        let (title, before) = (
            format!("Subnet {}", want.subnet.name()),
            draft.shown(&[single.clone(), list.clone()]),
        );
        draft.plan.lines.push(Line {
            title,
            before,
            after: joined(&ranges),
            load,
        });
        edits.extend(match &ranges[..] {
            [only] if want.subnet.has(subnet::ADDRESS_PREFIXES) != Ok(true) => [
                Edit::Set(single, only.to_string().into()),
                Edit::Remove(list),
            ],
            _ => [Edit::Set(list, listed(&ranges)), Edit::Remove(single)],
        });
    }
    draft.apply(edits);
    Ok(())
}

fn follow_next_hops(draft: &mut Draft, wants: &[Want], placed: &[Vec<Cidr>]) -> Vec<Edit> {
    let moved =
        |(want, placed): (&Want, &Vec<Cidr>)| Some((want.current(true).next()?, *placed.first()?));
    let moves: Vec<_> = wants.iter().zip(placed).filter_map(moved).collect();
    let edits = routes_following(&draft.spec, &moves);
    if !edits.is_empty() {
        draft.note("Routes to an appliance follow its subnet. A running one must be moved.".into());
    }
    edits
}

fn wants<'a>(
    draft: &mut Draft,
    layout: &Layout<'a>,
    ranges: &Ranges<'a>,
    request: &Request,
) -> Result<Vec<Want<'a>>, Refusal> {
    let cluster = layout.spec.cluster();
    let is_provisioned = cluster.is(cluster::NODE_PROVISIONING, "Auto")?;
    if is_provisioned {
        draft.note(format!("With auto-provisioning, node subnets do not shrink, and are a /{USUAL_SUBNET} or larger."));
    }
    let capacities = capacities(layout, ranges)?;
    let mut wants = Vec::new();
    for subnet in layout.spec.design().rows(design::SUBNETS)? {
        let current = ranges
            .of_subnet(Some(subnet))
            .map(|range| range.cidr)
            .collect();
        let mut want = Want {
            subnet,
            current,
            length: SMALLEST_SUBNET,
            largest: 2,
            load: None,
            pods: None,
            needs_ipv6: false,
        };
        let as_it_is = match want.current_size() {
            0 => USUAL_SUBNET,
            size => cidr::ipv4_length(size).min(SMALLEST_SUBNET),
        };
        let roles: Vec<_> = layout
            .subnets
            .iter()
            .filter(|used| used.subnet == Some(subnet))
            .map(|used| used.role)
            .collect();
        want.needs_ipv6 = !roles.is_empty() && is_dual_stack(cluster)?;
        for capacity in capacities.iter().filter(|capacity| {
            capacity
                .used
                .is_some_and(|used| used.subnet == Some(subnet))
        }) {
            want.length = want
                .length
                .min(capacity.holds.length_for(draft.wanted(capacity, request)))
                .min(SMALLEST_NODE_SUBNET);
            want.load = Some((capacity.holds, capacity.needed(Stage::Upgrade)));
            want.pods = capacity.most_pods();
            if capacity.skipped.result().is_err() || is_provisioned {
                want.length = want.length.min(as_it_is).min(USUAL_SUBNET);
            }
            if capacity.holds == Holds::Pods
                && capacity
                    .shares
                    .iter()
                    .any(|share| Mode::of_pool(share.pool) == Ok(Mode::StaticBlockPodSubnet))
            {
                want.largest = LARGEST_STATIC_BLOCK_SUBNET;
                if capacity.holds.length_for(capacity.needed(Stage::Upgrade)) < want.largest {
                    return Err(Refusal::StaticBlocksTooMany {
                        subnet: subnet.name().into(),
                    });
                }
                if want.length < want.largest {
                    draft.note(format!(
                        "Subnet {} has less headroom: static blocks stop at a /{}.",
                        subnet.name(),
                        want.largest
                    ));
                    want.length = want.largest;
                }
            }
        }
        if roles.contains(&Role::ApiServer) {
            want.length = want.length.min(SMALLEST_API_SUBNET);
        } else if want.load.is_none() {
            want.length = as_it_is;
        }
        let kept = [FIREWALL_SUBNET, FIREWALL_MANAGEMENT_SUBNET, BASTION_SUBNET];
        if kept.iter().any(|it| it.eq_ignore_ascii_case(subnet.name())) {
            want.length = match want.current_size() {
                0 => SMALLEST_SERVICE_SUBNET,
                _ => want.length.min(SMALLEST_SERVICE_SUBNET),
            };
        }
        wants.push(want);
    }
    Ok(wants)
}

fn too_small(wants: &[Want], obstacle: Option<String>) -> Refusal {
    let addresses = wants.iter().map(|want| cidr::ipv4_size(want.length)).sum();
    let mut largest_first: Vec<_> = wants.iter().collect();
    largest_first.sort_by_key(|want| want.length);
    Refusal::SpaceTooSmall {
        length: cidr::ipv4_length(addresses),
        addresses,
        obstacle,
        needs: largest_first.into_iter().map(Want::need).collect(),
    }
}

/// What stays of a subnet that fits already.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// One that has to move does not shrink.
    PlaceOrSize,
    Place,
    Nothing,
}

/// Largest first, which leaves no gap that alignment would waste.
fn pack(wants: &[Want], spaces: &[Cidr], keep: Keep) -> Option<Vec<Vec<Cidr>>> {
    let mut taken = RangeSet::default();
    let stay = |want: &Want| {
        if keep != Keep::Nothing && want.fits_already() {
            claim(want.current(true), spaces, &mut taken)
        } else {
            Vec::new()
        }
    };
    let mut placed: Vec<_> = wants.iter().map(stay).collect();
    let mut order: Vec<_> = (0..wants.len())
        .filter(|index| placed[*index].is_empty())
        .collect();
    let length = |want: &Want| match keep {
        Keep::PlaceOrSize if want.fits_already() => {
            let present = cidr::ipv4_length(want.current_size());
            present.clamp(want.largest, want.length)
        }
        _ => want.length,
    };
    order.sort_by_key(|index| length(&wants[*index]));
    for index in order {
        let free = spaces
            .iter()
            .find_map(|space| taken.first_free(*space, length(&wants[index])))?;
        taken.insert(free, 0);
        placed[index].push(free);
    }
    Some(placed)
}

/// Takes all of the ranges if each is free and inside a space, or else none.
fn claim(ranges: impl Iterator<Item = Cidr>, spaces: &[Cidr], taken: &mut RangeSet) -> Vec<Cidr> {
    let mut own = RangeSet::default();
    let mut claimed = Vec::new();
    for range in ranges {
        if taken.find(range).or(own.find(range)).is_some()
            || !spaces.iter().any(|space| cidr::holds(*space, range))
        {
            return Vec::new();
        }
        own.insert(range, 0);
        claimed.push(range);
    }
    claimed.iter().for_each(|range| taken.insert(*range, 0));
    claimed
}

/// Gives a /64 to each subnet that needs or has one, and returns the IPv6 address space.
fn add_ipv6(
    wants: &[Want],
    ranges: &Ranges,
    placed: &mut [Vec<Cidr>],
) -> Result<Vec<Cidr>, Refusal> {
    let mut declared = ranges.set(&|range| range.purpose == Purpose::Reserved);
    let own = ranges
        .of_purpose(Purpose::Space)
        .map(|space| space.cidr)
        .filter(|space| !cidr::is_ipv4(*space));
    let mut spaces: Vec<_> = own
        .flat_map(|space| claim([space].into_iter(), &[space], &mut declared))
        .collect();
    let (mut taken, mut lacking) = (RangeSet::default(), Vec::new());
    for (want, placed) in wants.iter().zip(placed) {
        let kept = claim(
            want.current(false).filter(|range| range.prefix_len() == 64),
            &spaces,
            &mut taken,
        );
        if kept.is_empty() && (want.needs_ipv6 || want.current(false).next().is_some()) {
            lacking.push(placed);
        } else {
            placed.extend(kept);
        }
    }
    for placed in lacking {
        let find = |spaces: &[Cidr]| spaces.iter().find_map(|space| taken.first_free(*space, 64));
        if find(&spaces).is_none() {
            spaces.extend(ranges.set(&|_| true).first_free(UNIQUE_LOCAL, 48));
        }
        let free = find(&spaces).ok_or(Refusal::NoRoom {
            title: "IPv6 subnets".into(),
            length: 48,
        })?;
        taken.insert(free, 0);
        placed.push(free);
    }
    Ok(spaces)
}

pub fn joined(ranges: &[Cidr]) -> String {
    ranges
        .iter()
        .map(Cidr::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

fn listed(ranges: &[Cidr]) -> Value {
    ranges
        .iter()
        .map(|range| range.to_string().into())
        .collect::<Vec<Value>>()
        .into()
}
