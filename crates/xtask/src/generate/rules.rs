//! `docs/rules.md`

use aks_import::faults;
use aks_spec::{
    check::{Rule, Severity, rules::TOPICS},
    field::docs_url,
};

use super::{NOTICE, prose, table};

pub fn reference() -> String {
    let live = TOPICS
        .iter()
        .map(|(title, rules)| (*title, rules.iter().collect()));
    let topics: Vec<(&str, Vec<&Rule>)> = live
        .chain([("Faults of an imported file", faults::RULES.to_vec())])
        .collect();
    let count = |severity| {
        topics
            .iter()
            .flat_map(|(_, rules)| rules)
            .filter(|rule| rule.severity == severity)
            .count()
            .to_string()
    };
    let severities = [
        (
            Severity::Error,
            "Azure refuses the design, or the cluster cannot work.",
        ),
        (Severity::Warning, "It deploys, and will hurt."),
        (Severity::Advice, "Good practice."),
    ];
    let mut text = format!(
        "{NOTICE}\n\n# Rule reference\n\n\
         A rule's severity is the gravest that its findings get: some are milder by date or API version. \
         Warnings and advice can be [dismissed](spec-format.md#dismissed-findings). Each id links to the \
         rule's source, and the last column has the error code that Azure answers with, where it is known.\n\n"
    );
    let rows = severities.iter().map(|(severity, meaning)| {
        vec![severity.name().into(), (*meaning).into(), count(*severity)]
    });
    text += &table(&["Severity", "Meaning", "Rules"], rows);
    for (title, rules) in &topics {
        text += &format!("## {title}\n\n");
        text += &table(
            &["Rule", "Severity", "Why", "Azure's code"],
            rules.iter().map(|rule| row(rule)),
        );
    }
    text.trim_end().to_owned() + "\n"
}

fn row(rule: &Rule) -> Vec<String> {
    let id = format!("[`{}`]({})", rule.id, docs_url(rule.source));
    vec![
        id,
        rule.severity.name().into(),
        prose(rule.why),
        prose(rule.code),
    ]
}
