//! Events of the whole page: shortcuts, drops, other tabs, leaving, and crashes.

use js_sys::WebAssembly::RuntimeError;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, ErrorEvent, Event, KeyboardEvent};

use crate::{
    browser::{files, page},
    state::{App, Dialog, State},
};

type Handler = fn(App, &Event);

pub fn listen(app: App) {
    let handlers: [(_, Handler); 10] = [
        ("error", rescue),
        ("keydown", shortcut),
        ("paste", paste),
        ("dragover", |_, event| drop(dragged_files(event))),
        ("drop", |app, event| import(app, dragged_files(event))),
        ("hashchange", |app, _| app.follow_address()),
        ("storage", |app, _| app.follow_other_tab()),
        ("visibilitychange", |app, _| _ = app.save()),
        ("pagehide", |app, _| _ = app.save()),
        ("beforeunload", |app, event| {
            if !app.save() {
                event.prevent_default();
            }
        }),
    ];
    for (name, handler) in handlers {
        page::listen(name, Box::new(move |event| handler(app, event)));
    }
}

fn shortcut(app: App, event: &Event) {
    let Some(keys) = event
        .dyn_ref::<KeyboardEvent>()
        .filter(|keys| keys.ctrl_key() || keys.meta_key())
    else {
        return;
    };
    // In a dialog or a panel, undo belongs to the text being typed there.
    let edits_design = page::closest(event, "dialog, .panel input").is_none();
    match keys.key().to_ascii_lowercase().as_str() {
        "k" => app.open_panel("search", None),
        "z" if edits_design && !keys.shift_key() => app.undo(),
        "z" | "y" if edits_design => app.redo(),
        _ => return,
    }
    event.prevent_default();
}

fn paste(app: App, event: &Event) {
    let is_invited = matches!(app.screen().dialog, None | Some(Dialog::Import(_)));
    if is_invited && page::closest(event, "input:not([type=file]), textarea, select").is_none() {
        import(
            app,
            event.unchecked_ref::<ClipboardEvent>().clipboard_data(),
        );
    }
}

/// Claims a drag of files, which the browser would otherwise open in place of the app.
fn dragged_files(event: &Event) -> Option<DataTransfer> {
    let data = event.unchecked_ref::<DragEvent>().data_transfer()?;
    data.types()
        .includes(&"Files".into(), 0)
        .then(|| event.prevent_default())?;
    Some(data)
}

fn import(app: App, data: Option<DataTransfer>) {
    let Some(data) = data else { return };
    match (
        data.files().filter(|files| files.length() > 0),
        data.get_data("text/plain"),
    ) {
        (Some(files), _) => app.import_files(&files),
        (_, Ok(text)) if !text.is_empty() => app.import_text(text),
        _ => {}
    }
}

/// After a panic nothing can be drawn, so this fills in a notice that `index.html` already holds.
fn rescue(app: App, event: &Event) {
    let error = event.unchecked_ref::<ErrorEvent>().error();
    if !error.is_instance_of::<RuntimeError>() && !error.is_instance_of::<js_sys::RangeError>() {
        return;
    }
    // The design itself may be the cause, and must not stop the next visit too.
    if !page::is_live() {
        State::forget_current();
    }
    page::set_attribute(
        "rescue",
        "href",
        &files::object_url(app.rescued().as_bytes(), "application/json"),
    );
    page::show_dialog("crash", true);
}
