//! What is in force in a field: the user's value, or else Azure's default. Rules, sums, the diff,
//! the exports and the form all ask here, so they cannot disagree.

use crate::{
    Field, Node, Read, Skip, Value,
    catalog::defaults::is_automatic,
    field::DefaultValue,
    kind::listed,
    node::{Place, Readable, sound_text},
};

impl<'a> Place<'a> {
    /// What Azure would use here if the field were empty, whatever it holds now.
    pub fn default_of(&self, field: &Field) -> Read<DefaultValue<'a>> {
        if let Some(computed) = &field.computed_default {
            match (computed.compute)(*self)? {
                DefaultValue::Usual => {}
                default => return Ok(default),
            }
        }
        if !field.automatic_default.is_empty() && is_automatic(self.spec.cluster())? {
            return Ok(DefaultValue::Text(field.automatic_default));
        }
        Ok(match field.default {
            "" => DefaultValue::Absent,
            usual => DefaultValue::Text(usual),
        })
    }

    /// As [`Place::default_of`], in the form that a spec would spell it out in.
    pub fn default_value(&self, field: &Field) -> Read<Option<Value>> {
        Ok(match self.default_of(field)? {
            DefaultValue::Absent | DefaultValue::Usual => None,
            DefaultValue::OneOf(_) => return Err(Skip::Undecided),
            DefaultValue::Text(text) => Some(field.kind.parse(text)),
            DefaultValue::Copy(value) => Some(value.clone()),
            DefaultValue::Built(value) => Some(value),
        })
    }

    /// As [`Place::default_of`], for a placeholder. `None` where there is none, or nobody can say.
    pub fn default_text(&self, field: &Field) -> Option<String> {
        let text = |value: &Value| value.scalar().or(value.as_reference()).map(String::from);
        match self.default_value(field).ok()?? {
            Value::List(items) => Some(
                items
                    .iter()
                    .map(text)
                    .collect::<Option<Vec<_>>>()?
                    .join(", "),
            ),
            value => text(&value),
        }
    }

    /// The field's text, or else its default's.
    pub fn effective_text(&self, field: &Field) -> Read<Option<&'a str>> {
        match self.in_force(field)? {
            DefaultValue::Absent | DefaultValue::Usual => Ok(None),
            DefaultValue::Text(text) => Ok(Some(text)),
            DefaultValue::Copy(value) => sound_text(&field.kind, value).map(Some),
            DefaultValue::OneOf(_) | DefaultValue::Built(_) => Err(Skip::Undecided),
        }
    }

    /// Whether the field, or else its default, is one of `values`, which have `|` between them.
    pub fn is(&self, field: &Field, values: &str) -> Read<bool> {
        debug_assert!(
            values.split('|').all(|value| field.kind.accepts(value)),
            "{values}"
        );
        let is_listed = |text: &str| listed(values, text).is_some();
        match self.in_force(field)? {
            DefaultValue::Absent | DefaultValue::Usual => Ok(false),
            DefaultValue::Text(text) => Ok(is_listed(text)),
            DefaultValue::Copy(value) => sound_text(&field.kind, value).map(is_listed),
            DefaultValue::Built(value) => sound_text(&field.kind, &value).map(is_listed),
            DefaultValue::OneOf(texts) if texts.iter().all(|text| is_listed(text)) => Ok(true),
            DefaultValue::OneOf(texts) if texts.iter().any(|text| is_listed(text)) => {
                Err(Skip::Undecided)
            }
            DefaultValue::OneOf(_) => Ok(false),
        }
    }

    /// As [`Place::is`], but a default does not count.
    pub fn is_set_to(&self, field: &Field, values: &str) -> Read<bool> {
        Ok(self.raw(field)?.is_some() && self.is(field, values)?)
    }

    fn in_force(&self, field: &Field) -> Read<DefaultValue<'a>> {
        match self.raw(field)? {
            Some(value) => Ok(DefaultValue::Copy(value)),
            None => self.default_of(field),
        }
    }
}

impl<'a, S> Node<'a, S> {
    /// What the user set, or else Azure's default.
    pub fn effective<T: Readable>(&self, key: crate::Key<S, T>) -> Read<Option<T::Out<'a>>> {
        let (place, field) = (&self.place, key.field);
        match place.in_force(field)? {
            DefaultValue::Absent | DefaultValue::Usual => Ok(None),
            DefaultValue::OneOf(_) => Err(Skip::Undecided),
            DefaultValue::Text(text) => Ok(T::parse(text)),
            DefaultValue::Copy(value) => T::read(place.spec, &field.kind, value).map(Some),
            DefaultValue::Built(value) => T::read_built(&value).map(Some),
        }
    }
}
