//! Values that only a deployment can know, kept as the expressions that would compute them.
//!
//! Equal expressions stand for equal values. That is how a subnet ID built from a parameter is matched with the
//! subnet that was named from the same parameter.

use std::rc::Rc;

use super::{NODE_WEIGHT, Tree, TreeKind};
use crate::expression::{self, Expr};

/// The function that stands for an object whose keys are the elements of an unknown list.
pub const SET_OF: &str = "setOf";
/// Starts an object's key that is an expression. No property name holds it.
const UNKNOWN_KEY: char = '\0';

#[derive(Clone, Debug, PartialEq)]
pub struct Unknown {
    pub expr: Expr,
    /// The part that is known, or the likelier of two values, for a place where a parameter cannot stand.
    pub likely: Option<Tree>,
}

impl Unknown {
    /// The weight and depth.
    pub(super) fn size(&self) -> (usize, u32) {
        let (weight, depth) = size(&self.expr);
        let Some(likely) = &self.likely else {
            return (weight, depth);
        };
        (
            weight.saturating_add(likely.weight),
            depth.max(likely.depth + 1),
        )
    }
}

fn size(expr: &Expr) -> (usize, u32) {
    let nest = |(weight, depth): (usize, u32), child| {
        let (child_weight, child_depth) = size(child);
        (
            weight + child_weight + NODE_WEIGHT,
            depth.max(child_depth + 1),
        )
    };
    match expr {
        Expr::Text(text) => (text.len(), 1),
        Expr::Integer(_) => (1, 1),
        Expr::Call(name, arguments) => arguments.iter().fold((name.len(), 1), nest),
        Expr::Member(object, name) => nest((name.len(), 1), object),
        Expr::Index(object, key) => nest(nest((0, 1), object), key),
    }
}

/// A stretch of a string that is partly known.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Hole(Expr),
}

impl Piece {
    pub fn subscription() -> Self {
        Self::Hole(Expr::call("subscription", []).member("subscriptionId"))
    }

    pub fn group() -> Self {
        Self::Hole(Expr::call("resourceGroup", []).member("name"))
    }

    fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// The IDs that ARM has a short form for, and what they are made of. The longer comes first.
fn short_forms() -> [(Expr, Vec<Piece>); 2] {
    let subscription = vec![Piece::text("/subscriptions/"), Piece::subscription()];
    let group = [
        subscription.clone(),
        vec![Piece::text("/resourceGroups/"), Piece::group()],
    ]
    .concat();
    [("resourceGroup", group), ("subscription", subscription)]
        .map(|(of, pieces)| (Expr::call(of, []).member("id"), pieces))
}

impl Tree {
    pub fn unknown(expr: Expr) -> Self {
        Self::uncertain(expr, None)
    }

    pub fn uncertain(expr: Expr, likely: Option<Self>) -> Self {
        Self::new(TreeKind::Unknown(Rc::new(Unknown { expr, likely })))
    }

    /// The value of a parameter that was given none.
    pub fn parameter(name: &str) -> Self {
        Self::unknown(Expr::parameter(name))
    }

    /// A value that cannot be worked out. `source` says where it comes from, such as "the data source azurerm_key_vault".
    pub fn opaque(source: &str) -> Self {
        Self::unknown(Expr::call("opaque", [Expr::text(source)]))
    }

    /// A value that is probably not set, in a file that does not show whether it is.
    pub fn maybe_unset(source: &str) -> Self {
        Self::uncertain(Self::opaque(source).to_expr(), Some(Self::null()))
    }

    pub fn is_maybe_unset(&self) -> bool {
        self.as_unknown().is_some() && self.or_likely().is_null()
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        match &self.kind {
            TreeKind::Unknown(unknown) => Some(unknown),
            _ => None,
        }
    }

    /// This value, or the best guess at it.
    pub fn or_likely(&self) -> &Self {
        self.as_unknown()
            .and_then(|unknown| unknown.likely.as_ref())
            .map_or(self, Self::or_likely)
    }

    /// An expression that computes this value.
    pub fn to_expr(&self) -> Expr {
        match &self.kind {
            TreeKind::Null => Expr::call("null", []),
            TreeKind::Bool(on) => Expr::call(if *on { "true" } else { "false" }, []),
            TreeKind::Number(text) => text
                .parse()
                .map_or_else(|_| Expr::call("json", [Expr::text(&**text)]), Expr::Integer),
            TreeKind::Text(text) => Expr::text(&**text),
            TreeKind::List(items) => Expr::call("createArray", items.iter().map(Self::to_expr)),
            TreeKind::Map(entries) => Expr::call(
                "createObject",
                entries
                    .iter()
                    .flat_map(|(key, value)| [Self::from_key(key).to_expr(), value.to_expr()]),
            ),
            TreeKind::Unknown(unknown) => unknown.expr.clone(),
        }
    }

