//! The pane beside the form: code, problems or changes.

use crate::{
    browser::page,
    panels::{changes, host, problems},
    state::{App, Screen, Tab},
    ui::*,
};

pub fn side(app: App) -> View {
    let shown = app.screen().tab;
    let count = app.notes().problems().count();
    let problems_label = if count == 0 {
        "Problems".into()
    } else {
        format!("Problems {count}")
    };
    let mut tabs = div("tabs");
    for (tab, label) in [
        (Tab::Code, "Code"),
        (Tab::Problems, &problems_label),
        (Tab::Changes, "Changes"),
    ] {
        tabs.push(
            button("", label)
                .state("aria-pressed", tab == shown)
                .click(move || app.show_tab(tab)),
        );
    }
    let content = match shown {
        Tab::Code => code(app).key("code"),
        Tab::Problems => problems(app).id("problems").key("problems"),
        Tab::Changes => changes(app).key("changes"),
    };
    el("aside", "side")
        .label("Code, problems and changes")
        .child(tabs)
        .child(content)
}

/// The worker draws only the lines near the top of the scroll.
fn code(app: App) -> View {
    let lines = host(app, "code")
        .attr("tabindex", "0")
        .attr("role", "region")
        .label("Generated code");
    div("code")
        .child(host(app, "code-tools"))
        .child(lines.on("scroll", move |event| {
            let start = Screen::code_start(page::lines_scrolled(event, "code-line"));
            if app.screen().code_line != start {
                app.change_screen().code_line = start;
            }
        }))
}
