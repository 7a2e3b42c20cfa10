//! A GitHub Actions workflow that signs in to Azure with OpenID Connect, so that no Azure secret is stored.

use super::File;
use crate::print::Writer;

/// The steps that differ between tools. They run after the checkout and `azure/login`.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    pub setup: Vec<Action>,
    /// Names and values, neither of them the user's text. A value can be a GitHub expression: see [`Pipeline::setting`].
    pub environment: Vec<(String, String)>,
    /// Shell lines that ask no questions.
    pub commands: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub uses: &'static str,
    pub with: &'static [(&'static str, &'static str)],
}

impl Pipeline {
    /// The expression that reads one of the repository's secrets or variables. The README lists each one that is read.
    pub fn setting(name: &str, secret: bool) -> String {
        format!(
            "${{{{ {}.{name} }}}}",
            if secret { "secrets" } else { "vars" }
        )
    }

    /// The repository's settings that the workflow reads, each with whether it is a secret.
    pub(super) fn settings(&self) -> Vec<(&str, bool)> {
        let mut settings: Vec<_> = LOGIN.iter().map(|(_, name)| (*name, false)).collect();
        for (_, value) in &self.environment {
            let expression = value
                .strip_prefix("${{ ")
                .and_then(|rest| rest.strip_suffix(" }}"));
            let setting = expression
                .and_then(|text| text.split_once('.'))
                .map(|(store, name)| (name, store == "secrets"));
            settings.extend(setting.filter(|setting| !settings.contains(setting)));
        }
        settings
    }
}

const LOGIN: [(&str, &str); 3] = [
    ("client-id", "AZURE_CLIENT_ID"),
    ("tenant-id", "AZURE_TENANT_ID"),
    ("subscription-id", "AZURE_SUBSCRIPTION_ID"),
];

pub(super) const FILE_NAME: &str = ".github/workflows/deploy.yml";

const HEAD: &str = "\
name: Deploy the cluster

on:
  workflow_dispatch:

permissions:
  contents: read
  id-token: write

# Azure runs one operation on a cluster at a time.
concurrency: deploy

jobs:
  deploy:
    runs-on: ubuntu-latest
    environment: azure
    steps:";

pub(crate) fn workflow(pipeline: &Pipeline) -> File {
    let mut steps = Writer::new("  ");
    steps.line("- uses: actions/checkout@v4");
    steps.line("- uses: azure/login@v2");
    settings(
        &mut steps,
        "with",
        LOGIN
            .iter()
            .map(|(input, name)| (*input, Pipeline::setting(name, false))),
    );
    for action in &pipeline.setup {
        steps.line(&format!("- uses: {}", action.uses));
        settings(
            &mut steps,
            "with",
            action
                .with
                .iter()
                .map(|(input, value)| (*input, format!("\"{value}\""))),
        );
    }
    steps.line("- name: Deploy");
    settings(
        &mut steps,
        "env",
        pipeline
            .environment
            .iter()
            .map(|(name, value)| (name.as_str(), value.clone())),
    );
    steps.line("  run: |");
    pipeline
        .commands
        .iter()
        .flat_map(|command| command.lines())
        .for_each(|line| steps.line(&format!("    {line}")));
    let steps: String = steps
        .finish(FILE_NAME)
        .text
        .lines()
        .map(|line| format!("      {line}\n"))
        .collect();
    File::new(FILE_NAME, format!("{HEAD}\n{steps}"))
}

fn settings<'a>(steps: &mut Writer, key: &str, entries: impl Iterator<Item = (&'a str, String)>) {
    for (index, (name, value)) in entries.enumerate() {
        if index == 0 {
            steps.line(&format!("  {key}:"));
        }
        steps.line(&format!("    {name}: {value}"));
    }
}
