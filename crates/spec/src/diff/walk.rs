//! Follows both designs down the catalogue, and notes each field whose meaning differs.

use std::collections::{HashMap, HashSet};

use super::{
    Change, Impact, Tool,
    in_force::{self, parameters_in},
    inherited,
    links::Links,
    meaning, spelling,
    survey::Survey,
    verdict::{Move, Verdict},
};
use crate::{
    Date, Edit, Field, Kind, Path, Spec, Step, Value,
    catalog::{
        design, network,
        tree::{self, Branch},
    },
    format,
    node::Place,
};

static ABSENT: Value = Value::Null;
const BLOCK: &str = "Group of settings";
const UNCHECKED: &str = "Unchecked value";
pub const API: &str = "templates/microsoft.containerservice/managedclusters";

/// One place in one of the two designs.
#[derive(Clone)]
pub struct Side<'a> {
    /// The object whose scope the place belongs to.
    pub owner: Place<'a>,
    pub path: Path,
    /// In force: a parameter that has a default is replaced by it.
    pub value: &'a Value,
    /// As the user wrote it.
    pub given: &'a Value,
}

impl<'a> Side<'a> {
    /// The place at one of its keys, given what is there in force and as written.
    fn at(&self, key: &str, [value, given]: [Option<&'a Value>; 2]) -> Self {
        Self {
            owner: self.owner,
            path: self.path.clone().key(key),
            value: value.unwrap_or(&ABSENT),
            given: given.unwrap_or(&ABSENT),
        }
    }

    /// The same place with nothing in it.
    pub fn emptied(&self) -> Self {
        Self {
            value: &ABSENT,
            given: &ABSENT,
            ..self.clone()
        }
    }

    pub fn written(&self) -> Option<Value> {
        (*self.given != Value::Null).then(|| self.given.clone())
    }

    /// Whether it is written as a parameter whose default took its place.
    fn is_default(&self) -> bool {
        self.given.as_parameter().is_some() && self.given != self.value
    }

    /// Whether it can be compared key by key.
    fn is_open(&self, kind: Kind) -> bool {
        let is_parameter = self.owner.spec.parameter_in(&kind, self.value).is_some();
        self.value.is_blank() || self.value.as_map().is_some() && !is_parameter
    }
}

pub struct Comparison {
    pub tool: Tool,
    pub today: Date,
    /// The old design and the new, as written.
    pub given: [Spec; 2],
    pub surveys: [Survey; 2],
    /// See [`in_force::redefined`].
    pub redefined: HashSet<String>,
    pub links: Links,
    pub changes: Vec<Change>,
    /// The counts of autoscaled pools that only one design gives.
    pub counts: Vec<Change>,
}

pub fn changes(old: &Spec, new: &Spec, tool: Tool, today: Date) -> Vec<Change> {
    let [before, after] = &[old, new].map(|spec| in_force::at_defaults(spec, tool));
    let mut comparison = Comparison {
        tool,
        today,
        given: [old.clone(), new.clone()],
        surveys: [Survey::of(old, before), Survey::of(new, after)],
        redefined: in_force::redefined(old, new, tool),
        links: Links::between(before, after),
        changes: Vec::new(),
        counts: Vec::new(),
    };
    let [was, is] = [(before, old), (after, new)].map(|(spec, given)| Side {
        owner: spec.design().place,
        path: Path::default(),
        value: spec.tree(),
        given: given.tree(),
    });
    comparison.object(tree::root(), &was, &is);
    if spelling::counts_matter(&comparison.counts, new, today) {
        comparison.changes.append(&mut comparison.counts);
    }
    comparison.changes
}

impl Comparison {
    pub fn object<'a>(&mut self, branch: &'static Branch, old: &Side<'a>, new: &Side<'a>) {
        if old.is_default() || new.is_default() {
            let compare =
                |it: &mut Self, old: &Side<'a>, new: &Side<'a>| it.object(branch, old, new);
            return self.through_parameters(BLOCK, old, new, compare);
        }
        if !(old.is_open(Kind::Bool) && new.is_open(Kind::Bool)) {
            return self.closed_block(branch, old, new);
        }
        let mut keys = paired(old, new, false);
        // Which pool is primary can change although neither design names one.
        let primary = design::PRIMARY_POOL.field.path;
        if new.path.is_empty() && keys.iter().all(|(key, ..)| *key != primary) {
            keys.push((
                primary,
                old.at(primary, [None; 2]),
                new.at(primary, [None; 2]),
            ));
        }
        let first = self.changes.len();
        for (key, old, new) in keys {
            match branch.child(key) {
                Some(child) => self.branch(child, &old, &new),
                None => self.through_any_parameters(UNCHECKED, &old, &new, Self::unknown),
            }
        }
        self.required_fields(branch, old, new, first);
    }

