//! Findings: one beside its field, and all of them in a list.

use aks_spec::{
    Path, Spec,
    catalog::design,
    check::{Finding, Severity},
    facts,
    field::docs_url,
    words::counted,
};

use crate::{
    browser::page,
    state::{App, Dialog, Home},
    ui::*,
};

/// Beyond these, a list would only slow typing down. Its end says how many are left out.
const MOST_FINDINGS: usize = 100;
const MOST_RELATED: usize = 8;

pub fn count_badge(tally: Option<(Severity, usize)>) -> View {
    tally.map_or(NOTHING, |(severity, count)| {
        let noun = if count == 1 { " problem" } else { " problems" };
        span("count", &count.to_string())
            .class(severity.name())
            .child(span("visually-hidden", noun))
    })
}

/// A link to a place in the form, such as "batch › Maximum nodes".
fn place_link(app: App, spec: &Spec, path: &Path) -> View {
    let home = Home::of(path);
    let label = home.field.map_or("Design", |field| field.label);
    let shown = spec.show(path);
    let item = shown
        .split_once('[')
        .filter(|(list, _)| !list.contains('.'));
    let text = match item.and_then(|(_, rest)| rest.split_once(']')) {
        Some((item, _)) if home.path.len() > 2 => [item, " › ", label].concat(),
        Some((item, _)) => [label, " › ", item].concat(),
        None => label.into(),
    };
    let path = path.clone();
    button("link", &text)
        .attr("title", &shown)
        .click(move || app.go(&path))
}

pub fn finding(app: App, spec: &Spec, finding: &Finding) -> View {
    let mut actions = div("inline");
    for fix in &finding.fixes {
        let (edits, path) = (fix.edits.clone(), finding.path.clone());
        actions.push(button("small", &fix.label).click(move || {
            app.edit(&edits);
            app.focus(path.clone());
        }));
    }
    let mut related = div("inline related");
    for path in finding.related.iter().take(MOST_RELATED) {
        related.push(place_link(app, spec, path));
    }
    let rule = finding.rule;
    actions.push(
        outside_link("Why?", &docs_url(rule.source))
            .attr("title", rule.id)
            .when(!rule.source.is_empty()),
    );
    if finding.severity != Severity::Error {
        let finding = finding.clone();
        actions.push(
            button("link", "Dismiss…")
                .click(move || app.open_dialog(Dialog::Dismiss(finding.clone()))),
        );
    }
    actions.push(
        el("code", "muted")
            .text(rule.code)
            .when(!rule.code.is_empty()),
    );
    let severity = finding.severity.name();
    let message = el("p", "")
        .child(span("visually-hidden", &[severity, ": "].concat()))
        .text(&finding.message);
    div("note finding")
        .class(severity)
        .attr("data-rule", rule.id)
        .child(message)
        .child(related.unless_empty())
        .child(actions)
}

pub fn problems(app: App) -> View {
    let (spec, notes) = (app.spec(), app.notes());
    let outcome = &notes.outcome;
    let mut list = el("ul", "plain stack");
    let first_tip = notes.problems().count();
    for (index, found) in outcome.findings.iter().enumerate().take(MOST_FINDINGS) {
        let place = place_link(app, &spec, &found.path).class("place");
        list.push(
            el("li", "")
                .child(el("h2", "").text("Tips").when(index == first_tip))
                .child(place)
                .child(finding(app, &spec, found)),
        );
    }
    let dismissed = button(
        "link small",
        &(counted(outcome.dismissed.len() as u64, "finding") + " dismissed"),
    );
    let skipped =
        counted(outcome.skipped as u64, "check") + " skipped, because a value is a parameter.";
    div("stack padded")
        .child(paragraph("note good", "No errors or warnings.").when(first_tip == 0))
        .child(list)
        .child(left_out(outcome.findings.len(), MOST_FINDINGS))
        .child(
            dismissed
                .click(move || app.go(&Path::of(design::DISMISSED.field.path)))
                .when(!outcome.dismissed.is_empty()),
        )
        .child(paragraph("muted small", &skipped).when(outcome.skipped > 0))
        .child(paragraph(
            "muted small",
            &format!("Facts about Azure are as of {}.", facts::DATE),
        ))
}

pub fn dismissal(app: App, finding: &Finding) -> View {
    let dismissed = finding.clone();
    let reason = el("input", "")
        .id("reason")
        .flag("required", true)
        .attr("pattern", ".*\\S.*");
    el("form", "stack")
        .child(paragraph("note", &finding.message).class(finding.severity.name()))
        .child(
            el("label", "stack tight")
                .text("Reason, which is saved in the design")
                .child(reason),
        )
        .child(div("").child(el("button", "primary").text("Dismiss")))
        .on("submit", move |event| {
            event.prevent_default();
            app.edit(&[dismissed.dismissal(&app.spec(), &page::value_of("reason"))]);
            app.close_dialog();
        })
}
