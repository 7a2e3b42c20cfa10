//! Adds pools, maintenance windows or a network to the design that is open.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use aks_formats::span::Span;
use aks_spec::catalog::{self, design, network};
use aks_spec::diff::brief;
use aks_spec::secret::{redact, withhold};
use aks_spec::{Kind, Map, Path, Spec, Step, Value};

use crate::addition::{Addition, Replaced, is_same, namesake};
use crate::report::{Note, NoteKind};

fn rows<'a>(design: &'a Value, list: &str) -> &'a [Value] {
    design
        .get(list)
        .and_then(Value::as_list)
        .unwrap_or_default()
}

fn name(row: &Value) -> Option<String> {
    row.get("name")?.scalar().map(str::to_lowercase)
}

/// The design with the `added` items, and what became of its own values.
pub fn add(open: &Spec, added: Value, notes: &mut Vec<Note>) -> (Value, Addition) {
    let mut design = open.tree().clone();
    let mut addition = Addition::default();
    // What the file has written, in the order of the report.
    let mut written = Vec::new();
    let network = design::NETWORK.field.path;
    if let Some(described) = added.get(network) {
        addition.network = network_text(&added, network::ID.field.path).map(str::to_owned);
        describe_network(open, described, &added, &mut design, notes);
        written.extend(open.tree().get(network).map(|_| Path::of(network)));
    }
    for list in [
        design::POOLS.field.path,
        design::MAINTENANCE.field.path,
        design::SUBNETS.field.path,
        design::RESERVED_RANGES.field.path,
    ] {
        for row in rows(&added, list) {
            let same = namesake(rows(&design, list), row);
            let path = Path::of(list).index(same.unwrap_or(rows(&design, list).len()));
            // References to the item go by the name that it had.
            let old_name = design.at(&path).and_then(|old| old.get("name")).cloned();
            let entry = design.entry(&path);
            *entry = row.clone();
            match old_name {
                Some(name) => entry.make_map().insert("name", name),
                None => addition.new_items.push(path.clone()),
            }
            if same.is_some() {
                let message = "The file's item of this name replaces the design's.";
                notes.push(Note::new(NoteKind::Changed, open.show(&path), message));
                written.push(path);
            }
        }
    }

    // A described network concerns every link of the design. Otherwise only the file's items change.
    let linked = match addition.network {
        Some(_) => vec![Path::default()],
        None => [&written[..], &addition.new_items].concat(),
    };
    let before = design.clone();
    for mut path in linked {
        let value = before.at(&path).unwrap_or(&Value::Null);
        relink(
            value,
            &mut path,
            &|id| subnet_with(id, &before),
            &mut design,
        );
    }

    let mut differing = Vec::new();
    for mut path in written {
        let (old, new) = (open.tree().at(&path), design.at(&path));
        compare(old, new, &mut path, &mut differing);
    }
    let safe = withhold(open).spec;
    for path in differing {
        let old = open.tree().at(&path);
        let told = match safe.tree().at(&path) == old {
            true => brief(old),
            false => "a secret".into(),
        };
        let shown = redact(&safe.show(&path)).to_string();
        let message = format!(
            "{told} in the design, {} in the file.",
            brief(design.at(&path))
        );
        notes.push(Note::new(NoteKind::Changed, &shown, &message));
        addition.replaced.push(Replaced {
            old: old.cloned(),
            path,
            shown,
            message,
        });
    }
    (design, addition)
}

/// The `spans` of the `added` items, at the places that those items now have in the `design`.
pub fn moved(spans: HashMap<Path, Span>, added: &Value, design: &Value) -> HashMap<Path, Span> {
    let mut places = HashMap::new();
    let moved = spans
        .into_iter()
        .filter_map(|(path, span)| match &path[..] {
            [Step::Key(list), Step::Index(index), below @ ..] => {
                let find = || namesake(rows(design, list), rows(added, list).get(*index)?);
                let place = (*places.entry((list.clone(), *index)).or_insert_with(find))?;
                let mut path = Path::of(list).index(place);
                below.iter().for_each(|step| path.push(step.clone()));
                Some((path, span))
            }
            [Step::Key(key), ..] if **key == *design::NETWORK.field.path => Some((path, span)),
            _ => None,
        });
    moved.collect()
}

fn network_text<'a>(design: &'a Value, key: &str) -> Option<&'a str> {
    design.get(design::NETWORK.field.path)?.get(key)?.scalar()
}

