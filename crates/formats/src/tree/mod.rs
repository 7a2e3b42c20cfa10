//! What importers work on: JSON's values, each with its span, and values that are not known yet.

mod entries;
mod symbolic;

use std::rc::Rc;

use aks_spec::{Map, Value};

pub use entries::Entries;
pub use symbolic::{Piece, SET_OF, Unknown};

use crate::span::Span;

/// What one node weighs, apart from its text.
const NODE_WEIGHT: usize = 2;

/// Clones share their contents. Spans play no part in equality.
#[derive(Clone, Debug)]
pub struct Tree {
    kind: TreeKind,
    at: Option<Span>,
    weight: usize,
    depth: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TreeKind {
    Null,
    Bool(bool),
    /// The number as it was written.
    Number(Rc<str>),
    Text(Rc<str>),
    List(Rc<[Tree]>),
    Map(Rc<[(Rc<str>, Tree)]>),
    Unknown(Rc<Unknown>),
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Tree {
    fn new(kind: TreeKind) -> Self {
        let nest = |(weight, depth): (usize, u32), (key, child): (&str, &Self)| {
            (
                weight
                    .saturating_add(key.len())
                    .saturating_add(child.weight),
                depth.max(child.depth + 1),
            )
        };
        let (weight, depth) = match &kind {
            TreeKind::Null | TreeKind::Bool(_) => (0, 0),
            TreeKind::Number(text) | TreeKind::Text(text) => (text.len(), 0),
            TreeKind::List(items) => items.iter().map(|item| ("", item)).fold((0, 1), nest),
            TreeKind::Map(entries) => entries
                .iter()
                .map(|(key, value)| (&**key, value))
                .fold((0, 1), nest),
            TreeKind::Unknown(unknown) => unknown.size(),
        };
        Self {
            kind,
            at: None,
            weight: weight.saturating_add(NODE_WEIGHT),
            depth,
        }
    }

    pub fn null() -> Self {
        Self::new(TreeKind::Null)
    }

    pub fn bool(on: bool) -> Self {
        Self::new(TreeKind::Bool(on))
    }

    pub fn integer(number: i64) -> Self {
        Self::number(&number.to_string())
    }

    /// `text` must be a number as JSON writes one: see [`crate::text::is_number`].
    pub fn number(text: &str) -> Self {
        Self::new(TreeKind::Number(text.into()))
    }

    pub fn text(text: impl Into<Rc<str>>) -> Self {
        Self::new(TreeKind::Text(text.into()))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::new(TreeKind::List(items.into_iter().collect()))
    }

    /// The keys must differ.
    pub fn map<K: Into<Rc<str>>>(entries: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self::new(TreeKind::Map(
            entries
                .into_iter()
                .map(|(key, value)| (key.into(), value))
                .collect(),
        ))
    }

    /// Of two entries with one key, the later value takes the earlier place.
    pub fn map_keeping_last(entries: impl IntoIterator<Item = (Rc<str>, Self)>) -> Self {
        let mut object = Entries::default();
        for (key, value) in entries {
            object.insert(key, value);
        }
        object.into_tree()
    }

    #[must_use]
    pub fn placed(self, at: Option<Span>) -> Self {
        Self { at, ..self }
    }

    /// This value as the result of what is written at `site`. One that comes from another file keeps its own span,
    /// since that is where a person would change it.
    #[must_use]
    pub fn used_at(self, site: Option<Span>) -> Self {
        match self.at.zip(site) {
            Some((own, site)) if own.file != site.file => self,
            _ => self.placed(site),
        }
    }

    /// For what was parsed from inside a string, whose spans are not of any file.
    #[must_use]
    pub fn unplaced(&self) -> Self {
        self.map_children(Self::unplaced).placed(None)
    }

    pub fn kind(&self) -> &TreeKind {
        &self.kind
    }

    pub fn at(&self) -> Option<Span> {
        self.at
    }

    /// About the bytes that writing this out would take, counting shared parts each time they appear.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// How many levels lie below this value.
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, TreeKind::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, TreeKind::Map(_))
    }

