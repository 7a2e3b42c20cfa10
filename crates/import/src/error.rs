//! Why an import gives no design.

use std::fmt;

use aks_formats::text::ReadError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Unreadable(ReadError),
    /// Import again with one of these as [`crate::Options::cluster`].
    SeveralClusters(Vec<String>),
}

impl From<ReadError> for ImportError {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(error) => error.fmt(f),
            Self::SeveralClusters(names) => write!(
                f,
                "Choose one of this file's clusters: {}.",
                names.join(", ")
            ),
        }
    }
}

impl std::error::Error for ImportError {}
