//! Decides which files of a folder an export may replace or remove.

use std::{fs, io::ErrorKind, path::Path};

use aks_export::project::{File, terraform::PROVIDERS_FILE};
use aks_export::pulumi::settings;
use aks_export::targets::Export;
use aks_formats::project::{DESIGN_FILE, JSON_DESIGN_FILE};
use aks_formats::project::{RECORD_FILE, Record};
use aks_spec::Spec;
use anyhow::{Context, Result, bail};

use super::earlier::read_design;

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
    /// Those to write or remove that somebody has edited, or that no export wrote.
    conflicts: Vec<String>,
}

impl Destination<'_> {
    /// Reads the folder and changes nothing.
    pub fn plan(&self, export: &Export, earlier: &Record) -> Result<Plan> {
        let plan = self.compare(export, earlier)?;
        let is_design = |name: &str| DESIGN_FILES.contains(&name);
        let outdates_code = export.others.is_empty()
            && !earlier.names().all(is_design)
            && (plan.write.iter()).any(|it| is_design(&it.name) && earlier.lists(&it.name));
        if outdates_code && !self.force {
            bail!(
                "{} holds an exported project, whose design says what its code deploys. Export the project again, or choose another folder.",
                self.folder.display()
            );
        }
        if !plan.conflicts.is_empty() && !self.force {
            bail!(self.refusal(&plan.conflicts, earlier));
        }
        Ok(plan)
    }

    /// A line for each file in which the folder is not the export.
    pub fn differences(&self, export: &Export, earlier: &Record) -> Result<Vec<String>> {
        let plan = self.compare(export, earlier)?;
        let written = plan.write.iter().map(|file| &file.name);
        let written = written.filter(|name| *name != RECORD_FILE).map(|name| {
            let path = self.folder.join(name);
            let fault = match plan.conflicts.contains(name) {
                _ if !path.exists() => "is missing",
                true if earlier.lists(name) => "was edited",
                true => "differs",
                false => "is out of date",
            };
            format!("{} {fault}", path.display())
        });
        let removed = plan.remove.iter().map(|name| self.folder.join(name));
        let removed =
            removed.map(|path| format!("{} is left from an earlier export", path.display()));
        Ok(written.chain(removed).collect())
    }

    fn compare(&self, export: &Export, earlier: &Record) -> Result<Plan> {
        let (mut plan, mut record) = (Plan::default(), earlier.clone());
        record.notes = export.ledger.notes();
        record
            .notes
            .extend(export.files().filter_map(settings::note));
        for file in export.files().filter(|file| file.name != RECORD_FILE) {
            // Also for a file that is kept: it then counts as edited, and no other design replaces it.
            record.insert(&file.name, &file.text);
            if self.is_users_design(&file.name, earlier) {
                plan.keep.push(file.name.clone());
                continue;
            }
            if let Some(old) = self.read(&file.name)? {
                let is_tidied =
                    file.name == TIDIED_FILE && earlier.matches(&file.name, file.text.as_bytes());
                if record.matches(&file.name, &old) || is_tidied && !self.force {
                    continue;
                }
                let is_edited = !earlier.matches(&file.name, &old);
                let is_shared = is_edited && settings::is_settings_file(&file.name);
                if let Some(merged) = is_shared
                    .then(|| settings::merge(file, &old, &earlier.notes))
                    .flatten()
                {
                    let Some(text) = merged.text else { continue };
                    let is_users =
                        merged.replaces && !earlier.matches(&file.name, merged.own_part.as_bytes());
                    plan.conflicts
                        .extend((is_users || merged.loses_comments).then(|| file.name.clone()));
                    plan.write.push(File::new(&file.name, text));
                    continue;
                }
                if is_edited {
                    plan.conflicts.push(file.name.clone());
                }
            } else if file.name == PROVIDERS_FILE && earlier.lists(&file.name) && !self.force {
                // It was deleted to make the folder a child module.
                continue;
            }
            plan.write.push(file.clone());
        }
        for name in earlier.names().filter(|name| self.is_stale(name, export)) {
            record.remove(name);
            if let Some(old) = self.read(name)? {
                plan.conflicts
                    .extend((!earlier.matches(name, &old)).then(|| name.to_owned()));
                plan.remove.push(name.to_owned());
            }
        }
        plan.write.push(File::new(RECORD_FILE, record.text()));
        Ok(plan)
    }

    pub fn record(&self) -> Result<Record> {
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
            let (bytes, spec) = read_design(&path)?;
            Some(spec == *self.spec && !earlier.matches(name, &bytes))
        };
        DESIGN_FILES.contains(&name)
            && path.is_file()
            && (self.is_input(name) || same_design() == Some(true))
    }

    pub fn is_input(&self, name: &str) -> bool {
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

    fn refusal(&self, conflicts: &[String], earlier: &Record) -> String {
        let (edited, unknown): (Vec<_>, Vec<_>) = conflicts
            .iter()
            .map(String::as_str)
            .partition(|name| earlier.lists(name));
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
