//! Single values on their way from ARM to a provider.

use std::sync::LazyLock;

use aks_providers::mapping::{Form, find_word, parse_switch};
use aks_spec::catalog;
use aks_spec::{ResourceId, ResourceType, Value};

use crate::graph::Term;
use crate::program::ArgumentKind;

const MIDNIGHT: &str = "T00:00:00Z";

/// The fixed parts of the IDs that a design can hold. azurerm refuses them in any other letter case.
static ID_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let fields = catalog::fields_by_path();
    let targets: Vec<_> = fields
        .iter()
        .filter_map(|(_, field)| field.kind.target())
        .collect();
    let is_named = |kind: &ResourceType| {
        *kind == ResourceType::Cluster
            || kind.is_standalone()
            || targets.iter().any(|target| target.names(*kind))
    };
    let words = ResourceType::all()
        .filter(is_named)
        .flat_map(|kind| kind.arm_type().split('/'));
    words
        .chain(["subscriptions", "resourceGroups", "providers"])
        .collect()
});

pub(super) trait WriteForm {
    /// Whether a value that is only known at deployment can pass as it is.
    fn is_direct(&self) -> bool;

    /// ARM's value as the provider's. The error finishes a sentence that starts with the provider's name.
    fn write(self, value: &str) -> Result<ArgumentKind, String>;

    /// A value that a table gives in the provider's own terms.
    fn literal(self, value: &str) -> ArgumentKind;
}

impl WriteForm for Form {
    fn is_direct(&self) -> bool {
        matches!(
            self,
            Self::Text | Self::Id(_) | Self::Choice(_) | Self::Number | Self::NonZero | Self::Bool
        )
    }

    fn write(self, value: &str) -> Result<ArgumentKind, String> {
        let text = |text: &str| ArgumentKind::Text(text.to_owned());
        let switch =
            || parse_switch(value).ok_or_else(|| "takes only true or false here".to_owned());
        let only = |words: Vec<&str>| format!("takes only {} here", words.join(", "));
        Ok(match self {
            Self::Text => text(value),
            Self::Id(words) => {
                find_word(words, value).map_or_else(|| ArgumentKind::Text(tidy_id(value)), text)
            }
            Self::Choice(words) => {
                text(find_word(words, value).ok_or_else(|| only(words.to_vec()))?)
            }
            Self::Renamed(words) => {
                let found = words
                    .iter()
                    .find(|(arm, _)| arm.eq_ignore_ascii_case(value));
                text(
                    found
                        .ok_or_else(|| only(words.iter().map(|(arm, _)| *arm).collect()))?
                        .1,
                )
            }
            Self::Date if value.contains('T') => text(value),
            Self::Date => ArgumentKind::Text(format!("{value}{MIDNIGHT}")),
            Self::NonZero if value == "0" => {
                return Err("reads zero as not set, and would not send it".to_owned());
            }
            Self::Number | Self::NonZero | Self::NumberText => {
                Value::number(value).ok_or_else(|| "takes only a number here".to_owned())?;
                ArgumentKind::Number(value.to_owned())
            }
            Self::Bool | Self::BoolText => ArgumentKind::Bool(switch()?),
            Self::Not => ArgumentKind::Bool(!switch()?),
            Self::Toggle(on, off) => ArgumentKind::Bool(
                find_word(&[on, off], value).ok_or_else(|| only(vec![on, off]))? == on,
            ),
        })
    }

    fn literal(self, value: &str) -> ArgumentKind {
        match self {
            Self::Number | Self::NonZero | Self::NumberText => {
                ArgumentKind::Number(value.to_owned())
            }
            Self::Bool | Self::BoolText | Self::Not | Self::Toggle(..) => {
                ArgumentKind::Bool(value == "true")
            }
            _ => ArgumentKind::Text(value.to_owned()),
        }
    }
}

/// The text of a value that is known now.
pub fn known(term: &Term) -> Option<&str> {
    match term {
        Term::Bool(true) => Some("true"),
        Term::Bool(false) => Some("false"),
        Term::Number(text) | Term::Text(text) => Some(text),
        _ => None,
    }
}

/// Azure itself answers with `resourcegroups` in some IDs. Names are left alone.
fn tidy_id(id: &str) -> String {
    const NAMESPACE: usize = 6;
    if ResourceId::parse(id).is_none() {
        return id.to_owned();
    }
    let segments = id.split('/').enumerate().map(|(position, segment)| {
        let is_fixed = position % 2 == 1 || position == NAMESPACE;
        find_word(&ID_WORDS, segment)
            .filter(|_| is_fixed)
            .unwrap_or(segment)
    });
    segments.collect::<Vec<_>>().join("/")
}
