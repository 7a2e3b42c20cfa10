//! A cursor over Gyro's text. The language is small enough to parse without a list of tokens.

use aks_formats::span::{FileId, Position, Span};
use aks_formats::text::ReadError;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    file: FileId,
    rest: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: FileId, text: &'a str) -> Self {
        Self {
            file,
            rest: text,
            line: 1,
            column: 1,
        }
    }

    pub fn here(&self) -> Span {
        Span::point(self.file, Position::new(self.line, self.column))
    }

    pub fn error(&self, expected: &str) -> ReadError {
        ReadError::at(self.here(), format!("Gyro expects {expected} here."))
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn advance(&mut self) -> Option<char> {
        let character = self.peek()?;
        self.rest = &self.rest[character.len_utf8()..];
        let ends_line = character == '\n' || (character == '\r' && !self.rest.starts_with('\n'));
        (self.line, self.column) = if ends_line {
            (self.line + 1, 1)
        } else {
            (self.line, self.column + 1)
        };
        Some(character)
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.rest;
        while self.peek().is_some_and(&wanted) {
            self.advance();
        }
        &start[..start.len() - self.rest.len()]
    }

    /// Passes spaces and a comment, but not the end of the line.
    pub fn skip_spaces(&mut self) {
        self.take_while(|character| matches!(character, ' ' | '\t'));
        if self.peek() == Some('#') {
            self.take_while(|character| !matches!(character, '\n' | '\r'));
        }
    }

    pub fn at_line_end(&mut self) -> bool {
        self.skip_spaces();
        matches!(self.peek(), None | Some('\n' | '\r'))
    }

    pub fn skip_lines(&mut self) {
        while self.at_line_end() && self.advance().is_some() {}
    }

    /// Passes `symbol` if it comes next on the line.
    pub fn take(&mut self, symbol: &str) -> bool {
        self.skip_spaces();
        let is_next = self.rest.starts_with(symbol);
        if is_next {
            symbol.chars().for_each(|_| _ = self.advance());
        }
        is_next
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), ReadError> {
        if self.take(symbol) {
            Ok(())
        } else {
            Err(self.error(symbol))
        }
    }

    /// Passes `word` if it is the whole of the next identifier.
    pub fn take_word(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        ahead.skip_spaces();
        let is_next = ahead.identifier() == Some(word);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// A name, or a type such as `azure::network`, that starts right here.
    pub fn identifier(&mut self) -> Option<&'a str> {
        let starts_name = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        };
        let is_part =
            |character: char| character.is_ascii_alphanumeric() || "-/_".contains(character);
        let start = self.rest;
        starts_name(start).then(|| self.take_while(is_part))?;
        if self.rest.strip_prefix("::").is_some_and(starts_name) {
            self.take("::");
            self.take_while(is_part);
        }
        Some(&start[..start.len() - self.rest.len()])
    }
}
