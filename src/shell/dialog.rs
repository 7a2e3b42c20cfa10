//! The one dialog. The browser traps the focus in it, and gives it back on closing.

use super::notices::toast;
use crate::{
    browser::page,
    panels::{dismissal, drafts, host, import, search},
    state::{App, Dialog, Purpose},
    ui::*,
};

pub fn dialog(app: App) -> View {
    let screen = app.screen();
    // The event comes late, when another dialog may already be open.
    let dialog = el("dialog", "").id("dialog").on("close", move |_| {
        if !page::is_dialog_open("dialog") {
            app.close_dialog();
        }
    });
    let (title, body) = match &screen.dialog {
        None => return dialog,
        Some(Dialog::Panel(name, _)) if name == "search" => ("Find", search(app)),
        Some(Dialog::Panel(name, _)) => (panel_title(name), host(app, name)),
        Some(Dialog::Drafts(listed)) => ("Drafts", drafts(app, listed)),
        Some(Dialog::Import(step)) if app.import_purpose() == Purpose::Baseline => {
            ("Compare with a file", import(app, step))
        }
        Some(Dialog::Import(step)) => ("Import", import(app, step)),
        Some(Dialog::Dismiss(finding)) => ("Dismiss a finding", dismissal(app, finding)),
    };
    let close = icon_button("×", "Close").click(move || app.close_dialog());
    dialog
        .label(title)
        .class_if(matches!(&screen.dialog, Some(Dialog::Panel(name, _)) if name == "sizes" || name == "presets"), "wide")
        .child(div("dialog-head").child(el("h1", "").text(title)).child(close))
        .child(div("dialog-body").id("dialog-body").attr("tabindex", "0").key(title).child(body))
        .child(toast(screen.toast))
}

fn panel_title(name: &str) -> &'static str {
    match name {
        "export" => "Export",
        "planner" => "Plan addresses",
        "presets" => "Start from a preset",
        "share" => "Share",
        "sizes" => "Choose a VM size",
        "cost" => "Cost and quota",
        _ => "Details",
    }
}
