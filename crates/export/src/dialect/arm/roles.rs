//! Role assignments as modules.
//!
//! An assignment is named after its scope, principal and role, so that a redeployment finds it again and a new
//! principal gets a new one. A name cannot hold a value that is only known during the deployment, and the scope may be
//! in another group. A module that takes the principal as a parameter solves both.

use aks_formats::expression::Expr;
use aks_spec::ResourceType;

use super::Dialect;
use super::terms::segments;
use crate::arm_program::{
    ArmValue, Content, Declaration, Module, Parameter, Template, surrounding,
};
use crate::graph::{Attribute, Node, Resource, Term};

const LONGEST_DEPLOYMENT_NAME: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Resource,
    Group,
    /// Its name is only known once the cluster exists, so it takes a second module.
    NodeGroup,
    Subscription,
    /// A resource that is in no group.
    SubscriptionResource,
}

impl Dialect<'_> {
    pub(super) fn role_assignment(&self, resource: &Resource) -> Module {
        let (scope, subscription, group) = self.place(
            resource
                .body
                .get("scope")
                .and_then(Node::term)
                .unwrap_or(&Term::text("")),
        );
        let argument = |name: &str, path| {
            resource
                .body
                .get(path)
                .map(|node| (name.to_owned(), self.item(node)))
        };
        let role = resource
            .body
            .get("properties.roleDefinitionId")
            .and_then(|node| {
                let guid = segments(node.term()?).pop()?;
                Some((
                    "roleId".to_owned(),
                    ArmValue {
                        origin: node.origin.clone(),
                        ..self.term(&guid).into()
                    },
                ))
            });
        let (target, group) = match scope {
            Scope::Resource | Scope::SubscriptionResource => (argument("scope", "scope"), group),
            Scope::NodeGroup => (
                group.map(|group| ("groupName".to_owned(), group.into())),
                None,
            ),
            Scope::Group | Scope::Subscription => (None, group),
        };
        let arguments = [
            target,
            role,
            argument("principalId", "properties.principalId"),
            argument("principalType", "properties.principalType"),
            argument("description", "properties.description"),
        ];
        let (file, template) = module(scope);
        Module {
            name: Expr::Text(self.deployment_name(resource)),
            file,
            template,
            subscription,
            group,
            arguments: arguments.into_iter().flatten().collect(),
        }
    }

    pub(super) fn deployment_name(&self, resource: &Resource) -> String {
        let mut name = resource.name.kebab();
        if name.len() > LONGEST_DEPLOYMENT_NAME {
            let suffix = format!(".{}", self.resources[&resource.name].0);
            name.truncate(LONGEST_DEPLOYMENT_NAME - suffix.len());
            name += &suffix;
        }
        name
    }

    /// What the ID names, and the subscription and group to deploy to where they are not the template's own.
    fn place(&self, id: &Term) -> (Scope, Option<Expr>, Option<Expr>) {
        match id.parts().first() {
            Some(Term::Reference(owned, _))
                if self.resource(owned).kind == ResourceType::ResourceGroup =>
            {
                return (Scope::Group, None, None);
            }
            Some(Term::Reference(..)) => return (Scope::Resource, None, None),
            Some(start @ Term::Parameter(_)) => {
                let split = Expr::call("split", [self.term(start), Expr::text("/")]);
                let segment = |index| {
                    Some(Expr::Index(
                        Box::new(split.clone()),
                        Box::new(Expr::Integer(index)),
                    ))
                };
                return (Scope::Resource, segment(2), segment(4));
            }
            _ => {}
        }
        let mut segments = segments(id);
        segments.retain(|segment| *segment != Term::text(""));
        let subscription = segments
            .get(1)
            .filter(|id| **id != Term::SubscriptionId)
            .map(|id| self.term(id));
        let is_group = matches!(segments.get(2), Some(Term::Text(word)) if word.eq_ignore_ascii_case("resourceGroups"));
        let Some(group) = segments.get(3).filter(|_| is_group) else {
            return (
                if segments.len() > 2 {
                    Scope::SubscriptionResource
                } else {
                    Scope::Subscription
                },
                subscription,
                None,
            );
        };
        let scope = match group {
            Term::Reference(_, Attribute::NodeResourceGroup) => Scope::NodeGroup,
            _ if segments.len() == 4 => Scope::Group,
            _ => Scope::Resource,
        };
        let is_own = subscription.is_none() && matches!(group, Term::GroupName(_));
        (scope, subscription, (!is_own).then(|| self.term(group)))
    }
}

