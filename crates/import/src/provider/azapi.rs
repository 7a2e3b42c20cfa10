//! Resources of the azapi provider, whose bodies are ARM's already.

use std::collections::HashMap;

use aks_formats::expression::Expr;
use aks_formats::text::read_json;
use aks_formats::tree::{Piece, Tree};
use aks_spec::ResourceType;
use aks_spec::spec::API_VERSION;

use super::instance::{Instance, Part};
use crate::address::{Address, Place, RESOURCE_GROUPS};
use crate::inventory::{Inventory, Resource, State};
use crate::report::{Note, NoteKind};

const UPDATE: &str = "azapi_update_resource";
pub const TYPES: [&str; 2] = ["azapi_resource", UPDATE];
/// Those that reach Azure. The others tune the provider.
pub const ARGUMENTS: [&str; 9] = [
    "type",
    "name",
    "parent_id",
    "resource_id",
    "location",
    "tags",
    "identity",
    "body",
    "sensitive_body",
];

/// Where a state has the principals that other resources may quote.
pub(super) const QUOTED_RESULTS: [&str; 4] = [
    "output.properties.principalId",
    "output.properties.clientId",
    "output.properties.identityProfile.kubeletidentity.objectId",
    "output.properties.oidcIssuerProfile.issuerURL",
];

impl Instance {
    pub fn is_azapi(&self) -> bool {
        TYPES.contains(&&*self.type_name)
    }

    pub fn is_update(&self) -> bool {
        self.type_name == UPDATE
    }

    /// What follows the `@` in its type.
    pub fn api_version(&self) -> Option<String> {
        let written = self.values.text_at("type").filter(|_| self.is_azapi())?;
        Some(written.split_once('@')?.1.to_owned())
    }
}

/// What stands before the `@`. A condition that picks the version leaves that known.
fn arm_type(written: &Tree) -> Option<String> {
    let mut found = None;
    written.to_expr().visit(&mut |expr| {
        if let (None, Expr::Text(text)) = (&found, expr) {
            found = text.split_once('@').map(|(kind, _)| kind.to_owned());
        }
    });
    found
}

pub fn kind(written_type: &Tree) -> Option<ResourceType> {
    let arm_type = arm_type(written_type)?;
    ResourceType::all().find(|kind| kind.arm_type().eq_ignore_ascii_case(&arm_type))
}

pub(super) fn part(instance: &Instance) -> Option<Part<'_>> {
    let values = &instance.values;
    let kind = kind(values.get("type").filter(|_| instance.is_azapi())?)?;
    let mut body = Tree::map::<&str>([]);
    for given in ["body", "sensitive_body"].map(|name| values.get(name).map(as_object)) {
        body = given.into_iter().fold(body, |body, it| merged(&body, &it));
    }
    let beside = [
        ("location", values.get("location").cloned()),
        ("tags", values.get("tags").cloned()),
        ("identity", values.get("identity").map(identity)),
        (
            "scope",
            values
                .get("parent_id")
                .filter(|_| is_extension(kind))
                .cloned(),
        ),
    ];
    for (key, value) in beside {
        if let Some(value) = value.filter(|it| !it.is_empty()) {
            body = body.with(&[key], value);
        }
    }
    Some(Part {
        instance,
        kind: Some(kind),
        address: None,
        body: body.placed(values.at()),
    })
}

fn is_extension(kind: ResourceType) -> bool {
    kind.definition().is_extension || kind == ResourceType::RoleAssignment
}

/// Version 1 has JSON in a string, and a state file wraps a value of no fixed type.
fn as_object(body: &Tree) -> Tree {
    if let Some(json) = body.as_text() {
        let read = read_json(json).map(|it| it.root.unplaced().placed(body.at()));
        return read.map_or_else(|_| Tree::map::<&str>([]), |it| as_object(&it));
    }
    if let Some(unknown) = body.as_unknown() {
        let likely = body.or_likely();
        let properties = Tree::uncertain(unknown.expr.clone(), likely.get("properties").cloned());
        let known = if likely.is_map() {
            likely.clone()
        } else {
            Tree::null()
        };
        return known.with(&["properties"], properties.placed(body.at()));
    }
    match (body.get("value"), body.get("type"), body.entries().len()) {
        (Some(value), Some(_), 2) => as_object(value),
        _ => body.clone(),
    }
}

fn identity(blocks: &Tree) -> Tree {
    if let Some(unknown) = blocks.as_unknown() {
        return Tree::uncertain(unknown.expr.clone(), unknown.likely.as_ref().map(identity));
    }
    let block = blocks.items().first().unwrap_or(blocks);
    let Some(kind) = block.get("type") else {
        return Tree::null();
    };
    let ids = block
        .get("identity_ids")
        .filter(|it| !it.is_empty())
        .map(|ids| match ids.as_list() {
            Some(all) => {
                let entry = |id: &Tree| (id.to_key(), Tree::map::<&str>([]).placed(id.at()));
                Tree::map_keeping_last(all.iter().map(entry)).placed(ids.at())
            }
            None => ids.clone(),
        });
    let ids = ids.map(|ids| ("userAssignedIdentities", ids));
    Tree::map([("type", kind.clone())].into_iter().chain(ids)).placed(block.at())
}

