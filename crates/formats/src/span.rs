//! Where a value stands among the files of an input.

use std::fmt;
use std::num::NonZeroU32;

/// One of the files that are read together. The default is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(NonZeroU32);

impl FileId {
    pub fn new(index: usize) -> Self {
        // Counting from 1 keeps an `Option<Span>`, which every value has, as small as a span.
        Self(NonZeroU32::MIN.saturating_add(narrow(index)))
    }

    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Default for FileId {
    fn default() -> Self {
        Self::new(0)
    }
}

/// A place in a file. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn new(line: usize, column: usize) -> Self {
        Self {
            line: narrow(line),
            column: narrow(column),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A stretch of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: Position,
    /// Just past the last character.
    pub end: Position,
}

impl Span {
    pub fn point(file: FileId, at: Position) -> Self {
        Self {
            file,
            start: at,
            end: at,
        }
    }

    /// From the start of this one to the end of `last`.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }
}

fn narrow(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
