//! The search box. The worker finds the matches.

use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{host, host::choose};
use crate::{browser::page, state::App, ui::*};

pub fn search(app: App) -> View {
    let query = text_input("Search")
        .attr("name", "query")
        .on("input", move |event| choose(app, event));
    let query = query.attr(
        "placeholder",
        "A label, an ARM or Terraform name, or an Azure error code",
    );
    div("stack")
        .id("search")
        .child(query)
        .child(host(app, "search"))
        .on("keydown", move |event| {
            let is_typing = page::closest(event, "input").is_some();
            match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
                "ArrowDown" => page::move_focus("search", 1),
                "ArrowUp" => page::move_focus("search", -1),
                "Enter" if is_typing => app.take_first_match(),
                _ => return,
            }
            event.prevent_default();
        })
}
