//! A field that points at an item of the design, or at something that exists.

use std::rc::Rc;

use aks_spec::{
    Edit, Path, Value, catalog,
    kind::{Attribute, Target, option_named, options},
};

use super::control::{Slot, brief};
use crate::{browser::page, state::Home, ui::*};

/// Marks that tell the select's other options from its words.
const REFERENCE: &str = "ref:";
const NEW: &str = "new:";
const EXISTING: &str = "existing:";

impl Slot {
    /// An empty text is an ID that has yet to be typed.
    fn is_literal(&self, target: &Target) -> bool {
        let is_other = |value: &Value| value.as_reference().or(value.as_parameter()).is_none();
        self.value.as_ref().is_some_and(is_other)
            && option_named(target.words, &self.text()).is_none()
    }

    pub fn link(self: &Rc<Self>, target: &'static Target) -> View {
        if target.collections.is_empty() && target.words.is_empty() {
            return self.text_box().class("wide");
        }
        let (text, is_literal) = (self.text(), self.is_literal(target));
        let reference = self.value.as_ref().and_then(Value::as_reference);
        let mut references: Vec<String> = target
            .collections
            .iter()
            .flat_map(|it| self.spec.references_into(it))
            .collect();
        if let Some(broken) =
            reference.filter(|reference| !references.iter().any(|known| known == reference))
        {
            references.push(broken.into());
        }

        let mut select = self.own(el("select", "")).child(option("", "Not set"));
        options(target.words).for_each(|(word, label)| select.push(option(word, label)));
        for reference in &references {
            let label = match target.collections {
                [_] => brief(self.kind, &Value::reference(reference)),
                _ => reference.clone(),
            };
            select.push(option(&[REFERENCE, reference].concat(), &label));
        }
        let creatable = catalog::collections().find(|field| {
            [field.path] == target.collections && target.attribute != Attribute::Name
        });
        if let Some(scope) = creatable.and_then(|field| field.kind.scope()) {
            select.push(option(NEW, &["New ", scope.noun, "…"].concat()));
        }
        if is_literal || target.attribute != Attribute::Name {
            select.push(option(EXISTING, "Existing, by its ID…"));
        }
        let chosen = match reference {
            Some(reference) => [REFERENCE, reference].concat(),
            None if is_literal => EXISTING.into(),
            None => option_named(target.words, &text).unwrap_or_default().into(),
        };

        let (slot, typist) = (self.clone(), self.clone());
        let select = select.value(&chosen).on("change", move |event| {
            slot.point_at(&page::typed(event), target)
        });
        let id_box = text_input(&[&self.label, ": ID"].concat())
            .class("mono wide")
            .value(&text)
            .on("input", move |event| {
                typist
                    .app
                    .type_in(Edit::Set(typist.path.clone(), page::typed(event).into()));
            });
        div("line wrapping")
            .child(select)
            .child(id_box.when(is_literal))
    }

    fn point_at(&self, choice: &str, target: &Target) {
        match (choice, choice.strip_prefix(REFERENCE)) {
            (_, Some(reference)) => self.set(Value::reference(reference)),
            (EXISTING, _) => self.set("".into()),
            (NEW, _) => drop(self.point_at_new(target)),
            _ => self.choose(choice),
        }
    }

    fn point_at_new(&self, target: &Target) -> Option<()> {
        let collection = target.collections.first()?;
        let list = Path::of(collection);
        let row = self
            .spec
            .new_row(&list, Home::of(&list).field?.kind.scope()?);
        let reference = Value::reference(&[collection, "/", row.get("name")?.scalar()?].concat());
        self.app.edit(&[
            Edit::Append(list.clone(), row),
            Edit::Set(self.path.clone(), reference),
        ]);
        self.app
            .enter_row(list.index(self.spec.elements(&Path::of(collection)).len()));
        Some(())
    }

    /// The command that lists the IDs which would do.
    pub fn find_command(&self, target: &Target) -> View {
        let is_wanted = self.is_literal(target)
            || target.collections.is_empty() && self.app.screen().visited.contains(&self.path);
        if !is_wanted || target.attribute != Attribute::Id || target.resource_type.is_empty() {
            return NOTHING;
        }
        // Resource Manager lists no child resources, so subnets are found through their networks.
        let command = match target.resource_type.strip_suffix("/subnets") {
            Some(_) => "az network vnet list --query \"[].subnets[].id\"".into(),
            None => [
                "az resource list --resource-type ",
                target.resource_type,
                " --query \"[].id\"",
            ]
            .concat(),
        };
        paragraph("help", "Find it with ").child(el("code", "").text(&command))
    }
}
