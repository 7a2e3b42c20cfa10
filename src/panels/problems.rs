//! All the findings in a list, and how many lie at a place.

use aks_spec::{Path, catalog::design::DISMISSED, check::Severity, facts, words::counted};
use leptos::prelude::*;

use super::{
    finding::{FindingNote, Location, LocationLink, Shown},
    policy::PolicyLine,
};
use crate::{
    browser::page,
    state::{Tab, design, screen},
    ui::*,
};

/// Beyond these, a list would only slow typing down. Its end says how many are left out.
const MOST_FINDINGS: usize = 100;

/// The gravest severity among some problems, and their number.
#[component]
pub fn CountBadge(tally: Memo<Option<(Severity, usize)>>) -> impl IntoView {
    move || {
        let (severity, count) = tally.get()?;
        let noun = if count == 1 { " problem" } else { " problems" };
        Some(view! {
            <span class=format!("count {}", severity.name())>{count.to_string()}<span class="visually-hidden">{noun}</span></span>
        })
    }
}

#[component]
pub fn ProblemCount(within: Path) -> impl IntoView {
    let findings = design().findings;
    let tally = Memo::new(move |_| {
        findings
            .read()
            .tally(&|home| home.path.starts_with(&within))
    });
    view! { <CountBadge tally /> }
}

/// Says that environments which are not shown have errors, and turns to the first.
#[component]
pub fn ErrorsElsewhere() -> impl IntoView {
    let design = design();
    let draw = move |(count, position): (usize, usize)| {
        let show = move |_| {
            design.show_environment(&position.to_string());
            screen().show_tab(Tab::Problems);
            page::focus_soon("environment".into());
        };
        let text = counted(count as u64, "error") + " in other environments";
        view! { <button type="button" class="link elsewhere" on:click=show>{text}</button> }
    };
    let errors = Memo::new(move |_| design.findings.read().errors_elsewhere);
    view! { <Afresh on=errors let:errors>{errors.map(draw)}</Afresh> }
}

#[component]
pub fn Problems() -> impl IntoView {
    let findings = design().findings;
    let count = Memo::new(move |_| findings.read().outcome.findings.len());
    let problems = Memo::new(move |_| findings.read().problems().count());
    let dismissed = Memo::new(move |_| findings.read().outcome.dismissed.len());
    let skipped = Memo::new(move |_| findings.read().outcome.skipped);
    let is_clear =
        Memo::new(move |_| problems.get() == 0 && findings.read().errors_elsewhere.is_none());
    view! {
        <div class="stack padded" id="problems">
            <PolicyLine />
            <ErrorsElsewhere />
            <When is=is_clear><p class="note good">"No errors or warnings."</p></When>
            <ul class="plain stack">
                <Each keys=first(MOST_FINDINGS, count) let:index>
                    <li>
                        <When is=move || problems.get() == index><h2>"Tips"</h2></When>
                        <Problem index />
                    </li>
                </Each>
            </ul>
            <LeftOut count shown=MOST_FINDINGS />
            <When is=move || dismissed.get() != 0>
                <button type="button" class="link small" on:click=|_| screen().go(&Path::of(DISMISSED.field.path))>
                    {move || counted(dismissed.get() as u64, "finding") + " dismissed"}
                </button>
            </When>
            <When is=move || skipped.get() != 0>
                <details class="small">
                    <summary class="muted">{move || counted(skipped.get() as u64, "check") + " skipped, because a value is a parameter."}</summary>
                    <Undecided />
                </details>
            </When>
            <p class="muted small">{format!("Facts about Azure are as of {}.", facts::DATE)}</p>
        </div>
    }
}

/// The fields whose values come only at deployment.
#[component]
fn Undecided() -> impl IntoView {
    let design = design();
    let uses = Memo::new(move |_| {
        let spec = design.shown();
        let uses = spec.parameter_uses();
        let shown = uses.iter().take(MOST_FINDINGS);
        let places: Vec<_> = shown.map(|(path, _)| Location::new(&spec, path)).collect();
        (places, uses.len())
    });
    let draw = |(places, _): (Vec<Location>, usize)| {
        let link = |location| view! { <li><LocationLink location /></li> };
        places.into_iter().map(link).collect_view()
    };
    view! {
        <p class="muted">"No check can read these before deployment:"</p>
        <ul><Afresh on=uses children=draw /></ul>
        <LeftOut count=Signal::derive(move || uses.read().1) shown=MOST_FINDINGS />
    }
}

#[component]
fn Problem(index: usize) -> impl IntoView {
    let design = design();
    let problem = Memo::new(move |_| {
        let (spec, findings) = (design.spec.read(), design.findings.read());
        let finding = findings.outcome.findings.get(index)?;
        Some((
            Location::new(&spec, &finding.path),
            design.origin(finding.id(), &spec.show(&finding.path)),
            Shown::new(&spec, finding),
        ))
    });
    let draw = |(location, origin, shown): (_, Option<String>, _)| {
        view! {
            <LocationLink location class:place=true />
            {origin.map(|place| view! { <span class="muted small origin">{place}</span> })}
            <FindingNote shown />
        }
    };
    view! { <Afresh on=problem let:problem>{problem.map(draw)}</Afresh> }
}
