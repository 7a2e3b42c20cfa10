//! A child of an existing resource, as a module that is deployed to that resource's group.

use aks_formats::expression::Expr;

use super::Dialect;
use crate::arm_program::{ArmValue, Content, Declaration, Module, Parameter, Template};
use crate::graph::{Elsewhere, Resource, Term};

impl Dialect<'_> {
    pub(super) fn module_elsewhere(&self, resource: &Resource, place: &Elsewhere) -> Module {
        let definition = resource.kind.definition();
        let passed = |name| (name, Expr::parameter(name).into());
        let content = Content::Resource {
            type_name: definition.arm_type,
            api_version: definition.api_version.unwrap_or_default().into(),
            body: ArmValue::object(["name", "properties"].map(passed)),
        };
        let properties = Parameter {
            type_name: "object",
            ..Parameter::text("properties")
        };
        let template = Template {
            parameters: vec![Parameter::text("name"), properties],
            declarations: vec![Declaration::new(definition.noun, content)],
            ..Template::default()
        };
        let name = [
            place.parent_name.clone(),
            Term::text("/"),
            resource.own_name(),
        ];
        let name = ArmValue {
            origin: resource.body.get("name").and_then(|it| it.origin.clone()),
            ..self.term(&Term::concat(name)).into()
        };
        let properties = resource.body.get("properties").map(|it| self.item(it));
        let arguments = [("name", Some(name)), ("properties", properties)].into_iter();
        Module {
            name: Expr::Text(self.deployment_name(resource)),
            file: format!("modules/{}.bicep", definition.noun),
            template,
            subscription: place.subscription.as_ref().map(|id| self.term(id)),
            group: Some(self.term(&place.group)),
            arguments: arguments
                .filter_map(|(key, value)| Some((key.to_owned(), value?)))
                .collect(),
        }
    }
}
