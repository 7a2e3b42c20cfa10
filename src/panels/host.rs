//! Shows a panel that the worker rendered, and passes on what the user does in it.

use std::rc::Rc;

use web_sys::Event;

use crate::{browser::page, state::App, ui::*};

pub fn host(app: App, name: &str) -> View {
    let answers = app.answers();
    let html = answers
        .panel(name)
        .map(|answer| answer.html.clone())
        .unwrap_or_default();
    let is_fresh = answers.is_fresh(&app.screen().ask(name));
    hosted(app, name, html).attr_if(!is_fresh && !answers.failed, "aria-busy", "true")
}

pub fn hosted(app: App, name: &str, html: Rc<str>) -> View {
    let panel = name.to_owned();
    div("panel")
        .id(&["panel-", name].concat())
        .attr("tabindex", "-1")
        .html(html)
        .on("input", move |event| choose(app, event))
        .on("click", move |event| {
            let action = page::closest(event, "[data-action]")
                .and_then(|it| it.get_attribute("data-action"));
            if let Some(index) = action.and_then(|index| index.parse().ok()) {
                event.prevent_default();
                app.activate(&panel, index);
            }
        })
}

pub fn choose(app: App, event: &Event) {
    let control = page::control(event);
    let value = match control.type_().as_str() {
        "checkbox" => control.checked().to_string(),
        _ => control.value(),
    };
    app.choose(&control.name(), &value);
}
