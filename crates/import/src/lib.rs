//! Reads a design from any file that describes one.
//!
//! `recognise` picks a reader by the file's content. Each reader gives ARM-shaped resources (`source`), and
//! `assemble` makes the design of them.

pub mod addition;
pub mod address;
pub mod archive;
mod assemble;
pub mod azurerm;
pub mod faults;
pub mod files;
mod foreign;
mod guesses;
mod gyro;
mod live;
mod powershell;
pub mod project;
mod provider;
mod pulumi;
mod recognise;
pub mod report;
mod shape;
pub mod source;
mod template;
mod terraform;
mod values;

use std::collections::{HashMap, HashSet};
use std::fmt;

use aks_spec::check::{self, Context, Finding, Outcome, Severity};
use aks_spec::{Path, Spec};

pub use recognise::{Input, is_parameters_file, recognise};
use report::Note;
use source::Fault;

use aks_formats::text::{Position, ReadError};

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The bytes of an ARM parameters file, or of a Pulumi stack's settings.
    pub parameters: Option<&'a [u8]>,
    /// Which of several clusters to read: one of the names in [`ImportError::SeveralClusters`].
    pub cluster: Option<&'a str>,
    /// The design that a file of pools, maintenance windows or a network adds to.
    pub open: Option<&'a Spec>,
    /// Told how many resources are done, and how many have been found so far.
    pub progress: Option<&'a dyn Fn(usize, usize)>,
}

impl Options<'_> {
    fn report_progress(&self, done: usize, found: usize) {
        if let Some(progress) = self.progress {
            progress(done, found);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportError {
    Unreadable(ReadError),
    /// Import again with one of these as [`Options::cluster`].
    SeveralClusters(Vec<String>),
}

/// Nothing here holds a literal secret.
#[derive(Clone, Debug)]
pub struct Imported {
    /// What the input was, such as "an ARM template".
    pub format: &'static str,
    /// Its name, where it came among other files.
    pub file: String,
    /// The design, at a current API version and with old spellings mended.
    pub spec: Spec,
    /// What a link said was deployed.
    pub baseline: Option<Spec>,
    /// `None` unless the input was a link.
    pub sender: Option<files::Sender>,
    addition: addition::Addition,
    /// The design as the file has it, at the file's own API version.
    pub as_written: Spec,
    pub notes: Vec<Note>,
    pub faults: Vec<Fault>,
    /// The name by which [`Options::cluster`] picks it. A spec needs none.
    pub cluster: Option<String>,
    /// Whether this kind of input reads [`Options::parameters`].
    pub takes_values: bool,
    positions: HashMap<Path, Position>,
    /// Places whose contents depend on something unknown, where the import took the likelier value.
    guesses: HashSet<Path>,
    /// Children that the file sends at another API version than their cluster.
    other_versions: Vec<(Path, String)>,
}

pub fn import(bytes: &[u8], options: &Options) -> Result<Imported, ImportError> {
    assembled(recognise(bytes, options)?, options)
}

/// The design of each of a file's clusters, or of the one in [`Options::cluster`]. Where there are several, each
/// report covers only what its design holds.
pub fn import_each(
    bytes: &[u8],
    options: &Options,
    mut take: impl FnMut(Imported),
) -> Result<(), ImportError> {
    match recognise(bytes, options)? {
        Input::Resources(source) if options.cluster.is_none() => {
            assemble::each_design(*source, options, &mut take)
        }
        input => assembled(input, options).map(take),
    }
}

fn assembled(input: Input, options: &Options) -> Result<Imported, ImportError> {
    match input {
        Input::Design {
            format,
            design,
            baseline,
            sender,
        } => {
            let values = options.parameters.map(values::read).transpose()?;
            let apply = |design| values::apply(design, values.as_ref());
            let (applied, baseline) = (apply(design), baseline.map(|it| apply(it).design));
            let mut imported = assemble::own_design(format, &applied.design, baseline.as_ref())?;
            imported.takes_values = true;
            imported.faults.extend(applied.faults);
            imported.notes.extend(applied.notes);
            imported.notes.sort_by_key(|note| note.kind);
            imported.sender = sender;
            Ok(imported)
        }
        Input::Resources(source) => assemble::design(*source, options),
    }
}

impl Imported {
    /// Judges the file: the design as written, and the faults of the file itself.
    pub fn check(&self, context: &Context) -> Outcome {
        let (mut findings, skipped) = self.judge(&self.as_written, context);
        guesses::doubt_errors(&mut findings, &self.as_written, &self.guesses, |spec| {
            self.judge(spec, context).0
        });
        for Fault { finding, .. } in &self.faults {
            // One mistake can show both in the design and in the file that holds it.
            let is_told = findings.iter().any(|told| {
                told.severity == Severity::Error && finding.related.contains(&told.path)
            });
            if !is_told {
                let finding = findings.push_mut(finding.clone());
                if guesses::touches(&self.guesses, finding) {
                    guesses::doubt(finding);
                }
            }
        }
        Outcome {
            skipped,
            ..check::sort_out(&self.as_written, findings)
        }
    }

    /// The findings, each resource judged at its own API version, and how many checks were skipped.
    fn judge(&self, spec: &Spec, context: &Context) -> (Vec<Finding>, usize) {
        let outcome = check::check(spec, context);
        let mut findings = [outcome.findings, outcome.dismissed].concat();
        let mut versions: Vec<_> = self
            .other_versions
            .iter()
            .map(|(_, version)| version.as_str())
            .collect();
        versions.sort_unstable();
        versions.dedup();
        for version in versions {
            let is_theirs = |finding: &Finding| {
                self.other_versions
                    .iter()
                    .any(|(path, own)| own == version && finding.path.starts_with(path))
            };
            let mut tree = spec.tree().clone();
            tree.make_map().insert("apiVersion", version.into());
            if let Ok(spec) = Spec::load(tree) {
                findings.retain(|finding| !is_theirs(finding));
                findings.extend(
                    check::check(&spec, context)
                        .findings
                        .into_iter()
                        .filter(is_theirs),
                );
            }
        }
        (findings, outcome.skipped)
    }

    /// The errors of the parameters file itself.
    pub fn refused_values(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.faults.iter().map(|fault| &fault.finding);
        findings.filter(|finding| {
            finding.severity == Severity::Error
                && [&faults::UNDECLARED_VALUE, &faults::VALUE_TYPE].contains(&finding.rule)
                && !guesses::touches(&self.guesses, finding)
        })
    }

    /// Where the file has the value at `path` or, failing that, the nearest thing that holds it.
    pub fn position(&self, path: &Path) -> Option<Position> {
        let of_fault = self
            .faults
            .iter()
            .find(|fault| fault.finding.path == *path)
            .and_then(|fault| fault.at);
        of_fault.or_else(|| {
            (0..=path.len())
                .rev()
                .find_map(|length| self.positions.get(&path[..length].into()).copied())
        })
    }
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
