//! Follows both designs down the catalogue, and notes each field whose meaning differs.

use std::collections::{HashMap, HashSet};

use super::{
    Change, Impact, Tool,
    links::Links,
    meaning, spelling,
    verdict::{Move, Verdict},
};
use crate::{
    Date, Edit, Field, Kind, Path, Spec, Step, Value,
    catalog::{
        design, network, parameter,
        tree::{self, Branch},
    },
    format,
    node::Place,
};

static ABSENT: Value = Value::Null;
pub const API: &str = "templates/microsoft.containerservice/managedclusters";

/// One place in one of the two designs.
#[derive(Clone)]
pub struct Side<'a> {
    /// The object whose scope the place belongs to.
    pub owner: Place<'a>,
    pub path: Path,
    pub value: &'a Value,
}

impl<'a> Side<'a> {
    fn at(&self, key: &str, value: Option<&&'a Value>) -> Self {
        Self {
            owner: self.owner,
            path: self.path.clone().key(key),
            value: value.map_or(&ABSENT, |value| value),
        }
    }

    pub fn written(&self) -> Option<Value> {
        (*self.value != Value::Null).then(|| self.value.clone())
    }

    /// Whether it can be compared key by key.
    fn is_open(&self, kind: Kind) -> bool {
        let is_parameter = self.owner.spec.parameter_in(&kind, self.value).is_some();
        self.value.is_blank() || self.value.as_map().is_some() && !is_parameter
    }

    /// The declared default of the parameter that it holds, and where that is.
    pub fn parameter_default(&self) -> Option<(&'a Value, Path)> {
        let declared = self.owner.spec.parameter(self.value.as_parameter()?)?;
        Some((
            declared.get(parameter::DEFAULT).ok()??,
            declared.at(parameter::DEFAULT),
        ))
    }
}

pub struct Comparison {
    pub tool: Tool,
    pub today: Date,
    pub links: Links,
    pub changes: Vec<Change>,
    /// The counts of autoscaled pools that only one design gives.
    pub counts: Vec<Change>,
}

pub fn changes(old: &Spec, new: &Spec, tool: Tool, today: Date) -> Vec<Change> {
    let mut comparison = Comparison {
        tool,
        today,
        links: Links::between(old, new),
        changes: Vec::new(),
        counts: Vec::new(),
    };
    let [old, new] = [old, new].map(|spec| Side {
        owner: spec.design().place,
        path: Path::default(),
        value: spec.tree(),
    });
    comparison.object(tree::root(), &old, &new);
    if spelling::counts_matter(&comparison.counts, new.owner.spec, today) {
        comparison.changes.append(&mut comparison.counts);
    }
    comparison.changes
}

