//! Matches the rows of two lists: by name where they have one, or else by what they say.

use std::collections::{HashMap, VecDeque};

use super::{
    meaning,
    survey::Survey,
    verdict::{ItemChange, added_pool, item_verdict},
    walk::{Comparison, Side, undeployed},
};
use crate::{
    Edit, Field, Path, Spec, Step, Value,
    catalog::{design, tree::Branch},
    plan,
};

impl Comparison {
    /// `false` if the lists are better compared whole: they are no lists, or their rows are
    /// nameless parts of one setting.
    pub fn rows<'a>(
        &mut self,
        branch: &'static Branch,
        field: &'static Field,
        old: &Side<'a>,
        new: &Side<'a>,
    ) -> bool {
        let is_named = branch.child("name").is_some();
        let (Some(before), Some(after)) = (rows_of(field, old), rows_of(field, new)) else {
            return false;
        };
        if !is_named && new.path.len() > 1 {
            return false;
        }
        let (mut pairs, mut removed, mut added) = pair_up(before, after, |row| match is_named {
            true => meaning::of(
                &self.links,
                None,
                row.value.get("name").unwrap_or(&Value::Null),
            )
            .to_lowercase(),
            false => meaning::of_object(&self.links, Some(branch), row.value),
        });
        if field == design::POOLS.field {
            let renamed;
            (renamed, removed, added) = pair_up(removed, added, |pool| {
                let is_new = std::ptr::eq(pool.owner.spec, new.owner.spec);
                self.pool_identity(branch, pool, &self.surveys[usize::from(is_new)])
            });
            pairs.extend(renamed);
        }
        if field == design::GRANTS.field {
            drop_spelt_out(&mut added, old.owner.spec);
            drop_spelt_out(&mut removed, new.owner.spec);
        }
        for (old, new) in &pairs {
            self.object(branch, old, new);
        }
        for row in &added {
            let obstacle = || added_pool(self.tool, row.owner.typed()?, old.owner.spec);
            let verdict = undeployed(new).or_else(obstacle).unwrap_or_else(|| {
                item_verdict(
                    self.tool,
                    field,
                    row.owner,
                    ItemChange::Added,
                    &self.surveys[1],
                )
            });
            self.note(
                &format!("New {}", row.owner.scope().noun),
                &row.emptied(),
                row,
                verdict,
                Edit::Remove(row.path.clone()),
            );
        }
        for row in &removed {
            self.removed(field, row, new);
        }
        true
    }

    fn removed(&mut self, field: &'static Field, row: &Side, list: &Side) {
        let in_use = self
            .links
            .is_in_use(&row.owner.spec.reference_to(field.path, row.owner.row()));
        let was_primary = self.surveys[0].is_primary(row.owner);
        let verdict = undeployed(row).unwrap_or_else(|| {
            item_verdict(
                self.tool,
                field,
                row.owner,
                ItemChange::Removed {
                    in_use,
                    was_primary,
                },
                &self.surveys[1],
            )
        });
        let (absent, shown) = (list.emptied(), self.given[0].show(&row.path));
        let primary_label = was_primary.then(|| self.given[0].label(field.path, row.owner.row()));
        let label = format!("Removed {}", row.owner.scope().noun);
        let change = self.note(
            &label,
            row,
            &absent,
            verdict,
            Edit::Append(list.path.clone(), row.given.clone()),
        );
        change.shown = shown;
        // It comes back at the end of the list, where it is no longer primary by default.
        if let Some(own_label) = primary_label {
            let reference = Value::reference(&format!("{}/{own_label}", field.path));
            change.revert.push(Edit::Set(
                Path::of(design::PRIMARY_POOL.field.path),
                reference,
            ));
        }
    }

    /// Equal for a pool and itself under a new name.
    fn pool_identity(&self, branch: &Branch, pool: &Side, survey: &Survey) -> String {
        if survey.is_primary(pool.owner) {
            return "primary".into();
        }
        let mut nameless = pool.value.clone();
        nameless.remove(&Path::of("name"));
        meaning::of_object(&self.links, Some(branch), &nameless)
    }
}

fn rows_of<'a>(field: &'static Field, list: &Side<'a>) -> Option<Vec<Side<'a>>> {
    let rows = list.owner.rows(field).ok()?.into_iter().enumerate();
    Some(
        rows.map(|(index, owner)| Side {
            owner,
            path: list.path.clone().index(index),
            value: owner.value,
            given: list.given.at(&[Step::Index(index)]).unwrap_or(owner.value),
        })
        .collect(),
    )
}

/// An export assigns the roles that a design derives, so importing it gives them as grants of the design's own.
fn drop_spelt_out(grants: &mut Vec<Side>, other: &Spec) {
    if grants.is_empty() {
        return;
    }
    let derived = plan::grants(other);
    grants.retain(|row| {
        !row.owner
            .typed()
            .is_some_and(|grant| derived.iter().any(|needed| plan::spells_out(grant, needed)))
    });
}

type Paired<'a> = (Vec<(Side<'a>, Side<'a>)>, Vec<Side<'a>>, Vec<Side<'a>>);

/// The rows with equal keys, in order where several share one, and then the rest of each side.
fn pair_up<'a>(
    before: Vec<Side<'a>>,
    after: Vec<Side<'a>>,
    key: impl Fn(&Side) -> String,
) -> Paired<'a> {
    let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (index, row) in before.iter().enumerate() {
        waiting.entry(key(row)).or_default().push_back(index);
    }
    let mut before: Vec<_> = before.into_iter().map(Some).collect();
    let (mut pairs, mut added) = (Vec::new(), Vec::new());
    for row in after {
        match waiting
            .get_mut(&key(&row))
            .and_then(VecDeque::pop_front)
            .and_then(|index| before[index].take())
        {
            Some(twin) => pairs.push((twin, row)),
            None => added.push(row),
        }
    }
    (pairs, before.into_iter().flatten().collect(), added)
}
