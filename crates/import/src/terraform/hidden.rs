//! Whether a plan uses unknown values in expressions that it does not show.
//!
//! `relevant_attributes` lists every result that the changes depend on. One that no expression of the plan names is
//! read by a `dynamic` block or a local value.

use super::addresses::names;
use std::collections::{HashMap, HashSet};

use aks_formats::tree::Tree;
use aks_providers::mapping::spelling;

use super::entries::list;

#[derive(Clone, Copy, Default)]
pub struct HiddenReads {
    pub has_any: bool,
    /// Whether one of them is something other than an ID, which only a link can take.
    pub has_data: bool,
}

impl HiddenReads {
    /// `changes` is by the address of the resource.
    pub fn of(plan: &Tree, changes: &HashMap<&str, &Tree>) -> Self {
        let mut shown = HashSet::new();
        plan.get("configuration")
            .into_iter()
            .for_each(|configuration| collect_reads(configuration, &mut shown));
        let mut hidden = Self::default();
        for relevant in list(plan, "relevant_attributes") {
            let address = relevant.text_at("resource").unwrap_or_default();
            let path = list(relevant, "attribute");
            let unknown = changes.get(address).and_then(|it| it.get("after_unknown"));
            let mut read = names(address);
            read.drain(..read.len().saturating_sub(2));
            read.extend(path.iter().filter_map(Tree::as_text));
            // Nothing that a cluster reports can go into it or into what it stands on.
            let is_of_cluster = read
                .first()
                .is_some_and(|it| it.starts_with("azurerm_kubernetes_"));
            if unknown.is_some_and(|it| is_unknown(it, path))
                && !is_of_cluster
                && !shown.contains(&read)
            {
                hidden.has_any = true;
                hidden.has_data |= !path.is_empty()
                    && read
                        .last()
                        .is_some_and(|name| *name != "id" && !name.ends_with("_id"));
            }
        }
        hidden
    }
}

fn collect_reads<'a>(tree: &'a Tree, reads: &mut HashSet<Vec<&'a str>>) {
    let references = list(tree, "references").iter().filter_map(Tree::as_text);
    reads.extend(references.map(|it| names(it.strip_prefix("data.").unwrap_or(it))));
    let children = tree.entries().iter().map(|(_, child)| child);
    children
        .chain(tree.items())
        .for_each(|child| collect_reads(child, reads));
}

fn is_unknown(flags: &Tree, path: &[Tree]) -> bool {
    let Some((step, rest)) = path.split_first() else {
        let children = flags.entries().iter().map(|(_, child)| child);
        return flags.as_bool() == Some(true)
            || children.chain(flags.items()).any(|it| is_unknown(it, &[]));
    };
    let position = step.as_integer().and_then(|it| usize::try_from(it).ok());
    let below = position
        .and_then(|position| flags.items().get(position))
        .or_else(|| flags.property(&spelling(step)));
    flags.as_bool() == Some(true) || below.is_some_and(|below| is_unknown(below, rest))
}
