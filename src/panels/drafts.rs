//! The drafts in this browser.

use crate::{
    browser::{clock, page},
    state::{App, Listed},
    ui::*,
};

pub fn drafts(app: App, listed: &[Listed]) -> View {
    let draft = app.draft();
    let name = el("input", "")
        .attr("placeholder", draft.title())
        .value(&draft.name);
    let name = name.on("input", move |event| app.rename_draft(page::typed(event)));
    let tools = div("inline")
        .child(button("", "New from a preset…").click(move || app.open_panel("presets", None)))
        .child(button("", "Make a copy").click(move || app.copy_draft()))
        .child(button("", "Download the design").click(move || app.download_design()));
    let mut others = el("ul", "plain drafts").label("Other drafts");
    for other in listed.iter().filter(|other| !app.is_open_draft(&other.key)) {
        others.push(row(app, other));
    }
    div("stack")
        .child(
            el("label", "stack tight")
                .text("Name of this draft")
                .child(name),
        )
        .child(tools)
        .child(others.unless_empty())
}

fn row(app: App, listed: &Listed) -> View {
    let (title, saved) = match &listed.draft {
        Some(draft) => (draft.title(), clock::readable(&listed.saved)),
        None => ("Damaged draft", String::new()),
    };
    let (opened, deleted) = (listed.key.clone(), listed.key.clone());
    let question = ["Delete “", title, "” for good?"].concat();
    let open = button("link", title).click(move || {
        app.close_dialog();
        app.open_draft(&opened);
    });
    let delete = button("small", "Delete")
        .label(&["Delete ", title].concat())
        .click(move || {
            if page::confirm(&question) {
                app.delete_draft(&deleted);
            }
        });
    el("li", "inline")
        .child(open)
        .child(span("muted small pushed", &saved))
        .child(delete)
}
