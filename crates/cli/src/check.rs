//! `check`: findings with their file and line, as text, JSON or SARIF.

use aks_convert::{import::Imported, text::Position};
use aks_spec::{
    check::{Finding, Severity},
    facts,
    field::docs_url,
};
use anyhow::Result;
use serde_json::json;

use crate::{
    Verdict,
    input::{Input, Reading},
    output::{one_line, print, print_json, warn},
    sarif,
};

#[derive(clap::Args)]
pub struct Check {
    /// Specs, any files that import, share links, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<Input>,
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
}

/// A finding, placed in its file.
pub struct Placed {
    pub file: String,
    pub position: Option<Position>,
    pub path: String,
    pub related: Vec<String>,
    pub finding: Finding,
}

#[derive(Default)]
struct Results {
    findings: Vec<Placed>,
    dismissed: usize,
    skipped: usize,
}

impl Check {
    pub fn run(self, reading: &Reading) -> Result<Verdict> {
        let (mut results, mut unreadable) = (Results::default(), 0);
        for input in &self.inputs {
            match reading.designs(input) {
                Ok(designs) => designs
                    .iter()
                    .for_each(|design| results.add(&input.name_of(design), design, reading)),
                Err(error) => {
                    warn(&format!("aks-designer: {error:#}"));
                    unreadable += 1;
                }
            }
        }
        if unreadable < self.inputs.len() {
            match self.format {
                Format::Text => print(&results.text())?,
                Format::Json => print_json(&results.json())?,
                Format::Sarif => print_json(&sarif::log(&results.findings))?,
            }
        }
        Ok(match unreadable {
            0 => Verdict::objecting_if(results.count(Severity::Error) > 0),
            _ => Verdict::Unreadable,
        })
    }
}

impl Results {
    fn add(&mut self, file: &str, design: &Imported, reading: &Reading) {
        let outcome = design.check(&reading.context(&design.as_written));
        self.dismissed += outcome.dismissed.len();
        self.skipped += outcome.skipped;
        self.findings
            .extend(outcome.findings.into_iter().map(|finding| {
                Placed {
                    file: file.to_owned(),
                    position: design.position(&finding.path),
                    path: design.as_written.show(&finding.path),
                    related: finding
                        .related
                        .iter()
                        .map(|path| design.as_written.show(path))
                        .collect(),
                    finding,
                }
            }));
    }

    fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|placed| placed.finding.severity == severity)
            .count()
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        // The gravest come last, where a terminal leaves them in view.
        for severity in [Severity::Advice, Severity::Warning, Severity::Error] {
            for Placed {
                file,
                position,
                path,
                finding,
                ..
            } in self
                .findings
                .iter()
                .filter(|it| it.finding.severity == severity)
            {
                let line =
                    position.map_or(String::new(), |at| format!(":{}:{}", at.line, at.column));
                lines.push(one_line(&format!(
                    "{file}{line}: {}[{}] {path}: {}",
                    severity.name(),
                    finding.rule.id,
                    finding.message
                )));
                if severity != Severity::Advice {
                    lines.extend(
                        finding
                            .fixes
                            .iter()
                            .map(|fix| one_line(&format!("    fix: {}", fix.label))),
                    );
                    lines.extend(
                        (!finding.rule.code.is_empty())
                            .then(|| format!("    Azure says: {}", finding.rule.code)),
                    );
                    lines.push(format!("    see: {}", docs_url(finding.rule.source)));
                }
            }
        }
        lines.push(format!(
            "Errors: {}, warnings: {}, advice: {}, dismissed: {}. Checks skipped for parameters: {}. Facts of {}.",
            self.count(Severity::Error),
            self.count(Severity::Warning),
            self.count(Severity::Advice),
            self.dismissed,
            self.skipped,
            facts::DATE,
        ));
        lines.join("\n")
    }

    fn json(&self) -> serde_json::Value {
        let findings = self.findings.iter().map(
            |Placed {
                 file,
                 position,
                 path,
                 related,
                 finding,
             }| {
                json!({
                    "rule": finding.rule.id,
                    "severity": finding.severity.name(),
                    "path": path,
                    "related": related,
                    "message": finding.message,
                    "file": file,
                    "line": position.map(|at| at.line),
                    "column": position.map(|at| at.column),
                    "fixes": finding.fixes.iter().map(|fix| &fix.label).collect::<Vec<_>>(),
                    "code": Some(finding.rule.code).filter(|code| !code.is_empty()),
                    "source": docs_url(finding.rule.source),
                })
            },
        );
        json!({
            "findings": findings.collect::<Vec<_>>(),
            "dismissed": self.dismissed,
            "skipped": self.skipped,
            "factsDate": facts::DATE.to_string(),
        })
    }
}
