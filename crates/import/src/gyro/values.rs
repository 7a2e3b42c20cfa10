//! Gyro's values. Variables and references are followed as they are read. What Gyro would calculate stays unknown.

use std::collections::HashMap;

use aks_formats::text::{ReadError, is_number};
use aks_formats::tree::Tree;
use aks_providers::mapping::spelling;
use aks_spec::limits;

use super::cursor::Cursor;
use crate::provider::reference;

const OPERATORS: [&str; 11] = ["!=", "<=", ">=", "=", "<", ">", "+", "*", "/", "%", "- "];

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    /// The file's own. Any other name is a parameter.
    pub variables: HashMap<String, Tree>,
    depth: usize,
    /// The weight of all that variables have added to the file.
    expanded: usize,
}

impl<'a> Parser<'a> {
    pub fn new(cursor: Cursor<'a>, variables: HashMap<String, Tree>) -> Self {
        Self {
            cursor,
            variables,
            depth: 0,
            expanded: 0,
        }
    }

    pub fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        if self.depth >= limits::NESTING {
            return Err(ReadError::too_deep(self.cursor.here()));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub fn value(&mut self) -> Result<Tree, ReadError> {
        self.cursor.skip_spaces();
        let at = self.cursor.here();
        let mut value = self.nested(Self::item)?;
        let mut end = self.cursor.here();
        while OPERATORS.iter().any(|operator| self.cursor.take(operator))
            || self.cursor.take_word("and")
            || self.cursor.take_word("or")
        {
            self.nested(Self::item)?;
            end = self.cursor.here();
            value = Tree::opaque(&format!("the calculation on line {}", at.start.line));
        }
        Ok(value.placed(Some(at.to(end))))
    }

    /// A name, or a string that stands for one.
    pub fn key(&mut self) -> Result<String, ReadError> {
        self.cursor.skip_spaces();
        match self.cursor.peek() {
            Some('\'' | '"' | '$') => Ok(self.item()?.to_key().to_string()),
            _ => self
                .cursor
                .identifier()
                .map(str::to_owned)
                .ok_or_else(|| self.cursor.error("a name")),
        }
    }

    fn item(&mut self) -> Result<Tree, ReadError> {
        self.cursor.skip_spaces();
        match self.cursor.peek() {
            Some(quote @ ('\'' | '"')) => self.string(quote),
            Some('[') => Ok(Tree::list(self.sequence("]", Self::value)?)),
            Some('{') => {
                let entries = self.sequence("}", |parser| {
                    Ok((
                        parser.key()?,
                        parser.cursor.expect(":").and_then(|()| parser.value())?,
                    ))
                })?;
                Ok(last_of_each(entries))
            }
            Some('$') => {
                self.cursor.advance();
                self.reference(true)
            }
            Some('(') => {
                self.cursor.advance();
                let value = self.value()?;
                self.cursor.expect(")").map(|()| value)
            }
            Some('-' | '0'..='9') => {
                let digits = self
                    .cursor
                    .take_while(|each| each.is_ascii_digit() || "-._".contains(each))
                    .replace('_', "");
                if is_number(&digits) {
                    Ok(Tree::number(&digits))
                } else {
                    Err(self.cursor.error("a number"))
                }
            }
            _ => match (
                self.cursor.identifier(),
                self.cursor.peek() == Some('*') && self.cursor.take("*"),
            ) {
                (word, true) => Ok(Tree::text(format!("{}*", word.unwrap_or_default()))),
                (Some(word), _) => Ok(word.parse().map_or_else(|_| Tree::text(word), Tree::bool)),
                (None, _) => Err(self.cursor.error("a value")),
            },
        }
    }

    fn sequence<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T, ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        self.cursor.advance();
        let mut items = Vec::new();
        loop {
            self.cursor.skip_lines();
            if self.cursor.take(close) {
                return Ok(items);
            }
            items.push(item(self)?);
            self.cursor.skip_lines();
            if !self.cursor.take(",") {
                return self.cursor.expect(close).map(|()| items);
            }
        }
    }

