//! What our own ARM export says about the design beyond its resources. `dialect::arm::metadata` writes it.

use aks_spec::catalog::tree;
use aks_spec::{Field, Map, Path, Value};

use super::mends::Mends;
use crate::dialect::arm::metadata::{ADDED, PRIMARY_POSITION};
use crate::tree::Tree;

/// These always come from the resources, where secrets are looked for.
const NEVER_CARRIED: [&str; 3] = ["format", "cluster", "nodePools"];
/// More than the largest design needs.
const MOST_ADDED: usize = 10 * aks_spec::limits::ITEMS;

#[derive(Default)]
pub struct Metadata(Map);

impl Metadata {
    pub fn new(written: Option<&Tree>) -> Self {
        Self(
            written
                .and_then(Tree::to_value)
                .and_then(|it| it.as_map().cloned())
                .unwrap_or_default(),
        )
    }

    /// Where the design had the pool that the template has inline.
    pub fn primary_position(&self) -> usize {
        self.0
            .get(PRIMARY_POSITION)
            .and_then(|it| it.scalar()?.parse().ok())
            .unwrap_or(0)
    }

    pub fn carries(&self, field: &Field) -> bool {
        self.0.get(field.path).is_some()
    }

    /// Replaces the top-level keys that travel here. Null stands for "absent".
    pub fn lay_over(&self, design: &mut Value) {
        for (key, value) in self
            .0
            .iter()
            .filter(|(key, _)| tree::root().child(key).is_some() && !NEVER_CARRIED.contains(key))
        {
            match value {
                Value::Null => drop(design.make_map().remove(key)),
                _ => design.make_map().insert(key, value.clone()),
            }
        }
    }

    /// Takes out what the export filled in, unless somebody has changed it since.
    pub fn without_added(&self, design: &Value) -> Value {
        let mut mends = Mends::default();
        let added = self
            .0
            .get(ADDED)
            .and_then(Value::as_map)
            .into_iter()
            .flat_map(Map::iter);
        for (place, value) in added.take(MOST_ADDED) {
            let step = |path: Path, part: &str| match part.parse() {
                Ok(index) => path.index(index),
                Err(_) => path.key(part),
            };
            let path = place.split('/').fold(Path::default(), step);
            if design.at(&path) == Some(value) {
                mends.change(&path, None);
            }
        }
        mends.apply(design)
    }
}
