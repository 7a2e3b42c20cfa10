//! The frame of the page: bars above and below, three panes between them, and one dialog.

mod bars;
mod dialog;
pub mod events;
mod notices;
mod outline;
mod side;

use crate::{
    browser::page,
    form,
    state::{App, Pane},
    ui::*,
};

/// The whole page. Drawing it makes no call into the browser.
pub fn page(app: App) -> View {
    let region = move |draw: fn(App) -> View| live(move || draw(app));
    live(move || {
        let screen = app.screen();
        let skip = button("skip", "Skip to the form").click(move || {
            app.change_screen().pane = Pane::Form;
            page::focus_soon("page-title".into());
        });
        div("app")
            .class_if(screen.pane == Pane::Outline, "outline-in-front")
            .class_if(screen.pane == Pane::Side, "side-in-front")
            .class_if(screen.opening, "opening")
            .child(skip)
            .child(region(bars::top))
            .child(region(notices::notices))
            .child(region(outline::outline))
            .child(region(form::page))
            .child(region(side::side))
            .child(region(bars::status))
            .child(region(dialog::dialog))
    })
}
