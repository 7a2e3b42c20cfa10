//! The differences between two designs, by meaning, and what each does to a running cluster.

mod defaults;
mod field;
mod impact;

mod links;
mod markdown;
mod meaning;
mod rows;
mod spelling;
mod tool;
mod verdict;
mod walk;
mod worst;

pub use impact::Impact;
pub use markdown::markdown;
pub use tool::Tool;

use crate::{
    Date, Edit, Path, Spec, Value,
    secret::{withhold, withhold_baseline},
    words::counted,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// In the new design. For an item that was removed, the list that held it.
    pub path: Path,
    /// As users read it: `nodePools[batch].vmSize`.
    pub shown: String,
    /// The field's label, or what sort of item it is.
    pub label: String,
    /// As written in each design.
    pub old: Option<Value>,
    pub new: Option<Value>,
    pub impact: Impact,
    pub reason: String,
    /// For [`crate::field::docs_url`].
    pub source: &'static str,
    /// A safe way to the same end. Empty where none is needed.
    pub route: &'static str,
    /// Takes this change out of the new design.
    pub revert: Vec<Edit>,
}

/// The gravest first. Which upgrades AKS allows depends on the versions that it supports `today`.
/// Secrets are compared as the parameters that stand for them.
pub fn diff(old: &Spec, new: &Spec, tool: Tool, today: Date) -> Vec<Change> {
    let (old, new) = (&withhold_baseline(old, new).spec, &withhold(new).spec);
    let mut changes = match tool {
        Tool::Unknown => worst::changes(old, new, today),
        _ => walk::changes(old, new, tool, today),
    };
    changes.sort_by_key(|change| std::cmp::Reverse(change.impact));
    changes
}

/// The edits that take all these changes out of the new design.
pub fn revert_all(changes: &[Change]) -> Vec<Edit> {
    let mut changes: Vec<_> = changes.iter().collect();
    // Later rows go first, so that removing one does not shift the paths of the rest. An item
    // comes back before any goes, so that references never lose track of a name.
    let restores = |change: &Change| matches!(change.revert.first(), Some(Edit::Append(..)));
    changes.sort_by(|a, b| {
        restores(b)
            .cmp(&restores(a))
            .then_with(|| b.path.cmp(&a.path))
    });
    changes
        .iter()
        .flat_map(|change| change.revert.clone())
        .collect()
}

/// Such as "3 changes, 1 destructive or refused with ARM or Bicep."
pub fn headline(changes: &[Change], tool: Tool) -> String {
    if changes.is_empty() {
        return "No changes.".into();
    }
    let total = counted(changes.len() as u64, "change");
    let destructive = changes.iter().filter(|it| it.impact.is_destructive());
    let count = match destructive.count() {
        0 => "none".into(),
        count => count.to_string(),
    };
    let with = match tool {
        Tool::Any => String::new(),
        Tool::Unknown => ", taking the worst of any tool".into(),
        _ => format!(" with {}", tool.title()),
    };
    format!("{total}, {count} destructive or refused{with}.")
}

/// A value in a few words: `3`, `1, 2`, `subnets/nodes`, `not set`.
pub fn brief(value: Option<&Value>) -> String {
    const LONGEST: usize = 160;
    let Some(value) = value else {
        return "not set".into();
    };
    let text = spelt_out(value);
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn spelt_out(value: &Value) -> String {
    if let Some(name) = value.as_parameter() {
        return format!("parameter {name}");
    }
    let parts: Vec<_> = match (value, value.scalar().or(value.as_reference())) {
        (_, Some(text)) => return text.into(),
        (Value::List(items), _) => items.iter().map(spelt_out).collect(),
        (Value::Map(map), _) => map
            .iter()
            .map(|(key, value)| format!("{key}: {}", spelt_out(value)))
            .collect(),
        _ => Vec::new(),
    };
    parts.join(", ")
}
