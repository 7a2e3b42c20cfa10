//! A parameter's default is as secret as the place where the parameter is used.

use super::{
    Remedy, Sort,
    expression::Sketch,
    walk::{Pass, Slot, gives_value, is_secure_declaration},
};
pub(super) use crate::environment::parameters as list;
use crate::{
    Edit, Kind, Map, Path, Step, Value,
    additions::parameter_name,
    catalog::{design, parameter},
    limits,
};

pub(super) const SECURE_TYPE: &str = "securestring";

/// What the rest of the design says about a parameter.
#[derive(Clone, Copy, Default)]
pub(super) struct Use {
    pub secret: Option<Sort>,
    /// The kind of a field that takes it.
    kind: Option<Kind>,
    /// Whether it is the value of a tag or a setting that is called as secrets are.
    has_secret_name: bool,
    expects_url: bool,
}

pub(super) fn text<'a>(row: &'a Value, key: &str) -> &'a str {
    row.get(key).and_then(Value::scalar).unwrap_or_default()
}

pub(super) fn default_of(row: &Value) -> Option<&Value> {
    row.get(parameter::DEFAULT.field.path)
        .filter(|default| !default.is_void())
}

impl<'a> Pass<'a> {
    pub fn declarations(&self) -> &'a [Value] {
        self.spec.elements(&list())
    }

    /// Whether the pass is at a key of one of the design's parameters.
    pub fn is_in_declaration(&self) -> bool {
        matches!(&*self.path, [Step::Key(top), Step::Index(_), _] if **top == *design::PARAMETERS.field.path)
    }

    pub fn note_use(&mut self, name: &str, slot: Slot) {
        let Some(declared) = self.spec.parameter(name) else {
            return;
        };
        let Some(known) = self.uses.get_mut(declared.place.row()) else {
            return;
        };
        let is_switch = declared.is(parameter::TYPE, "bool") == Ok(true);
        known.expects_url |= slot.expects_url;
        match slot.kind {
            Some(Kind::Secret | Kind::Map(Kind::Secret)) => known.secret = Some(Sort::Declared),
            None if slot.has_secret_name && !is_switch => {
                known.secret = known.secret.or(Some(Sort::Named))
            }
            kind => {
                known.kind = kind.or(known.kind);
                known.has_secret_name |= slot.has_secret_name && kind.is_some();
            }
        }
    }

    /// Declares a secure parameter for the value at the pass's path, if the design has room for one.
    pub fn declare(&mut self, edits: &mut Vec<Edit>) -> Option<String> {
        let given = self.spec.tree().at(&list());
        let count = self.uses.len() + self.added.len();
        if count >= limits::ITEMS || given.is_some_and(|it| it.as_list().is_none() && !it.is_void())
        {
            return None;
        }
        let mut stem = parameter_name(&self.path);
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert_str(0, "secret");
        }
        let mut name = self.spec.free_name(&list(), &stem);
        let mut number = self.added.len();
        while self
            .added
            .iter()
            .any(|row| text(row, "name").eq_ignore_ascii_case(&name))
        {
            number += 1;
            name = self.spec.free_name(&list(), &format!("{stem}{number}"));
        }
        let row = Value::from(Map::from([
            (parameter::NAME.field.path, name.as_str().into()),
            (parameter::TYPE.field.path, SECURE_TYPE.into()),
        ]));
        edits.push(Edit::Append(list(), row.clone()));
        self.added.push(row);
        Some(name)
    }

    /// Finds the parameters that are secrets by their type or their own values, and not only by their use.
    pub fn judge_parameters(&mut self) {
        let rows = self.declarations();
        for (index, row) in rows.iter().enumerate() {
            let namesake = self.spec.parameter(text(row, "name"));
            let known = self.uses[namesake.map_or(index, |it| it.place.row())];
            self.uses[index].secret = is_secure_declaration(row)
                .then_some(Sort::Declared)
                .or(known.secret)
                .or_else(|| self.secret_in_values(row, known));
        }
        for (index, row) in rows.iter().enumerate() {
            self.follow_expression(index, text(row, parameter::EXPRESSION.field.path));
        }
        self.mark_copies();
    }

    pub fn visit_parameters(&mut self) {
        for (index, row) in self.declarations().iter().enumerate() {
            self.path = list().index(index);
            let first = self.secrets.len();
            if let Some(new) = self.declaration(row, self.uses[index].secret) {
                *self.tree.entry(&self.path) = new;
            }
            for secret in first..self.secrets.len() {
                self.make_secure(index, secret);
            }
        }
        if !self.added.is_empty() {
            self.tree.entry(&list()).make_list().append(&mut self.added);
        }
    }

    /// Duplicating a parameter copies its default, and not the use that makes it a secret.
    fn mark_copies(&mut self) {
        let rows = self.declarations();
        let defaults = || rows.iter().map(default_of);
        let secrets = defaults()
            .zip(&self.uses)
            .filter_map(|(default, it)| default.zip(it.secret));
        let secrets: Vec<_> = secrets.collect();
        for (default, known) in defaults().zip(&mut self.uses) {
            let original = secrets.iter().find(|(secret, _)| Some(*secret) == default);
            // One that the design shows in a field is no secret, whatever else has the same value.
            if known.kind.is_none() {
                known.secret = known.secret.or(original.map(|(_, sort)| *sort));
            }
        }
    }

    /// Judges each value as if it stood in the field that takes it or, with none, under the parameter's name.
    fn secret_in_values(&self, row: &Value, known: Use) -> Option<Sort> {
        let named = Slot::default().key(text(row, "name"));
        let slot = Slot {
            kind: known.kind.filter(|kind| kind.scope().is_none()),
            has_secret_name: known.has_secret_name || named.has_secret_name && known.kind.is_none(),
            expects_url: named.expects_url || known.expects_url,
            ..Slot::default()
        };
        let mut values = row.as_map()?.iter().filter(|(key, _)| gives_value(key));
        values.find_map(|(key, value)| {
            if key == parameter::EXPRESSION.field.path && value.scalar().is_some() {
                return None;
            }
            let mut trial = Pass::new(self.spec);
            trial.path = Path::of(parameter::DEFAULT.field.path);
            trial.visit(value, slot)?;
            Some(trial.secrets.first()?.sort)
        })
    }

    fn follow_expression(&mut self, index: usize, expression: &'a str) {
        if expression.is_empty() {
            return;
        }
        let own = self.uses[index];
        let sketch = Sketch::of(self.spec, index, expression, own.expects_url);
        // What a secret is made from is secret too, unless the design shows it in a field anyway.
        let sources = sketch
            .reads
            .iter()
            .filter(|row| self.uses[**row].kind.is_none());
        let mut found: Vec<_> = sources
            .filter_map(|row| Some((*row, own.secret?)))
            .collect();
        found.extend(sketch.secrets);
        for (row, sort) in found {
            self.uses[row].secret.get_or_insert(sort);
        }
    }

    fn declaration(&mut self, row: &Value, secret: Option<Sort>) -> Option<Value> {
        let slot = Slot {
            is_prose: true,
            ..Slot::default()
        };
        match row.as_map() {
            Some(map) => self.map(map, slot, secret),
            None => self.visit(row, slot),
        }
    }

    /// Text that has lost its value as a secret is asked for as one.
    pub fn make_secure(&mut self, row: usize, secret: usize) {
        let declaration = &self.declarations()[row];
        let kind = text(declaration, parameter::TYPE.field.path);
        let is_text = kind.is_empty() || kind.eq_ignore_ascii_case("string");
        let secret = &mut self.secrets[secret];
        if secret.remedy == Remedy::NoDefault && is_text && declaration.as_map().is_some() {
            let at = list().index(row).key(parameter::TYPE.field.path);
            *self.tree.entry(&at) = SECURE_TYPE.into();
            secret.edits.push(Edit::Set(at, SECURE_TYPE.into()));
        }
    }
}
