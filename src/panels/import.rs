//! Choosing what to import, waiting for it, and reading the report.

use super::host::hosted;
use crate::{
    browser::page,
    state::{App, ImportStep},
    ui::*,
};

const SOURCES: &str = "An ARM template with its parameters file, the output of az aks show, Terraform, Pulumi, Gyro, or a saved design. It is read in this browser and sent nowhere.";

pub fn import(app: App, step: &ImportStep) -> View {
    let close =
        |class, label| div("").child(button(class, label).click(move || app.close_dialog()));
    match step {
        ImportStep::Pick(failure) => pick(app, failure).key("pick"),
        ImportStep::Working(progress) => div("stack")
            .key("working")
            .child(el("progress", "").label("Importing"))
            .child(paragraph("", progress).attr("role", "status"))
            .child(close("", "Cancel")),
        ImportStep::Answered(view) => div("stack")
            .child(hosted(app, "import", view.html.as_str().into()))
            .child(close("primary", "Done")),
    }
}

fn pick(app: App, failure: &str) -> View {
    let files = el("input", "")
        .attr("type", "file")
        .flag("multiple", true)
        .on("change", move |event| {
            if let Some(files) = page::control(event).files() {
                app.import_files(&files);
            }
        });
    let pasted = for_typing(el("textarea", "mono"), "Or paste the text, or a link")
        .id("pasted")
        .attr("rows", "7");
    let submit = button("primary", "Import the text")
        .click(move || app.import_text(page::value_of("pasted")));
    div("stack")
        .child(
            paragraph("note error", failure)
                .attr("role", "alert")
                .when(!failure.is_empty()),
        )
        .child(paragraph("muted", SOURCES))
        .child(
            el("label", "drop")
                .text("Drop files anywhere, or choose them")
                .child(files),
        )
        .child(
            el("label", "stack tight")
                .text("Or paste the text, or a link")
                .child(pasted),
        )
        .child(div("").child(submit))
}
