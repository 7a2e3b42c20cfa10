//! Questions that the tables ask about a change.

use super::Move;
use crate::{
    Cidr, Field, Node, Spec,
    catalog::{
        Pool, Subnet,
        cluster::{SUPPORT_PLAN, VERSION},
        network, pool, subnet,
    },
    facts::{self, Upgrade, Version},
    node::Place,
    plan::{self, Layout, Mode, Purpose, Ranges, UsedSubnet},
};

pub fn is_after(change: &Move, field: &Field, value: &str) -> bool {
    change.after.is(field, value) == Ok(true)
}

pub fn is_before(change: &Move, field: &Field, values: &str) -> bool {
    change.before.is(field, values) == Ok(true)
}

pub fn is_on_in_both(change: &Move, switch: &Field) -> bool {
    [change.before, change.after]
        .iter()
        .all(|place| place.is(switch, "true") != Ok(false))
}

pub fn minors_ahead(change: &Move) -> Option<i64> {
    let minor = |text| Version::parse(text).map(|version| i64::from(version.minor));
    Some(minor(change.new)? - minor(change.old)?)
}

fn upgrade(change: &Move) -> Option<Upgrade> {
    Some(Upgrade {
        from: Version::parse(change.old)?.minor,
        to: Version::parse(change.new)?.minor,
        was_long_term: is_before(change, SUPPORT_PLAN.field, "AKSLongTermSupport"),
        is_long_term: is_after(change, SUPPORT_PLAN.field, "AKSLongTermSupport"),
        today: change.today,
    })
}

pub fn skips_versions(change: &Move) -> bool {
    upgrade(change).is_some_and(Upgrade::skips)
}

pub fn returns_to_support(change: &Move) -> bool {
    upgrade(change).is_some_and(Upgrade::recovers)
}

pub fn has_other_patch(change: &Move) -> bool {
    [change.old, change.new]
        .iter()
        .all(|text| Version::parse(text).is_some_and(|it| it.patch.is_some()))
}

/// An upgrade in the same deployment can bring the cluster back into it.
pub fn has_left_community_support(change: &Move) -> bool {
    let version = change
        .after
        .effective_text(VERSION.field)
        .ok()
        .flatten()
        .and_then(Version::parse);
    version
        .and_then(|it| facts::release(it.minor))
        .is_some_and(|it| it.end_of_life < change.today)
}

pub fn modes(change: &Move) -> [Option<Mode>; 2] {
    change.specs().map(|spec| Mode::of(spec.cluster()).ok())
}

pub fn moves_to_overlay(change: &Move) -> bool {
    matches!(modes(change), [Some(old), Some(Mode::Overlay)] if old != Mode::OwnPlugin)
}

pub fn leaves_for_overlay(change: &Move) -> bool {
    moves_to_overlay(change) && modes(change)[0] != Some(Mode::Overlay)
}

pub fn makes_new_pool_primary(change: &Move) -> bool {
    let [old, new] = change.specs().map(Spec::design);
    let Ok(Some(primary)) = plan::primary_pool(new) else {
        return false;
    };
    old.pools()
        .is_ok_and(|mut pools| pools.all(|pool| pool.name() != primary.name()))
}

pub fn gains_ipv6(change: &Move) -> bool {
    change
        .specs()
        .map(|spec| plan::is_dual_stack(spec.cluster()))
        == [Ok(false), Ok(true)]
}

pub fn has_windows_pool(spec: &Spec) -> bool {
    let is_windows = |pool: Node<Pool>| pool.is(pool::OS_TYPE, "Windows") == Ok(true);
    (spec.design().pools()).is_ok_and(|mut pools| pools.any(is_windows))
}

pub fn widens_overlay(change: &Move) -> bool {
    let ranges = (change.old.parse::<Cidr>(), change.new.parse::<Cidr>());
    modes(change) == [Some(Mode::Overlay); 2]
        && !has_windows_pool(change.after.spec)
        && matches!(ranges, (Ok(old), Ok(new)) if new.contains(&old))
}

pub fn ranges_of(place: Place) -> Option<Vec<Cidr>> {
    let subnet = place.typed::<Subnet>()?;
    let listed = subnet.list(subnet::ADDRESS_PREFIXES).ok()?.into_iter();
    let single = subnet.get(subnet::ADDRESS_PREFIX).ok()?;
    Some(listed.map(|(_, range)| range).chain(single).collect())
}

/// Whether each range that the subnet had lies inside one that it has now.
pub fn keeps_addresses(change: &Move) -> bool {
    let (Some(old), Some(new)) = (ranges_of(change.before), ranges_of(change.after)) else {
        return false;
    };
    old.iter()
        .all(|old| new.iter().any(|new| new.contains(old)))
}

/// Whether the new address space leaves out a range that a subnet has, and the cluster is in that subnet in both designs.
pub fn strands_subnet(change: &Move) -> bool {
    let [Ok(old), Ok(new)] = change.specs().map(Layout::of) else {
        return false;
    };
    let (before, after) = (Ranges::of(&old), Ranges::of(&new));
    let spaces: Vec<_> = after.of_purpose(Purpose::Space).collect();
    let stays = |used: &&UsedSubnet| new.subnets.iter().any(|it| it.name() == used.name());
    let mut ranges = (old.subnets.iter().filter(stays)).flat_map(|it| before.of_subnet(it.subnet));
    // Under an ID the ranges only describe a network, and a parameter may hold the missing one.
    !new.is_network_existing()
        && new.network().list(network::ADDRESS_SPACE).is_ok()
        && ranges.any(|range| spaces.iter().all(|it| !it.cidr.contains(&range.cidr)))
}

pub fn is_lowered(change: &Move) -> bool {
    matches!([change.old, change.new].map(str::parse::<i64>), [Ok(old), Ok(new)] if new < old)
}
