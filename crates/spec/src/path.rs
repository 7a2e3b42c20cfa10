//! Addresses in the value tree.

use std::{ops::Deref, sync::Arc};

use crate::{Spec, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    Key(Arc<str>),
    Index(usize),
}

/// Items are addressed by position. [`crate::Spec::show`] writes a path with their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(Vec<Step>);

impl Path {
    /// From keys with dots between them, such as `cluster.sku.tier`.
    pub fn of(dotted: &str) -> Self {
        Self::default().join(dotted)
    }

    #[must_use]
    pub fn join(self, dotted: &str) -> Self {
        dotted.split('.').fold(self, Self::key)
    }

    /// Adds one key, which may itself hold dots.
    #[must_use]
    pub fn key(mut self, key: &str) -> Self {
        self.0.push(Step::Key(key.into()));
        self
    }

    #[must_use]
    pub fn index(mut self, index: usize) -> Self {
        self.0.push(Step::Index(index));
        self
    }

    pub fn push(&mut self, step: Step) {
        self.0.push(step);
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.0.pop()
    }

    /// Such as `nodePools[batch].maxCount`. A key that holds punctuation is quoted in brackets.
    /// Without a spec to name them, items go by their positions.
    pub fn show_in(&self, spec: Option<&Spec>) -> String {
        let mut shown = String::new();
        for (depth, step) in self.iter().enumerate() {
            let bracketed = match step {
                Step::Key(key) if !key.is_empty() && !key.contains(['.', '[', ']']) => {
                    shown += if depth == 0 { "" } else { "." };
                    shown += key;
                    continue;
                }
                Step::Key(key) => Value::Text(key.clone()).to_string(),
                Step::Index(index) => match (spec, &self[..depth]) {
                    (Some(spec), [Step::Key(collection)]) => spec.label(collection, *index),
                    _ => index.to_string(),
                },
            };
            shown += &format!("[{bracketed}]");
        }
        shown
    }

    /// A list of keys and positions, for messages between the app and its worker.
    pub fn to_value(&self) -> Value {
        let steps = self.iter().map(|step| match step {
            Step::Key(key) => Value::Text(key.clone()),
            Step::Index(index) => (*index as i64).into(),
        });
        steps.collect::<Vec<_>>().into()
    }

    pub fn from_value(value: &Value) -> Option<Self> {
        let steps = value.as_list()?.iter().map(|step| match step {
            Value::Text(key) => Some(Step::Key(key.clone())),
            other => other.scalar()?.parse().ok().map(Step::Index),
        });
        steps.collect::<Option<_>>().map(Self)
    }
}

impl Deref for Path {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.0
    }
}

impl From<&[Step]> for Path {
    fn from(steps: &[Step]) -> Self {
        Self(steps.to_vec())
    }
}
