//! Values that are given elsewhere: references and parameters.

use super::{names::misspelt, scalar::expected, *};
use crate::{
    Field, Kind, Map, Value,
    catalog::{self, parameter},
    kind::{Attribute, Target},
};

impl Walk<'_, '_> {
    pub(super) fn reference(&mut self, target: &Target, reference: &str) {
        let (_, name) = reference.split_once('/').unwrap_or((reference, reference));
        let message = match target.collections {
            [] => "This field cannot refer to an item of the design. Give a resource ID.".into(),
            _ if target.attribute == Attribute::KeyUrl && !target.takes(reference) => {
                format!(
                    "This field cannot refer to {reference}. It takes keyVaults/VAULT/keys/KEY."
                )
            }
            taken if !target.takes(reference) => {
                format!(
                    "This field cannot refer to {reference}. It takes an item of {}.",
                    taken.join(", ")
                )
            }
            _ if self.spec.item(reference).is_none() => format!("The design has no {reference}."),
            _ => return,
        };
        let (label, removal) = self.reference_removal();
        let finding = self.raise_with_reference(BROKEN_REFERENCE, &message, target, name);
        if finding.fixes.is_empty() {
            finding.fix(&label, removal);
        }
    }

    /// A row that cannot do without the reference goes with it.
    fn reference_removal(&self) -> (String, Edit) {
        let last_index = self
            .path
            .iter()
            .rposition(|step| matches!(step, Step::Index(_)));
        let row = &self.path[..last_index.map_or(0, |index| index + 1)];
        let scope = catalog::locate(row).and_then(|found| found.kind.scope());
        let field = catalog::locate(&self.path).map(|found| found.field);
        match scope.zip(field) {
            Some((scope, field)) if field.required && field.required_in.is_empty() => (
                format!("Remove this {}", scope.noun),
                Edit::Remove(row.into()),
            ),
            _ => ("Remove the reference".into(), self.removal()),
        }
    }

    /// Offers the item whose name was misspelt.
    pub(super) fn raise_with_reference(
        &mut self,
        rule: &'static Rule,
        message: &str,
        target: &Target,
        name: &str,
    ) -> &mut Finding {
        let (spec, path) = (self.spec, self.path.clone());
        let finding = self.raise(rule, message);
        for collection in target.collections {
            if let Some(near) = misspelt_item(spec, collection, name) {
                let reference = format!("{collection}/{near}");
                if !target.takes(&reference) {
                    continue;
                }
                finding.fix(
                    &format!("Use {reference}"),
                    Edit::Set(path.clone(), Value::reference(&reference)),
                );
            }
        }
        finding
    }

    /// Checks the use of the parameter, if there is one. `field` is `None` for an object.
    pub(super) fn is_parameter(
        &mut self,
        field: Option<&Field>,
        kind: Kind,
        name: Option<&str>,
    ) -> bool {
        let Some(name) = name else { return false };
        if field.is_some_and(|field| field == design::API_VERSION.field) {
            self.wrong_type("an API version, not a parameter");
            return true;
        }
        let fitting = parameter_type(kind);
        let Some(declared) = self.spec.parameter(name) else {
            self.undeclared_parameter(name, fitting);
            return true;
        };
        let Ok(Some(given)) = declared.effective(parameter::TYPE) else {
            return true;
        };
        let is = |types| declared.is(parameter::TYPE, types) == Ok(true);
        let fits = is(fitting)
            || fitting == "string" && is("securestring")
            || fitting == "object" && is("secureobject")
            || matches!(kind, Kind::Decimal) && is("int");
        let default = declared.get(parameter::DEFAULT).ok().flatten();
        if fits
            && default.is_some_and(|it| {
                self.stray_in_default(kind, name, it, declared.at(parameter::DEFAULT))
            })
        {
            return true;
        }
        let default = default.and_then(Value::scalar);
        if !fits {
            // Azure converts between text, numbers and switches where it can. Typed languages do not.
            let is_hopeless = is("array|object") || matches!(fitting, "array" | "object");
            let message =
                format!("Parameter {name} is of type {given}, and this field takes {fitting}.");
            self.raise(UNFIT_PARAMETER, &message)
                .severity(if is_hopeless {
                    Severity::Error
                } else {
                    Severity::Warning
                })
                .related(declared.at(parameter::TYPE))
                .fix(
                    &format!("Make it {fitting}"),
                    declared.set(parameter::TYPE, fitting),
                );
        } else if default.is_some_and(|text| !kind.accepts(text)) && !is("array|object") {
            let message = format!(
                "The default of parameter {name} will not do here. Expected {}.",
                expected(kind)
            );
            self.raise(UNFIT_PARAMETER, &message)
                .severity(Severity::Warning)
                .related(declared.at(parameter::DEFAULT));
        }
        true
    }

    fn undeclared_parameter(&mut self, name: &str, fitting: &str) {
        let near = misspelt_item(self.spec, design::PARAMETERS.field.path, name);
        let (path, declaration) = (self.path.clone(), self.declaration(name, fitting));
        let finding = self.raise(
            UNDECLARED_PARAMETER,
            &format!("The design declares no parameter {name}."),
        );
        match near {
            Some(near) => finding.fix(
                &format!("Use {near}"),
                Edit::Set(path, Value::parameter(near)),
            ),
            None => finding.fix("Declare it", declaration),
        };
    }

    fn declaration(&self, name: &str, kind: &str) -> Edit {
        let row = Map::from([
            (parameter::NAME.field.path, name.into()),
            (parameter::TYPE.field.path, kind.into()),
        ]);
        Edit::Append(self.spec.design().at(design::PARAMETERS), row.into())
    }
}

/// The type of a parameter that stands for a value of this kind.
pub fn parameter_type(kind: Kind) -> &'static str {
    match kind {
        Kind::Bool => "bool",
        Kind::Int { .. } => "int",
        Kind::Secret => "securestring",
        Kind::List(_) | Kind::Rows(_) => "array",
        Kind::Map(_) | Kind::Object(_) | Kind::NamedRows(_) => "object",
        _ => "string",
    }
}

fn misspelt_item<'a>(spec: &'a Spec, collection: &str, name: &str) -> Option<&'a str> {
    let items = spec.tree().get(collection)?.as_list()?;
    misspelt(
        name,
        &mut items.iter().filter_map(|item| item.get("name")?.scalar()),
    )
}
