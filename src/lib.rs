//! The web app. It holds no knowledge of AKS: that is in `aks-spec`, and in the worker.

mod browser;
mod form;
mod panels;
mod shell;
mod state;
mod ui;

use leptos::{
    mount::mount_to_renderer, prelude::document, reactive::diagnostics::SpecialNonReactiveZone,
};

use crate::{
    browser::{clock, page},
    state::State,
};

/// The page as it opens on the starter design, for the build to put into `index.html`.
#[cfg(not(target_arch = "wasm32"))]
pub fn first_screen() -> String {
    let _drawn_once = SpecialNonReactiveZone::enter();
    shell::page(State::new(aks_spec::facts::DATE)).to_html()
}

pub fn start() {
    // Handlers read the state without wanting to follow it, which debug builds would warn of.
    std::mem::forget(SpecialNonReactiveZone::enter());
    let app = State::new(clock::today());
    shell::events::listen(app);
    app.restore();
    app.follow_address();
    if let Some(root) = document().get_element_by_id("root") {
        root.set_text_content(None);
        mount_to_renderer(&root, move || shell::page(app)).forget();
    }
    app.start_rendering();
    page::mark_live();
}