    /// Null, or a string, list or object with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.weight == NODE_WEIGHT && !matches!(self.kind, TreeKind::Bool(_))
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.kind {
            TreeKind::Bool(on) => Some(on),
            _ => None,
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match &self.kind {
            TreeKind::Number(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.kind {
            TreeKind::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        match &self.kind {
            TreeKind::List(items) => Some(items),
            _ => None,
        }
    }

    /// The elements of a list. Anything else has none.
    pub fn items(&self) -> &[Self] {
        self.as_list().unwrap_or_default()
    }

    /// The entries of an object. Anything else has none.
    pub fn entries(&self) -> &[(Rc<str>, Self)] {
        match &self.kind {
            TreeKind::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The property `key`, in any letter case, as Resource Manager finds it. It may be null.
    pub fn property(&self, key: &str) -> Option<&Self> {
        let find =
            |same: fn(&str, &str) -> bool| self.entries().iter().find(|(name, _)| same(name, key));
        find(|a, b| a == b)
            .or_else(|| find(str::eq_ignore_ascii_case))
            .map(|(_, value)| value)
    }

    /// What lies under some keys with dots between them, in any letter case, unless it is null.
    pub fn get(&self, dotted: &str) -> Option<&Self> {
        dotted
            .split('.')
            .try_fold(self, Self::property)
            .filter(|value| !value.is_null())
    }

    /// The string under some keys with dots between them.
    pub fn text_at(&self, dotted: &str) -> Option<&str> {
        self.get(dotted)?.as_text()
    }

    /// This object with `value` under `keys`, and the objects on the way made where they are missing.
    #[must_use]
    pub fn with(&self, keys: &[&str], value: Self) -> Self {
        let Some((key, deeper)) = keys.split_first() else {
            return value;
        };
        let mut entries = self.entries().to_vec();
        match entries
            .iter_mut()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
        {
            Some((_, old)) => *old = old.with(deeper, value),
            None => entries.push(((*key).into(), Self::null().with(deeper, value))),
        }
        Self::map(entries).placed(self.at)
    }

    /// This object without some of its properties.
    #[must_use]
    pub fn without(&self, keys: &[&str]) -> Self {
        let kept = self
            .entries()
            .iter()
            .filter(|(name, _)| !keys.iter().any(|key| name.eq_ignore_ascii_case(key)));
        Self::map(kept.cloned()).placed(self.at)
    }

    /// This list or object with `change` applied to each of its values. Anything else is as it was.
    #[must_use]
    pub fn map_children(&self, mut change: impl FnMut(&Self) -> Self) -> Self {
        match &self.kind {
            TreeKind::List(items) => Self::list(items.iter().map(change)),
            TreeKind::Map(entries) => Self::map(
                entries
                    .iter()
                    .map(|(key, value)| (key.clone(), change(value))),
            ),
            _ => self.clone(),
        }
        .placed(self.at)
    }

    /// `None` if any part is unknown.
    pub fn to_value(&self) -> Option<Value> {
        Some(match &self.kind {
            TreeKind::Null => Value::Null,
            TreeKind::Bool(on) => Value::Bool(*on),
            TreeKind::Number(text) => Value::number(text)?,
            TreeKind::Text(text) => Value::from(&**text),
            TreeKind::List(items) => items
                .iter()
                .map(Self::to_value)
                .collect::<Option<Vec<_>>>()?
                .into(),
            TreeKind::Map(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| Some(((**key).into(), value.to_value()?)));
                Map::from_unique(entries.collect::<Option<_>>()?).into()
            }
            TreeKind::Unknown(_) => return None,
        })
    }
}

impl From<&Value> for Tree {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::null(),
            Value::Bool(on) => Self::bool(*on),
            Value::Number(text) => Self::number(text),
            Value::Text(text) => Self::text(&**text),
            Value::List(items) => Self::list(items.iter().map(Self::from)),
            Value::Map(map) => Self::map(map.iter().map(|(key, value)| (key, value.into()))),
        }
    }
}
