//! Labels of items, and keeping references true when items are renamed or removed.
//!
//! A label is the item's name. Where that is a parameter it is `$parameter`, and where an earlier
//! item has the same name it gains `#2`, `#3` and so on. So every item can be told from the rest,
//! even while a name is half typed.
//!
//! The keys of each vault are a collection too, such as `keyVaults/kv-shop/keys`.

use std::sync::Arc;

use crate::{
    Kind, Path, Spec, Step, Value,
    catalog::{self, design, dismissal, key_vault, parameter},
    node::Place,
};

const VAULTS: &str = crate::ResourceType::KeyVault.key();
const KEYS: &str = "/keys";

/// `keyVaults/kv-shop` for `keyVaults/kv-shop/keys/etcd`, and `None` for a reference to anything but a key.
pub fn vault_of_key(reference: &str) -> Option<&str> {
    let inside = reference.strip_prefix(VAULTS)?.strip_prefix('/')?;
    let (name, _) = inside.split_once("/keys/")?;
    reference.get(..VAULTS.len() + 1 + name.len())
}

/// The prefix and name that an item's label is made of.
pub(crate) fn stem(item: &Value) -> (&'static str, &str) {
    let name = item.get("name");
    match name.and_then(Value::as_parameter) {
        Some(parameter) => ("$", parameter),
        None => ("", name.and_then(Value::scalar).unwrap_or_default()),
    }
}

impl Spec {
    fn position(&self, collection: &str, wanted: &str) -> Option<usize> {
        let items = self.items(collection);
        // Only a label that starts with a letter and has no `#` is surely a name and nothing else.
        let is_name = wanted
            .as_bytes()
            .first()
            .is_some_and(u8::is_ascii_alphabetic)
            && !wanted.as_bytes().contains(&b'#');
        let start = if is_name {
            self.search_start(collection, wanted)
        } else {
            0
        };
        (start..items.len()).find(|&index| match stem(&items[index]) {
            ("", name) if name == wanted => true,
            (prefix, name) => {
                let is_near = wanted
                    .strip_prefix(prefix)
                    .is_some_and(|rest| rest.starts_with(name));
                !is_name && is_near && self.label(collection, index) == wanted
            }
        })
    }

    /// The item that a reference such as `subnets/nodes` or `network` names.
    pub fn item(&self, reference: &str) -> Option<Place<'_>> {
        if let Some(vault) = vault_of_key(reference) {
            let (keys, wanted) = reference.split_at(vault.len() + KEYS.len());
            let index = self.position(keys, &wanted[1..])?;
            let key = &self.items(keys)[index];
            return Some(self.item(vault)?.child(key_vault::KEYS.field, index, key));
        }
        let root = self.design().place;
        let Some((collection, wanted)) = reference.split_once('/') else {
            let networks = [design::NETWORK.field, design::HUB.field];
            let network = root.object(networks.iter().find(|it| it.path == reference)?);
            return (!network.value.is_void()).then_some(network);
        };
        let field = catalog::collections().find(|field| field.path == collection)?;
        let items = self.items(collection);
        let index = self.position(collection, wanted)?;
        Some(root.child(field, index, &items[index]))
    }

    /// The label of an item of a top-level collection. One without a name goes by its position.
    pub fn label(&self, collection: &str, index: usize) -> String {
        let items = self.items(collection);
        let (prefix, name) = items.get(index).map_or(("", ""), stem);
        if name.is_empty() {
            return index.to_string();
        }
        let namesakes = items[self.search_start(collection, name)..=index].iter();
        match namesakes
            .filter(|item| stem(item) == (prefix, name))
            .count()
        {
            1 => [prefix, name].concat(),
            nth => format!("{prefix}{name}#{nth}"),
        }
    }

    /// Such as `subnets/nodes`.
    pub fn reference_to(&self, collection: &str, index: usize) -> String {
        format!("{collection}/{}", self.label(collection, index))
    }

    /// Every reference that can be made into a collection, such as `subnets/nodes`. Vaults are followed by their keys.
    pub fn references_into(&self, collection: &str) -> Vec<String> {
        if self.item(collection).is_some() {
            return vec![collection.into()];
        }
        let mut references: Vec<_> = (0..self.items(collection).len())
            .map(|index| self.reference_to(collection, index))
            .collect();
        if collection == VAULTS {
            for vault in 0..references.len() {
                references.extend(self.references_into(&self.keys_of(vault)));
            }
        }
        references
    }

    /// The collection of the keys of the vault at this position.
    pub fn keys_of(&self, vault: usize) -> String {
        format!("{VAULTS}/{}{KEYS}", self.label(VAULTS, vault))
    }

    /// The declaration of the parameter that `{ param: name }` names.
    pub fn parameter(&self, name: &str) -> Option<crate::Node<'_, catalog::Parameter>> {
        self.item(&format!("parameters/{name}"))?.typed()
    }

    /// The parameter that a value of this kind stands for. In a map such as tags, `{ param: x }`
    /// is an ordinary entry unless `x` is a parameter of type object.
    pub fn parameter_in<'a>(&self, kind: &Kind, value: &'a Value) -> Option<&'a str> {
        let name = value.as_parameter()?;
        let is_object = || {
            self.parameter(name)
                .is_some_and(|it| it.is(parameter::TYPE, "object|secureobject") == Ok(true))
        };
        match kind {
            Kind::Any => None,
            Kind::Map(Kind::Secret) => Some(name),
            Kind::Map(_) if !is_object() => None,
            _ => Some(name),
        }
    }

    fn items(&self, collection: &str) -> &[Value] {
        let list = match collection.strip_suffix(KEYS) {
            Some(vault) => self.item(vault).and_then(|it| it.value.get(&KEYS[1..])),
            None => self.tree().get(collection),
        };
        list.and_then(Value::as_list).unwrap_or_default()
    }

    /// After an edit at `edited` turned `before` into this spec, points references at the same items.
    pub(crate) fn follow_labels(&mut self, before: &Spec, edited: &[Step]) {
        let [Step::Key(collection), Step::Index(index), rest @ ..] = edited else {
            return;
        };
        let keys;
        let (collection, index, rest) = match rest {
            [Step::Key(list), Step::Index(key), rest @ ..]
                if **collection == *VAULTS
                    && **list == KEYS[1..]
                    && *index < self.items(VAULTS).len() =>
            {
                keys = self.keys_of(*index);
                (keys.as_str(), key, rest)
            }
            _ => (&**collection, index, rest),
        };
        if rest
            .first()
            .is_some_and(|step| *step != Step::Key("name".into()))
        {
            return;
        }
        let removed =
            (self.items(collection).len() < before.items(collection).len()).then_some(*index);
        self.relabel(before, collection, removed);
        if collection == design::PARAMETERS.field.path {
            // Items named by a parameter are labelled after it.
            for vault in 0..before.items(VAULTS).len() {
                self.relabel_as(before, &before.keys_of(vault), &self.keys_of(vault), None);
            }
            for field in catalog::collections().filter(|field| collection != field.path) {
                self.relabel(before, field.path, None);
            }
        }
    }

    fn relabel(&mut self, before: &Spec, collection: &str, removed: Option<usize>) {
        self.relabel_as(before, collection, collection, removed);
    }

    /// `current` is what the collection is called now, where references still have its old name.
    fn relabel_as(
        &mut self,
        before: &Spec,
        collection: &str,
        current: &str,
        removed: Option<usize>,
    ) {
        let kept = (0..before.items(collection).len()).filter(|index| Some(*index) != removed);
        let labels = kept
            .enumerate()
            .map(|(now, then)| (before.label(collection, then), self.label(current, now)));
        let renames: Vec<_> = labels.filter(|(old, new)| old != new).collect();
        if collection == design::PARAMETERS.field.path {
            let gone = removed.map(|index| before.label(collection, index));
            self.follow_parameters(&renames, gone.as_deref());
        }
        if renames.is_empty() {
            return;
        }
        let mut changes = Vec::new();
        let renaming = Renaming {
            before,
            collection,
            renames: &renames,
        };
        renaming.visit(self.tree(), &mut Path::default(), &mut changes);
        for (path, value) in changes {
            *self.tree_mut().entry(&path) = value;
        }
    }
}

