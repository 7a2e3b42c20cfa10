//! The catalogue in the shape of a spec, for code that follows a spec's keys downwards.

use std::sync::OnceLock;

use super::Design;
use crate::{
    Field,
    field::{Scope, Scoped},
};

/// A key of a spec: a field, or a mere holder of fields such as `sku`.
#[derive(Default)]
pub struct Branch {
    pub key: &'static str,
    pub field: Option<&'static Field>,
    /// The keys of this object or, where the field holds rows, of each row.
    pub children: Vec<Branch>,
    /// The fields that must be given once this object is.
    pub required: Vec<&'static Field>,
    /// The first API version that has anything here. Empty for all.
    pub since: &'static str,
}

pub fn root() -> &'static Branch {
    static ROOT: OnceLock<Branch> = OnceLock::new();
    ROOT.get_or_init(|| {
        let mut root = Branch::default();
        root.add_scope(Design::SCOPE);
        root
    })
}

impl Branch {
    pub fn child(&self, key: &str) -> Option<&Branch> {
        self.children.iter().find(|child| child.key == key)
    }

    fn add_scope(&mut self, scope: &'static Scope) {
        for field in scope.fields() {
            let leaf = self.reach(field.path, field.since);
            leaf.field = Some(field);
            if let Some(inner) = field.kind.scope() {
                leaf.add_scope(inner);
            }
            if field.required {
                self.required.push(field);
            } else if !field.required_in.is_empty() {
                self.reach(field.required_in, field.since)
                    .required
                    .push(field);
            }
        }
    }

    fn reach(&mut self, dotted: &'static str, since: &'static str) -> &mut Branch {
        dotted.split('.').fold(self, |branch, key| {
            let index = branch.children.iter().position(|child| child.key == key);
            let child = match index {
                Some(index) => &mut branch.children[index],
                None => branch.children.push_mut(Branch {
                    key,
                    since,
                    ..Branch::default()
                }),
            };
            child.since = child.since.min(since);
            child
        })
    }
}
