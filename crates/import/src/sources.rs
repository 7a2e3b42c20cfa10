//! The files of one input.

use std::borrow::Cow;
use std::ops::Index;
use std::rc::Rc;

use aks_formats::span::FileId;
use aks_formats::text::ReadError;

use crate::report::Note;

#[derive(Clone, Debug)]
pub struct File<'a> {
    /// With forward slashes. Empty for pasted text.
    pub name: String,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> File<'a> {
    pub fn new(name: &str, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }

    pub(super) fn blame(&self, error: impl ToString) -> ReadError {
        ReadError::new(match self.name.as_str() {
            "" => error.to_string(),
            name => format!("{name}: {}", error.to_string()),
        })
    }
}

/// Files that are read together. A span names one of them.
#[derive(Default)]
pub struct Sources<'a> {
    files: Vec<File<'a>>,
    /// In the order of `files`. Each import keeps them, to show its spans by.
    names: Rc<[String]>,
    /// Those that may hold a design, or add to one.
    inputs: Vec<FileId>,
    parameters: Option<FileId>,
    /// On the files that came with these, and are passed over.
    pub notes: Vec<Note>,
}

impl<'a> Sources<'a> {
    pub fn new(files: Vec<File<'a>>) -> Self {
        Self {
            names: files.iter().map(|file| file.name.clone()).collect(),
            inputs: (0..files.len()).map(FileId::new).collect(),
            files,
            ..Self::default()
        }
    }

    /// With an ARM parameters file or a Pulumi stack's settings, which takes the place of any earlier one.
    #[must_use]
    pub fn with_parameters(mut self, file: File<'a>) -> Self {
        self.parameters = Some(FileId::new(self.files.len()));
        self.names = self.names.iter().chain([&file.name]).cloned().collect();
        self.files.push(file);
        self
    }

    pub fn inputs(&self) -> &[FileId] {
        &self.inputs
    }

    pub fn parameters(&self) -> Option<FileId> {
        self.parameters
    }

    /// The one input, if it has no name, and so came from no zip or project.
    pub fn lone_file(&self) -> Option<FileId> {
        match self.inputs[..] {
            [file] if self[file].name.is_empty() => Some(file),
            _ => None,
        }
    }

    pub(crate) fn names(&self) -> Rc<[String]> {
        self.names.clone()
    }
}

impl<'a> From<&'a [u8]> for Sources<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::new(vec![File::new("", bytes)])
    }
}

impl<'a> Index<FileId> for Sources<'a> {
    type Output = File<'a>;

    fn index(&self, file: FileId) -> &File<'a> {
        &self.files[file.index()]
    }
}
