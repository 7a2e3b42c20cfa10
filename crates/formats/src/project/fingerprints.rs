//! Checksums of the parts of an exported template that its metadata stands for. They show the import which parts
//! somebody has edited, and so where the metadata no longer tells the truth.

use std::collections::{BTreeMap, BTreeSet};

use aks_spec::catalog::design;
use rawzip::crc32;

use crate::tree::Tree;

/// The key under which our own export marks what it wrote.
pub const MARK: &str = "metadata.aksDesigner";
/// Their key in the template's mark.
pub const FINGERPRINTS: &str = "fingerprints";

pub const GRANTS: &str = "grants";
pub const DERIVED_GRANTS: &str = "derivedGrants";
pub const MONITORING: &str = "monitoring";
pub const OUTPUTS: &str = "outputs";

pub fn parameter_part(name: &str) -> String {
    format!("parameters/{name}")
}

/// `None` for a resource that the import always reads.
pub fn part_of(resource: &Tree) -> Option<&'static str> {
    match resource.text_at(MARK)? {
        "grant" => Some(GRANTS),
        "derived" if resource.get("properties.template").is_some() => Some(DERIVED_GRANTS),
        "derived" => Some(MONITORING),
        _ => None,
    }
}

/// By part. Layout, the order of keys and resources, comments and dependencies play no part.
pub fn fingerprints(template: &Tree) -> BTreeMap<String, String> {
    let mut sums = Sums::default();
    sums.template(template);
    for (part, field) in [
        (GRANTS, design::GRANTS.field),
        (MONITORING, design::PROMETHEUS_WORKSPACE.field),
    ] {
        if let Some(carried) = template.get(MARK).and_then(|mark| mark.get(field.path)) {
            sums.add(part, carried);
        }
    }
    sums.0
        .into_iter()
        .map(|(part, sum)| (part, format!("{sum:08x}")))
        .collect()
}

/// The fingerprint that the export gave a part.
pub fn recorded<'a>(template: &'a Tree, part: &str) -> Option<&'a str> {
    template
        .get(MARK)?
        .get(FINGERPRINTS)?
        .property(part)?
        .as_text()
}

/// The parts that were changed, added or removed since the export.
pub fn edited_parts(template: &Tree) -> BTreeSet<String> {
    let mut now = fingerprints(template);
    let then = template.get(MARK).and_then(|mark| mark.get(FINGERPRINTS));
    let mut edited = BTreeSet::new();
    for (part, fingerprint) in then.map_or(&[][..], Tree::entries) {
        if now.remove(&**part).as_deref() != fingerprint.as_text() {
            edited.insert(part.to_string());
        }
    }
    edited.extend(now.into_keys());
    edited
}

#[derive(Default)]
struct Sums(BTreeMap<String, u32>);

impl Sums {
    fn template(&mut self, template: &Tree) {
        for (name, parameter) in template.get("parameters").map_or(&[][..], Tree::entries) {
            self.add(&parameter_part(name), parameter);
        }
        if let Some(outputs) = template.get("outputs") {
            self.add(OUTPUTS, outputs);
        }
        let resources = template.get("resources");
        let listed = resources.map_or(&[][..], Tree::items).iter();
        let named = resources.map_or(&[][..], Tree::entries).iter();
        for resource in listed.chain(named.map(|(_, resource)| resource)) {
            if let Some(part) = part_of(resource) {
                self.add(part, &resource.without(&["comments", "dependsOn"]));
            } else if let Some(nested) = resource.get("properties.template") {
                self.template(nested);
            }
        }
    }

    fn add(&mut self, part: &str, tree: &Tree) {
        let sum = self.0.entry(part.into()).or_default();
        *sum = sum.wrapping_add(checksum(tree));
    }
}

fn checksum(tree: &Tree) -> u32 {
    let of_entry = |(key, value): &(std::rc::Rc<str>, Tree)| format!("{key}:{}", checksum(value));
    let text = match tree.as_list() {
        Some(items) => items
            .iter()
            .map(|item| format!("{},", checksum(item)))
            .collect(),
        None if tree.is_map() => {
            let mut entries: Vec<_> = tree.entries().iter().map(of_entry).collect();
            entries.sort_unstable();
            entries.join(";")
        }
        None => tree.to_value().unwrap_or_default().to_string(),
    };
    crc32(text.as_bytes())
}
