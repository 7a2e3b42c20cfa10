//! What has gone wrong, each with a way to keep the work.

use crate::{
    browser::{files, storage::Refusal},
    state::{App, Saving},
    ui::*,
};

const FULL: &str =
    "This design is not saved: the browser's storage is full. Download it, or delete some drafts.";
const BLOCKED: &str = "This design is not saved: the browser blocks storage for this page. Download it, or share a link.";
const NO_WORKER: &str = "The part of the app that writes code and links has stopped, or could not be loaded. You can still edit the design and download it.";

pub fn notices(app: App) -> View {
    let screen = app.screen();
    let banner = |text| {
        div("banner")
            .attr("role", "alert")
            .child(paragraph("", text))
    };
    let download = || button("small", "Download the design").click(move || app.download_design());
    let unsaved = match app.kept().saving {
        Saving::Refused(refusal) => banner(if refusal == Refusal::Full {
            FULL
        } else {
            BLOCKED
        })
        .child(download()),
        _ => NOTHING,
    };
    let retry = button("small", "Try again").click(move || app.restart_worker());
    let notice = screen.notice.as_ref().map_or(NOTHING, |notice| {
        let rescue = notice.rescue.clone().map_or(NOTHING, |text| {
            button("small", "Download it")
                .click(move || files::download("damaged-draft.json", text.as_bytes()))
        });
        banner(&notice.text).child(rescue).child(
            icon_button("×", "Close the message").click(move || app.change_screen().notice = None),
        )
    });
    div("notices")
        .child(unsaved)
        .child(
            banner(NO_WORKER)
                .child(retry)
                .child(download())
                .when(app.answers().failed),
        )
        .child(notice)
        .child(toast(screen.toast).when(screen.dialog.is_none()))
}

pub fn toast(text: &str) -> View {
    div("toast")
        .attr("role", "status")
        .child(span("", text).when(!text.is_empty()))
}
