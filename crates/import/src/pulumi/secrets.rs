//! What Pulumi marks as secret becomes a secret parameter, whichever field it fills.

use std::collections::HashMap;

use aks_formats::tree::{Tree, TreeKind};
use aks_providers::name::is_identifier;
use aks_providers::pulumi::sdk::Type;

use crate::inventory::Parameter;

#[derive(Default)]
pub struct Secrets {
    pub parameters: Vec<Parameter>,
    /// How many have been named after each key.
    counts: HashMap<String, usize>,
}

impl Secrets {
    /// The value with a parameter for each known scalar in it. `key` is the property that holds it.
    pub fn withhold(&mut self, key: &str, value: &Tree) -> Tree {
        match value.kind() {
            TreeKind::Null => value.clone(),
            TreeKind::Unknown(unknown) if unknown.expr.as_call("concat").is_none() => value.clone(),
            TreeKind::List(_) => value.map_children(|item| self.withhold(key, item)),
            TreeKind::Map(entries) => Tree::map(
                entries
                    .iter()
                    .map(|(key, value)| (key.clone(), self.withhold(key, value))),
            ),
            _ => self.parameter(key, "securestring", value.as_text()),
        }
        .placed(value.at())
    }

    /// A parameter for a secret that the file does not show, where the SDK takes `ty`. A design has no secret type
    /// for a list.
    pub fn unseen(&mut self, key: &str, ty: &Type) -> Tree {
        let kind = match ty {
            Type::Object(_) | Type::Map(_) => "secureobject",
            Type::List(_) => "array",
            _ => "securestring",
        };
        self.parameter(key, kind, None)
    }

    fn parameter(&mut self, key: &str, kind: &str, value: Option<&str>) -> Tree {
        let stem = if is_identifier(key) { key } else { "value" };
        let count = self.counts.entry(stem.to_lowercase()).or_default();
        *count += 1;
        // The suffix keeps it apart from the program's own configuration.
        let name = if *count == 1 {
            format!("{stem}Secret")
        } else {
            format!("{stem}Secret{count}")
        };
        let parameter = Tree::parameter(&name);
        self.parameters.push(Parameter {
            name,
            kind: kind.to_owned(),
            withheld: value.map(str::to_owned),
            ..Parameter::default()
        });
        parameter
    }
}
