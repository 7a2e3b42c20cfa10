//! Compares one field, allowing for defaults and parameters.

use super::{
    Impact, Tool, defaults,
    in_force::parameters_in,
    meaning, spelling,
    verdict::Verdict,
    walk::{Comparison, Side, restoring},
};
use crate::{
    Edit, Field, Read, Value,
    catalog::{design, pool, tree::Branch},
    plan,
};

impl Comparison {
    pub fn field<'a>(
        &mut self,
        branch: &Branch,
        field: &'static Field,
        old: &Side<'a>,
        new: &Side<'a>,
    ) {
        let [was, is] = [old, new].map(|side| self.meaning(branch, side.value));
        let is_same = was == is && !self.is_redefined(new.value);
        if is_same || self.only_spells_default(branch, field, old, new) {
            if spelling::is_accepted(field, old) != spelling::is_accepted(field, new) {
                self.note(
                    field.label,
                    old,
                    new,
                    spelling::verdict(),
                    restoring(old, new),
                );
            }
            return;
        }
        let verdict = self.judge(branch, field, old, new);
        self.note(field.label, old, new, verdict, restoring(old, new));
        if (was.is_empty() || is.is_empty()) && is_left_to_autoscaler(field, old, new) {
            self.counts.extend(self.changes.pop());
        }
    }

    /// Whether one design leaves the field unset, and the other gives the value that it has anyway.
    fn only_spells_default(&self, branch: &Branch, field: &Field, old: &Side, new: &Side) -> bool {
        let [was, is] = [old, new].map(|side| self.meaning(branch, side.value));
        let spells = |defaults: [Read<Option<Value>>; 2]| {
            let [before, after] =
                defaults.map(|it| it.map(|value| self.meaning(branch, &value.unwrap_or_default())));
            match (&*was, &*is) {
                ("", set) => before.is_ok_and(|before| before == set),
                // It must be the default in the old design too, or reverting what it depends on
                // would bring it back as a change. In the new one it may have ceased to apply.
                (set, "") => {
                    before.is_ok_and(|before| before == set)
                        && after.is_ok_and(|after| {
                            after == set || after.is_empty() && field.when.is_some()
                        })
                        || set == "overlay"
                            && defaults::drops_default_pair(field, old, new)
                            && new.owner.is(field, set) == Ok(true)
                }
                _ => false,
            }
        };
        spells(defaults::in_azure(field, old, new))
            && spells(defaults::with_tool(self.tool, field, old, new))
            && defaults::keeps_mode(field, old, new)
    }

    /// The verdict on the values in force. An unset field counts at Azure's default.
    fn judge<'a>(
        &self,
        branch: &Branch,
        field: &'static Field,
        old: &Side<'a>,
        new: &Side<'a>,
    ) -> Verdict {
        let [before, after] = defaults::with_tool(self.tool, field, old, new);
        let [was, is] = [(old, before), (new, after)].map(|(side, default)| {
            match self.meaning(branch, side.value) {
                given if given.is_empty() => {
                    default.map(|it| self.meaning(branch, &it.unwrap_or_default()))
                }
                given => Ok(given),
            }
        });
        let [old_text, new_text] = [&was, &is].map(|it| it.as_deref().unwrap_or_default());
        let mut verdict = self.verdict(field, old, new, old_text, new_text);
        if verdict.impact != Impact::InPlace && (was.is_err() || is.is_err()) {
            verdict.reason += " That holds only if Azure's default, which the design does not settle, differs from the other value.";
        }
        let is_unknown = [old, new]
            .iter()
            .any(|it| !parameters_in(it.value).is_empty());
        if verdict.impact != Impact::InPlace && is_unknown {
            verdict.reason += " That holds only if the parameter's value differs from the other.";
        }
        verdict
    }

    pub fn primary_pool<'a>(&mut self, branch: &Branch, old: &Side<'a>, new: &Side<'a>) {
        let field = design::PRIMARY_POOL.field;

        let [before, after] = [old, new].map(|side| {
            plan::primary_pool(side.owner.spec.design())
                .ok()
                .flatten()
                .map(|pool| pool.name())
        });
        let is_same = if before.is_some() {
            before == after
        } else {
            self.meaning(branch, old.value) == self.meaning(branch, new.value)
        };
        // The removal or renaming of the old one is a change of its own.
        let is_gone = before.is_some_and(|name| {
            let mut pools = new.owner.spec.design().pools().into_iter().flatten();
            pools.all(|pool| pool.name() != name)
        });
        // Only one provider minds which of two system pools happens to come first.
        let is_by_order =
            old.value.is_blank() && new.value.is_blank() && self.tool != Tool::Azurerm;
        // Without a system pool there is no primary one to speak of.
        let is_moot = after.is_none() && new.value.is_blank();
        if is_same || is_moot || is_gone || is_by_order {
            return;
        }
        let revert = match old
            .written()
            .or_else(|| old.owner.default_value(field).ok()?)
        {
            Some(value) => Edit::Set(new.path.clone(), value),
            None => Edit::Remove(new.path.clone()),
        };
        let verdict = self.judge(branch, field, old, new);
        self.note(field.label, old, new, verdict, revert);
    }

    fn meaning(&self, branch: &Branch, value: &Value) -> String {
        meaning::of(&self.links, Some(branch), value)
    }
}

fn is_left_to_autoscaler(field: &Field, old: &Side, new: &Side) -> bool {
    field == pool::COUNT.field
        && [old, new]
            .iter()
            .all(|side| side.owner.is(pool::AUTOSCALING.field, "true") == Ok(true))
}
