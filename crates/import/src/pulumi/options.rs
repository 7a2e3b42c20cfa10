//! Resource options, which steer Pulumi's engine. A design has a place only for a cluster's `protect`.

use std::collections::{HashMap, HashSet};

use aks_formats::tree::Tree;

use super::declared::Declared;
use super::token::Token;
use crate::inventory::Inventory;
use crate::report::{Note, NoteKind};

/// The options that the engine records under their own names.
const RECORDED: &[&str] = &[
    "protect",
    "retainOnDelete",
    "deletedWith",
    "ignoreChanges",
    "replaceOnChanges",
    "replaceWith",
    "replacementTrigger",
    "customTimeouts",
    "aliases",
    "importID",
    "additionalSecretOutputs",
    "hideDiff",
    "resourceHooks",
];

/// For a resource of a YAML program.
pub fn written(token: &Token, label: &str, resource: &Tree) -> Vec<Note> {
    let options = resource.get("options").map_or(&[][..], Tree::entries);
    notes(
        token,
        label,
        options.iter().map(|(name, value)| (&**name, value)),
    )
}

/// For the resources of a stack's export or a preview, in order.
#[derive(Default)]
pub struct Recorded<'a> {
    /// The URNs of the providers that have settings, and are not in the report yet.
    providers: HashSet<&'a str>,
}

impl<'a> Recorded<'a> {
    pub fn recorded(&mut self, token: &Token, label: &str, state: &'a Tree) -> Vec<Note> {
        let inputs = state.get("inputs").map_or(&[][..], Tree::entries);
        let has_settings = inputs
            .iter()
            .any(|(key, _)| !key.starts_with("__") && &**key != "version");
        if token.is_pulumis_own() && has_settings {
            self.providers.extend(state.text_at("urn"));
        }
        // The engine writes the provider's URN and ID on every resource. One line in the report is enough.
        let is_news = |(_, value): &(_, &Tree)| {
            let urn = value.as_text().and_then(|text| text.rsplit_once("::"));
            token.class.is_some() && urn.is_some_and(|(urn, _)| self.providers.remove(urn))
        };
        let plain = RECORDED
            .iter()
            .filter_map(|name| Some((*name, state.get(name)?)));
        let unless = |name, automatic: &str| {
            let value = state.get(name)?;
            (!value.as_text()?.contains(automatic)).then_some((name, value))
        };
        // The engine lists what `dependsOn` names together with what the inputs read.
        let by_input = state
            .get("propertyDependencies")
            .map_or(&[][..], Tree::entries);
        let read: HashSet<_> = by_input
            .iter()
            .flat_map(|(_, urns)| urns.items())
            .map(Tree::as_text)
            .collect();
        let all = state.get("dependencies").map_or(&[][..], Tree::items);
        let named = all.iter().find(|urn| !read.contains(&urn.as_text()));
        let others = [
            unless("parent", "::pulumi:pulumi:Stack::"),
            unless("provider", "::default").filter(is_news),
            named.map(|urn| ("dependsOn", urn)),
        ];
        notes(token, label, plain.chain(others.into_iter().flatten()))
    }
}

/// Gives each protected cluster a lock, in place of the note that the option is left behind.
pub fn carry_protection(inventory: &mut Inventory, resources: &[Declared]) {
    let protected = resources.iter().filter_map(|resource| {
        let option = resource.protect.as_ref()?;
        (option.as_bool() == Some(true)).then(|| (resource.label.as_str(), option.at()))
    });
    let protected: HashMap<_, _> = protected.collect();
    let locks = inventory.locks("options.protect", |label| protected.get(label).copied());
    let carried: HashSet<_> = locks
        .iter()
        .map(|lock| format!("resources.{}", lock.label))
        .collect();
    inventory.notes.retain(|note| !carried.contains(&note.path));
    inventory.resources.extend(locks);
}

/// The report lists a resource of any other type as a whole.
fn notes<'a>(
    token: &Token,
    label: &str,
    options: impl Iterator<Item = (&'a str, &'a Tree)>,
) -> Vec<Note> {
    let is_set = |value: &Tree| !value.is_empty() && value.as_bool() != Some(false);
    options
        .filter(|(_, value)| token.class.is_some() && is_set(value))
        .map(|(name, value)| {
            let message = match name {
                "protect" => "An export protects only the cluster and the group that it creates. Add the option again for anything else.",
                "dependsOn" => "An export works out its own order, from what each resource needs.",
                _ => "A design has no resource options. Add it again to an export that needs it.",
            };
            let path = format!("resources.{label}.options.{name}");
            Note::new(NoteKind::NotCarried, path, message).placed(value.at())
        })
        .collect()
}
