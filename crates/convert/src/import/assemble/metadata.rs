//! What our own ARM export says about the design beyond its resources. `dialect::arm::metadata` writes it.

use aks_spec::{Field, Map, Step, Value};

use crate::dialect::arm::metadata::{ADDED, PRIMARY_POSITION};
use crate::tree::Tree;

/// These always come from the resources, where secrets are looked for.
const NEVER_CARRIED: [&str; 5] = ["format", "cluster", "nodePools", ADDED, PRIMARY_POSITION];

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
            .filter(|(key, _)| !NEVER_CARRIED.contains(key))
        {
            match value {
                Value::Null => drop(design.make_map().remove(key)),
                _ => design.make_map().insert(key, value.clone()),
            }
        }
    }

    /// Takes out what the export filled in, unless somebody has changed it since.
    pub fn take_out_added(&self, design: &mut Value) {
        for (place, value) in self
            .0
            .get(ADDED)
            .and_then(Value::as_map)
            .into_iter()
            .flat_map(Map::iter)
        {
            let step = |part: &str| {
                part.parse()
                    .map_or_else(|_| Step::Key(part.into()), Step::Index)
            };
            let path: Vec<_> = place.split('/').map(step).collect();
            if design.at(&path) == Some(value) {
                super::walk::remove_with_holders(design, &path);
            }
        }
    }
}
