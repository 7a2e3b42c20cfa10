//! The app's signals, in four contexts. Each depends only on those before it here.

mod design;
mod environment;
mod history;
mod importer;
mod last_key;
mod remote;
mod screen;
mod yaml;

use aks_spec::Date;
pub use design::{Design, rescued};
pub use importer::{ImportStep, Importer};
use leptos::prelude::*;
pub use remote::Remote;
pub use screen::{Dialog, Filter, Pane, Screen, Tab, element_id};

/// Makes no call into the browser.
pub fn provide(today: Date) {
    let screen = Screen::new();
    let design = Design::new(screen, today);
    let remote = Remote::new(screen, design);
    provide_context(screen);
    provide_context(design);
    provide_context(remote);
    provide_context(Importer::new(screen, design, remote));
}

/// Picks up where the last visit ended, or opens the link in the address.
pub fn start(first_code: Option<String>) {
    first_code.inspect(|html| remote().keep_first_code(html));
    screen().restore();
    design().start();
    remote().start();
}

pub fn screen() -> Screen {
    expect_context()
}

pub fn design() -> Design {
    expect_context()
}

pub fn remote() -> Remote {
    expect_context()
}

pub fn importer() -> Importer {
    expect_context()
}