struct Renaming<'a> {
    before: &'a Spec,
    collection: &'a str,
    renames: &'a [(String, String)],
}

impl Renaming<'_> {
    fn visit(&self, value: &Value, path: &mut Path, changes: &mut Vec<(Path, Value)>) {
        if let Some(renamed) = self.renamed(value, path) {
            return changes.push((path.clone(), renamed));
        }
        let mut descend = |step, child| {
            path.push(step);
            self.visit(child, path, changes);
            path.pop();
        };
        match value {
            Value::List(items) => items
                .iter()
                .enumerate()
                .for_each(|(index, item)| descend(Step::Index(index), item)),
            Value::Map(map) => map
                .iter()
                .for_each(|(key, child)| descend(Step::Key(Arc::from(key)), child)),
            _ => {}
        }
    }

    fn renamed(&self, value: &Value, path: &[Step]) -> Option<Value> {
        let new_label = |label: &str| {
            self.renames
                .iter()
                .find(|(old, _)| old == label)
                .map(|(_, new)| new)
        };
        let kind = || catalog::locate(path).map(|found| found.kind);
        let is_parameters = self.collection == design::PARAMETERS.field.path;
        if let Some(reference) = value.as_reference() {
            let vault = vault_of_key(reference).filter(|_| self.collection == VAULTS);
            let (item, below) = reference.split_at(vault.unwrap_or(reference).len());
            let new = new_label(item.strip_prefix(self.collection)?.strip_prefix('/')?)?;
            let is_link = !matches!(kind(), Some(Kind::Map(_) | Kind::Any));
            return is_link.then(|| Value::reference(&format!("{}/{new}{below}", self.collection)));
        }
        if let Some(name) = value.as_parameter().filter(|_| is_parameters) {
            let new = new_label(name)?;
            self.before
                .parameter_in(&kind().unwrap_or(Kind::Bool), value)?;
            return Some(Value::parameter(new));
        }
        // Two fields name items inside their text.
        let Value::Text(text) = value else {
            return None;
        };
        let (field, open, close) = match path.first()? {
            Step::Key(key) if **key == *design::DISMISSED.field.path => {
                (dismissal::PATH.field, format!("{}[", self.collection), "]")
            }
            Step::Key(key) if is_parameters && **key == *self.collection => {
                (parameter::EXPRESSION.field, "parameters('".into(), "')")
            }
            _ => return None,
        };
        catalog::locate(path).filter(|found| found.field == field)?;
        let mut parts = text.split(open.as_str());
        let mut renamed = parts.next()?.to_owned();
        for part in parts {
            renamed += &open;
            match part
                .split_once(close)
                .and_then(|(label, rest)| Some((new_label(label)?, rest)))
            {
                Some((new, rest)) => renamed += &[new, close, rest].concat(),
                None => renamed += part,
            }
        }
        Some(renamed.into())
    }
}
