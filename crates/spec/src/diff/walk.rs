//! Follows both designs down the catalogue, and notes each field whose meaning differs.

use std::collections::{HashMap, HashSet};

use super::{Change, Impact, Tool, implied::implied, links::Links, meaning};
use crate::{
    Edit, Field, Kind, Path, Spec, Step, Value,
    catalog::{
        changes::{Move, Verdict},
        cluster, design, network, parameter, pool,
        tree::{self, Branch},
    },
    format,
    node::Place,
    plan::Mode,
};

static ABSENT: Value = Value::Null;
const API: &str = "templates/microsoft.containerservice/managedclusters";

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

    fn written(&self) -> Option<Value> {
        (*self.value != Value::Null).then(|| self.value.clone())
    }

    /// Whether it can be compared key by key.
    fn is_open(&self, kind: Kind) -> bool {
        let is_parameter = self.owner.spec.parameter_in(&kind, self.value).is_some();
        self.value.is_blank() || self.value.as_map().is_some() && !is_parameter
    }

    /// The declared default of the parameter that it holds, and where that is.
    fn parameter_default(&self) -> Option<(&'a Value, Path)> {
        let declared = self.owner.spec.parameter(self.value.as_parameter()?)?;
        Some((
            declared.get(parameter::DEFAULT).ok()??,
            declared.at(parameter::DEFAULT),
        ))
    }
}

pub struct Comparison {
    pub tool: Tool,
    pub links: Links,
    pub changes: Vec<Change>,
}