    /// This string as the key of an object, even if it is not known.
    pub fn to_key(&self) -> Rc<str> {
        match &self.kind {
            TreeKind::Text(text) | TreeKind::Number(text) => text.clone(),
            _ => format!("{UNKNOWN_KEY}{}", self.to_expr()).into(),
        }
    }

    /// The reverse of [`Self::to_key`].
    pub fn from_key(key: &str) -> Self {
        let expr = key
            .strip_prefix(UNKNOWN_KEY)
            .and_then(|text| expression::parse(text).ok());
        expr.map_or_else(|| Self::text(key), Self::unknown)
    }

    /// This value as a string, in known and unknown stretches. Booleans are spelt as ARM spells them.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        match &self.kind {
            TreeKind::Null => {}
            TreeKind::Bool(on) => pieces.push(Piece::text(if *on { "True" } else { "False" })),
            TreeKind::Number(text) | TreeKind::Text(text) => pieces.push(Piece::text(text)),
            TreeKind::List(_) | TreeKind::Map(_) => pieces.push(match self.to_value() {
                Some(value) => Piece::Text(value.to_string()),
                None => Piece::Hole(Expr::call("string", [self.to_expr()])),
            }),
            TreeKind::Unknown(unknown) => flatten(&unknown.expr, &mut pieces),
        }
        pieces
    }

    /// The string that `pieces` make.
    pub fn join(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut pieces = merge(pieces);
        let is_id =
            matches!(pieces.first(), Some(Piece::Text(start)) if start == "/subscriptions/");
        for (short, long) in is_id.then(short_forms).into_iter().flatten() {
            if pieces.starts_with(&long) {
                pieces.splice(..long.len(), [Piece::Hole(short)]);
            }
        }
        let to_expr = |piece: &Piece| match piece {
            Piece::Text(text) => Expr::text(text),
            Piece::Hole(expr) => expr.clone(),
        };
        match pieces.as_slice() {
            [] => Self::text(""),
            [Piece::Text(text)] => Self::text(text.as_str()),
            [hole] => Self::unknown(to_expr(hole)),
            several => Self::unknown(Expr::call("concat", several.iter().map(to_expr))),
        }
    }

    /// The strings `parts`, one after another.
    pub fn concat<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        Self::join(parts.into_iter().flat_map(Self::pieces))
    }

    /// This string cut at each `/`, supposing that no unknown stretch holds one.
    pub fn segments(&self) -> Vec<Self> {
        let (mut segments, mut open) = (Vec::new(), Vec::new());
        for piece in self.pieces() {
            let Piece::Text(text) = piece else {
                open.push(piece);
                continue;
            };
            for (index, part) in text.split('/').enumerate() {
                if index > 0 {
                    segments.push(Self::join(std::mem::take(&mut open)));
                }
                open.push(Piece::text(part));
            }
        }
        segments.push(Self::join(open));
        segments
            .into_iter()
            .map(|it| it.placed(self.at()))
            .collect()
    }

    /// The same for two strings that Azure takes as one name, whether they are known or not.
    pub fn name_key(&self) -> String {
        self.to_key().to_lowercase()
    }
}

fn flatten(expr: &Expr, pieces: &mut Vec<Piece>) {
    if let Some(parts) = expr.as_call("concat") {
        parts.iter().for_each(|part| flatten(part, pieces));
    } else if let Expr::Text(text) = expr {
        pieces.push(Piece::text(text));
    } else {
        let is_id = matches!(expr, Expr::Member(_, name) if name == "id");
        match is_id
            .then(short_forms)
            .into_iter()
            .flatten()
            .find(|(short, _)| short == expr)
        {
            Some((_, long)) => pieces.extend(long),
            None => pieces.push(Piece::Hole(expr.clone())),
        }
    }
}

fn merge(pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let mut merged = Vec::new();
    for piece in pieces {
        match (merged.last_mut(), piece) {
            (_, Piece::Text(text)) if text.is_empty() => {}
            (Some(Piece::Text(before)), Piece::Text(text)) => before.push_str(&text),
            (_, piece) => merged.push(piece),
        }
    }
    merged
}
