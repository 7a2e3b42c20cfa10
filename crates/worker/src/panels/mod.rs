//! The panels that need more than `aks-views` is given: an export, or the page's address.

mod code;
mod highlight;
mod search;
mod share;

use aks_convert::targets::Export;
use aks_views::{Input, View, build};
pub use code::shown_file;

pub fn render(name: &str, input: &Input, export: &Export, site: &str) -> View {
    match name {
        "code" => build(|_| code::lines(input, export)),
        "code-tools" => build(|actions| code::tools(input, export, actions)),
        "export" => build(|actions| {
            aks_views::export::panel(input, crate::target_in(input.options), export, actions)
        }),
        "search" => build(|actions| search::search(input, actions)),
        "share" => build(|actions| share::share(input, site, actions)),
        _ => aks_views::render(name, input).unwrap_or_default(),
    }
}
