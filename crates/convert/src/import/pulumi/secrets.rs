//! What Pulumi marks as secret becomes a secret parameter, whichever field it fills.

use std::collections::HashMap;

use crate::import::source::Parameter;
use crate::name::is_identifier;
use crate::tree::{Kind, Tree};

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
            Kind::Null => value.clone(),
            Kind::Unknown(unknown) if unknown.expr.as_call("concat").is_none() => value.clone(),
            Kind::List(_) => value.map_children(|item| self.withhold(key, item)),
            Kind::Map(entries) => Tree::map(
                entries
                    .iter()
                    .map(|(key, value)| (key.clone(), self.withhold(key, value))),
            ),
            _ => self.parameter(key, value.as_text()),
        }
        .placed(value.at())
    }

    /// A new parameter, for a secret whose value may not be known.
    pub fn parameter(&mut self, key: &str, value: Option<&str>) -> Tree {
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
            kind: "securestring".to_owned(),
            withheld: value.map(str::to_owned),
            ..Parameter::default()
        });
        parameter
    }
}
