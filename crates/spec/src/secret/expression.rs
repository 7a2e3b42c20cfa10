//! Secrets that an ARM expression puts together from its own text and from parameters' defaults.
//!
//! It sketches the text that the expression gives, and remembers where each piece came from. It takes
//! faulty expressions too, since a half-typed one holds its password as well as a sound one.

use super::{
    Sort,
    names::{HOLE, could_be_secret, is_secret_name},
    text,
};
use crate::{Spec, Value, catalog::parameter, limits};

/// How much text one expression may draw from others or repeat, so that it cannot grow without end.
const MOST_BORROWED: usize = 8_192;
/// Between the elements of a list, until `join` puts its separator there.
const BETWEEN: &str = "\n";

/// Some text, and the position of the parameter whose declaration spells it out.
type Piece<'a> = (&'a str, Option<usize>);

/// Whether an expression, written without its square brackets, spells out a secret.
pub fn is_in_expression(expression: &str) -> bool {
    let spec = Spec::default();
    !Sketch::of(&spec, 0, expression, false).secrets.is_empty()
}

pub(super) struct Sketch<'a> {
    spec: &'a Spec,
    /// The parameters whose declarations hold a part of a secret.
    pub secrets: Vec<(usize, Sort)>,
    /// The parameters that it reads.
    pub reads: Vec<usize>,
    allowance: usize,
}

impl<'a> Sketch<'a> {
    pub fn of(spec: &'a Spec, row: usize, expression: &'a str, expects_url: bool) -> Self {
        let mut sketch = Self {
            spec,
            secrets: Vec::new(),
            reads: Vec::new(),
            allowance: MOST_BORROWED,
        };
        let pieces = sketch.whole(expression, row, 0);
        let joined = joined(&pieces);
        if let Some((sort, range)) = text::find(&joined, expects_url) {
            let mut start = 0;
            for (text, source) in pieces {
                let overlaps = start < range.end && start + text.len() > range.start;
                sketch
                    .secrets
                    .extend(source.filter(|_| overlaps).map(|it| (it, sort)));
                start += text.len();
            }
        }
        sketch
    }

    fn whole(&mut self, mut expression: &'a str, row: usize, depth: usize) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        while !expression.is_empty() {
            pieces.extend(self.arguments(&mut expression, row, depth).concat());
        }
        pieces
    }

    /// Reads up to the bracket that closes the call.
    fn arguments(&mut self, rest: &mut &'a str, row: usize, depth: usize) -> Vec<Vec<Piece<'a>>> {
        let (mut arguments, mut current) = (Vec::new(), Vec::new());
        loop {
            let end = rest.find(['\'', '(', ',', ')']).unwrap_or(rest.len());
            let (word, mark) = (rest[..end].trim(), rest.as_bytes().get(end));
            *rest = rest.get(end + 1..).unwrap_or_default();
            match mark {
                Some(b'(') if depth < limits::NESTING => {
                    let inner = self.arguments(rest, row, depth + 1);
                    current.extend(self.call(word.trim_start_matches('['), inner, depth));
                }
                Some(b'\'') => {
                    let (text, after) = rest.split_once('\'').unwrap_or((rest, ""));
                    current.push((text, Some(row)));
                    *rest = after;
                }
                _ => {
                    // A number, or text that lacks its quotes. What follows a call picks a part of it.
                    if current.is_empty() && !word.is_empty() {
                        current.push((word, Some(row)));
                    }
                    arguments.push(std::mem::take(&mut current));
                    if matches!(mark, None | Some(b')')) {
                        return arguments;
                    }
                }
            }
        }
    }

    fn call(&mut self, name: &str, arguments: Vec<Vec<Piece<'a>>>, depth: usize) -> Vec<Piece<'a>> {
        match (&*name.to_ascii_lowercase(), &arguments[..]) {
            ("parameters", [name]) => self.parameter(&joined(name), depth),
            ("format", [pattern, values @ ..]) => self.format(pattern, values),
            ("createarray", _) => arguments.join(&(BETWEEN, None)),
            ("join", [list, separator]) => {
                let separator = separator.first().copied().unwrap_or((HOLE, None));
                let fill = |piece: &Piece<'a>| match piece {
                    (BETWEEN, None) if self.borrow(separator.0.len()) => separator,
                    other => *other,
                };
                list.iter().map(fill).collect()
            }
            ("createobject", _) => {
                for [key, value] in arguments.as_chunks().0 {
                    if is_secret_name(&joined(key)) && could_be_secret(&joined(value)) {
                        let sources = value.iter().filter_map(|piece| piece.1);
                        self.secrets.extend(sources.map(|it| (it, Sort::Named)));
                    }
                }
                arguments.join(&(BETWEEN, None))
            }
            ("if", [_, branches @ ..]) => branches.concat(),
            ("variables" | "reference" | "uniquestring" | "guid", _) | (_, []) => {
                vec![(HOLE, None)]
            }
            (_, [only]) if only.is_empty() => vec![(HOLE, None)],
            _ => arguments.concat(),
        }
    }

    fn parameter(&mut self, name: &str, depth: usize) -> Vec<Piece<'a>> {
        let Some(declared) = self.spec.parameter(name) else {
            return vec![(HOLE, None)];
        };
        let (row, declaration) = (declared.place.row(), declared.place.value);
        self.reads.push(row);
        let text = |key| declaration.get(key).and_then(Value::scalar);
        let default = text(parameter::DEFAULT.field.path).or(text("defaultValue"));
        match (default, text(parameter::EXPRESSION.field.path)) {
            (Some(default), _) if self.borrow(default.len()) => vec![(default, Some(row))],
            (_, Some(expression)) if depth < limits::NESTING && self.borrow(expression.len()) => {
                self.whole(expression, row, depth + 1)
            }
            _ => vec![(HOLE, None)],
        }
    }

    fn format(&mut self, pattern: &[Piece<'a>], values: &[Vec<Piece<'a>>]) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        for &(text, source) in pattern {
            for part in text.split('{') {
                let slot = part.split_once('}').and_then(|(number, rest)| {
                    Some((values.get(number.parse::<usize>().ok()?)?, rest))
                });
                let Some((value, rest)) = slot else {
                    pieces.push((part, source));
                    continue;
                };
                if self.borrow(value.iter().map(|piece| piece.0.len() + 1).sum()) {
                    pieces.extend(value);
                }
                pieces.push((rest, source));
            }
        }
        pieces
    }

    fn borrow(&mut self, length: usize) -> bool {
        let left = self.allowance.checked_sub(length);
        self.allowance = left.unwrap_or(self.allowance);
        left.is_some()
    }
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.0).collect()
}
