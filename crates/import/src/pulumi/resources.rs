//! The resources of either provider in ARM's shape.

use aks_formats::tree::Tree;

use super::declared::{self, Declared};
use super::{classic, native};
use crate::address::{Address, Place};
use crate::azurerm::{self, Origin};
use crate::source::{Resource, Source};

/// `default_location` is the provider's own setting.
pub fn assemble(
    mut source: Source,
    resources: &[Declared],
    origin: Origin,
    default_location: Option<&Tree>,
) -> Source {
    let locations = declared::Locations::new(resources, default_location);
    let mut instances = Vec::new();
    for resource in resources {
        source.notes.extend(resource.note_on_name());
        let inputs = locations.complete(resource);
        match resource.token.class {
            Some(class) if !resource.token.is_native() => {
                instances.push(classic::instance(class, &resource.label, &inputs, origin))
            }
            _ if resource.token.is_pulumis_own() => {}
            _ => {
                let known = native::resource(resource, &inputs);
                source
                    .resources
                    .push(known.unwrap_or_else(|| unmodelled(resource)));
            }
        }
    }
    let classic = azurerm::read(source.format, instances);
    source.resources.extend(classic.resources);
    source.parameters.extend(classic.parameters);
    source.notes.extend(classic.notes);
    source.faults.extend(classic.faults);
    source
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
