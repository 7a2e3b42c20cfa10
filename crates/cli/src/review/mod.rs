//! `review`: what a pull request does to each cluster of a repository, as Markdown.

mod cost;
mod section;

use std::{
    fs,
    path::{Path, PathBuf},
};

use aks_import::path;
use aks_spec::check::Severity;
use anyhow::{Context as _, Result, ensure};

use crate::{
    Verdict,
    check::severities,
    comparison::targets,
    findings::Results,
    input::read_file,
    output::{json_text, print, warn},
    reading::Reading,
    repository::{Deployment, deployments},
    sarif,
};

#[derive(clap::Args)]
pub struct Review {
    /// A checkout of the repository as it is deployed. The current folder is the one under review
    old: PathBuf,
    /// The part of the repository to search
    #[arg(default_value = ".")]
    folder: String,
    /// What deploys the designs. Without it, a change fails that Terraform or Pulumi would make destructive
    #[arg(long, value_parser = targets())]
    target: Option<String>,
    /// The mildest finding in a changed cluster that gives exit status 1
    #[arg(long, default_value = "error", value_name = "SEVERITY", value_parser = severities())]
    fail_on: Severity,
    /// Give exit status 0 although a change is destructive or refused
    #[arg(long)]
    allow_destructive: bool,
    /// Write the findings of every cluster here, changed or not, since code scanning closes those that a log lacks
    #[arg(long, value_name = "FILE")]
    sarif: Option<PathBuf>,
    /// Where the app is served, for the review links
    #[arg(long, value_name = "URL", default_value = crate::convert::LOCAL_SITE)]
    base: String,
}

impl Review {
    pub fn run(self, reading: &Reading) -> Result<Verdict> {
        ensure!(self.old.is_dir(), "{} is not a folder", self.old.display());
        ensure!(
            Path::new(&self.folder).is_relative(),
            "Name the folder from the top of the repository, so that both checkouts have it."
        );
        let (whole, here) = (self.old.canonicalize()?, Path::new(".").canonicalize()?);
        ensure!(
            whole != here,
            "OLD is the folder under review. Name a checkout of what is deployed."
        );
        // Inside the folder under review, it must be spelt as the search there finds it.
        let old = whole.strip_prefix(&here).unwrap_or(&self.old);
        let prefix = path::join("", &old.to_string_lossy()) + "/";
        let own = |name: &str| name.strip_prefix(&prefix).unwrap_or(name).to_owned();
        let key = |it: &Deployment| {
            let root = own(&(it.input.name().to_owned() + "/"));
            (path::join("", &root), it.values.as_deref().map(own))
        };
        let mut earlier = match path::join(&prefix, &self.folder) {
            folder if Path::new(&folder).is_dir() => deployments(&folder, reading)?,
            _ => Vec::new(),
        };
        let mut present = deployments(&self.folder, reading)?;
        present.retain(|it| !(it.input.name().to_owned() + "/").starts_with(&prefix));

        let is_changed = |file: String| {
            let file = own(&file);
            read_file(Path::new(&file)).ok() != read_file(&self.old.join(&file)).ok()
        };
        let (mut all, mut sections) = (Results::default(), Vec::new());
        for new in &present {
            let position = earlier.iter().position(|it| key(it) == key(new));
            let old = position.map(|it| earlier.remove(it));
            let mut results = Results::default();
            let checked = results.add_root(&new.input, reading, false);
            let mut files = old.iter().chain([new]).flat_map(|it| it.files(reading));
            if old.is_none() || files.any(is_changed) {
                let section =
                    checked.and_then(|()| self.section(old.as_ref(), new, &results, reading));
                sections.push((key(new), section.unwrap_or_else(section::unreadable)));
            } else if let Err(error) = checked {
                warn(&format!("{:#}", new.input.blame(error)));
            }
            all.findings.append(&mut results.findings);
        }
        sections.extend(earlier.iter().map(|it| (key(it), self.removed())));

        if let Some(file) = &self.sarif {
            let log = json_text(&sarif::log(&all.findings))?;
            fs::write(file, log).with_context(|| file.display().to_string())?;
        }
        print(&section::summary(&sections))?;
        let verdicts = sections.iter().map(|(_, section)| section.verdict);
        Ok(verdicts.max().unwrap_or(Verdict::Fine))
    }
}
