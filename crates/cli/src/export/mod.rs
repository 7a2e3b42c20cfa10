//! `export`: a design as a template or a project.

mod adoption;
mod earlier;
mod environments;
mod plan;
mod write;

use std::path::{Path, PathBuf};

use aks_export::address::Ledger;
use aks_export::lower::adopt::is_blocked_by;
use aks_export::targets::{self, TARGETS, Target};
use aks_formats::project::Record;
use aks_spec::{
    Spec,
    check::{Severity, check_all},
};
use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use crate::{
    Verdict,
    convert::page,
    input::Input,
    output::{one_line, print, warn},
    reading::Reading,
};
use earlier::Earlier;
use plan::Destination;

const UNKNOWN_DESIGN: &str = "The folder no longer holds the design that it was exported from, and its record has no \
    addresses. If a name, a parameter or the order of items has changed, export again with the deployed design as \
    --baseline.";

#[derive(clap::Args)]
pub struct Export {
    /// A spec, any file or folder that imports, a share link, or - for standard input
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
    /// Also replace or remove files that were edited, or that no export wrote
    #[arg(long, requires = "out")]
    force: bool,
    /// The design that is deployed. What has another address since is moved, and not replaced
    #[arg(long, value_name = "OLD")]
    baseline: Option<Input>,
    /// Take over a cluster that is running, with Terraform's or Pulumi's import
    #[arg(long)]
    adopt: bool,
    /// The subscription of the cluster to adopt
    #[arg(long, value_name = "ID", requires = "adopt", value_parser = adoption::subscription)]
    subscription: Option<String>,
    /// Write nothing, and exit 1 if the folder is not the export of this design
    #[arg(long, requires = "out", conflicts_with = "force")]
    check: bool,
    /// Where the app is served. The README then has a link to the design
    #[arg(long, value_name = "URL")]
    base: Option<String>,
}

impl Export {
    pub fn run(self, reading: &Reading) -> Result<Verdict> {
        let imported = reading.design(&self.input)?;
        let refused_values = imported.refused_values().count();
        let spec = self.served(reading, &imported.spec)?;
        let target = targets::find(&self.to).context("no such target")?;
        if self.adopt {
            adoption::require_state(target)?;
        }
        let folder = self.out.as_deref().map(|folder| {
            let destination = Destination {
                folder,
                force: self.force,
                spec: &spec,
                input: Path::new(self.input.name()),
            };
            let record = destination.record().context("Nothing was written")?;
            anyhow::Ok((destination, record))
        });
        let folder = folder.transpose()?;
        if let Some((_, record)) = &folder {
            environments::require_own_folder(&imported.spec, &spec, record)?;
        }
        let mut export = target.export(&spec, &self.options(reading, target, folder.as_ref())?);
        self.input.keep_text(&imported, &mut export, &spec);
        if let Some((destination, record)) = folder.as_ref().filter(|_| self.check) {
            return report(
                &destination.differences(&export, record)?,
                destination.folder,
            );
        }

        if let Some((destination, record)) = folder.as_ref().filter(|_| !self.force) {
            adoption::require_first_export(&export, record)
                .and_then(|()| earlier::require_same_stack(&export, destination.folder, record))
                .context("Nothing was written")?;
        }

        // As `check` does, since a policy may ask for the environments that --env leaves out.
        let whole = &imported.spec;
        let mut outcome = check_all(whole, &|spec| reading.context(spec));
        if let Some(position) = reading.environment(whole)? {
            outcome.keep_environment(whole, position);
        }
        environments::tell_shared(&outcome);
        outcome
            .findings
            .retain(|it| !self.adopt || is_blocked_by(it));
        for error in outcome
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error)
        {
            warn(&format!(
                "error[{}] {}{}: {}",
                error.id(),
                error
                    .environment
                    .as_ref()
                    .map_or(String::new(), |it| format!("{it}: ")),
                whole.show(&error.path),
                error.message
            ));
        }
        for gap in &export.gaps {
            warn(&format!("gap {}", gap.show(&spec)));
        }
        let lacking: Vec<_> = [
            (outcome.count(Severity::Error) + refused_values > 0 && !self.allow_errors)
                .then_some("--allow-errors"),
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
        match &folder {
            Some((destination, record)) => write(destination, record, &export)?,
            None => {
                print(&export.main.text)?;
                environments::tell_unprinted(&spec, &export);
            }
        }
        adoption::tell_later_steps(&export);
        Ok(Verdict::Fine)
    }

    /// What `--env` leaves of a design. One file has no place for values beside it, so there they are written in.
    fn served(&self, reading: &Reading, spec: &Spec) -> Result<Spec> {
        match self.out {
            Some(_) => reading.narrowed(spec),
            None => reading.flattened(spec.clone()),
        }
    }

    fn options(
        &self,
        reading: &Reading,
        target: &Target,
        folder: Option<&(Destination, Record)>,
    ) -> Result<targets::Options> {
        let earlier = folder.map(|(destination, record)| Earlier::of(destination, record));
        let earlier = earlier.unwrap_or_default();
        let baseline = match &self.baseline {
            Some(old) => {
                let old = reading.one_of_several(old)?.spec;
                // It may be from before the environment of --env.
                Some(self.served(reading, &old).unwrap_or(old))
            }
            None => earlier.design,
        };
        if earlier.is_unknown && baseline.is_none() && target.can_adopt() && !self.check {
            warn(UNKNOWN_DESIGN);
        }
        let mut options = targets::Options {
            site: self.base.as_deref().map(|base| page(base).to_owned()),
            workflow: self.workflow,
            baseline,
            adopt: self.adopt,
            subscription: self.subscription.clone(),
            ledger: earlier.ledger,
        };
        // A check takes the folder with the choices that it was exported with.
        if let Some((_, record)) = folder.filter(|_| self.check) {
            let noted = Ledger::read(record);
            options.workflow |= record.names().any(|name| name.starts_with(".github/"));
            options.adopt |= noted.adopt;
            options.site = options.site.or(noted.site);
        }
        Ok(options)
    }
}

fn report(differences: &[String], folder: &Path) -> Result<Verdict> {
    for difference in differences {
        print(&one_line(difference))?;
    }
    let folder = folder.display();
    warn(&match differences {
        [] => format!("{folder} is the export of this design."),
        _ => format!("{folder} is not the export of this design. Export it again."),
    });
    Ok(Verdict::objecting_if(!differences.is_empty()))
}

fn write(destination: &Destination, record: &Record, export: &targets::Export) -> Result<()> {
    let folder = destination.folder;
    let plan = destination
        .plan(export, record)
        .context("Nothing was written")?;
    write::carry_out(&plan, folder)?;
    let written: Vec<_> = plan.write.iter().map(|file| file.name.as_str()).collect();
    warn(&format!(
        "Wrote {} to {}.",
        written.join(", "),
        folder.display()
    ));
    if !plan.remove.is_empty() {
        let removed = plan.remove.join(", ");
        warn(&format!(
            "Removed {removed}, which only the last export had."
        ));
    }
    for name in &plan.keep {
        warn(&format!("Kept {name}, which holds the design."));
    }
    Ok(())
}
