//! A stack's file of values, which an export shares with Pulumi: `pulumi config set` writes there too.

use aks_formats::text::{decode, read_yaml, write_yaml};
use aks_spec::{Map, Path, Value};

use super::stack::Stack;
use crate::project::File;

const CONFIG: &str = "config";

pub(super) fn file(stack: &Stack, name: &str, environment: usize) -> File {
    let mut config = Map::default();
    for setting in &stack.settings {
        let Some(value) = setting.values.get(environment).and_then(Option::as_ref) else {
            continue;
        };
        config.insert(
            &format!("{}:{}", stack.project, setting.key),
            as_text(value),
        );
    }
    File::new(&format!("Pulumi.{name}.yaml"), text(config))
}

fn text(config: Map) -> String {
    write_yaml(&Map::from([(CONFIG, config.into())]).into())
}

/// As Pulumi stores it, whatever its declared type.
fn as_text(value: &Value) -> Value {
    value.map_scalars(&mut Path::default(), &mut |_, it| {
        it.scalar().unwrap_or_default().into()
    })
}

pub fn is_settings_file(name: &str) -> bool {
    let stack = name
        .strip_prefix("Pulumi.")
        .and_then(|it| it.strip_suffix(".yaml"));
    stack.is_some()
}

/// For the record: the keys that an export gives in this file, so that a later one can take them back.
pub fn note(exported: &File) -> Option<String> {
    let whole = is_settings_file(&exported.name).then(|| read(&exported.text))??;
    let keys = whole.get(CONFIG)?.as_map()?.iter().map(|(key, _)| key);
    Some(opening(exported) + &keys.collect::<Vec<_>>().join(" "))
}

fn opening(file: &File) -> String {
    format!("settings {} ", file.name)
}

fn read(text: &str) -> Option<Value> {
    read_yaml(text).ok()?.root.to_value()
}

/// An export's file laid over the one in the folder.
pub struct Merged {
    /// `None` where the folder's file has all the values already.
    pub text: Option<String>,
    /// The folder's file without what the export has no key for, as an export would have written it.
    pub own_part: String,
    /// Whether it replaces a value that the folder's file has.
    pub replaces: bool,
    pub loses_comments: bool,
}

/// `notes` are those of the last export's record. `None` where the folder's file is no YAML map.
pub fn merge(exported: &File, present: &[u8], notes: &[String]) -> Option<Merged> {
    let present = decode(present).ok()?;
    let (new, mut whole) = (read(&exported.text)?, read(&present)?);
    whole.as_map()?;
    let config = whole.make_map().entry(CONFIG).make_map();
    let (mut own_part, mut replaces, mut changes) = (Map::default(), false, false);
    let (new, opening) = (new.get(CONFIG)?.as_map()?, opening(exported));
    let earlier = notes.iter().find_map(|note| note.strip_prefix(&opening));
    for key in earlier.unwrap_or_default().split_whitespace() {
        let Some(old) = config.get(key).cloned() else {
            continue;
        };
        own_part.insert(key, old);
        if new.get(key).is_none() {
            config.remove(key);
            (changes, replaces) = (true, true);
        }
    }
    for (key, value) in new.iter() {
        let old = config.get(key).cloned();
        let is_same = old.as_ref().map(as_text) == Some(as_text(value));
        (changes, replaces) = (changes || !is_same, replaces || !is_same && old.is_some());
        old.into_iter().for_each(|old| own_part.insert(key, old));
        if !is_same {
            config.insert(key, value.clone());
        }
    }
    Some(Merged {
        text: changes.then(|| write_yaml(&whole)),
        own_part: text(own_part),
        replaces,
        loses_comments: present.starts_with('#')
            || present.contains(" #")
            || present.contains("\n#"),
    })
}
