//! The resources of either provider in ARM's shape.

use aks_formats::tree::Tree;

use super::declared::{self, Declared};
use super::{classic, native, options};
use crate::address::{Address, Place};
use crate::azurerm::{self, Origin};
use crate::inventory::{Inventory, Resource};

/// `default_location` is the provider's own setting.
pub fn assemble(
    mut inventory: Inventory,
    resources: &[Declared],
    origin: Origin,
    default_location: Option<&Tree>,
) -> Inventory {
    let locations = declared::Locations::new(resources, default_location);
    let mut instances = Vec::new();
    for resource in resources {
        inventory.notes.extend(resource.note_on_name());
        let inputs = locations.complete(resource);
        match resource.token.class {
            Some(class) if !resource.token.is_native() => {
                instances.push(classic::instance(class, &resource.label, &inputs, origin))
            }
            _ if resource.token.is_pulumis_own() => {}
            _ => {
                let known =
                    native::resource(&resource.token, &resource.label, &inputs).map(|known| {
                        Resource {
                            api_version: resource.api_version.clone(),
                            ..known
                        }
                    });
                inventory
                    .resources
                    .push(known.unwrap_or_else(|| unmodelled(resource)));
            }
        }
    }
    let classic = azurerm::read(inventory.format, instances);
    inventory.resources.extend(classic.resources);
    inventory.notes.extend(classic.notes);
    options::carry_protection(&mut inventory, resources);
    inventory
}

/// The report names it. Its inputs stay behind, with any secrets among them.
fn unmodelled(resource: &Declared) -> Resource {
    let address = Address::new(
        Place::of_deployment(),
        &resource.token.text,
        [Tree::text(resource.label.as_str())],
    );
    Resource::declared(
        address,
        &resource.label,
        Tree::map::<&str>([]).placed(resource.at),
    )
}
