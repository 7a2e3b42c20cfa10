//! The parts of an export that all targets share.

mod archive;
pub mod document;
pub mod gyro;
mod readme;
pub(crate) mod resource_manager;
pub mod shell;
pub mod terraform;
mod workflow;

use aks_spec::Path;

pub use archive::zip;
pub(crate) use readme::readme;
pub(crate) use workflow::workflow;
pub use workflow::{Action, Pipeline};

use crate::gap::Gap;
use crate::print::{Writer, visible};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative, with forward slashes. It never holds the user's text.
    pub name: String,
    pub text: String,
    /// The line, counted from 1, on which each path of the spec lands.
    pub lines: Vec<(Path, usize)>,
}

/// What one target makes of a design, before the README, the workflow and the list of gaps are added.
#[derive(Clone, Debug, Default)]
pub struct Project {
    /// The main file comes first.
    pub files: Vec<File>,
    pub gaps: Vec<Gap>,
    /// Shell lines that deploy it from a signed-in terminal. Users' text goes through [`shell::quote`].
    pub commands: Vec<String>,
    /// `None` for a target that cannot deploy from GitHub Actions.
    pub pipeline: Option<Pipeline>,
}

impl File {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            text: text.into(),
            lines: Vec::new(),
        }
    }

    /// Puts the gaps at the top, as comments that start with `marker`.
    pub(crate) fn list_gaps(&mut self, marker: &str, gaps: &[String]) {
        if gaps.is_empty() {
            return;
        }
        let mut writer = Writer::new("");
        // Two lines, because Python reads `coding:` in either of its first two as the file's encoding.
        writer.comment(
            marker,
            "This export is incomplete.\nIt leaves out these settings of the design:",
        );
        for gap in gaps {
            writer.comment(marker, &format!("- {}", visible(gap)));
        }
        writer.blank();
        let heading = writer.finish(&self.name).text;
        let added = heading.matches('\n').count();
        self.lines.iter_mut().for_each(|(_, line)| *line += added);
        self.text.insert_str(0, &heading);
    }
}
