//! The bar of commands above, and the bar of totals below.

use aks_spec::{check::Severity, words::counted};

use crate::{
    panels::host,
    state::{App, Pane, Purpose, Saving, Tab},
    ui::*,
};

pub fn top(app: App) -> View {
    let (editor, draft) = (app.editor(), app.draft());
    let saving = match app.kept().saving {
        Saving::NothingYet => "",
        Saving::Saved => "Saved in this browser",
        Saving::Refused(_) => "Not saved",
    };
    let drafts = button("draft", draft.title())
        .label(&["Drafts: ", draft.title()].concat())
        .click(move || app.show_drafts());
    let panel = |button: View, name| button.click(move || app.open_panel(name, None));
    let search = button("find", "Find")
        .child(span("hint", " a field, such as maxPods or os_sku"))
        .child(el("kbd", "hint").text("Ctrl K"));
    let commands = div("commands")
        .child(
            icon_button("↶", "Undo")
                .flag("disabled", !editor.can_undo())
                .click(move || app.undo()),
        )
        .child(
            icon_button("↷", "Redo")
                .flag("disabled", !editor.can_redo())
                .click(move || app.redo()),
        )
        .child(panel(button("", "Presets"), "presets"))
        .child(button("", "Import").click(move || app.start_import(Purpose::Design)))
        .child(panel(button("", "Share"), "share"))
        .child(panel(button("primary", "Export"), "export"));
    el("header", "top")
        .child(span("brand", "AKS Designer"))
        .child(
            div("document")
                .child(drafts)
                .child(span("muted saving", saving)),
        )
        .child(panel(search, "search"))
        .child(commands)
}

pub fn status(app: App) -> View {
    let (notes, screen) = (app.notes(), app.screen());
    let mut counts = button("counts", "").click(move || app.show_tab(Tab::Problems));
    for (severity, noun) in [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Advice, "tip"),
    ] {
        let count = notes.outcome.count(severity);
        counts.push(
            span("", &(counted(count as u64, noun) + " ")).class_if(count > 0, severity.name()),
        );
    }
    // Read out as it appears, since the eye may be on the keys and the focus stays in the field.
    let in_field = notes
        .problems()
        .find(|(_, home)| screen.visited.last() == Some(&home.path));
    let announcement = span(
        "visually-hidden",
        in_field.map_or("", |(finding, _)| &finding.message),
    );

    let mut panes = div("panes").attr("role", "group").label("Pane");
    for (pane, label) in [
        (Pane::Outline, "Sections"),
        (Pane::Form, "Form"),
        (Pane::Side, "Code and problems"),
    ] {
        panes.push(
            button("", label)
                .state("aria-pressed", screen.pane == pane)
                .click(move || app.change_screen().pane = pane),
        );
    }
    el("footer", "status")
        .child(
            div("")
                .attr("role", "status")
                .child(counts)
                .child(announcement),
        )
        .child(host(app, "totals"))
        .child(span("muted promise", "Nothing leaves this browser"))
        .child(panes)
}
