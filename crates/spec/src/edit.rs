//! Changes to a spec.

use crate::{Kind, Path, Spec, Step, Value, catalog};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Set(Path, Value),
    /// Also removes the objects and lists that this leaves empty, but never a row.
    Remove(Path),
    /// Adds an element to the list at the path.
    Append(Path, Value),
}

impl Edit {
    pub fn path(&self) -> &Path {
        match self {
            Self::Set(path, _) | Self::Remove(path) | Self::Append(path, _) => path,
        }
    }

    /// For messages between the app and its worker.
    pub fn to_value(&self) -> Value {
        let mut parts = vec![self.path().to_value()];
        match self {
            Self::Remove(_) => {}
            Self::Set(_, value) => parts.push(value.clone()),
            Self::Append(_, value) => parts.extend([value.clone(), "append".into()]),
        }
        parts.into()
    }

    pub fn from_value(value: &Value) -> Option<Self> {
        let (path, rest) = value.as_list()?.split_first()?;
        let path = Path::from_value(path)?;
        Some(match rest {
            [] => Self::Remove(path),
            [value] => Self::Set(path, value.clone()),
            [value, ..] => Self::Append(path, value.clone()),
        })
    }
}

impl Spec {
    /// This spec after the edits, made in order. References follow an item that is renamed.
    #[must_use]
    pub fn with(&self, edits: &[Edit]) -> Self {
        let mut spec = self.clone();
        for edit in edits {
            // Keeping the old version makes the edit copy each list on its way.
            let before = may_relabel(edit.path()).then(|| spec.clone());
            match edit {
                Edit::Set(path, value) => *spec.tree_mut().entry(path) = value.clone(),
                Edit::Append(path, value) => {
                    spec.tree_mut().entry(path).make_list().push(value.clone())
                }
                Edit::Remove(path) => remove(spec.tree_mut(), path),
            }
            if let Some(before) = before {
                spec.follow_labels(&before, edit.path());
            }
        }
        spec
    }
}

/// Whether it is the place of a whole item, or of a name.
fn may_relabel(path: &[Step]) -> bool {
    let is_name = |step: &Step| matches!(step, Step::Key(key) if &**key == "name");
    matches!(path.last(), Some(Step::Index(_))) || path.iter().any(is_name)
}

fn remove(tree: &mut Value, path: &[Step]) {
    let [parent @ .., _] = path else { return };
    if tree.remove(path).is_none() {
        return;
    }
    let is_empty = match tree.at(parent) {
        Some(Value::Map(map)) => map.is_empty(),
        Some(Value::List(items)) => items.is_empty(),
        _ => false,
    };
    let is_row = catalog::locate(parent).is_some_and(|found| {
        matches!(found.kind, Kind::Object(_)) && !matches!(found.field.kind, Kind::Object(_))
    });
    if is_empty && !is_row {
        remove(tree, parent);
    }
}
