//! Properties that the catalogue does not have: status, retired ones, and those that we do not know.

use aks_formats::tree::Tree;
use aks_spec::catalog::design;
use aks_spec::catalog::outside::{self, Outside};
use aks_spec::catalog::tree::{self, Branch};
use aks_spec::secret::is_secret_name;
use aks_spec::{Kind, Path, Step, Value};

use super::walk::{Origin, Walk};
use crate::report::NoteKind;

/// What Azure and `az` add to any resource, or to a child inside it.
const BOOKKEEPING: &[&str] = &[
    "id",
    "type",
    "etag",
    "provisioningState",
    "resourceGuid",
    "resourceGroup",
    "systemData",
];
const REPORTED: &str = "Azure reports it, and does not take it.";

fn starts_with(path: &Path, keys: &[&str]) -> bool {
    matches!(path.first(), Some(Step::Key(top)) if keys.contains(&&**top))
}

fn kind_of_loss(written: &Tree) -> NoteKind {
    if is_switched_on(written) {
        NoteKind::NotCarried
    } else {
        NoteKind::Stripped
    }
}

/// Whether leaving this out could change anything.
fn is_switched_on(value: &Tree) -> bool {
    let mut children = value
        .items()
        .iter()
        .chain(value.entries().iter().map(|(_, value)| value));
    let is_off = |text: &str| {
        ["disabled", "none", "false"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
    };
    match value.as_bool() {
        Some(on) => on,
        None if value.depth() > 0 && value.as_unknown().is_none() => children.any(is_switched_on),
        None => !value.is_empty() && !value.as_text().is_some_and(is_off),
    }
}

impl Walk {
    pub fn other_property(
        &mut self,
        written: &Tree,
        is_repeat: bool,
        path: &Path,
    ) -> Option<Value> {
        let written = self.visit(written, path);
        if self.origin.is_own() {
            return self.free_form(written, path);
        }
        if written.is_empty() {
            return None;
        }
        let is_of_aks = starts_with(
            path,
            &[
                design::CLUSTER.field.path,
                design::POOLS.field.path,
                design::MAINTENANCE.field.path,
            ],
        );
        let is_bookkeeping = matches!(path.last(), Some(Step::Key(key)) if BOOKKEEPING.iter().any(|it| it.eq_ignore_ascii_case(key)));
        let (kind, message) = match outside::property(path) {
            _ if is_repeat => (
                NoteKind::NotCarried,
                "The file also has it in another spelling, which was read.",
            ),
            Some(Outside::Status(reason)) => (NoteKind::Stripped, reason),
            Some(Outside::ReadOnly) => (NoteKind::Stripped, REPORTED),
            Some(Outside::Retired {
                gone_in,
                replacement,
            }) => return self.retired(written, gone_in, replacement, path),
            _ if is_bookkeeping && (self.origin == Origin::Live || !is_of_aks) => {
                (NoteKind::Stripped, REPORTED)
            }
            _ if !is_of_aks => (
                NoteKind::NotCarried,
                "A design has no such setting for this resource.",
            ),
            _ => return self.unknown_property(written, path),
        };
        self.note(kind, path, message);
        // The file is sound without ranges of its own, though the design then needs them.
        if path.last() == Some(&Step::Key("ipamPoolPrefixAllocations".into())) {
            self.corrections.change(path, None);
            return self.stand_in(written);
        }
        None
    }

    fn retired(
        &mut self,
        written: &Tree,
        gone_in: &str,
        replacement: &str,
        path: &Path,
    ) -> Option<Value> {
        let successor = Path::of(design::CLUSTER.field.path).join(replacement);
        self.corrections.change(path, None);
        let mut keys = [design::CLUSTER.field.path]
            .into_iter()
            .chain(replacement.split('.'));
        let Some(branch) = keys.try_fold(tree::root(), Branch::child) else {
            let kind = kind_of_loss(written);
            self.note(
                kind,
                path,
                &format!("It left the API in version {gone_in}."),
            );
            return self.stand_in(written);
        };
        let value = self.read(written, branch, &successor)?;
        self.note(
            NoteKind::Changed,
            path,
            &format!("It is {replacement} from API version {gone_in} on."),
        );
        self.corrections.add(successor, value.clone());
        Some(value)
    }

    fn unknown_property(&mut self, written: &Tree, path: &Path) -> Option<Value> {
        // Any name may stand for an add-on, and a retired or read-only property may lie further in.
        let is_addon = path.get(1) == Some(&Step::Key("addonProfiles".into()));
        let holds_known = written.entries().iter().any(|(key, _)| {
            outside::property(&path.clone().key(key)).is_some_and(|it| it != Outside::Newer)
        });
        if holds_known {
            return self.entries(written, path, &|walk, value, path| {
                walk.other_property(value, false, path)
            });
        }
        if is_addon {
            return self.free_form(written, path);
        }
        if matches!(self.origin, Origin::Live | Origin::LaxVersion) {
            let kind = kind_of_loss(written);
            self.note(
                kind,
                path,
                &format!(
                    "API version {} has no such property.",
                    aks_spec::spec::API_VERSION
                ),
            );
            self.corrections.change(path, None);
            return self.stand_in(written);
        }
        self.needs_preview = true;
        if self.origin == Origin::Unversioned {
            self.guesses.insert(path.clone());
        }
        self.free_form(written, path)
    }

    /// Stands, in the design as written, for a property that the design drops. Checks need only that it is there, and
    /// reading it in full would declare parameters that nothing uses.
    fn stand_in(&self, written: &Tree) -> Option<Value> {
        (self.origin != Origin::Live).then(|| {
            written
                .as_bool()
                .map_or_else(|| "(not read)".into(), Value::from)
        })
    }

    /// A value with no declaration to read it by.
    pub fn free_form(&mut self, written: &Tree, path: &Path) -> Option<Value> {
        let written = self.visit(written, path);
        let is_secret = matches!(path.last(), Some(Step::Key(key)) if is_secret_name(key));
        if is_secret && written.as_unknown().is_some() {
            return self.secret(written, None, path);
        }
        if self.is_own_pointer(written) {
            return written.to_value();
        }
        if let Some(link) = self
            .links
            .find_any(written)
            .filter(|_| self.origin != Origin::Design)
        {
            return Some(link);
        }
        if written.as_unknown().is_some() {
            return Some(self.parameter_for(written, Kind::Any, path));
        }
        if written.is_map() {
            return self.entries(written, path, &Self::free_form);
        }
        if let Some(items) = written.as_list() {
            let items: Vec<_> = items
                .iter()
                .enumerate()
                .filter_map(|(index, item)| self.free_form(item, &path.clone().index(index)))
                .collect();
            return self.unless_empty(items.is_empty(), items.into());
        }
        written
            .to_value()
            .filter(|value| !value.is_blank() || self.origin.is_own())
    }
}