    fn branch<'a>(&mut self, branch: &'static Branch, old: &Side<'a>, new: &Side<'a>) {
        let Some(field) = branch.field else {
            return self.object(branch, old, new);
        };
        if old.is_default() || new.is_default() {
            let compare =
                |it: &mut Self, old: &Side<'a>, new: &Side<'a>| it.branch(branch, old, new);
            return self.through_parameters(field.label, old, new, compare);
        }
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
            _ => self.through_any_parameters(field.label, old, new, |it, old, new| {
                it.field(branch, field, old, new)
            }),
        }
    }

    /// For a value that is compared whole, and may have parameters anywhere in it.
    fn through_any_parameters<'a>(
        &mut self,
        label: &str,
        old: &Side<'a>,
        new: &Side<'a>,
        compare: impl FnOnce(&mut Self, &Side<'a>, &Side<'a>),
    ) {
        if [old, new]
            .iter()
            .all(|it| parameters_in(it.given).is_empty())
        {
            return compare(self, old, new);
        }
        self.through_parameters(label, old, new, compare);
    }

    fn entries<'a>(&mut self, field: &'static Field, old: &Side<'a>, new: &Side<'a>) {
        let is_tags = std::ptr::eq(field.shape, &format::TAG_NAME);
        for (_, old, new) in paired(old, new, is_tags) {
            if is_tags && inherited::is_same_tag(field, &old, &new) {
                continue;
            }
            self.through_any_parameters(field.label, &old, &new, |it, old, new| {
                it.entry(field, old, new)
            });
        }
    }

    fn entry<'a>(&mut self, field: &'static Field, old: &Side<'a>, new: &Side<'a>) {
        // An empty value still makes an entry.
        let [was, is] = [old, new].map(|side| {
            (*side.value != Value::Null).then(|| meaning::of(&self.links, None, side.value))
        });
        if was != is || self.is_redefined(new.value) {
            let [was, is] = [was, is].map(Option::unwrap_or_default);
            let verdict = self.verdict(field, old, new, &was, &is);
            self.note(field.label, old, new, verdict, restoring(old, new));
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
            [Step::Key(list), Step::Index(row), ..] => new.owner.spec.reference_to(list, *row),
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
            is_in_primary_pool: self.surveys[0].is_primary(old.owner),
            hosts_nodes: self.links.hosts_nodes(&item),
            today: self.today,
        };
        undeployed(new)
            .filter(|_| field != network::ID.field)
            .unwrap_or_else(|| change.verdict(self.tool))
    }

    /// A block that one design gives as a parameter without a default, or as something that is no block.
    fn closed_block<'a>(&mut self, branch: &'static Branch, old: &Side<'a>, new: &Side<'a>) {
        let has_parameter = [old, new]
            .iter()
            .any(|it| it.value.as_parameter().is_some());
        self.through_any_parameters(BLOCK, old, new, |it, old, new| {
            match it.worst_within(branch, old, new) {
                Some(verdict) if has_parameter && it.differ(old, new) => {
                    it.note(BLOCK, old, new, verdict, restoring(old, new));
                }
                _ => it.unknown(old, new),
            }
        });
    }

    fn unknown<'a>(&mut self, old: &Side<'a>, new: &Side<'a>) {
        if self.differ(old, new) {
            let reason = "The designer cannot read this value, so it cannot tell whether the change is harmless.";
            let verdict = Verdict::new(Impact::InPlace, reason, API);
            self.note(UNCHECKED, old, new, verdict, restoring(old, new));
        }
    }

    fn differ(&self, old: &Side, new: &Side) -> bool {
        let [was, is] = [old, new].map(|side| meaning::of(&self.links, None, side.value));
        was != is || self.is_redefined(new.value)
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
            shown: self.given[1].show(&new.path),
            label: label.into(),
            old: old.written(),
            new: new.written(),
            impact,
            reason,
            error: None,
            source,
            route: route.text(),
            revert: vec![revert],
            environment: None,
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
        design::ENVIRONMENTS.field,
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
        // Taking out a row that was null would shift the rest.
        None if matches!(new.path.last(), Some(crate::Step::Index(_))) => {
            Edit::Set(new.path.clone(), Value::Null)
        }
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
    let entries = |value: &'a Value| value.as_map().into_iter().flat_map(|map| map.iter());
    let by_key = |value| -> HashMap<_, _> {
        let entries = entries(value);
        entries.map(|(key, value)| (fold(key), value)).collect()
    };
    let [was, is] = [old, new].map(|side| [side.value, side.given].map(by_key));
    let mut seen = HashSet::new();
    let keys = entries(new.value)
        .chain(entries(old.value))
        .map(|(key, _)| key)
        .filter(|key| seen.insert(fold(key)));
    keys.map(|key| {
        let [before, after] =
            [&was, &is].map(|maps| maps.each_ref().map(|map| map.get(&fold(key)).copied()));
        (key, old.at(key, before), new.at(key, after))
    })
    .collect()
}