impl Comparison {
    pub fn object<'a>(&mut self, branch: &'static Branch, old: &Side<'a>, new: &Side<'a>) {
        if !(old.is_open(Kind::Bool) && new.is_open(Kind::Bool)) {
            return self.unknown(old, new);
        }
        let mut keys = paired(old, new, false);
        // Which pool is primary can change although neither design names one.
        let primary = design::PRIMARY_POOL.field.path;
        if new.path.is_empty() && keys.iter().all(|(key, ..)| *key != primary) {
            keys.push((primary, old.at(primary, None), new.at(primary, None)));
        }
        let first = self.changes.len();
        for (key, old, new) in keys {
            match branch.child(key) {
                Some(child) => self.branch(child, &old, &new),
                None => self.unknown(&old, &new),
            }
        }
        self.required_fields(branch, old, new, first);
    }

    fn branch<'a>(&mut self, branch: &'static Branch, old: &Side<'a>, new: &Side<'a>) {
        let Some(field) = branch.field else {
            return self.object(branch, old, new);
        };
        match field.kind {
            Kind::Object(_) => {
                let [old, new] = [old, new].map(|side| Side {
                    owner: side.owner.object(field),
                    ..side.clone()
                });
                self.object(branch, &old, &new);
            }
            Kind::Map(_) if old.is_open(field.kind) && new.is_open(field.kind) => {
                self.entries(field, old, new)
            }
            Kind::Rows(_) if self.rows(branch, field, old, new) => {}
            _ if field == design::PRIMARY_POOL.field => self.primary_pool(branch, old, new),
            _ => self.field(branch, field, old, new),
        }
    }

    fn entries<'a>(&mut self, field: &'static Field, old: &Side<'a>, new: &Side<'a>) {
        let is_tags = std::ptr::eq(field.shape, &format::TAG_NAME);
        for (_, old, new) in paired(old, new, is_tags) {
            // An empty value still makes an entry.
            let [was, is] = [&old, &new].map(|side| {
                side.written()
                    .map(|value| meaning::of(&self.links, None, &value))
            });
            if was != is {
                let verdict = self.verdict(
                    field,
                    &old,
                    &new,
                    &was.unwrap_or_default(),
                    &is.unwrap_or_default(),
                );
                self.note(field.label, &old, &new, verdict, restoring(&old, &new));
            }
        }
    }

    pub fn verdict<'a>(
        &self,
        field: &'static Field,
        old: &Side<'a>,
        new: &Side<'a>,
        was: &str,
        is: &str,
    ) -> Verdict {
        let item = match &*new.path {
            [Step::Key(list), Step::Index(_), ..] => format!("{list}/{}", new.owner.name()),
            [Step::Key(object), ..] => object.to_string(),
            _ => String::new(),
        };
        let is_in_use = self.links.is_in_use(&item);
        let change = Move {
            field,
            old: was,
            new: is,
            before: old.owner,
            after: new.owner,
            is_in_use,
            today: self.today,
        };
        undeployed(new)
            .filter(|_| field != network::ID.field)
            .unwrap_or_else(|| change.verdict(self.tool))
    }

    fn unknown(&mut self, old: &Side, new: &Side) {
        if meaning::of(&self.links, None, old.value) != meaning::of(&self.links, None, new.value) {
            let reason = "The designer cannot read this value, so it cannot tell whether the change is harmless.";
            self.note(
                "Unchecked value",
                old,
                new,
                Verdict::new(Impact::InPlace, reason, API),
                restoring(old, new),
            );
        }
    }

    pub fn note(
        &mut self,
        label: &str,
        old: &Side,
        new: &Side,
        verdict: Verdict,
        revert: Edit,
    ) -> &mut Change {
        let Verdict {
            impact,
            reason,
            source,
            route,
        } = verdict;
        self.changes.push_mut(Change {
            path: new.path.clone(),
            shown: new.owner.spec.show(&new.path),
            label: label.into(),
            old: old.written(),
            new: new.written(),
            impact,
            reason,
            source,
            route: route.text(),
            revert: vec![revert],
        })
    }
}

/// The verdict for a place that describes or annotates, and that no export deploys.
pub fn undeployed(side: &Side) -> Option<Verdict> {
    let is_in = |fields: &[&Field]| {
        fields
            .iter()
            .any(|field| side.path.first() == Some(&Step::Key(field.path.into())))
    };
    let is_described = side
        .owner
        .spec
        .design()
        .object(design::NETWORK)
        .has(network::ID)
        == Ok(true);
    let notes = [
        design::API_VERSION.field,
        design::PARAMETERS.field,
        design::RESERVED_RANGES.field,
        design::DISMISSED.field,
    ];
    (is_in(&notes) || is_described && is_in(&[design::NETWORK.field, design::SUBNETS.field])).then(
        || {
            Verdict::new(
                Impact::InPlace,
                "This changes the design, and nothing in Azure by itself.",
                API,
            )
        },
    )
}

pub fn restoring(old: &Side, new: &Side) -> Edit {
    match old.written() {
        Some(value) => Edit::Set(new.path.clone(), value),
        None => Edit::Remove(new.path.clone()),
    }
}

/// The two sides at each key that either has.
fn paired<'a>(
    old: &Side<'a>,
    new: &Side<'a>,
    ignore_case: bool,
) -> Vec<(&'a str, Side<'a>, Side<'a>)> {
    let fold = |key: &str| {
        if ignore_case {
            key.to_lowercase()
        } else {
            key.into()
        }
    };
    let entries = |side: &Side<'a>| side.value.as_map().into_iter().flat_map(|map| map.iter());
    let [was, is]: [HashMap<_, _>; 2] = [old, new].map(|side| {
        entries(side)
            .map(|(key, value)| (fold(key), value))
            .collect()
    });
    let mut seen = HashSet::new();
    let keys = entries(new)
        .chain(entries(old))
        .map(|(key, _)| key)
        .filter(|key| seen.insert(fold(key)));
    keys.map(|key| {
        (
            key,
            old.at(key, was.get(&fold(key))),
            new.at(key, is.get(&fold(key))),
        )
    })
    .collect()
}
