//! States, in which every value is known.

use aks_formats::tree::Tree;

use super::entries::{instance, list, resources_in};
use super::secrets::Secrets;
use crate::azurerm::Instance;

/// From `terraform show -json`.
pub(super) fn shown_instances(module: &Tree, secrets: &mut Secrets) -> Vec<Instance> {
    let current = resources_in(module)
        .into_iter()
        .filter(|(_, resource)| resource.get("deposed_key").is_none());
    let instances = current.filter_map(|(_, resource)| {
        let values = secrets.withhold(resource.get("values")?, resource.get("sensitive_values"));
        Some(instance(resource, resource.text_at("address")?, values))
    });
    instances.collect()
}

/// From a state file.
pub(super) fn stored_instances(file: &Tree, secrets: &mut Secrets) -> Vec<Instance> {
    let mut instances = Vec::new();
    for resource in list(file, "resources") {
        let mode = resource.text_at("mode").filter(|mode| *mode == "data");
        let parts = [
            resource.text_at("module"),
            mode,
            resource.text_at("type"),
            resource.text_at("name"),
        ];
        let address = parts.into_iter().flatten().collect::<Vec<_>>().join(".");
        for stored in list(resource, "instances")
            .iter()
            .filter(|stored| stored.get("deposed").is_none())
        {
            let Some(values) = stored.get("attributes") else {
                continue;
            };
            let key = stored
                .get("index_key")
                .and_then(Tree::to_value)
                .map(|key| format!("[{key}]"))
                .unwrap_or_default();
            let values = secrets.withhold_paths(values, list(stored, "sensitive_attributes"));
            instances.push(instance(resource, &format!("{address}{key}"), values));
        }
    }
    instances
}
