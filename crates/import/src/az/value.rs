//! The values of a script: text with [holes](super::holes), lists and tables, any of which may be a guess.

use std::borrow::Cow;

use aks_formats::expression::Expr;
use aks_formats::tree::{Tree, TreeKind};

use super::holes::{UNKNOWN, has_holes, is_hole};

pub fn unknown() -> Tree {
    Tree::text(UNKNOWN)
}

/// A value that holds unless the script is told otherwise, such as a default.
pub fn guess(value: &Tree) -> Tree {
    Tree::uncertain(Expr::text(""), Some(value.or_likely().clone())).placed(value.at())
}

pub fn guess_if(is_guess: bool, value: Tree) -> Tree {
    if is_guess { guess(&value) } else { value }
}

pub fn is_guess(value: &Tree) -> bool {
    value.as_unknown().is_some()
}

pub fn settled(value: &Tree) -> Tree {
    value.or_likely().clone().placed(value.at())
}

/// `new`, in the place of `old` and no more certain.
pub fn like(old: &Tree, new: Tree) -> Tree {
    guess_if(is_guess(old), new.placed(old.at()))
}

pub fn reworded(old: &Tree, text: &str) -> Tree {
    like(old, Tree::text(text))
}

pub fn text(value: &Tree) -> Cow<'_, str> {
    match value.or_likely().kind() {
        TreeKind::Text(text) | TreeKind::Number(text) => Cow::Borrowed(text),
        TreeKind::Null | TreeKind::Unknown(_) => "".into(),
        TreeKind::Bool(on) => if *on { "True" } else { "False" }.into(),
        TreeKind::List(items) => items.iter().map(text).collect::<Vec<_>>().join(" ").into(),
        TreeKind::Map(_) => value
            .to_value()
            .map_or(UNKNOWN.into(), |it| it.to_string().into()),
    }
}

/// The text, if all of it is known.
pub fn known(value: &Tree) -> Option<Cow<'_, str>> {
    Some(text(value)).filter(|it| !has_holes(it))
}

pub fn number(value: &Tree) -> Option<i64> {
    text(value).trim().parse().ok()
}

/// The items of a list. Anything else is one item.
pub fn items(value: &Tree) -> Vec<Tree> {
    let keep = |item: &Tree| guess_if(is_guess(value), item.clone());
    match value.or_likely().kind() {
        TreeKind::List(items) => items.iter().map(keep).collect(),
        TreeKind::Null => Vec::new(),
        _ => vec![value.clone()],
    }
}

pub fn joined(values: &[Tree], separator: &str) -> Tree {
    let texts: Vec<_> = values.iter().map(text).collect();
    let all = Tree::text(texts.join(separator)).placed(values.last().and_then(Tree::at));
    guess_if(values.iter().any(is_guess), all)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Known(bool),
    /// It rests on a guess.
    Likely(bool),
    Unknown,
}

impl Truth {
    pub fn of(answer: Option<bool>, operands: &[Tree]) -> Self {
        match answer {
            Some(answer) if operands.iter().any(is_guess) => Self::Likely(answer),
            Some(answer) => Self::Known(answer),
            None => Self::Unknown,
        }
    }

    /// Whether there is anything in the value.
    pub fn of_value(value: &Tree) -> Self {
        let answer = value.or_likely().as_bool().or_else(|| {
            let text = text(value);
            (text.is_empty() || !text.chars().all(is_hole)).then_some(!text.is_empty())
        });
        Self::of(answer, std::slice::from_ref(value))
    }

    pub fn to_value(self) -> Tree {
        match self {
            Self::Known(on) => Tree::bool(on),
            Self::Likely(on) => guess(&Tree::bool(on)),
            Self::Unknown => unknown(),
        }
    }

    /// Whether it is `wanted`.
    pub fn is(self, wanted: bool) -> Self {
        match self {
            Self::Known(on) => Self::Known(on == wanted),
            Self::Likely(on) => Self::Likely(on == wanted),
            Self::Unknown => Self::Unknown,
        }
    }

    pub fn and(self, other: Self) -> Self {
        use Truth::{Known, Likely, Unknown};
        let weakest = [Known(false), Likely(false), Unknown, Likely(true)];
        let found = weakest.into_iter().find(|it| [self, other].contains(it));
        found.unwrap_or(Known(true))
    }

    pub fn or(self, other: Self) -> Self {
        self.is(false).and(other.is(false)).is(false)
    }
}

/// `None` where it depends on what is unknown.
pub fn are_equal(one: &str, other: &str) -> Option<bool> {
    let is_there = |text: &str| !text.chars().all(is_hole);
    if one == other && !one.contains(UNKNOWN) {
        Some(true)
    } else if one.is_empty() && is_there(other) || other.is_empty() && is_there(one) {
        Some(false)
    } else {
        (!has_holes(one) && !has_holes(other)).then_some(false)
    }
}

/// Only `*` is followed in the pattern.
pub fn matches(text: &str, pattern: &str) -> Option<bool> {
    if !pattern.contains('*') {
        return are_equal(text, pattern).filter(|is| *is || !pattern.contains(['?', '[']));
    }
    if pattern != "*" && (has_holes(text) || has_holes(pattern) || pattern.contains(['?', '['])) {
        return None;
    }
    Some(crate::arm::compiled::matches_pattern(text, pattern))
}
