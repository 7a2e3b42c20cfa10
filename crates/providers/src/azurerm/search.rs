//! What Terraform calls each field of a design.

use aks_spec::catalog;
use aks_spec::{Field, Path, ResourceType};

use super::addons::MAINTENANCE;
use super::attachments::ATTACHMENTS;
use super::pool::DEFAULT_POOL;
use super::resources::RESOURCES;
use crate::mapping::{Row, Shape, Table};

type Mapped = (&'static Field, &'static Row, String);

/// Each field with an argument that sets it, such as `network_profile.pod_cidr`. A field can have several.
pub fn terraform_names() -> Vec<(&'static Field, String)> {
    let mut names: Vec<(&Field, String)> = Vec::new();
    for (field, _, name) in mapped_fields() {
        if !names
            .iter()
            .any(|(own, own_name)| *own == field && *own_name == name)
        {
            names.push((field, name));
        }
    }
    names
}

fn mapped_fields() -> Vec<Mapped> {
    let resources = RESOURCES
        .iter()
        .filter_map(|resource| Some((resource.table?, resource.kind.first_item()?, "")));
    let attachments = ATTACHMENTS.iter().filter_map(|attachment| {
        let place = attachment.owner.first_item()?.key(attachment.property);
        Some((
            attachment.table,
            if attachment.repeats {
                place.index(0)
            } else {
                place
            },
            "",
        ))
    });
    let windows = MAINTENANCE.iter().filter_map(|row| match row.shape {
        Shape::Block(table) => Some((table, ResourceType::Maintenance.first_item()?, row.name)),
        _ => None,
    });
    let default_pool = ResourceType::AgentPool
        .first_item()
        .map(|place| (DEFAULT_POOL, place, "default_node_pool"));
    let mut mapped = Vec::new();
    for (table, place, block) in resources
        .chain(attachments)
        .chain(windows)
        .chain(default_pool)
    {
        collect(table, &place, block, &mut mapped);
    }
    mapped
}

fn collect(table: Table, place: &Path, block: &str, mapped: &mut Vec<Mapped>) {
    for row in table.iter().filter(|row| !row.import_only) {
        let keys = row
            .arm
            .split('.')
            .filter(|key| !key.is_empty() && *key != "properties");
        let place = keys.fold(place.clone(), |place, key| match key.parse() {
            Ok(index) => place.index(index),
            Err(_) => place.key(key),
        });
        let parts: Vec<&str> = [block, row.name]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect();
        let name = parts.join(".");
        let is_named = !row.name.is_empty() || matches!(row.shape, Shape::Switch(..));
        let found = catalog::locate(&place).filter(|_| is_named && !row.arm.is_empty());
        mapped.extend(found.map(|found| (found.field, row, name.clone())));
        match row.shape {
            Shape::Block(table) | Shape::Group(table) => collect(table, &place, &name, mapped),
            Shape::Blocks(table) => collect(table, &place.index(0), &name, mapped),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::azurerm::Resource;
    use crate::mapping::spelling;
    use aks_formats::tree::Tree;

    /// Otherwise an export would build another cluster than the design's, and an import would drop a choice.
    #[test]
    fn what_a_table_takes_for_unchosen_is_azures_default() {
        let differing = mapped_fields()
            .into_iter()
            .filter_map(|(field, row, name)| {
                let Shape::Single(form) = row.shape else {
                    return None;
                };
                let unchosen = spelling(&form.read(&Tree::text(row.unchosen?)));
                (!field.default.is_empty() && !unchosen.eq_ignore_ascii_case(field.default))
                    .then(|| format!("{name}: {unchosen}, not {}", field.default))
            });
        assert_eq!(differing.collect::<Vec<_>>(), [""; 0]);
    }

    /// Otherwise a plan's reference to the resource would come back as a parameter.
    #[test]
    fn each_argument_that_can_name_an_owned_resource_is_a_known_link() {
        let mut unknown = Vec::new();
        for (field, row, _) in mapped_fields() {
            let Some(target) = field.kind.target().filter(|_| row.name.contains("_id")) else {
                continue;
            };
            let owned =
                ResourceType::all().filter(|kind| kind.is_top_level() && target.names(*kind));
            for resource in owned.filter_map(Resource::of) {
                if !resource.is_linked_by(row.name) {
                    unknown.push(format!("{} for {}", row.name, resource.type_name));
                }
            }
        }
        assert_eq!(unknown, [""; 0], "add these to the rows in resources.rs");
    }
}
