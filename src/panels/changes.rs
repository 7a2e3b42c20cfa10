//! Choosing a baseline. The worker lists the differences from it.

use super::host;
use crate::{
    state::{App, Purpose},
    ui::*,
};

pub fn changes(app: App) -> View {
    let kept = app.kept();
    let has_baseline = kept.baseline.is_some();
    let opened = kept.opened.clone();
    let has_moved_on = !has_baseline && opened != app.spec();
    let tools = div("inline")
        .child(
            button("small", "Mark as deployed").click(move || app.set_baseline(Some(app.spec()))),
        )
        .child(
            button("small", "Compare with a file…")
                .click(move || app.start_import(Purpose::Baseline)),
        )
        .child(
            button("small", "Compare with how it opened")
                .click(move || app.set_baseline(Some(opened.clone())))
                .when(has_moved_on),
        )
        .child(
            button("small", "Stop comparing")
                .click(move || app.set_baseline(None))
                .when(has_baseline),
        );
    let invitation = "See what a change would replace or destroy before anyone deploys it. First say what is deployed now.";
    div("stack padded")
        .child(paragraph("muted", invitation).when(!has_baseline))
        .child(tools)
        .child(host(app, "changes").when(has_baseline))
}