/// `argument` gives an argument's value with its links followed.
pub(super) fn address(
    instance: &Instance,
    mut argument: impl FnMut(&str) -> Option<Tree>,
) -> Option<Address> {
    let written = instance.values.get("type")?;
    let (arm_type, kind) = (arm_type(written)?, kind(written));
    let whole = argument("resource_id").as_ref().and_then(Address::parse);
    if let Some(whole) = whole.filter(|it| it.is(&arm_type)) {
        return Some(whole);
    }
    let name = argument("name")
        .unwrap_or_else(|| Tree::opaque(&format!("the name of {}", instance.label)));
    let parent_id = argument("parent_id");
    let parent = parent_id.as_ref().and_then(Address::parse);
    if let [_, _, .., segment] = arm_type.split('/').collect::<Vec<_>>()[..] {
        return Some(parent?.child(segment, name));
    }
    let place = match (parent, parent_id) {
        (Some(group), _) if group.is(RESOURCE_GROUPS) => Place {
            group: Some(group.name()),
            ..group.place
        },
        (Some(scope), _) => scope.place,
        (None, Some(id)) if !kind.is_some_and(is_extension) => {
            let steps = Expr::call("split", [id.to_expr(), Expr::text("/")]);
            Place::group(Tree::join([Piece::Hole(Expr::call("last", [steps]))]))
        }
        _ => Place::of_deployment(),
    };
    Some(Address::new(place, &arm_type, [name]))
}

/// Lays each `azapi_update_resource` over the resource that it changes.
pub fn apply_updates(updates: Vec<Part>, inventory: &mut Inventory) {
    let mut positions: HashMap<String, Vec<usize>> = HashMap::new();
    for (position, resource) in inventory.resources.iter().enumerate() {
        if resource.state != State::Existing {
            positions
                .entry(resource.address.key())
                .or_default()
                .push(position);
        }
    }
    for update in updates {
        let (label, version) = (&update.instance.label, update.instance.api_version());
        let find = |address: Option<&Address>| {
            let address = address?;
            let mut all = positions.get(&address.key())?.iter().copied();
            all.find(|it| inventory.resources[*it].address.matches(address))
        };
        let parent = update.address.as_ref().and_then(Address::parent);
        let (kind, message) = match (
            find(update.address.as_ref()),
            find(parent.as_ref()),
            update.address,
        ) {
            (Some(position), ..) => {
                let target = &mut inventory.resources[position];
                target.body = merged(&target.body, &update.body);
                // The resource then has what the newer version brought.
                if version.as_deref() > target.api_version.as_deref().or(Some(API_VERSION)) {
                    target.api_version = version;
                }
                inventory.merged.push((label.clone(), target.label.clone()));
                (NoteKind::Read, format!("It changes {}.", target.label))
            }
            // Such as the pool that a cluster has inline.
            (None, Some(_), Some(address)) => {
                inventory.resources.push(Resource {
                    api_version: version,
                    ..Resource::declared(address, label, without_nulls(&update.body))
                });
                continue;
            }
            _ => (
                NoteKind::NotCarried,
                "It changes a resource that is not in the file.".to_owned(),
            ),
        };
        let note = Note::new(kind, format!("resources.{label}"), message);
        inventory.notes.push(note.placed(update.body.at()));
    }
}

fn without_nulls(tree: &Tree) -> Tree {
    if !tree.is_map() {
        return tree.map_children(without_nulls);
    }
    let given = tree.entries().iter().filter(|(_, it)| !it.is_null());
    Tree::map(given.map(|(key, it)| (key.clone(), without_nulls(it)))).placed(tree.at())
}

/// Objects are joined key by key, and lists of named objects by name. Otherwise the new value stands.
fn merged(old: &Tree, new: &Tree) -> Tree {
    let name = |item: &Tree| item.get("name").map(Tree::name_key);
    let is_named = |list: &Tree| {
        !list.is_empty()
            && list
                .as_list()
                .is_some_and(|all| all.iter().all(|it| name(it).is_some()))
    };
    if let Some(unknown) = old.as_unknown().filter(|_| new.is_map()) {
        let likely = merged(unknown.likely.as_ref().unwrap_or(&Tree::null()), new);
        Tree::uncertain(unknown.expr.clone(), Some(likely)).placed(old.at())
    } else if old.is_map() && new.is_map() {
        let earlier: HashMap<_, _> = old
            .entries()
            .iter()
            .map(|(key, it)| (key.to_lowercase(), (key, it)))
            .collect();
        let later =
            new.entries()
                .iter()
                .map(|(key, value)| match earlier.get(&key.to_lowercase()) {
                    Some((key, before)) => ((*key).clone(), merged(before, value)),
                    None => (key.clone(), value.clone()),
                });
        Tree::map_keeping_last(old.entries().iter().cloned().chain(later))
            .placed(old.at().or(new.at()))
    } else if is_named(old) && is_named(new) {
        let by_name = |list: &Tree| {
            Tree::map_keeping_last(
                list.items()
                    .iter()
                    .map(|it| (name(it).unwrap_or_default().into(), it.clone())),
            )
        };
        let joined = merged(&by_name(old), &by_name(new));
        Tree::list(joined.entries().iter().map(|(_, it)| it.clone())).placed(old.at())
    } else if new.is_null() {
        old.clone()
    } else {
        new.clone()
    }
}
