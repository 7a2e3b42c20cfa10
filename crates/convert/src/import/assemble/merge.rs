//! Adds pools, maintenance windows or a network to the design that is open.

use std::collections::HashSet;

use aks_spec::catalog::{self, design, network};
use aks_spec::{Kind, Path, Spec, Step, Value};

use crate::import::report::{Note, NoteKind};

fn rows<'a>(design: &'a Value, list: &str) -> &'a [Value] {
    design
        .get(list)
        .and_then(Value::as_list)
        .unwrap_or_default()
}

fn name(row: &Value) -> Option<String> {
    row.get("name")?.scalar().map(str::to_lowercase)
}

pub fn add(open: &Spec, added: Value, notes: &mut Vec<Note>) -> Value {
    let mut design = open.tree().clone();
    let network = design::NETWORK.field.path;
    if let Some(described) = added.get(network) {
        describe_network(open, described, &added, &mut design, notes);
    }
    for list in [
        design::POOLS.field.path,
        design::MAINTENANCE.field.path,
        design::SUBNETS.field.path,
        design::RESERVED_RANGES.field.path,
    ] {
        for row in rows(&added, list) {
            let same = rows(&design, list)
                .iter()
                .position(|old| name(old).is_some() && name(old) == name(row));
            let path = Path::of(list).index(same.unwrap_or(usize::MAX));
            if same.is_some() {
                notes.push(Note::new(
                    NoteKind::Changed,
                    open.show(&path),
                    "The file's item of this name replaces the design's.",
                ));
            }
            // References to the item go by the name that it had.
            let old_name = design.at(&path).and_then(|old| old.get("name")).cloned();
            let entry = design.entry(&path);
            *entry = row.clone();
            old_name
                .into_iter()
                .for_each(|name| entry.make_map().insert("name", name));
        }
    }
    if let Some(id) = added
        .get(network)
        .and_then(|it| it.get(network::ID.field.path)?.scalar())
    {
        let subnets = rows(&design, design::SUBNETS.field.path).to_vec();
        let reference = |text: &str| {
            let wanted = text
                .to_lowercase()
                .strip_prefix(&format!("{}/subnets/", id.to_lowercase()))?
                .to_owned();
            let subnet = subnets
                .iter()
                .find(|subnet| name(subnet).as_ref() == Some(&wanted))?;
            Some(Value::reference(&format!(
                "{}/{}",
                design::SUBNETS.field.path,
                subnet.get("name")?.scalar()?
            )))
        };
        relink(
            &design.clone(),
            &mut Path::default(),
            &reference,
            &mut design,
        );
    }
    design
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
    let is_same = before.is_some_and(|before| id(before) == id(described));
    // A file of subnets says nothing of their network but its ID.
    let is_whole = described.as_map().is_some_and(|map| map.len() > 1);
    if is_same && !is_whole {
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
