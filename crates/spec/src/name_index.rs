//! Where each name first stands in its collection, so that a search for an item starts at the item.
//!
//! The browser has no bytes to spare for a hash map. There every search starts at the top, which is
//! quick for the 100 pools that AKS allows.

#[cfg(not(target_family = "wasm"))]
use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use crate::Value;

#[cfg(not(target_family = "wasm"))]
type Positions = HashMap<String, HashMap<String, usize>>;

/// Filled at the first search, and so only right for the tree that it was given then.
#[derive(Clone, Debug, Default)]
pub(crate) struct NameIndex(#[cfg(not(target_family = "wasm"))] Arc<OnceLock<Positions>>);

impl NameIndex {
    /// No item before this position has the name.
    #[cfg(not(target_family = "wasm"))]
    pub fn start(&self, tree: &Value, collection: &str, name: &str) -> usize {
        let positions = |items: &Value| {
            let items = items.as_list().unwrap_or_default().iter().enumerate();
            // Backwards, so that the first of a name is the one that stays.
            let named = items
                .rev()
                .map(|(index, item)| (crate::references::stem(item).1.into(), index));
            named.collect()
        };
        let all = self.0.get_or_init(|| {
            let lists = tree.as_map().into_iter().flat_map(crate::Map::iter);
            lists
                .map(|(key, items)| (key.into(), positions(items)))
                .collect()
        });
        all.get(collection)
            .and_then(|names| names.get(name))
            .copied()
            .unwrap_or(0)
    }

    #[cfg(target_family = "wasm")]
    pub fn start(&self, _: &Value, _: &str, _: &str) -> usize {
        0
    }
}

/// It follows from the tree, so it plays no part in whether two specs are equal.
impl PartialEq for NameIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for NameIndex {}
