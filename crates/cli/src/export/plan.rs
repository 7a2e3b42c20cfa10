//! Decides which files of a folder an export may replace or remove.

use std::{fs, io::ErrorKind, path::Path};

use aks_export::project::File;
use aks_export::targets::Export;
use aks_formats::project::{DESIGN_FILE, JSON_DESIGN_FILE};
use aks_formats::project::{RECORD_FILE, Record};
use aks_import::{Options, import};
use aks_spec::Spec;
use anyhow::{Context, Result, bail};

use crate::input::read_file;

const DESIGN_FILES: [&str; 2] = [DESIGN_FILE, JSON_DESIGN_FILE];
/// The project's own deploy commands rewrite it, so a difference there is not the user's edit.
const TIDIED_FILE: &str = "go.mod";
/// The state or credentials that it hides may outlast the code.
const IGNORE_FILE: &str = ".gitignore";

pub struct Destination<'a> {
    pub folder: &'a Path,
    pub force: bool,
    /// The design that is exported.
    pub spec: &'a Spec,
    /// The file that it came from, which is never removed.
    pub input: &'a Path,
}

#[derive(Default)]
pub struct Plan {
    /// The record comes last, so it never lists what is not there yet.
    pub write: Vec<File>,
    pub remove: Vec<String>,
    /// Design files that the user wrote, and that stay as they are.
    pub keep: Vec<String>,
}

impl Destination<'_> {
    /// Reads the folder and changes nothing.
    pub fn plan(&self, export: &Export) -> Result<Plan> {
        let earlier = self.record()?;
        let (mut plan, mut record) = (Plan::default(), earlier.clone());
        let mut conflicts = Vec::new();
        for file in export.files().filter(|file| file.name != RECORD_FILE) {
            // Also for a file that is kept: it then counts as edited, and no other design replaces it.
            record.insert(&file.name, &file.text);
            if self.is_users_design(&file.name, &earlier) {
                plan.keep.push(file.name.clone());
                continue;
            }
            if let Some(old) = self.read(&file.name)? {
                let is_tidied =
                    file.name == TIDIED_FILE && earlier.matches(&file.name, file.text.as_bytes());
                if record.matches(&file.name, &old) || is_tidied && !self.force {
                    continue;
                }
                if !earlier.matches(&file.name, &old) {
                    conflicts.push(file.name.as_str());
                }
            }
            plan.write.push(file.clone());
        }
        for name in earlier.names().filter(|name| self.is_stale(name, export)) {
            record.remove(name);
            if let Some(old) = self.read(name)? {
                conflicts.extend((!earlier.matches(name, &old)).then_some(name));
                plan.remove.push(name.to_owned());
            }
        }
        if !conflicts.is_empty() && !self.force {
            bail!(self.refusal(&conflicts, &earlier));
        }
        plan.write.push(File::new(RECORD_FILE, record.text()));
        Ok(plan)
    }

    fn record(&self) -> Result<Record> {
        match self.read(RECORD_FILE)?.map(|bytes| Record::read(&bytes)) {
            Some(Ok(record)) => Ok(record),
            Some(Err(error)) if !self.force => bail!(
                "{}: {error} Restore that file, or add --force to export without it.",
                self.folder.join(RECORD_FILE).display()
            ),
            _ => Ok(Record::default()),
        }
    }

    /// A project takes the place of the one before it. A design file alone displaces nothing.
    fn is_stale(&self, name: &str, export: &Export) -> bool {
        !export.others.is_empty()
            && export.files().all(|file| file.name != name)
            && !DESIGN_FILES.contains(&name)
            && name != IGNORE_FILE
            && !self.is_input(name)
    }

    /// Whether the user's own file holds the design. Writing it again could only lose its comments and layout.
    fn is_users_design(&self, name: &str, earlier: &Record) -> bool {
        let path = self.folder.join(name);
        let same_design = || {
            let bytes = read_file(&path).ok()?;
            let spec = import(&bytes, &Options::default()).ok()?.spec;
            Some(spec == *self.spec && !earlier.matches(name, &bytes))
        };
        DESIGN_FILES.contains(&name)
            && path.is_file()
            && (self.is_input(name) || same_design() == Some(true))
    }

    fn is_input(&self, name: &str) -> bool {
        let input = self.input.canonicalize();
        input.is_ok_and(|input| self.folder.join(name).canonicalize().ok() == Some(input))
    }

    /// `None` where there is no such file. Refuses a link anywhere below the folder, with or without `--force`.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let (mut path, whole) = (self.folder.to_owned(), self.folder.join(name));
        for part in name.split('/') {
            path.push(part);
            let kind = match fs::symlink_metadata(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                result => result.with_context(|| path.display().to_string())?,
            };
            let fault = match path == whole {
                _ if kind.is_symlink() => "a symbolic link, which an export never writes through",
                true if !kind.is_file() => "not a file",
                false if !kind.is_dir() => "not a folder",
                _ => continue,
            };
            bail!(
                "{} is {fault}. Move it away, or choose another folder.",
                path.display()
            );
        }
        fs::read(&path)
            .map(Some)
            .with_context(|| path.display().to_string())
    }

    fn refusal(&self, conflicts: &[&str], earlier: &Record) -> String {
        let (edited, unknown): (Vec<_>, Vec<_>) =
            conflicts.iter().partition(|name| earlier.lists(name));
        let groups = [
            ("Edited since the last export", edited),
            ("Not recorded as written by an export", unknown),
        ];
        let sentences = groups
            .iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(reason, names): &(_, Vec<&str>)| format!("{reason}: {}. ", names.join(", ")));
        format!(
            "The export would replace or remove files in {}. {}Choose another folder, or add --force to lose what they hold.",
            self.folder.display(),
            sentences.collect::<String>()
        )
    }
}
