//! `export`: a design as a template or a project.

use std::{
    fs,
    path::{Path, PathBuf},
};

use aks_convert::targets::{self, TARGETS};
use aks_spec::check::{Severity, check};
use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;

use crate::{
    Verdict,
    convert::Site,
    input::{Input, Reading},
    output::{print, warn},
};

#[derive(clap::Args)]
pub struct Export {
    /// A spec, any file that imports, a share link, or - for standard input
    input: Input,
    #[arg(long, value_name = "TARGET", value_parser = PossibleValuesParser::new(TARGETS.iter().map(|target| target.id)))]
    to: String,
    /// Write the whole project here, instead of printing its main file
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Export although the target cannot express some settings
    #[arg(long)]
    allow_gaps: bool,
    /// Export although the design has errors
    #[arg(long)]
    allow_errors: bool,
    /// Add a GitHub Actions workflow that deploys with OIDC
    #[arg(long, requires = "out")]
    workflow: bool,
    /// Replace files in a folder that holds no earlier export
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    site: Site,
}

impl Export {
    pub fn run(self, reading: &Reading) -> Result<Verdict> {
        let spec = reading.design(&self.input)?.spec;
        let target = targets::find(&self.to).context("no such target")?;
        // Only the README holds the link, and a design too large for one still exports.
        let link = self
            .out
            .as_ref()
            .and_then(|_| self.site.link(&spec, None).ok());
        let export = target.export(
            &spec,
            &targets::Options {
                link,
                workflow: self.workflow,
            },
        );

        let outcome = check(&spec, &reading.context(&spec));
        for error in outcome
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
        {
            warn(&format!(
                "error[{}] {}: {}",
                error.rule.id,
                spec.show(&error.path),
                error.message
            ));
        }
        for gap in &export.gaps {
            warn(&format!("gap {}", gap.show(&spec)));
        }
        let lacking: Vec<_> = [
            (outcome.count(Severity::Error) > 0 && !self.allow_errors).then_some("--allow-errors"),
            (!export.gaps.is_empty() && !self.allow_gaps).then_some("--allow-gaps"),
        ]
        .into_iter()
        .flatten()
        .collect();
        if !lacking.is_empty() {
            warn(&format!(
                "Nothing was exported. To export all the same, add {}.",
                lacking.join(" and ")
            ));
            return Ok(Verdict::Objection);
        }
        if self.workflow && !export.offers_workflow {
            warn(&format!("{} has no workflow.", target.title));
        }
        match &self.out {
            Some(folder) => self.write(&export, folder)?,
            None => print(&export.main.text)?,
        }
        Ok(Verdict::Fine)
    }

    fn write(&self, export: &targets::Export, folder: &Path) -> Result<()> {
        let differs = |name: &str, text: &str| {
            fs::read(folder.join(name)).is_ok_and(|old| old != text.as_bytes())
        };
        let readme = fs::read_to_string(folder.join("README.md")).unwrap_or_default();
        let is_ours = export.others.is_empty() || readme.contains(aks_convert::project::SIGNATURE);
        if let Some(file) = export
            .files()
            .find(|file| differs(&file.name, &file.text))
            .filter(|_| !is_ours && !self.force)
        {
            bail!(
                "{} is not from an earlier export. Choose another folder, or add --force.",
                folder.join(&file.name).display()
            );
        }
        for file in export.files() {
            let path = folder.join(&file.name);
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))
                    .and_then(|()| fs::write(&path, &file.text))
            };
            write().with_context(|| path.display().to_string())?;
        }
        warn(&format!(
            "Wrote {} to {}.",
            target_files(export),
            folder.display()
        ));
        Ok(())
    }
}

fn target_files(export: &targets::Export) -> String {
    export
        .files()
        .map(|file| file.name.as_str())
        .collect::<Vec<_>>()
        .join(", ")
}
