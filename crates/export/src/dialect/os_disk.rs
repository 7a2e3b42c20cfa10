//! The OS disk that Azure gives each pool, for providers that must be told.

use std::collections::HashMap;

use aks_spec::catalog::{defaults, pool};
use aks_spec::facts::OsDisk;
use aks_spec::{Path, Spec};

use crate::graph::Node;

pub struct OsDisks(HashMap<Path, OsDisk>);

impl OsDisks {
    pub fn of(design: &Spec) -> Self {
        let pools = design.design().pools().into_iter().flatten();
        let disks = pools.filter_map(|pool| {
            let disk = defaults::os_disk(pool, pool.get(pool::VM_SIZE).ok()??);
            Some((pool.path(), disk.ok()??))
        });
        Self(disks.collect())
    }

    /// `None` if it depends on a parameter or on a size that we do not know.
    pub fn get(&self, pool: &Node) -> Option<OsDisk> {
        self.0.get(pool.origin.as_ref()?).copied()
    }
}
