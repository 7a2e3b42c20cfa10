use std::collections::HashMap;
use std::rc::Rc;

use super::Tree;

/// An object being built, in time that grows in line with its size.
#[derive(Default)]
pub struct Entries {
    entries: Vec<(Rc<str>, Tree)>,
    places: HashMap<Rc<str>, usize>,
}

impl Entries {
    /// Returns false when this replaced an earlier value.
    pub fn insert(&mut self, key: Rc<str>, value: Tree) -> bool {
        let place = *self.places.entry(key.clone()).or_insert(self.entries.len());
        if let Some(entry) = self.entries.get_mut(place) {
            entry.1 = value;
            return false;
        }
        self.entries.push((key, value));
        true
    }

    pub fn contains(&self, key: &str) -> bool {
        self.places.contains_key(key)
    }

    pub fn into_tree(self) -> Tree {
        Tree::map(self.entries)
    }
}