const COMMON_PARAMETERS: [&str; 4] = ["roleId", "principalId", "principalType", "description"];

/// These stay JSON in a Bicep project too, because Bicep cannot take a resource ID as a scope.
fn module(scope: Scope) -> (&'static str, Template) {
    let (file, first_parameter, content) = match scope {
        Scope::Resource => (
            "modules/role-on-resource.json",
            Some("scope"),
            assignment(None),
        ),
        Scope::SubscriptionResource => (
            "modules/role-on-subscription-resource.json",
            Some("scope"),
            assignment(None),
        ),
        Scope::Group => (
            "modules/role-on-group.json",
            None,
            assignment(Some("resourceGroup")),
        ),
        Scope::Subscription => (
            "modules/role-on-subscription.json",
            None,
            assignment(Some("subscription")),
        ),
        Scope::NodeGroup => (
            "modules/role-on-named-group.json",
            Some("groupName"),
            forward_to_group(),
        ),
    };
    let parameter = |name| Parameter {
        default: (name == "description").then(|| "".into()),
        ..Parameter::text(name)
    };
    let template = Template {
        at_subscription: matches!(scope, Scope::Subscription | Scope::SubscriptionResource),
        parameters: first_parameter
            .into_iter()
            .chain(COMMON_PARAMETERS)
            .map(parameter)
            .collect(),
        declarations: vec![Declaration::new("assignment", content)],
        ..Template::default()
    };
    (file, template)
}

/// On the group or subscription that the function `own` gives, or else on the parameter `scope`.
fn assignment(own: Option<&str>) -> Content {
    let scope = own.map_or_else(
        || Expr::parameter("scope"),
        |function| surrounding(function, "id"),
    );
    let role = Expr::call(
        "subscriptionResourceId",
        [
            Expr::text("Microsoft.Authorization/roleDefinitions"),
            Expr::parameter("roleId"),
        ],
    );
    let passed_on = COMMON_PARAMETERS[1..]
        .iter()
        .map(|name| (*name, Expr::parameter(name).into()));
    let body = [
        (
            "name",
            Expr::call(
                "guid",
                [
                    scope.clone(),
                    Expr::parameter("principalId"),
                    Expr::parameter("roleId"),
                ],
            )
            .into(),
        ),
        (
            "properties",
            ArmValue::object(std::iter::once(("roleDefinitionId", role.into())).chain(passed_on)),
        ),
    ];
    Content::Resource {
        type_name: ResourceType::RoleAssignment.arm_type(),
        api_version: ResourceType::RoleAssignment
            .definition()
            .api_version
            .unwrap_or_default()
            .into(),
        body: ArmValue::object(
            own.is_none()
                .then(|| ("scope", scope.into()))
                .into_iter()
                .chain(body),
        ),
    }
}

fn forward_to_group() -> Content {
    let (file, template) = module(Scope::Group);
    Content::Module(Box::new(Module {
        name: Expr::call(
            "guid",
            [Expr::parameter("principalId"), Expr::parameter("roleId")],
        ),
        file,
        template,
        subscription: None,
        group: Some(Expr::parameter("groupName")),
        arguments: COMMON_PARAMETERS
            .map(|name| (name.to_owned(), Expr::parameter(name).into()))
            .into(),
    }))
}
