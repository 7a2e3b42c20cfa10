//! The web app: Leptos components over `aks-client`, which holds what can be tested without a browser.

mod browser;
mod form;
mod panels;
mod shell;
mod state;
mod ui;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::{
    browser::{clock, page},
    shell::Shell,
};

/// The page as it opens on the starter design, for the build to put into `index.html`.
#[cfg(not(target_arch = "wasm32"))]
pub fn first_screen() -> String {
    Owner::new().with(|| {
        state::provide(aks_spec::facts::DATE);
        view! { <Shell /> }.to_html()
    })
}

pub fn start() {
    let Some(root) = page::by_id("root") else {
        return;
    };
    root.set_text_content(None);
    let app = || {
        state::provide(clock::today());
        shell::events::listen();
        state::start();
        view! { <Shell /> }
    };
    leptos::mount::mount_to(root.unchecked_into(), app).forget();
    page::mark_live();
}
