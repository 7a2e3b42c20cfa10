//! What is asked of a whole design for each of its changes, worked out once.

use super::{in_force::Declarations, verdict::has_system_pool};
use crate::{Path, Spec, node::Place, plan};

pub struct Survey {
    primary_pool: Option<Path>,
    pub has_system_pool: bool,
    pub parameters: Declarations,
}

impl Survey {
    /// Of a design as it is written, and with its parameters at their defaults.
    pub fn of(given: &Spec, in_force: &Spec) -> Self {
        let primary = plan::primary_pool(in_force.design()).ok().flatten();
        Self {
            primary_pool: primary.map(|pool| pool.path()),
            has_system_pool: has_system_pool(in_force),
            parameters: Declarations::of(given),
        }
    }

    pub fn is_primary(&self, item: Place) -> bool {
        self.primary_pool == Some(item.path())
    }
}
