//! The arguments of a program as a plan sees them: parameters at their defaults, and references followed.

use std::collections::{HashMap, HashSet};

use aks_providers::name::Name;
use aks_providers::replacement::{IMPLIED, Trigger, Unset};

use crate::graph::{InArm, Parameter};
use crate::program::{Argument, ArgumentKind, Declaration, Program, Property, Step};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Text(String),
    /// A parameter of the design without a default, by its name there.
    Given(String),
    /// A value that the design leaves to whoever deploys, who gives the one that is in use.
    Asked,
    /// The principal of the existing identity with this ID, which whoever deploys must give.
    PrincipalOf(Box<Term>),
    /// An attribute of a resource, which goes by its address in the new program.
    Result {
        address: String,
        attribute: String,
        own_name: Box<Term>,
    },
    /// An attribute of a resource that is made again.
    Renewed,
    Joined(Vec<Term>),
}

/// Each single value of an argument under the names that lead to it, sorted, since the lists here are sets.
type Leaves = Vec<(String, Term)>;

/// One of the two programs.
pub struct Values<'a> {
    parameters: HashMap<&'a Name, &'a Parameter>,
    declarations: HashMap<&'a Name, &'a Declaration>,
    /// The address of each resource in the new program.
    pub addresses: HashMap<&'a Name, String>,
    /// Whether a value that the design leaves to whoever deploys, such as the group, is the one in use.
    pub trusts_deployer: bool,
    /// The resources that are made again.
    pub renewed: HashSet<&'a Name>,
}

impl<'a> Values<'a> {
    pub fn of(program: &'a Program) -> Self {
        Self {
            parameters: program.parameters.iter().map(|it| (&it.name, it)).collect(),
            declarations: (program.declarations.iter())
                .map(|it| (&it.name, it))
                .collect(),
            addresses: (program.declarations.iter())
                .map(|it| (&it.name, it.address().snake()))
                .collect(),
            trusts_deployer: true,
            renewed: HashSet::new(),
        }
    }

    /// `None` where the provider keeps what Azure has.
    fn leaves(&self, argument: Option<&Argument>, trigger: &Trigger) -> Option<Leaves> {
        let mut leaves = Vec::new();
        match (argument, trigger.unset) {
            (Some(argument), _) => self.flatten(argument, "", &mut leaves),
            (None, Unset::Kept) => return None,
            (None, Unset::Is(default)) => leaves.push((String::new(), Term::Text(default.into()))),
            (None, Unset::Zero | Unset::LastSent) => {}
        }
        leaves.retain(|(key, term)| {
            let Term::Text(text) = term else { return true };
            match IMPLIED.iter().find(|(name, _)| key.ends_with(name)) {
                Some((_, implied)) => text != implied,
                None => !["", "0", "false"].contains(&text.as_str()),
            }
        });
        leaves.sort();
        Some(leaves)
    }

    fn flatten(&self, argument: &Argument, key: &str, leaves: &mut Leaves) {
        match &argument.kind {
            ArgumentKind::List(items) => items.iter().for_each(|it| self.flatten(it, key, leaves)),
            ArgumentKind::Map(entries) | ArgumentKind::Object(entries) => {
                // A block counts even when all in it is as the provider assumes.
                if matches!(argument.kind, ArgumentKind::Object(_)) {
                    leaves.push((key.into(), Term::Text("{}".into())));
                }
                for Property { name, value } in entries {
                    self.flatten(value, &format!("{key}.{name}"), leaves);
                }
            }
            ArgumentKind::Parameter(name) => match self.default(name) {
                Some(default) => self.flatten(&default, key, leaves),
                None => leaves.push((key.into(), self.term(argument))),
            },
            _ => leaves.push((key.into(), self.term(argument))),
        }
    }

    /// `None` if it is not known before the deployment.
    pub fn text(&self, argument: &Argument) -> Option<String> {
        match self.term(argument) {
            Term::Text(text) => Some(text),
            _ => None,
        }
    }

    fn default(&self, parameter: &Name) -> Option<Argument> {
        Argument::constant(self.parameters.get(parameter)?.default.as_ref()?)
    }

    fn term(&self, argument: &Argument) -> Term {
        match &argument.kind {
            ArgumentKind::Bool(value) => Term::Text(value.to_string()),
            ArgumentKind::Number(text) | ArgumentKind::Text(text) => Term::Text(text.clone()),
            ArgumentKind::Parameter(name) => {
                match (self.default(name), self.parameters.get(name)) {
                    (Some(default), _) => self.term(&default),
                    (None, Some(declared)) if declared.origin.is_some() => {
                        Term::Given(declared.key.clone())
                    }
                    (
                        None,
                        Some(Parameter {
                            in_arm: InArm::PrincipalOf(id),
                            ..
                        }),
                    ) => {
                        let id = Argument::constant(&id.clone().into());
                        Term::PrincipalOf(Box::new(id.map_or(Term::Asked, |id| self.term(&id))))
                    }
                    (None, Some(asked)) if !self.trusts_deployer => Term::Given(asked.key.clone()),
                    (None, _) => Term::Asked,
                }
            }
            ArgumentKind::Segment(name, index) => {
                match self.term(&ArgumentKind::Parameter(name.clone()).into()) {
                    Term::Text(id) => {
                        Term::Text(id.split('/').nth(*index).unwrap_or_default().into())
                    }
                    unknown => unknown,
                }
            }
            ArgumentKind::Attribute(name, steps) => self.result(name, steps),
            ArgumentKind::Concat(parts) => joined(parts.iter().map(|part| self.term(part))),
            _ => Term::Text(String::new()),
        }
    }

