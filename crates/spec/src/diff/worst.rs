//! The impact of each change where nobody has said which tool deploys it.

use std::collections::{BTreeMap, btree_map::Entry};

use super::{Change, Tool, walk};
use crate::{Date, Spec};

pub fn changes(old: &Spec, new: &Spec, today: Date) -> Vec<Change> {
    let mut worst = BTreeMap::new();
    for tool in Tool::ALL {
        for mut change in walk::changes(old, new, tool, today) {
            if tool != Tool::Any {
                change.reason = format!("With {}: {}", tool.title(), change.reason);
            }
            match worst.entry((change.path.clone(), change.shown.clone())) {
                Entry::Vacant(place) => _ = place.insert(change),
                Entry::Occupied(mut place) if harm(&change) > harm(place.get()) => {
                    place.insert(change);
                }
                Entry::Occupied(_) => {}
            }
        }
    }
    worst.into_values().collect()
}

/// One tool's refusal must not hide that another destroys.
fn harm(change: &Change) -> impl Ord + use<> {
    let destroys = change.impact.is_destructive() && change.impact != super::Impact::Refused;
    (destroys, change.impact)
}
