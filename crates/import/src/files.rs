//! Makes one design of files that come together: a template and its parameters, a cluster and its pools, a zip.

use std::borrow::Cow;

use aks_formats::text::ReadError;
use aks_spec::{Draft, diff::Tool};

use super::addition::Objections;
use super::report::Note;
use super::{ImportError, Imported, Options, import, is_parameters_file, project};
use crate::archive::{is_zip, unzip};

#[derive(Clone, Debug)]
pub struct File<'a> {
    /// With forward slashes. Empty for pasted text.
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

/// The files that are to be read, with zips unpacked and each exported project reduced to what holds its design.
#[derive(Default)]
pub struct Selection<'a> {
    pub files: Vec<File<'a>>,
    pub parameters: Option<File<'a>>,
    /// On the files that are passed over.
    pub notes: Vec<Note>,
}

/// What a link says of the draft that it came from.
#[derive(Clone, Debug)]
pub struct Sender {
    pub name: String,
    pub tool: Option<Tool>,
}

/// What a set of files has made.
pub struct Combined {
    pub design: Draft,
    /// Whether a file held a whole design. Otherwise the files add to the one that was open.
    pub is_whole: bool,
    /// Each file's import, the design's first.
    pub read: Vec<Imported>,
    /// What the user should agree to before `design` is taken.
    pub objections: Objections,
}

impl<'a> File<'a> {
    pub fn new(name: &str, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }

    fn label(&self, imported: Imported) -> Imported {
        Imported {
            file: self.name.clone(),
            ..imported
        }
    }

    pub(super) fn blame(&self, error: impl ToString) -> ReadError {
        ReadError::new(match self.name.as_str() {
            "" => error.to_string(),
            name => format!("{name}: {}", error.to_string()),
        })
    }
}

impl Selection<'_> {
    /// The contents of an input that has no name, and came from no zip or project.
    pub fn lone_file(&self) -> Option<&[u8]> {
        match self.files.as_slice() {
            [file] if file.name.is_empty() => Some(&file.bytes),
            _ => None,
        }
    }
}

pub fn select(files: Vec<File>) -> Result<Selection, ReadError> {
    let (zips, loose): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| is_zip(&it.bytes));
    let mut selection = project::select(loose)?;
    for zip in zips {
        let entries = unzip(&zip.bytes).map_err(|error| zip.blame(error))?;
        let entries = entries
            .into_iter()
            .map(|(name, bytes)| File::new(&name, bytes));
        let unpacked = project::select(entries.collect()).map_err(|error| zip.blame(error))?;
        selection.files.extend(unpacked.files);
        selection.notes.extend(unpacked.notes);
    }
    if selection.files.len() > 1 {
        let mut parameters = selection
            .files
            .extract_if(.., |file| is_parameters_file(&file.bytes));
        selection.parameters = parameters.next();
        if parameters.next().is_some() {
            return Err(ReadError::new(
                "Choose one parameters file, together with its template.",
            ));
        }
    }
    Ok(selection)
}

/// At most one file holds a design. The others add to it, or else to the design that is `open`.
pub fn combine(
    selection: Selection,
    open: Option<Draft>,
    options: &Options,
) -> Result<Combined, ImportError> {
    let own_parameters = selection.parameters.as_ref().map(|file| &*file.bytes);
    let options = Options {
        parameters: options.parameters.or(own_parameters),
        open: None,
        ..*options
    };
    let (mut read, mut additions) = (Vec::<Imported>::new(), Vec::new());
    for file in &selection.files {
        match (import(&file.bytes, &options), read.first()) {
            (Ok(_), Some(first)) => {
                let message = format!(
                    "{} and {} each hold a design. Import one at a time.",
                    first.file, file.name
                );
                return Err(ReadError::new(message).into());
            }
            (Ok(imported), None) => read.push(file.label(imported)),
            (Err(ImportError::Unreadable(error)), _) => additions.push((file, error)),
            (Err(choice), _) => return Err(choice),
        }
    }
    let whole = read.first().map(opened);
    let is_whole = whole.is_some();
    let is_own_baseline = read.first().is_some_and(|it| it.sender.is_none());
    let Some(mut design) = whole.or(open.filter(|_| !additions.is_empty())) else {
        let refusal = additions.first().map(|(file, error)| file.blame(error));
        return Err(refusal
            .unwrap_or_else(|| ReadError::new("There is no file to read."))
            .into());
    };
    let mut objections = Objections::default();
    for (file, _) in additions {
        let imported = super::addition::add(
            &file.bytes,
            &mut design,
            is_own_baseline,
            &options,
            &mut objections,
        )
        .map_err(|error| file.blame(error))?;
        read.push(file.label(imported));
    }
    if let Some(first) = read.first_mut() {
        first.notes.splice(..0, selection.notes);
        first.notes.sort_by_key(|note| note.kind);
    }
    Ok(Combined {
        design,
        is_whole,
        read,
        objections,
    })
}

/// A link says what its baseline is. Any other file describes what is deployed, or may be, and so is its own.
pub fn opened(imported: &Imported) -> Draft {
    let spec = imported.spec.clone();
    match &imported.sender {
        Some(Sender { name, tool }) => Draft {
            spec,
            baseline: imported.baseline.clone(),
            name: name.clone(),
            tool: *tool,
        },
        None => Draft {
            baseline: Some(spec.clone()),
            spec,
            ..Draft::default()
        },
    }
}