    fn string(&mut self, quote: char) -> Result<Tree, ReadError> {
        let start = self.cursor.clone();
        self.cursor.advance();
        let (mut parts, mut text) = (Vec::new(), String::new());
        loop {
            let character = self
                .cursor
                .advance()
                .ok_or_else(|| start.error("a closing quote for the string that starts"))?;
            let next = self.cursor.peek().unwrap_or_default();
            let starts_reference = match character {
                '$' => next == '(' || next == '_' || next.is_ascii_alphabetic(),
                '\\' => next == '(',
                _ => false,
            };
            if character == quote {
                parts.push(Tree::text(text));
                return Ok(Tree::concat(&parts));
            } else if starts_reference && quote == '"' {
                parts.extend([
                    Tree::text(std::mem::take(&mut text)),
                    self.nested(|parser| parser.reference(false))?,
                ]);
            } else if character == '\\' {
                text.push(match next {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '"' | '\'' | '\\' => next,
                    _ => {
                        return Err(self
                            .cursor
                            .error("n, r, t, a quote or a backslash after the backslash"));
                    }
                });
                self.cursor.advance();
            } else {
                text.push(character);
            }
        }
    }

    /// What follows a `$`. Inside a string a dot after it is text.
    fn reference(&mut self, may_index: bool) -> Result<Tree, ReadError> {
        let line = self.cursor.here().start.line;
        let mut is_filtered = false;
        let mut arguments = Vec::new();
        if let Some(name) = self.cursor.identifier() {
            arguments.push(Tree::text(name));
        } else {
            self.cursor.expect("(")?;
            while !self.cursor.take(")") {
                is_filtered |= self.cursor.take("|") || self.cursor.take("-");
                arguments.push(if is_filtered {
                    self.value()?
                } else {
                    self.nested(Self::item)?
                });
            }
        }
        let mut path = Vec::new();
        while may_index && self.cursor.peek() == Some('.') {
            self.cursor.advance();
            let index = self
                .cursor
                .take_while(|each| each.is_ascii_digit() || each == '*');
            path.push(if index.is_empty() {
                self.key()?
            } else {
                index.to_owned()
            });
        }

        let first = arguments.first().and_then(Tree::as_text);
        let value = match (first, arguments.as_slice()) {
            (Some("external-query"), [_, type_name, query, ..]) if path.is_empty() => {
                external(type_name, query)
            }
            _ if is_filtered => None,
            (Some(type_name), [_, name])
                if type_name.contains("::") && !spelling(name).contains('*') =>
            {
                let path = if path.is_empty() {
                    "id".to_owned()
                } else {
                    path.join(".")
                };
                Some(reference(&format!("{type_name} {}", name.to_key()), &path))
            }
            (Some(name), [_]) => self.variable(name, &path)?,
            (None, [inner]) if path.is_empty() => Some(inner.clone()),
            _ => None,
        };
        Ok(value.unwrap_or_else(|| Tree::opaque(&format!("the reference on line {line}"))))
    }

    fn variable(&mut self, name: &str, path: &[String]) -> Result<Option<Tree>, ReadError> {
        let Some(value) = self.variables.get(name) else {
            return Ok(path.is_empty().then(|| Tree::parameter(name)));
        };
        let value = path.iter().try_fold(value, |value, step| {
            value
                .property(step)
                .or_else(|| value.items().get(step.parse::<usize>().ok()?))
        });
        self.expanded = self.expanded.saturating_add(value.map_or(0, Tree::weight));
        if value.is_some_and(|value| value.depth() + self.depth > limits::NESTING) {
            return Err(ReadError::too_deep(self.cursor.here()));
        }
        if self.expanded > limits::FILE_BYTES {
            let message = format!(
                "This file's variables expand to more than the limit of {} MB.",
                limits::FILE_BYTES / 1_000_000
            );
            return Err(ReadError::at(self.cursor.here(), message));
        }
        Ok(value.cloned())
    }
}

/// An existing resource stands for its ID, and a group for its name.
fn external(type_name: &Tree, query: &Tree) -> Option<Tree> {
    query
        .get(if type_name.as_text() == Some("azure::resource-group") {
            "name"
        } else {
            "id"
        })
        .cloned()
}

/// As in Gyro, a key that is given twice has its last value.
pub(super) fn last_of_each(entries: Vec<(String, Tree)>) -> Tree {
    let last: HashMap<&str, usize> = entries
        .iter()
        .enumerate()
        .map(|(position, (key, _))| (key.as_str(), position))
        .collect();
    let kept = entries
        .iter()
        .enumerate()
        .filter(|(position, (key, _))| last.get(key.as_str()) == Some(position));
    Tree::map(kept.map(|(_, (key, value))| (key.as_str(), value.clone())))
}
