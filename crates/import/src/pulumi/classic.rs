//! The inputs of a classic resource under the names that Terraform has for them.

use aks_formats::tree::Tree;
use aks_providers::name::words;
use aks_providers::pulumi::sdk::{CLASSIC, Class, Type};

use crate::azurerm::{self, Instance, Origin};

pub fn instance(class: &'static Class, label: &str, inputs: &Tree, origin: Origin) -> Instance {
    let values = respell(inputs, &Type::Object(class));
    Instance {
        type_name: class.stands_for().to_owned(),
        label: label.to_owned(),
        values,
        origin,
    }
}

fn respell(value: &Tree, ty: &Type) -> Tree {
    match ty {
        Type::Object(class) if value.is_map() => {
            let mut seen = std::collections::HashSet::new();
            let entries = value.entries().iter().map(|(key, value)| {
                let (name, ty) = member(class, key);
                (name, respell(value, &ty))
            });
            Tree::map(entries.filter(|(name, _)| seen.insert(name.clone()))).placed(value.at())
        }
        Type::List(item) => value.map_children(|child| respell(child, item)),
        _ => value.clone(),
    }
}

/// A name that the table lacks may be of an older SDK, and so of an older azurerm that the reader knows.
fn member(class: &Class, key: &str) -> (String, Type) {
    class.field(key).map_or_else(
        || (words(key), Type::Any),
        |field| (field.in_terraform.to_owned(), CLASSIC.type_of(class, field)),
    )
}

/// What the deployed resource reports under `path`.
pub fn result(class: &'static Class, label: &str, path: &[&str]) -> Tree {
    let mut ty = CLASSIC.results(class).map_or(Type::Any, Type::Object);
    let mut steps = Vec::new();
    for step in path {
        let name;
        (name, ty) = match ty {
            Type::Object(class) => member(class, step),
            Type::List(item) => {
                steps.push((*step).to_owned());
                ty = *item;
                continue;
            }
            _ => (words(step), Type::Any),
        };
        steps.push(name);
        // Terraform has a list of one where Pulumi has an object.
        steps.extend(matches!(ty, Type::Object(_)).then(|| "0".to_owned()));
    }
    azurerm::reference(label, &steps.join("."))
}
