//! What an export leaves out.

use aks_spec::{Path, Spec};

/// Ends the reason where only the parameter is lost, and its value is sent.
pub(crate) const DEFAULT_IS_WRITTEN: &str = "its default is written in its place";

/// Ends the reason where only the adoption of a resource is lost, and what lies beneath has gaps of its own.
pub(crate) const NOT_ADOPTED: &str = "so it is not adopted.";

/// A value of the design that a target cannot express. The gap covers everything beneath its path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub path: Path,
    /// A whole sentence. It never holds the value, which could be a secret typed in the wrong place.
    pub reason: String,
}

impl Gap {
    pub fn new(path: Path, reason: impl Into<String>) -> Self {
        Self {
            path,
            reason: reason.into(),
        }
    }

    /// Such as `nodePools[batch].gpuProfile.driver: Gyro has no such setting.`
    pub fn show(&self, spec: &Spec) -> String {
        format!("{}: {}", spec.show(&self.path), self.reason)
    }
}
