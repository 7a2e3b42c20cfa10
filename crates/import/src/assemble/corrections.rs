//! What turns the design as written into the corrected one.

use std::collections::{HashMap, HashSet};

use aks_spec::{Map, Path, Step, Value};

/// New values by path. `None` removes a property, and with it the objects that held nothing else.
#[derive(Default)]
pub struct Corrections {
    changes: HashMap<Path, Option<Value>>,
    holders: HashSet<Path>,
    /// Properties that the design as written does not have.
    additions: Vec<(Path, Value)>,
}

impl Corrections {
    pub fn change(&mut self, path: &Path, value: Option<Value>) {
        self.holders
            .extend((0..path.len()).map(|length| Path::from(&path[..length])));
        self.changes.insert(path.clone(), value);
    }

    pub fn add(&mut self, path: Path, value: Value) {
        self.additions.push((path, value));
    }

    pub fn apply(&self, written: &Value) -> Value {
        let mut design = self.changed(written, &Path::default()).unwrap_or_default();
        for (path, value) in &self.additions {
            *design.entry(path) = value.clone();
        }
        design
    }

    /// One pass over the tree: a large object would be searched and shifted for each removal by path.
    fn changed(&self, value: &Value, path: &Path) -> Option<Value> {
        match (self.changes.get(path), value) {
            (Some(change), _) => change.clone(),
            (None, Value::List(items)) if self.holders.contains(path) => {
                let items = items
                    .iter()
                    .enumerate()
                    .filter_map(|(index, item)| self.changed(item, &path.clone().index(index)));
                Some(items.collect::<Vec<_>>().into())
            }
            (None, Value::Map(map)) if self.holders.contains(path) => {
                let entries = map.iter().filter_map(|(key, inner)| {
                    Some((key.into(), self.changed(inner, &path.clone().key(key))?))
                });
                let map = Map::from_unique(entries.collect());
                let is_mere_holder = path.len() > 1 && matches!(path.last(), Some(Step::Key(_)));
                (!(map.is_empty() && is_mere_holder)).then(|| map.into())
            }
            _ => Some(value.clone()),
        }
    }
}