    fn result(&self, resource: &Name, steps: &[Step]) -> Term {
        let declaration = self.declarations.get(resource);
        let given = |key: &str| find(&declaration?.arguments, key).map(|it| self.term(it));
        // An argument is known before its resource exists.
        if let [Step::Property(key)] = steps
            && let Some(term) = given(key)
        {
            return term;
        }
        // Every dialect writes a resource's own name first.
        let own_name = declaration.and_then(|it| it.arguments.first());
        let own_name = own_name.map_or(Term::Asked, |name| self.term(&name.value));
        match steps {
            [Step::Property(key)] if key == "name" => own_name,
            _ if self.renewed.contains(resource) => Term::Renewed,
            _ => Term::Result {
                address: self.addresses.get(resource).cloned().unwrap_or_default(),
                attribute: format!("{steps:?}"),
                own_name: Box::new(own_name),
            },
        }
    }
}

/// With neighbouring texts made one, so that it does not matter which of them were parameters.
fn joined(parts: impl Iterator<Item = Term>) -> Term {
    let mut terms: Vec<Term> = Vec::new();
    for part in parts {
        match (terms.last_mut(), part) {
            (Some(Term::Text(text)), Term::Text(more)) => *text += &more,
            (_, part) => terms.push(part),
        }
    }
    match terms.len() {
        1 => terms.remove(0),
        _ => Term::Joined(terms),
    }
}

/// The argument at a dotted path.
pub fn find<'a>(arguments: &'a [Property], path: &str) -> Option<&'a Argument> {
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let found = &arguments.iter().find(|it| it.name == first)?.value;
    match rest {
        "" => Some(found),
        _ => find(inside(found), rest),
    }
}

/// The arguments of a block, or of the first of several: the only one that a trigger is about.
pub fn inside(block: &Argument) -> &[Property] {
    match &block.kind {
        ArgumentKind::Map(entries) | ArgumentKind::Object(entries) => entries,
        ArgumentKind::List(blocks) => blocks.first().map_or(&[], inside),
        _ => &[],
    }
}

/// Whether the provider would see a change. Where the programs cannot tell, `aks_spec::diff` does.
pub fn differ(values: &[Values; 2], arguments: [Option<&Argument>; 2], trigger: &Trigger) -> bool {
    let [Some(old), Some(new)] = [0, 1].map(|side| values[side].leaves(arguments[side], trigger))
    else {
        return false;
    };
    if trigger.unset == Unset::LastSent && new.is_empty() {
        return false;
    }
    if trigger.only_when_cleared {
        return !old.is_empty() && new.is_empty();
    }
    let mut pairs = old.iter().zip(&new);
    old.len() != new.len()
        || pairs.any(|(old, new)| old.0 != new.0 || !is_same(&old.1, &new.1, trigger))
}

fn is_same(old: &Term, new: &Term, trigger: &Trigger) -> bool {
    use Term::*;
    // The provider reads "West Europe" as "westeurope".
    let folded = |text: &str| text.replace(' ', "").to_lowercase();
    let is_listed = |text: &str| trigger.interchangeable.contains(&text);
    match (old, new) {
        (_, Renewed) => false,
        (Asked, other) | (other, Asked) => !matches!(other, Result { .. } | PrincipalOf(_)),
        (PrincipalOf(old), PrincipalOf(new)) => match (&**old, &**new) {
            (Text(old), Text(new)) => old.eq_ignore_ascii_case(new),
            (old, new) => old == new,
        },
        (Text(old), Text(new)) if is_listed(old) && is_listed(new) => true,
        (Text(old), Text(new)) => old == new || trigger.ignores_case && folded(old) == folded(new),
        (Text(id), Result { own_name, .. }) | (Result { own_name, .. }, Text(id)) => {
            match (id.rsplit_once('/'), &**own_name) {
                (Some((_, last)), Text(name)) => last.eq_ignore_ascii_case(name),
                _ => true,
            }
        }
        (
            Result {
                address: a,
                attribute: of_a,
                ..
            },
            Result {
                address: b,
                attribute: of_b,
                ..
            },
        ) => (a, of_a) == (b, of_b),
        (Joined(old), Joined(new)) if old.len() == new.len() => old
            .iter()
            .zip(new)
            .all(|(old, new)| is_same(old, new, trigger)),
        _ => old == new,
    }
}
