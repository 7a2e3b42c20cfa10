//! Drafts as they lie in the browser's storage: one JSON text each.

use aks_spec::{Map, Spec, Value};

use crate::browser::{clock, storage::Store};

pub const PREFIX: &str = "aks-designer.draft.";

#[derive(PartialEq)]
pub struct Draft {
    /// Empty until the user names it.
    pub name: String,
    pub spec: Spec,
    pub baseline: Option<Spec>,
}

pub struct Listed {
    pub key: String,
    pub saved: String,
    /// `None` where the text cannot be read.
    pub draft: Option<Draft>,
}

impl Draft {
    pub fn to_text(&self) -> String {
        let tree = |spec: &Spec| spec.tree().clone();
        Value::from(Map::from([
            ("name", self.name.as_str().into()),
            ("saved", clock::now().into()),
            ("spec", tree(&self.spec)),
            (
                "baseline",
                self.baseline.as_ref().map(tree).unwrap_or_default(),
            ),
        ]))
        .to_string()
    }

    /// The draft, and when it was saved.
    pub fn from_text(text: &str) -> Option<(Self, String)> {
        let stored = Value::from_json(text).ok()?;
        let text = |key| Some(stored.get(key)?.scalar()?.to_owned());
        let load = |tree: &Value| Spec::load(tree.clone()).ok();
        let baseline = match stored.get("baseline") {
            None | Some(Value::Null) => None,
            Some(tree) => Some(load(tree)?),
        };
        let draft = Self {
            name: text("name")?,
            spec: load(stored.get("spec")?)?,
            baseline,
        };
        Some((draft, text("saved")?))
    }

    pub fn copy_name(&self) -> String {
        [self.title(), " (copy)"].concat()
    }

    pub fn title(&self) -> &str {
        if self.name.is_empty() {
            self.spec.cluster().name()
        } else {
            &self.name
        }
    }
}

pub fn new_key() -> String {
    [PREFIX, &clock::unique_id()].concat()
}

/// The latest first.
pub fn list() -> Vec<Listed> {
    let mut listed: Vec<Listed> = Vec::new();
    for key in Store::Browser
        .keys()
        .into_iter()
        .filter(|key| key.starts_with(PREFIX))
    {
        let (draft, saved) = Store::Browser
            .read(&key)
            .and_then(|text| Draft::from_text(&text))
            .unzip();
        let saved = saved.unwrap_or_default();
        let place = listed.partition_point(|other| other.saved > saved);
        listed.insert(place, Listed { key, saved, draft });
    }
    listed
}