pub fn changes(old: &Spec, new: &Spec, tool: Tool) -> Vec<Change> {
    let mut comparison = Comparison {
        tool,
        links: Links::between(old, new),
        changes: Vec::new(),
    };
    let [old, new] = [old, new].map(|spec| Side {
        owner: spec.design().place,
        path: Path::default(),
        value: spec.tree(),
    });
    comparison.object(tree::root(), &old, &new);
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
        for (key, old, new) in keys {
            match branch.child(key) {
                Some(child) => self.branch(child, &old, &new),
                None => self.unknown(&old, &new),
            }
        }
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

    fn field<'a>(
        &mut self,
        branch: &Branch,
        field: &'static Field,
        old: &Side<'a>,
        new: &Side<'a>,
    ) {
        let meaning = |value: &Value| meaning::of(&self.links, Some(branch), value);
        let in_force = |side: &Side| match meaning(
            side.parameter_default()
                .map_or(side.value, |(default, _)| default),
        ) {
            unset if unset.is_empty() => {
                implied(field, side.owner).map_or(unset, |value| meaning(&value))
            }
            set => set,
        };
        let (was, is) = (in_force(old), in_force(new));
        let (written_was, written_is) = (meaning(old.value), meaning(new.value));
        let mut revert = restoring(old, new);
        let is_same = match (written_was.is_empty(), written_is.is_empty()) {
            _ if field == design::PRIMARY_POOL.field => {
                let Some(edit) = self.primary_pool(old, new, written_was == written_is) else {
                    return;
                };
                revert = edit;
                false
            }
            (true, true) => true,
            (true, false) => {
                was == written_is && keeps_mode(field, old, new)
                    || is_left_to_autoscaler(field, old, new)
            }
            // Reverting the fields that it depends on must not bring this one back as a change.
            (false, true) => {
                let would_have_been = implied_without(field, old, new).map(|value| meaning(&value));
                written_was == is
                    && would_have_been == Some(is.clone())
                    && keeps_mode(field, old, new)
                    || is_left_to_autoscaler(field, old, new)
            }
            (false, false) if written_was != written_is => false,
            (false, false) => match (old.parameter_default(), new.parameter_default()) {
                (Some((default, _)), Some((_, at))) if was != is => {
                    revert = Edit::Set(at, default.clone());
                    false
                }
                _ => true,
            },
        };
        if is_same {
            return;
        }
        let is_open = [old, new]
            .iter()
            .any(|side| side.value.as_parameter().is_some() && side.parameter_default().is_none());
        let has_parameter = [old, new]
            .iter()
            .any(|side| side.value.as_parameter().is_some());
        let mut verdict = self.verdict(field, old, new, &was, &is);
        if was == is && has_parameter {
            verdict = Verdict::new(
                Impact::InPlace,
                "The value stays the same while the parameter keeps its default.",
                verdict.source,
            );
        } else if is_open && verdict.impact != Impact::InPlace {
            verdict.reason += " That holds only if the parameter's value differs from the other.";
        }
        let [old, new] = [old, new].map(|side| match side.parameter_default() {
            Some((value, _)) if written_was == written_is => Side {
                value,
                ..side.clone()
            },
            _ => side.clone(),
        });
        self.note(field.label, &old, &new, verdict, revert);
    }

    /// The edit that reverts a change of primary pool, if there is one to report.
    fn primary_pool(&self, old: &Side, new: &Side, is_written_alike: bool) -> Option<Edit> {
        let field = design::PRIMARY_POOL.field;
        let name = |side: &Side| {
            crate::plan::primary_pool(side.owner.spec.design())
                .ok()
                .flatten()
                .map(|pool| pool.name().to_owned())
        };
        let was = name(old);
        // The removal or renaming of the old one is a change of its own.
        let is_gone = was.as_ref().is_some_and(|was| {
            new.owner
                .spec
                .design()
                .pools()
                .is_ok_and(|mut pools| pools.all(|pool| pool.name() != was))
        });
        // Only one provider minds which of two system pools happens to come first.
        let is_by_order =
            old.value.is_blank() && new.value.is_blank() && self.tool != Tool::Azurerm;
        let is_same = if was.is_some() { was == name(new) } else { is_written_alike };
        if is_same || is_gone || is_by_order {
            return None;
        }
        match old.written().or_else(|| implied(field, old.owner)) {
            Some(value) => Some(Edit::Set(new.path.clone(), value)),
            None => new.written().map(|_| Edit::Remove(new.path.clone())),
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
            route,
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

fn restoring(old: &Side, new: &Side) -> Edit {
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

/// What would have been in force in the old design, had it left the field unset like the new.
fn implied_without(field: &'static Field, old: &Side, new: &Side) -> Option<Value> {
    let mut bare = old.owner.value.clone();
    bare.remove(&Path::of(field.path));
    // Azure CNI with overlay is the default as a pair.
    let plugin = cluster::NETWORK_PLUGIN.field;
    if field == cluster::PLUGIN_MODE.field
        && old.owner.is(plugin, "azure") == Ok(true)
        && new.owner.raw(plugin) == Ok(None)
    {
        bare.remove(&Path::of(plugin.path));
    }
    let mut place: Place = old.owner;
    place.value = &bare;
    implied(field, place)
}

/// Naming the default plugin turns overlay off, unless something else settles the mode.
fn keeps_mode(field: &Field, old: &Side, new: &Side) -> bool {
    if field != cluster::NETWORK_PLUGIN.field {
        return true;
    }
    let [before, after] = [old, new].map(|side| side.owner.spec.cluster());
    let is_settled = before.is(cluster::PLUGIN_MODE, "overlay") == Ok(true)
        || before.is(cluster::SKU_NAME, "Automatic") == Ok(true)
        || Mode::of(before).is_ok_and(Mode::has_pod_subnet);
    let spells_default = old.value.is_blank()
        && Mode::of(before) == Ok(Mode::Overlay)
        && after.is(cluster::PLUGIN_MODE, "overlay") == Ok(true);
    is_settled || spells_default
}

fn is_left_to_autoscaler(field: &Field, old: &Side, new: &Side) -> bool {
    field == pool::COUNT.field
        && [old, new]
            .iter()
            .all(|side| side.owner.is(pool::AUTOSCALING.field, "true") == Ok(true))
}
