//! JSON as Resource Manager accepts it: with comments, trailing commas and line breaks inside strings.
//!
//! The JSON libraries at hand refuse the last, and drop the text of numbers or the positions of values.

use std::rc::Rc;

use super::{Document, ReadError, is_number};
use crate::span::{FileId, Position, Span};
use crate::tree::{Entries, Tree};
use aks_spec::limits::{FILE_VALUES, NESTING};

pub fn read_json(text: &str) -> Result<Document, ReadError> {
    read_json_file(FileId::default(), text, FILE_VALUES)
}

pub fn read_json_file(file: FileId, text: &str, most_values: usize) -> Result<Document, ReadError> {
    let mut reader = Reader {
        file,
        values: 0,
        most_values,
        rest: text,
        line: 1,
        column: 1,
        repeated_keys: Vec::new(),
    };
    let root = reader.value(1)?;
    if reader.next_token()?.is_some() {
        return Err(
            reader.error("More text follows the end of the JSON. Keep one document in a file.")
        );
    }
    Ok(Document {
        root,
        repeated_keys: reader.repeated_keys,
    })
}

struct Reader<'a> {
    file: FileId,
    values: usize,
    most_values: usize,
    rest: &'a str,
    line: usize,
    column: usize,
    repeated_keys: Vec<(Rc<str>, Span)>,
}

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Result<Tree, ReadError> {
        let token = self.next_token()?;
        let at = self.here();
        self.values += 1;
        if self.values > self.most_values {
            return Err(ReadError::too_many(None, self.most_values));
        }
        let value = match token {
            Some('{' | '[') if depth > NESTING => return Err(ReadError::too_deep(at)),
            Some('{') => self.object(depth)?,
            Some('[') => self.array(depth)?,
            Some('"') => Tree::text(self.string()?),
            _ => self.word()?,
        };
        Ok(value.placed(Some(at.to(self.here()))))
    }

    fn object(&mut self, depth: usize) -> Result<Tree, ReadError> {
        self.advance(1);
        let mut object = Entries::default();
        let mut length = 0;
        while !self.eat('}')? {
            length += 1;
            self.allow_length(length)?;
            if self.next_token()? != Some('"') {
                return Err(self.expected("a property name in double quotes"));
            }
            let at = self.here();
            let key: Rc<str> = self.string()?.into();
            if !self.eat(':')? {
                return Err(self.expected("':'"));
            }
            if !object.insert(key.clone(), self.value(depth + 1)?) {
                self.repeated_keys.push((key, at));
            }
            self.separator('}')?;
        }
        Ok(object.into_tree())
    }

    fn array(&mut self, depth: usize) -> Result<Tree, ReadError> {
        self.advance(1);
        let mut items = Vec::new();
        while !self.eat(']')? {
            items.push(self.value(depth + 1)?);
            self.allow_length(items.len())?;
            self.separator(']')?;
        }
        Ok(Tree::list(items))
    }

    fn allow_length(&self, length: usize) -> Result<(), ReadError> {
        if length > FILE_VALUES {
            return Err(ReadError::too_many(self.here(), FILE_VALUES));
        }
        Ok(())
    }

    fn separator(&mut self, closer: char) -> Result<(), ReadError> {
        if self.eat(',')? || self.rest.starts_with(closer) {
            return Ok(());
        }
        Err(self.expected(&format!("',' or '{closer}'")))
    }

    fn word(&mut self) -> Result<Tree, ReadError> {
        let ends = |c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c);
        let word = self.rest.split(ends).next().unwrap_or_default();
        let value = match word {
            "true" => Tree::bool(true),
            "false" => Tree::bool(false),
            "null" => Tree::null(),
            _ if is_number(word) => Tree::number(word),
            _ => return Err(self.expected("a value")),
        };
        self.advance(word.len());
        Ok(value)
    }

    fn string(&mut self) -> Result<String, ReadError> {
        let start = self.here();
        self.advance(1);
        let mut text = String::new();
        loop {
            let stop = self.rest.find(['"', '\\', '\r']);
            let stop =
                stop.ok_or_else(|| ReadError::at(start, "This string has no closing quote."))?;
            text.push_str(self.advance(stop));
            match self.advance(1) {
                "\"" => return Ok(text),
                "\\" => self.escape(&mut text)?,
                // A line break means the same however the file was saved.
                _ if self.rest.starts_with('\n') => {}
                _ => text.push('\n'),
            }
        }
    }

    fn escape(&mut self, text: &mut String) -> Result<(), ReadError> {
        text.push(match self.rest.chars().next() {
            Some('u') => return self.code_point().map(|c| text.push(c)),
            Some('n') => '\n',
            Some('t') => '\t',
            Some('r') => '\r',
            Some('b') => '\u{8}',
            Some('f') => '\u{c}',
            Some(c @ ('"' | '\'' | '\\' | '/')) => c,
            _ => {
                return Err(
                    self.error("This is not an escape that JSON has. Write a backslash as \\\\.")
                );
            }
        });
        self.advance(1);
        Ok(())
    }

    fn code_point(&mut self) -> Result<char, ReadError> {
        let unit = |prefix: &str, from: usize| {
            let digits = self.rest.get(from..)?.strip_prefix(prefix)?.get(..4)?;
            u16::from_str_radix(digits, 16)
                .ok()
                .filter(|_| !digits.starts_with('+'))
        };
        let units = unit("u", 0)
            .into_iter()
            .flat_map(|first| [Some(first), unit("\\u", 5)])
            .flatten();
        let decoded = char::decode_utf16(units).next().and_then(Result::ok);
        let c = decoded.ok_or_else(|| self.error("This \\u escape does not name a character."))?;
        self.advance(c.len_utf16() * 6 - 1);
        Ok(c)
    }

    /// Skips spaces and comments, and returns the character after them.
    fn next_token(&mut self) -> Result<Option<char>, ReadError> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with("//") {
                self.advance(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let end = comment
                    .find("*/")
                    .ok_or_else(|| self.error("This comment has no closing */."))?;
                self.advance(end + 4);
            } else {
                return Ok(self.rest.chars().next());
            }
        }
    }

    fn eat(&mut self, wanted: char) -> Result<bool, ReadError> {
        let found = self.next_token()? == Some(wanted);
        if found {
            self.advance(1);
        }
        Ok(found)
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        for c in passed.chars() {
            (self.line, self.column) = if c == '\n' {
                (self.line + 1, 1)
            } else {
                (self.line, self.column + 1)
            };
        }
        self.rest = rest;
        passed
    }

    fn here(&self) -> Span {
        Span::point(self.file, Position::new(self.line, self.column))
    }

    fn error(&self, message: &str) -> ReadError {
        ReadError::at(self.here(), message)
    }

    fn expected(&self, what: &str) -> ReadError {
        self.error(&match self.rest.chars().next() {
            None => format!("The file ends where {what} should follow. It may be cut short."),
            Some('\u{201c}' | '\u{201d}') => {
                format!("Expected {what}, but found a curly quote. Use straight quotes.")
            }
            Some(_) => format!("Expected {what}."),
        })
    }
}
