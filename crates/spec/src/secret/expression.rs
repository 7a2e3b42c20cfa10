//! Secrets that an ARM expression puts together from its own text and from parameters' defaults.
//!
//! It sketches the text that the expression gives, and remembers where each piece came from. It takes
//! faulty expressions too, since a half-typed one holds its password as well as a sound one.

use super::{
    Sort,
    names::{HOLE, could_be_secret, is_secret_name},
    text,
};
use crate::{
    Path, Spec, Value,
    catalog::{design, parameter},
    limits,
};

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
        sketch.judge(&pieces, expects_url);
        // With no quotes it may be plain text, whose brackets and commas are its own.
        if !expression.contains('\'') {
            sketch.judge(&[(expression, Some(row))], expects_url);
        }
        sketch
    }

    /// Notes where the pieces of each secret in this text come from.
    fn judge(&mut self, pieces: &[Piece], expects_url: bool) {
        let whole = joined(pieces);
        let (mut pieces, mut start, mut searched) = (pieces, 0, 0);
        // Each parameter of a design could give a secret of its own.
        for _ in 0..limits::ITEMS {
            let Some((sort, range)) = text::find(&whole[searched..], expects_url) else {
                return;
            };
            let range = searched + range.start..searched + range.end;
            while let [(text, source), rest @ ..] = pieces
                && start < range.end
            {
                let end = start + text.len();
                self.secrets
                    .extend(source.filter(|_| end > range.start).map(|it| (it, sort)));
                (pieces, start) = (rest, end);
            }
            searched = range.end;
        }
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
                    let name = word.trim_start_matches('[').to_ascii_lowercase();
                    current.extend(match &inner[..] {
                        [key] if name == "parameters" => {
                            self.parameter(&joined(key), selectors(rest), depth)
                        }
                        _ => self.call(&name, inner),
                    });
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

    fn call(&mut self, name: &str, arguments: Vec<Vec<Piece<'a>>>) -> Vec<Piece<'a>> {
        match (name, &arguments[..]) {
            ("replace", [text, old, new]) if !joined(old).is_empty() => {
                self.replace(text, &joined(old), new)
            }
            ("format", [pattern, values @ ..]) => {
                // A value may be too long to repeat, or have no slot.
                values.iter().for_each(|value| self.judge(value, false));
                self.format(pattern, values)
            }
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
            ("if", [condition, branches @ ..]) => {
                self.judge(condition, false);
                branches.concat()
            }
            ("variables" | "reference" | "uniquestring" | "guid", _) => {
                self.judge(&arguments.concat(), false);
                vec![(HOLE, None)]
            }
            (_, [only]) if only.is_empty() => vec![(HOLE, None)],
            _ => arguments.concat(),
        }
    }

    fn parameter(&mut self, name: &str, selectors: &str, depth: usize) -> Vec<Piece<'a>> {
        let rows = self.spec.elements(&Path::of(design::PARAMETERS.field.path));
        // ARM passes over the letter case of a name.
        let is_named = |row: &Value| {
            row.get("name")
                .and_then(Value::scalar)
                .is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let exact = self.spec.parameter(name).map(|it| it.place.row());
        let Some(row) = exact.or_else(|| {
            self.borrow(rows.len())
                .then(|| rows.iter().position(is_named))?
        }) else {
            return vec![(HOLE, None)];
        };
        self.reads.push(row);
        let given = |key| rows[row].get(key);
        let mut keys = selectors
            .split(['.', '[', ']', '\'', ' '])
            .filter(|key| !key.is_empty());
        let default = given(parameter::DEFAULT.field.path)
            .or(given("defaultValue"))
            .and_then(|whole| {
                let part = keys.try_fold(whole, |value, key| {
                    value
                        .get(key)
                        .or_else(|| value.as_list()?.get(key.parse::<usize>().ok()?))
                });
                part?.scalar()
            });
        let expression = given(parameter::EXPRESSION.field.path).and_then(Value::scalar);
        match (default, expression) {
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
                pieces.extend(self.repeated(value));
                pieces.push((rest, source));
            }
        }
        pieces
    }

    fn replace(&mut self, text: &[Piece<'a>], old: &str, new: &[Piece<'a>]) -> Vec<Piece<'a>> {
        self.judge(new, false);
        let mut pieces = Vec::new();
        for &(text, source) in text {
            for (index, part) in text.split(old).enumerate() {
                if index > 0 {
                    pieces.extend(self.repeated(new));
                }
                pieces.push((part, source));
            }
        }
        pieces
    }

    fn repeated<'p>(&mut self, pieces: &'p [Piece<'a>]) -> &'p [Piece<'a>] {
        let length = pieces
            .iter()
            .take(self.allowance + 1)
            .map(|piece| piece.0.len() + 1)
            .sum();
        if self.borrow(length) { pieces } else { &[] }
    }

    fn borrow(&mut self, length: usize) -> bool {
        let left = self.allowance.checked_sub(length);
        self.allowance = left.unwrap_or(self.allowance);
        left.is_some()
    }
}

/// Takes what picks a part of a parameter, such as `.login['password']`, off the front of the text.
fn selectors<'a>(rest: &mut &'a str) -> &'a str {
    let end = rest.find(['(', ',', ')']).unwrap_or(rest.len());
    if !rest.starts_with(['.', '[']) || rest[end..].starts_with('(') {
        return "";
    }
    let selectors;
    (selectors, *rest) = rest.split_at(end);
    selectors
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.0).collect()
}
