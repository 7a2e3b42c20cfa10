//! Properties that the catalogue does not have.

use super::{
    names::{misspelt, nearest},
    *,
};
use crate::{
    Value,
    catalog::{
        outside::{self, Outside},
        tree::Branch,
    },
    node::Place,
};

/// Maps whose keys the API leaves open, though the catalogue lists those in use.
const OPEN: [&str; 3] = ["addonProfiles", "config", "identityProfile"];

impl Walk<'_, '_> {
    pub(super) fn unknown_property(
        &mut self,
        owner: Place,
        holder: &Branch,
        key: &str,
        value: &Value,
    ) {
        if self.is_left_out(owner, value) {
            return;
        }
        let beside = nearest(key, &mut holder.children.iter().map(|child| child.key));
        let is_recased = beside.is_some_and(|near| near.eq_ignore_ascii_case(key));
        let is_open = OPEN.contains(&holder.key);
        let (severity, problem) = match self.is_in_aks() {
            false if self.path.len() == 1 => (Severity::Error, "is no part of a design".into()),
            _ if is_recased => (
                Severity::Warning,
                "goes unchecked in this letter case".into(),
            ),
            true if !is_open && self.standing == Standing::Known => (
                self.strictness(),
                format!(
                    "is not a property in API version {}",
                    self.spec.api_version()
                ),
            ),
            _ => (
                Severity::Warning,
                "is unknown to the designer, and is passed on unchecked".into(),
            ),
        };
        let slip = misspelt(key, &mut holder.children.iter().map(|child| child.key));
        let holder_path = Path::from(&self.path[..self.path.len() - 1]);
        let meant = slip
            .map(|name| (name, holder_path.key(name)))
            .or_else(|| misplaced(owner, key));
        let hint = meant.as_ref().map(|(name, _)| *name).or(beside);
        let hint = hint.map(|name| format!(" Did you mean {name}?"));
        let message = format!("{key} {problem}.{}", hint.unwrap_or_default());
        self.raise_with_move(UNKNOWN_PROPERTY, severity, &message, value, meant);
    }

    /// Reports a property that Azure knows, or the ones in this object.
    fn is_left_out(&mut self, owner: Place, value: &Value) -> bool {
        let (rule, severity, message, replacement) = match outside::property(&self.path) {
            None => return self.holds_left_out(owner, value),
            Some(Outside::Status(reason)) => {
                (STATUS_PROPERTY, Severity::Warning, reason.into(), "")
            }
            Some(Outside::ReadOnly) => (
                STATUS_PROPERTY,
                Severity::Warning,
                "Azure fills this in itself.".into(),
                "",
            ),
            Some(Outside::Newer) => {
                let message = format!(
                    "This came after API version {API_VERSION}, the newest that the designer can check."
                );
                (UNKNOWN_PROPERTY, self.strictness(), message, "")
            }
            Some(Outside::Retired {
                gone_in,
                replacement,
            }) => {
                let is_gone = self.spec.api_version() >= gone_in;
                let severity = match self.standing {
                    _ if !is_gone => Severity::Warning,
                    Standing::Newer => Severity::Error,
                    _ => self.strictness(),
                };
                let message = format!("This property left the API in version {gone_in}.");
                (
                    RETIRED_PROPERTY,
                    severity,
                    message,
                    if is_gone { replacement } else { "" },
                )
            }
        };
        let instead =
            (!replacement.is_empty()).then(|| (replacement, owner.path().join(replacement)));
        self.raise_with_move(rule, severity, &message, value, instead);
        true
    }

    fn holds_left_out(&mut self, owner: Place, value: &Value) -> bool {
        let mut found = false;
        for (key, child) in value.as_map().into_iter().flat_map(|map| map.iter()) {
            self.path.push(Step::Key(key.into()));
            found |= matches!(outside::property(&self.path), Some(Outside::Retired { .. }))
                && self.is_left_out(owner, child);
            self.path.pop();
        }
        found
    }

    /// Offers to move the value where it belongs, unless that would overwrite another.
    fn raise_with_move(
        &mut self,
        rule: &'static Rule,
        severity: Severity,
        message: &str,
        value: &Value,
        to: Option<(&str, Path)>,
    ) {
        let (tree, removal) = (self.spec.tree(), self.removal());
        let finding = self.raise(rule, message).severity(severity);
        match to.filter(|(_, path)| tree.at(path).is_none()) {
            Some((name, path)) => finding
                .fix(&format!("Use {name}"), Edit::Set(path, value.clone()))
                .and(removal),
            None => finding.fix("Remove it", removal),
        };
    }
}

/// The one field of the same object that has this name at another depth.
fn misplaced(owner: Place, key: &str) -> Option<(&'static str, Path)> {
    let is_named = |path: &str| {
        path.rsplit('.')
            .next()
            .is_some_and(|last| last.eq_ignore_ascii_case(key))
    };
    let mut fields = owner.scope().fields().filter(|field| is_named(field.path));
    // A single word such as `version` could belong anywhere.
    let is_compound = key.bytes().any(|byte| !byte.is_ascii_lowercase());
    let field = fields
        .next()
        .filter(|_| is_compound && fields.next().is_none())?;
    Some((field.path, owner.at(field)))
}
