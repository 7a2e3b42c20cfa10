//! Compares one field, allowing for defaults and parameters.

use super::{
    Impact, Tool,
    implied::implied,
    meaning,
    verdict::Verdict,
    walk::{Comparison, Side, restoring},
};
use crate::{
    Edit, Field, Path, Value,
    catalog::{cluster, design, pool, tree::Branch},
    node::Place,
    plan::{self, Mode},
};

/// The meaning of a field in one design. Empty for none.
struct Reading {
    written: String,
    /// With a parameter at its default, and an unset field at Azure's.
    in_force: String,
}

impl Comparison {
    pub fn field<'a>(
        &mut self,
        branch: &Branch,
        field: &'static Field,
        old: &Side<'a>,
        new: &Side<'a>,
    ) {
        let [was, is] = [old, new].map(|side| self.read(branch, field, side));
        let verdict = || self.verdict(field, old, new, &was.in_force, &is.in_force);
        if was.written == is.written {
            // The field still names its parameter, whose default may have changed.
            if let (Some((before, _)), Some((after, at))) =
                (old.parameter_default(), new.parameter_default())
                && was.in_force != is.in_force
            {
                let [old, new] = [(old, before), (new, after)].map(|(side, value)| Side {
                    value,
                    ..side.clone()
                });
                self.note(
                    field.label,
                    &old,
                    &new,
                    verdict(),
                    Edit::Set(at, before.clone()),
                );
            }
            return;
        }
        let is_default = match (&*was.written, &*is.written) {
            ("", set) => was.in_force == set,
            // It must be the default in the old design too, or reverting what it depends on
            // would bring it back as a change.
            (set, "") => {
                is.in_force == set
                    && implied_without(field, old, new)
                        .is_some_and(|value| meaning::of(&self.links, Some(branch), &value) == set)
            }
            _ => false,
        };
        let is_unset_once = was.written.is_empty() || is.written.is_empty();
        if is_default && keeps_mode(field, old, new)
            || is_unset_once && is_left_to_autoscaler(field, old, new)
        {
            return;
        }
        let verdict = allowing_for_parameters(verdict(), [old, new], was.in_force == is.in_force);
        self.note(field.label, old, new, verdict, restoring(old, new));
    }

    pub fn primary_pool<'a>(&mut self, branch: &Branch, old: &Side<'a>, new: &Side<'a>) {
        let field = design::PRIMARY_POOL.field;
        let [was, is] = [old, new].map(|side| self.read(branch, field, side));
        let [before, after] = [old, new].map(|side| {
            plan::primary_pool(side.owner.spec.design())
                .ok()
                .flatten()
                .map(|pool| pool.name())
        });
        let is_same = if before.is_some() {
            before == after
        } else {
            was.written == is.written
        };
        // The removal or renaming of the old one is a change of its own.
        let is_gone = before.is_some_and(|name| {
            new.owner
                .spec
                .item(&format!("{}/{name}", design::POOLS.field.path))
                .is_none()
        });
        // Only one provider minds which of two system pools happens to come first.
        let is_by_order =
            old.value.is_blank() && new.value.is_blank() && self.tool != Tool::Azurerm;
        if is_same || is_gone || is_by_order {
            return;
        }
        let revert = match old.written().or_else(|| implied(field, old.owner)) {
            Some(value) => Edit::Set(new.path.clone(), value),
            None => Edit::Remove(new.path.clone()),
        };
        let verdict = self.verdict(field, old, new, &was.in_force, &is.in_force);
        self.note(field.label, old, new, verdict, revert);
    }

    fn read(&self, branch: &Branch, field: &'static Field, side: &Side) -> Reading {
        let meaning = |value: &Value| meaning::of(&self.links, Some(branch), value);
        let written = meaning(side.value);
        let given = side
            .parameter_default()
            .map_or_else(|| written.clone(), |(value, _)| meaning(value));
        let in_force = match given
            .is_empty()
            .then(|| implied(field, side.owner))
            .flatten()
        {
            Some(value) => meaning(&value),
            None => given,
        };
        Reading { written, in_force }
    }
}

fn allowing_for_parameters(
    mut verdict: Verdict,
    sides: [&Side; 2],
    is_same_in_force: bool,
) -> Verdict {
    let mut with_parameter = sides
        .iter()
        .filter(|side| side.value.as_parameter().is_some())
        .peekable();
    if is_same_in_force && with_parameter.peek().is_some() {
        let reason = "The value stays the same while the parameter keeps its default.";
        return Verdict::new(Impact::InPlace, reason, verdict.source);
    }
    if verdict.impact != Impact::InPlace
        && with_parameter.any(|side| side.parameter_default().is_none())
    {
        verdict.reason += " That holds only if the parameter's value differs from the other.";
    }
    verdict
}

/// What would have been in force in the old design, had it left the field unset like the new.
fn implied_without(field: &'static Field, old: &Side, new: &Side) -> Option<Value> {
    let mut bare = old.owner.value.clone();
    bare.remove(&Path::of(field.path));
    // Azure CNI with overlay is the default as a pair.
    let plugin = cluster::NETWORK_PLUGIN.field;
    if field == cluster::PLUGIN_MODE.field
        && old.owner.is(plugin, "azure") == Ok(true)
        && new.owner.raw(plugin) == Ok(None)
    {
        bare.remove(&Path::of(plugin.path));
    }
    let mut place: Place = old.owner;
    place.value = &bare;
    implied(field, place)
}

/// Naming the default plugin turns overlay off, unless something else settles the mode.
fn keeps_mode(field: &Field, old: &Side, new: &Side) -> bool {
    if field != cluster::NETWORK_PLUGIN.field {
        return true;
    }
    let [before, after] = [old, new].map(|side| side.owner.spec.cluster());
    let is_settled = before.is(cluster::PLUGIN_MODE, "overlay") == Ok(true)
        || before.is(cluster::SKU_NAME, "Automatic") == Ok(true)
        || Mode::of(before).is_ok_and(Mode::has_pod_subnet);
    let spells_default = old.value.is_blank()
        && Mode::of(before) == Ok(Mode::Overlay)
        && after.is(cluster::PLUGIN_MODE, "overlay") == Ok(true);
    is_settled || spells_default
}

fn is_left_to_autoscaler(field: &Field, old: &Side, new: &Side) -> bool {
    field == pool::COUNT.field
        && [old, new]
            .iter()
            .all(|side| side.owner.is(pool::AUTOSCALING.field, "true") == Ok(true))
}
