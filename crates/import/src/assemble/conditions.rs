//! Of resources whose conditions are not known, keeps a set that can be deployed together.

use std::collections::HashMap;

use aks_formats::expression::Expr;
use aks_formats::tree::Tree;

use crate::address::Address;
use crate::inventory::{Inventory, State, TAKEN_AS_TRUE};
use crate::report::{Note, NoteKind};

/// The cluster's conditions are taken to hold, and then each other resource's, in the file's order, unless it is an
/// alternative to one before. Gives the cluster's new position.
pub fn drop_excluded(inventory: &mut Inventory, cluster: Option<usize>) -> Option<usize> {
    let mut assumed = Assumed::default();
    let mut is_kept = vec![true; inventory.resources.len()];
    let others = (0..inventory.resources.len()).filter(|position| Some(*position) != cluster);
    for position in cluster.into_iter().chain(others) {
        let resource = &inventory.resources[position];
        let conditions = inventory.conditions.get(&resource.label);
        let Some(conditions) = conditions.filter(|_| resource.state != State::Existing) else {
            continue;
        };
        let (kind, message) = match assumed.add(&resource.label, &resource.address, conditions) {
            // One that is switched off has its own line in the report.
            Ok(()) if conditions.iter().all(|it| it.as_unknown().is_none()) => continue,
            Ok(()) => (NoteKind::Assumed, TAKEN_AS_TRUE.to_owned()),
            Err(other) => (
                NoteKind::NotCarried,
                format!(
                    "It is deployed in place of {other}, which was read. Import with a parameters file to choose between them."
                ),
            ),
        };
        is_kept[position] = kind == NoteKind::Assumed;
        let note = Note::new(kind, format!("resources.{}", resource.label), message);
        inventory.notes.push(note.placed(resource.body.at()));
    }
    let mut keeps = is_kept.iter();
    inventory.resources.retain(|_| keeps.next() == Some(&true));
    cluster.map(|position| is_kept[..position].iter().filter(|kept| **kept).count())
}

/// That an expression has a value, or does not have it.
#[derive(Clone, PartialEq)]
struct Claim {
    subject: Expr,
    value: Expr,
    holds: bool,
}

/// What is taken to be so, each with the label of the resource that needs it.
#[derive(Default)]
struct Assumed<'a> {
    values: HashMap<Expr, (Expr, &'a str)>,
    ruled_out: HashMap<(Expr, Expr), &'a str>,
    /// The first conditional resource at each address, by its ID.
    declared: HashMap<String, (&'a [Tree], &'a str)>,
}

impl<'a> Assumed<'a> {
    /// The error is the label of the resource that this one is an alternative to.
    fn add(
        &mut self,
        label: &'a str,
        address: &Address,
        conditions: &'a [Tree],
    ) -> Result<(), &'a str> {
        let mut claims = Vec::new();
        for condition in conditions {
            collect_claims(&condition.to_expr(), true, &mut claims);
        }
        if let Some(other) = claims.iter().find_map(|claim| self.opponent(claim)) {
            return Err(other);
        }
        // Two conditions for one resource are meant to exclude each other, whether or not that can be shown.
        let id = address.id().name_key();
        let (earlier, other) = *self.declared.entry(id).or_insert((conditions, label));
        let is_within = |some: &[Tree], all: &[Tree]| some.iter().all(|it| all.contains(it));
        if !is_within(earlier, conditions) && !is_within(conditions, earlier) {
            return Err(other);
        }
        for Claim {
            subject,
            value,
            holds,
        } in claims
        {
            if holds {
                self.values.entry(subject).or_insert((value, label));
            } else {
                self.ruled_out.entry((subject, value)).or_insert(label);
            }
        }
        Ok(())
    }

    fn opponent(&self, claim: &Claim) -> Option<&'a str> {
        let known = self.values.get(&claim.subject);
        let differing = known.filter(|(value, _)| (*value == claim.value) != claim.holds);
        differing.map(|(_, label)| *label).or_else(|| {
            let key = (claim.subject.clone(), claim.value.clone());
            self.ruled_out.get(&key).copied().filter(|_| claim.holds)
        })
    }
}

/// What must be so for `condition` to come out as `wanted`.
fn collect_claims(condition: &Expr, wanted: bool, claims: &mut Vec<Claim>) {
    let truth = |on: bool| Tree::bool(on).to_expr();
    let mut claim = |subject: &Expr, value, holds| {
        claims.push(Claim {
            subject: subject.clone(),
            value,
            holds,
        })
    };
    let Expr::Call(function, arguments) = condition else {
        return claim(condition, truth(wanted), true);
    };
    match (function.to_ascii_lowercase().as_str(), &arguments[..]) {
        ("not", [inner]) => collect_claims(inner, !wanted, claims),
        ("bool", [inner]) => collect_claims(inner, wanted, claims),
        (joint @ ("and" | "or"), parts) => {
            // Parts that are known have no say, or the whole would be known.
            let open: Vec<_> = parts
                .iter()
                .filter(|part| **part != truth(joint == "and"))
                .collect();
            if wanted == (joint == "and") || open.len() == 1 {
                open.into_iter()
                    .for_each(|part| collect_claims(part, wanted, claims));
            } else {
                claim(condition, truth(wanted), true);
            }
        }
        ("empty", [subject]) => claim(subject, Expr::text(""), wanted),
        ("equals", [subject, value] | [value, subject])
            if *value == truth(true) || *value == truth(false) =>
        {
            collect_claims(subject, wanted == (*value == truth(true)), claims)
        }
        (
            "equals",
            [subject, value @ (Expr::Text(_) | Expr::Integer(_))]
            | [value @ (Expr::Text(_) | Expr::Integer(_)), subject],
        ) => claim(subject, value.clone(), wanted),
        _ => claim(condition, truth(wanted), true),
    }
}