/// The reference to the design's subnet that has this ID.
fn subnet_with(id: &str, design: &Value) -> Option<Value> {
    let id = id.to_lowercase();
    let (network, wanted) = id.rsplit_once("/subnets/")?;
    let is_own = match network_text(design, network::ID.field.path) {
        Some(own) => own.eq_ignore_ascii_case(network),
        None => {
            let group = design.get(design::RESOURCE_GROUP.field.path)?.scalar()?;
            let name = network_text(design, "name")?;
            let ending = format!("/{group}/providers/Microsoft.Network/virtualNetworks/{name}");
            network.ends_with(&ending.to_lowercase())
        }
    };
    let list = design::SUBNETS.field.path;
    let subnet = rows(design, list)
        .iter()
        .find(|subnet| is_own && name(subnet).as_deref() == Some(wanted))?;
    let name = subnet.get("name")?.scalar()?;
    Some(Value::reference(&format!("{list}/{name}")))
}

/// Lists each path at or below `path` where the values differ.
fn compare(old: Option<&Value>, new: Option<&Value>, path: &mut Path, found: &mut Vec<Path>) {
    let is_object = |value: &Value| {
        value.as_map().is_some() && value.as_parameter().or(value.as_reference()).is_none()
    };
    let both = || old.into_iter().chain(new);
    if both().all(is_object) {
        let [old_entries, new_entries] = [old, new].map(|value| {
            let entries = value
                .and_then(Value::as_map)
                .into_iter()
                .flat_map(Map::iter);
            entries.collect::<BTreeMap<_, _>>()
        });
        let keys: BTreeSet<_> = old_entries.keys().chain(new_entries.keys()).collect();
        for key in keys {
            path.push(Step::Key((*key).into()));
            compare(
                old_entries.get(key).copied(),
                new_entries.get(key).copied(),
                path,
                found,
            );
            path.pop();
        }
    } else if !is_same(old, new) {
        found.push(path.clone());
    }
}

fn describe_network(
    open: &Spec,
    described: &Value,
    added: &Value,
    design: &mut Value,
    notes: &mut Vec<Note>,
) {
    let (key, list) = (design::NETWORK.field.path, design::SUBNETS.field.path);
    let id = |network: &Value| {
        Some(
            network
                .get(network::ID.field.path)?
                .scalar()?
                .to_lowercase(),
        )
    };
    let before = open.tree().get(key);
    let is_same_network = before.is_some_and(|before| id(before) == id(described));
    // A file of subnets says nothing of their network but its ID.
    let is_whole = described.as_map().is_some_and(|map| map.len() > 1);
    if is_same_network && !is_whole {
        return;
    }
    if before.is_some() {
        notes.push(Note::new(
            NoteKind::Changed,
            key,
            "This network replaces the one that the design had.",
        ));
    }
    design.make_map().insert(key, described.clone());
    let offered: HashSet<_> = rows(added, list).iter().filter_map(name).collect();
    for (index, subnet) in rows(open.tree(), list).iter().enumerate() {
        if !name(subnet).is_some_and(|name| offered.contains(&name)) {
            let message = "The file has no such subnet. It stays, and is now taken to exist in the file's network: no export creates it.";
            notes.push(Note::new(
                NoteKind::Assumed,
                open.show(&Path::of(list).index(index)),
                message,
            ));
        }
    }
}

/// Points the link fields that hold the ID of a described subnet at that subnet, so that the address rules see it.
fn relink(
    value: &Value,
    path: &mut Path,
    reference: &dyn Fn(&str) -> Option<Value>,
    design: &mut Value,
) {
    if let Some(link) = value.scalar().and_then(reference)
        && catalog::locate(path).is_some_and(|found| matches!(found.kind, Kind::Link(target) if target.collections.contains(&design::SUBNETS.field.path)))
    {
        *design.entry(path) = link;
    }
    let items = value
        .as_list()
        .unwrap_or_default()
        .iter()
        .enumerate()
        .map(|(index, item)| (Step::Index(index), item));
    let entries = value
        .as_map()
        .into_iter()
        .flat_map(|map| map.iter())
        .map(|(key, item)| (Step::Key(key.into()), item));
    for (step, child) in items.chain(entries) {
        path.push(step);
        relink(child, path, reference, design);
        path.pop();
    }
}
