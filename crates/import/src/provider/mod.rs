//! Resources in a provider's own names, read through the tables that the exports use.

pub mod azapi;
mod instance;
mod links;

use links::Links;

pub use instance::{Instance, Origin, Part, Provider, Reading};
pub use links::{reference, referent};

use super::inventory::{Inventory, Resource, State, target_key};
use super::report::{Note, NoteKind};
use aks_formats::tree::Tree;
use aks_providers::mapping::{GROUP, PARENT_ID, PARENT_NAME, ROLE_NAME, Reader, spelling};
use aks_spec::ResourceType;

impl Provider {
    /// Notes each instance and each value that has no place in a design.
    pub fn read<'a>(&self, instances: &'a [Instance], notes: &mut Vec<Note>) -> Vec<Part<'a>> {
        let mut parts: Vec<Part> = instances
            .iter()
            .filter_map(|instance| self.part(instance, notes))
            .collect();
        let resolved: Vec<_> = {
            let mut links = Links::new(self, instances, &parts);
            parts
                .iter()
                .map(|part| {
                    (
                        links.address(&part.instance.label),
                        links.resolve_body(part),
                    )
                })
                .collect()
        };
        for (part, (address, body)) in parts.iter_mut().zip(resolved) {
            (part.address, part.body) = (address, body);
        }
        parts
    }

    fn part<'a>(&self, instance: &'a Instance, notes: &mut Vec<Note>) -> Option<Part<'a>> {
        if let Some(part) = azapi::part(instance) {
            return Some(part);
        }
        let is_looked_up = instance.origin == Origin::LookedUp;
        let Some((kind, table)) = (self.table)(&instance.type_name) else {
            if !is_looked_up {
                let note = Note::new(
                    NoteKind::NotCarried,
                    &instance.label,
                    "A design cannot hold this type of resource.",
                );
                notes.push(note.placed(instance.values.at()));
            }
            return None;
        };
        let mut reader = Reader::new(instance.origin == Origin::Written);
        let body = reader
            .block(table, &instance.values, "")
            .unwrap_or_else(|| Tree::map::<&str>([]));
        if !is_looked_up {
            self.note_unread(instance, reader, notes);
        }
        Some(Part {
            instance,
            kind,
            address: None,
            body,
        })
    }

    pub fn note_unread(&self, instance: &Instance, reader: Reader, notes: &mut Vec<Note>) {
        for (path, value) in reader.unread {
            let name = path.rsplit('.').next().unwrap_or_default();
            let is_zero = instance.origin != Origin::Written
                && (value.as_bool() == Some(false) || value.as_integer() == Some(0));
            let filled_in = Some(self.filled_in).filter(|_| instance.origin != Origin::Written);
            let listed = (filled_in.into_iter().chain([self.unremarkable]))
                .flat_map(str::split_ascii_whitespace)
                .find_map(|entry| match entry.split_once('=') {
                    Some((own, default)) => (own == name).then(|| spelling(&value) == default),
                    None => (entry == name).then_some(true),
                });
            if !listed.unwrap_or(is_zero) {
                let path = format!("{}.{path}", instance.label);
                notes.push(
                    Note::new(
                        NoteKind::NotCarried,
                        path,
                        "A design has no field for this argument.",
                    )
                    .placed(value.at()),
                );
            }
        }
    }
}

impl Part<'_> {
    /// Adds the resource to the inventory, less the keys that only served to place it.
    pub fn add_to(self, inventory: &mut Inventory) {
        let (Some(kind), Some(address)) = (self.kind, self.address) else {
            let message = "The resource that this belongs to is not in the file, or the file does not show which one it is.";
            return inventory.notes.push(
                Note::new(NoteKind::NotCarried, &self.instance.label, message)
                    .placed(self.body.at()),
            );
        };
        let mut body = self.body.without(&[GROUP, PARENT_NAME, PARENT_ID, "scope"]);
        if let Some(scope) = self.body.get("scope") {
            body = body.with(target_key(kind.arm_type()), scope.clone());
        }
        if kind == ResourceType::RoleAssignment {
            body = role_assignment(&body);
        }
        let state = match self.instance.origin {
            Origin::LookedUp => State::Existing,
            // Its body stays as it was written.
            _ if self.instance.is_azapi() => State::Declared,
            // The file owns the rest just as it did before they were applied, and Azure added nothing to them.
            Origin::Applied if matches!(kind, ResourceType::Cluster | ResourceType::AgentPool) => {
                State::Live
            }
            _ => State::Declared,
        };
        inventory.resources.push(Resource {
            state,
            api_version: self.instance.api_version(),
            ..Resource::declared(address, &self.instance.label, body)
        });
    }
}

fn role_assignment(body: &Tree) -> Tree {
    let assignment = body.without(&[ROLE_NAME]);
    let Some(name) = body
        .get(ROLE_NAME)
        .filter(|_| body.get("properties.roleDefinitionId").is_none())
    else {
        return assignment;
    };
    assignment.with(&["properties", "roleDefinitionId"], name.clone())
}

/// The tree with `change` applied to what lies under some keys with dots between them, if anything does.
pub fn change_at(tree: &Tree, dotted: &str, change: impl FnOnce(&Tree) -> Tree) -> Tree {
    match tree.get(dotted) {
        Some(old) => tree.with(
            &dotted.split('.').collect::<Vec<_>>(),
            change(old).placed(old.at()),
        ),
        None => tree.clone(),
    }
}

/// ARM has one key for a single value and another for a list, and designs use the first where they can.
pub fn prefer_single(properties: &Tree, one: &str, several: &str) -> Tree {
    match properties.get(several).map(Tree::items) {
        Some([only]) => properties.without(&[several]).with(&[one], only.clone()),
        Some([_, ..]) => properties.without(&[one]),
        _ => properties.clone(),
    }
}
