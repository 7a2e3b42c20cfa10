//! The `metadata` of a template that we wrote, in terms of the parameters that the import leaves.

use std::collections::HashSet;

use super::evaluator::{Context, Evaluator};
use crate::text::ReadError;
use crate::tree::Tree;

/// The key under which our own export marks what it wrote.
pub const MARK: &str = "metadata.aksDesigner";

/// The design's own names for parameters that the template had to spell otherwise. Both lists have one order.
pub fn design_names(template: &Tree) -> Vec<(String, String)> {
    let declared = template.get("parameters").map_or(&[][..], Tree::entries);
    let own = template
        .get(MARK)
        .and_then(|metadata| metadata.get("parameters"))
        .map_or(&[][..], Tree::items);
    let spelt: HashSet<_> = declared.iter().map(|(name, _)| &**name).collect();
    let own: Vec<_> = own.iter().filter_map(|row| row.text_at("name")).collect();
    let kept: HashSet<_> = own.iter().copied().collect();
    let respelt = declared
        .iter()
        .map(|(name, _)| &**name)
        .filter(|name| !kept.contains(name));
    respelt
        .zip(own.into_iter().filter(|name| !spelt.contains(name)))
        .map(|(spelt, own)| (spelt.into(), own.into()))
        .collect()
}

impl Evaluator {
    /// A parameter that has a value comes back as that value, here as in the resources.
    pub fn design_metadata(&mut self, template: &Tree) -> Result<Option<Tree>, ReadError> {
        let Some(written) = template.get(MARK).filter(|metadata| metadata.is_map()) else {
            return Ok(None);
        };
        let root = Context::default();
        let mut values = std::collections::HashMap::new();
        for (name, _) in template.get("parameters").map_or(&[][..], Tree::entries) {
            let value = self.parameter(&root, name)?;
            self.budget.spend_on([&value])?;
            values.extend(
                value
                    .to_value()
                    .map(|_| (self.inputs.design_name(name), value)),
            );
        }
        let mut metadata = written.clone();
        if let Some(rows) = metadata.get("parameters") {
            let open = rows.items().iter().filter(|row| {
                !row.text_at("name")
                    .is_some_and(|name| values.contains_key(name))
            });
            let open = Tree::list(open.cloned());
            metadata = metadata.with(
                &["parameters"],
                if open.is_empty() { Tree::null() } else { open },
            );
        }
        let metadata = with_values(&metadata, &|name| values.get(name).cloned());
        self.budget.spend_on([&metadata])?;
        Ok(Some(metadata))
    }
}

fn with_values(tree: &Tree, value_of: &dyn Fn(&str) -> Option<Tree>) -> Tree {
    let value = tree
        .text_at("param")
        .filter(|_| tree.entries().len() == 1)
        .and_then(value_of);
    value.unwrap_or_else(|| tree.map_children(|child| with_values(child, value_of)))
}
