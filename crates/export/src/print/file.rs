//! What a printer makes.

use aks_spec::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative, with forward slashes. It never holds the user's text.
    pub name: String,
    pub text: String,
    /// The line, counted from 1, that holds each path of the spec.
    pub lines: Vec<(Path, usize)>,
}

impl File {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            text: text.into(),
            lines: Vec::new(),
        }
    }
}
