//! Spaces and other invisible characters where they cannot be meant.

use super::{scalar::expected, *};
use crate::{Field, Kind, Value, format, invisible::Stray};

const TRIM: &str = "Trim it";

impl Walk<'_, '_> {
    /// The message quotes no value: a space in it could not be seen there either.
    pub(super) fn stray_in_value(&mut self, kind: Kind, text: &str, stray: Stray) {
        let (path, trimmed) = (self.path.clone(), kind.trimmed(text));
        let finding = self.raise(STRAY_SPACE, &format!("This {}.", stray.describe()));
        if trimmed.is_empty() {
            finding.message += " It holds nothing else.";
            finding.fix("Remove it", Edit::Remove(path));
        } else if kind.accepts(&trimmed) {
            finding.fix(TRIM, Edit::Set(path, kind.typed(text)));
        } else {
            finding.message += &format!(" Expected {}.", expected(kind));
        }
    }

    /// Checks a key of the user's own, such as the name of a tag.
    pub(super) fn own_key(&mut self, field: &Field, key: &str, value: &Value) {
        let (kind, is_taken) = (Kind::Text(field.shape), (field.shape.accepts)(key));
        let Some(stray) = kind.stray(key) else {
            if !is_taken {
                let message = format!("This key will not do. Expected {}.", field.shape.expected);
                self.raise(INVALID_VALUE, &message);
            }
            return;
        };
        let trimmed = kind.trimmed(key);
        let to = Path::from(&self.path[..self.path.len() - 1]).key(&trimmed);
        let can_move = kind.accepts(&trimmed) && self.spec.tree().at(&to).is_none();
        let removal = self.removal();
        let finding = self.raise(STRAY_SPACE, &format!("This key {}.", stray.describe()));
        if is_taken && std::ptr::eq(field.shape, &format::TAG_NAME) {
            finding.severity(Severity::Warning);
        }
        if can_move {
            finding.fix(TRIM, Edit::Set(to, value.clone())).and(removal);
        }
    }

    /// Checks the default, at `path`, of a parameter that fills a field of this kind. Says whether it has a stray.
    pub(super) fn stray_in_default(
        &mut self,
        kind: Kind,
        name: &str,
        default: &Value,
        path: Path,
    ) -> bool {
        if let (Kind::List(element), Some(items)) = (kind, default.as_list()) {
            let mut items = items.iter().enumerate();
            return items.any(|(index, item)| {
                self.stray_in_default(*element, name, item, path.clone().index(index))
            });
        }
        let Some((text, stray)) = default
            .scalar()
            .and_then(|text| Some((text, kind.stray(text)?)))
        else {
            return false;
        };
        let message = format!("The default of parameter {name} {}.", stray.describe());
        self.raise(STRAY_SPACE, &message)
            .related(path.clone())
            .fix(TRIM, Edit::Set(path, kind.typed(text)));
        true
    }
}
