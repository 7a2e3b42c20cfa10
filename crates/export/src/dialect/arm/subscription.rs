//! The template of a design that creates its resource group: the group, and one module with everything else.

use std::collections::HashSet;

use aks_formats::expression::Expr;

use super::{Dialect, Syntax};
use crate::arm_program::{Content, Declaration, Module, Output, Template, symbol};
use crate::graph::Resource;

const MODULE: &str = "cluster";

impl Dialect<'_> {
    pub(super) fn at_subscription(&self, group: &Resource, mut inner: Template) -> Template {
        // A default that reads the resource group stays inside, where there is one. If the group itself needs the
        // value, it must be given.
        let needing_group = self.parameters.needing_group();
        let of_group = self.parameters.declare([group].into_iter(), self);
        let of_group: HashSet<&str> = of_group
            .iter()
            .map(|parameter| parameter.name.as_str())
            .collect();
        let stays_inside = |name: &str| needing_group.contains(name) && !of_group.contains(name);
        let mut parameters = self.parameters.declare(self.graph.resources.iter(), self);
        parameters.retain(|parameter| !stays_inside(&parameter.name));
        for parameter in parameters
            .iter_mut()
            .filter(|parameter| needing_group.contains(parameter.name.as_str()))
        {
            parameter.default = None;
        }
        let mut arguments = Vec::new();
        for parameter in inner
            .parameters
            .iter_mut()
            .filter(|parameter| !stays_inside(&parameter.name))
        {
            parameter.default = None;
            arguments.push((
                parameter.name.clone(),
                Expr::parameter(&parameter.name).into(),
            ));
        }

        let name = self.term(&group.own_name());
        let (scope, depends_on, results) = match self.syntax {
            Syntax::Bicep => (symbol(&group.name.camel()), None, symbol(MODULE)),
            Syntax::Json => {
                let id = Expr::call(
                    "subscriptionResourceId",
                    [Expr::text(group.kind.arm_type()), name.clone()],
                );
                (
                    name,
                    Some(id),
                    Expr::call("reference", [Expr::text(MODULE)]),
                )
            }
        };
        let pass_on = |output: &Output| {
            let result = results.clone().member("outputs").member(&output.name);
            Output {
                value: if self.syntax == Syntax::Json {
                    result.member("value").into()
                } else {
                    result.into()
                },
                ..output.clone()
            }
        };
        let outputs = inner.outputs.iter().map(pass_on).collect();
        if self.syntax == Syntax::Bicep {
            inner.comment =
                Some("main.bicep creates the resource group and deploys this file into it.");
        }
        let module = Module {
            name: Expr::text(MODULE),
            file: "cluster.bicep".to_owned(),
            template: inner,
            subscription: None,
            group: Some(scope),
            arguments,
        };
        let module = Declaration {
            depends_on: depends_on.into_iter().collect(),
            ..Declaration::new(MODULE, Content::Module(Box::new(module)))
        };
        Template {
            at_subscription: true,
            parameters,
            declarations: vec![self.declaration(group), module],
            outputs,
            ..Template::default()
        }
    }
}
