//! Changes to a spec, and their history.

use crate::{Kind, Path, Spec, Step, Value, catalog};

/// Bounded, so that memory levels off in a long sitting.
const UNDO_STEPS: usize = 200;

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
            let before = spec.clone();
            match edit {
                Edit::Set(path, value) => *spec.tree_mut().entry(path) = value.clone(),
                Edit::Append(path, value) => {
                    spec.tree_mut().entry(path).make_list().push(value.clone())
                }
                Edit::Remove(path) => remove(spec.tree_mut(), path),
            }
            spec.follow_labels(&before, edit.path());
        }
        spec
    }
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

#[derive(Clone, Debug)]
pub struct Editor {
    spec: Spec,
    past: Vec<Spec>,
    future: Vec<Spec>,
    /// The field being typed in. Its keystrokes are one undo step.
    typing: Option<Path>,
}

impl Editor {
    pub fn new(spec: Spec) -> Self {
        Self {
            spec,
            past: Vec::new(),
            future: Vec::new(),
            typing: None,
        }
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Makes the edits as one undo step.
    pub fn apply(&mut self, edits: &[Edit]) {
        self.replace(self.spec.with(edits));
    }

    /// Puts another design in this one's place, as one undo step.
    pub fn replace(&mut self, spec: Spec) {
        self.typing = None;
        if spec != self.spec {
            if self.past.len() == UNDO_STEPS {
                self.past.remove(0);
            }
            self.past.push(std::mem::replace(&mut self.spec, spec));
            self.future.clear();
        }
    }

    /// A keystroke: sets or removes the whole value of a field.
    pub fn type_in(&mut self, edit: Edit) {
        // Each keystroke starts again from before the first, so that a half-typed name
        // leaves no trace: it cannot capture references meant for another item.
        if self.typing.as_ref() == Some(edit.path())
            && let Some(start) = self.past.pop()
        {
            self.spec = start;
        }
        let path = edit.path().clone();
        let typed = self.spec.with(&[edit]);
        let changed = typed != self.spec;
        self.replace(typed);
        self.typing = changed.then_some(path);
    }

    /// Ends the undo step of the field being typed in.
    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.typing = None;
        if let Some(spec) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.spec, spec));
        }
    }

    pub fn redo(&mut self) {
        self.typing = None;
        if let Some(spec) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.spec, spec));
        }
    }
}
