//! Events of the whole page: shortcuts, drops, double clicks, other tabs, leaving, and crashes.

use std::cell::Cell;

use aks_client::drafts::Workspace;
use aks_protocol::Panel;
use js_sys::WebAssembly::RuntimeError;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, ErrorEvent, Event, KeyboardEvent, UiEvent};

use crate::{
    browser::{files, page, storage::WebStorage, upload},
    state::{Dialog, design, importer, remote, rescued, screen},
};

type Handler = fn(&Event);

/// Each may edit a box again, take it off the page, or read the design.
const AFTER_A_KEY: [&str; 7] = [
    "keydown",
    "beforeinput",
    "blur",
    "click",
    "paste",
    "drop",
    "hashchange",
];

pub fn listen() {
    let last_key = design().last_key;
    for name in AFTER_A_KEY {
        page::listen(name, Box::new(move |_| last_key.take()));
    }
    let handlers: [(_, Handler); 9] = [
        ("keydown", shortcut),
        ("paste", paste),
        ("dragover", |event| drop(dragged_files(event))),
        ("drop", |event| import(dragged_files(event))),
        ("hashchange", |_| design().follow_address()),
        ("storage", |_| design().change(Workspace::follow_other_tabs)),
        ("visibilitychange", |_| _ = design().save()),
        ("pagehide", |_| _ = design().save()),
        ("beforeunload", |event| {
            if !design().save() {
                event.prevent_default();
            }
        }),
    ];
    let owner = Owner::current().unwrap_or_default();
    for (name, handler) in handlers {
        let owner = owner.clone();
        page::listen(
            name,
            Box::new(move |event| owner.with(|| untrack(|| handler(event)))),
        );
    }
    page::listen("error", Box::new(rescue));
    ignore_double_clicks();
}

/// A button changes the page, so the second click of two would land on something that was not aimed at.
fn ignore_double_clicks() {
    // Where the first click was on a button: whether that is one to press again and again, as Undo is.
    let first_repeats = Cell::new(None);
    let filter = move |event: &Event| {
        let repeats = page::closest(event, "[data-repeats]").is_some();
        if event.unchecked_ref::<UiEvent>().detail() <= 1 {
            first_repeats.set(page::closest(event, "button, [data-action]").map(|_| repeats));
        } else if first_repeats.get().is_some_and(|first| !(first && repeats)) {
            event.stop_propagation();
            event.prevent_default();
        }
    };
    page::listen("click", Box::new(filter));
}

fn shortcut(event: &Event) {
    let Some(keys) = event
        .dyn_ref::<KeyboardEvent>()
        .filter(|keys| keys.ctrl_key() || keys.meta_key())
    else {
        return;
    };
    // In a dialog or a panel, undo belongs to the text being typed there.
    let edits_design = page::closest(event, "dialog, .panel input").is_none();
    let is_searching = screen().dialog.get() == Some(Dialog::Panel(Panel::Search, None));
    match keys.key().to_ascii_lowercase().as_str() {
        "k" if is_searching => _ = page::focus("search"),
        "k" => remote().show(Panel::Search, None),
        "z" if edits_design && !keys.shift_key() => design().undo(),
        "z" | "y" if edits_design => design().redo(),
        _ => return,
    }
    event.prevent_default();
}

fn paste(event: &Event) {
    let is_invited = matches!(screen().dialog.get(), None | Some(Dialog::Import));
    if is_invited && page::closest(event, "input:not([type=file]), textarea, select").is_none() {
        import(event.unchecked_ref::<ClipboardEvent>().clipboard_data());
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

fn import(data: Option<DataTransfer>) {
    let Some(data) = data else { return };
    match (upload::dropped(&data), data.get_data("text/plain")) {
        (files, _) if !files.is_empty() => importer().import_files(files),
        (_, Ok(text)) if !text.is_empty() => importer().import_text(text),
        _ => {}
    }
}

/// After a panic nothing can be drawn, so this fills in a notice that `index.html` already holds.
fn rescue(event: &Event) {
    let error = event.unchecked_ref::<ErrorEvent>().error();
    if !error.is_instance_of::<RuntimeError>() && !error.is_instance_of::<js_sys::RangeError>() {
        return;
    }
    // The design itself may be the cause, and must not stop the next visit too.
    if !page::is_live() {
        Workspace::forget_current(&WebStorage);
    }
    page::set_attribute(
        "rescue",
        "href",
        &files::object_url(rescued().as_bytes(), "application/json"),
    );
    page::show_dialog("crash", true);
}
