//! Bytes to text, and text to and from trees.

mod json;
mod yaml;
mod yaml_writer;

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

pub use json::{read_json, read_json_within};
pub use yaml::read_yaml;
pub use yaml_writer::{write_yaml, yaml_text};

use crate::tree::Tree;
use aks_spec::LoadError;
use aks_spec::limits::{FILE_BYTES, NESTING, STATE_BYTES};

/// A place in a file. Both numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn new(line: usize, column: usize) -> Self {
        let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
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

/// Why an input cannot be read. The message never quotes a value, which might be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub message: String,
    pub at: Option<Position>,
}

impl ReadError {
    pub fn new(message: impl Into<String>) -> Self {
        Self::at(None, message)
    }

    pub fn at(at: impl Into<Option<Position>>, message: impl Into<String>) -> Self {
        Self {
            // A key or a name that it quotes may be one too.
            message: aks_spec::secret::redact(&message.into()),
            at: at.into(),
        }
    }

    pub fn too_large() -> Self {
        Self::new(format!(
            "The file is larger than the limit: {} MB for a plan or a state of Terraform or Pulumi, and {} MB for any other.",
            STATE_BYTES / 1_000_000,
            FILE_BYTES / 1_000_000
        ))
    }

    fn too_many(at: impl Into<Option<Position>>, limit: usize) -> Self {
        Self::at(
            at,
            format!("This holds more than the limit of {limit} values."),
        )
    }

    pub fn too_deep(at: impl Into<Option<Position>>) -> Self {
        Self::at(
            at,
            format!("This is nested deeper than the limit of {NESTING} levels."),
        )
    }
}

impl From<LoadError> for ReadError {
    fn from(error: LoadError) -> Self {
        Self::new(error.0)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.at {
            Some(Position { line, column }) => {
                write!(f, "Line {line}, column {column}: {}", self.message)
            }
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for ReadError {}

/// A parsed file.
#[derive(Clone, Debug)]
pub struct Document {
    pub root: Tree,
    /// Keys that one object holds twice. The later value is in `root`; the caller must say so, or refuse.
    pub repeated_keys: Vec<(Rc<str>, Position)>,
}

/// Reads UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    decode_within(bytes, FILE_BYTES)
}

pub fn decode_within(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>, ReadError> {
    if bytes.len() > limit {
        return Err(ReadError::too_large());
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(ReadError::new(
            "The file is not text in UTF-8, or in UTF-16 with a byte order mark. Save it as UTF-8.",
        ));
    }
    Ok(text)
}

/// Whether `text` is a number as JSON writes one.
pub fn is_number(text: &str) -> bool {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && digits(fraction)
        && digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}
