//! The entries that plans and states both have.

use aks_formats::tree::Tree;

use crate::azurerm::{Instance, Origin};

/// `resource` has the `type` and the `mode`.
pub fn instance(resource: &Tree, label: &str, values: Tree) -> Instance {
    let origin = match resource.text_at("mode") {
        Some("data") => Origin::LookedUp,
        _ if values.text_at("id").is_some() => Origin::Applied,
        _ => Origin::Planned,
    };
    Instance {
        type_name: resource.text_at("type").unwrap_or_default().to_owned(),
        label: label.to_owned(),
        values,
        origin,
    }
}

/// Each resource of a module and of those inside it, with the address of its module.
pub fn resources_in(module: &Tree) -> Vec<(&str, &Tree)> {
    let address = module.text_at("address").unwrap_or_default();
    let own = list(module, "resources")
        .iter()
        .map(|resource| (address, resource));
    own.chain(list(module, "child_modules").iter().flat_map(resources_in))
        .collect()
}

pub fn list<'a>(tree: &'a Tree, key: &str) -> &'a [Tree] {
    tree.get(key).map_or(&[], Tree::items)
}
