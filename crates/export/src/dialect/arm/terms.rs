//! The graph's values as template expressions.

use aks_formats::expression::Expr;
use aks_spec::ResourceType;

use super::{Dialect, Syntax};
use crate::arm_program::{ArmValue, Shape, surrounding, symbol};
use crate::graph::{Attribute, Data, InArm, Node, Resource, Term};

impl Dialect<'_> {
    pub(super) fn item(&self, node: &Node) -> ArmValue {
        let shape = match &node.data {
            Data::Leaf(Term::Bool(on)) => Shape::Bool(*on),
            Data::Leaf(Term::Number(digits)) => Shape::Number(digits.clone()),
            Data::Leaf(term) => Shape::Expr(self.term(term)),
            Data::List(items) => Shape::List(items.iter().map(|item| self.item(item)).collect()),
            Data::Map(entries) => Shape::Object(
                entries
                    .iter()
                    .map(|(key, node)| (Expr::text(key), self.item(node)))
                    .collect(),
            ),
        };
        ArmValue {
            origin: node.origin.clone(),
            shape,
        }
    }

    /// The term as text.
    pub(super) fn term(&self, term: &Term) -> Expr {
        match term {
            Term::Bool(on) => Expr::text(on.to_string()),
            Term::Number(text) | Term::Text(text) => Expr::text(text),
            Term::Parameter(name) => match self.parameters.in_arm(name) {
                InArm::Asked | InArm::Expression(_) => {
                    Expr::parameter(self.parameters.spelling(name))
                }
                InArm::ResourceGroupName => surrounding("resourceGroup", "name"),
                InArm::PrincipalOf(identity) => self.read(
                    self.term(identity),
                    ResourceType::Identity,
                    "properties.principalId",
                ),
            },
            Term::Segment(name, index) => {
                let id = self.term(&Term::Parameter(name.clone()));
                let segments = Expr::call("split", [id, Expr::text("/")]);
                Expr::Index(Box::new(segments), Box::new(Expr::Integer(*index as i64)))
            }
            Term::Reference(name, attribute) => self.attribute(self.resource(name), *attribute),
            Term::SubscriptionId => surrounding("subscription", "subscriptionId"),
            Term::TenantId => surrounding("subscription", "tenantId"),
            Term::DeployerId => surrounding("deployer", "objectId"),
            Term::GroupName(_) => surrounding("resourceGroup", "name"),
            Term::Concat(parts) => self
                .id_in_this_subscription(term)
                .unwrap_or_else(|| self.join(parts)),
        }
    }

    /// Such an ID reads better as a call of `resourceId`.
    fn id_in_this_subscription(&self, id: &Term) -> Option<Expr> {
        let segments = id.segments();
        let [
            root,
            subscriptions,
            Term::SubscriptionId,
            groups,
            group,
            providers,
            Term::Text(namespace),
            pairs @ ..,
        ] = segments.as_slice()
        else {
            return None;
        };
        let frame = ["", "subscriptions", "resourceGroups", "providers"].map(Term::text);
        // A parameter in the place of a name could hold slashes, and another `providers` starts an extension.
        let pairs = pairs.iter().map(|segment| {
            if let Term::Text(text) = segment {
                Some(text.as_str())
            } else {
                None
            }
        });
        let pairs: Vec<&str> = pairs.collect::<Option<_>>()?;
        let is_plain = pairs.len().is_multiple_of(2)
            && !pairs.is_empty()
            && !pairs.contains(&"providers")
            && !pairs.contains(&"");
        if [root, subscriptions, groups, providers] != frame.each_ref() || !is_plain {
            return None;
        }
        let types: Vec<&str> = std::iter::once(namespace.as_str())
            .chain(pairs.iter().copied().step_by(2))
            .collect();
        let group = (!matches!(group, Term::GroupName(_))).then(|| self.term(group));
        let names = pairs
            .iter()
            .skip(1)
            .step_by(2)
            .map(|name| Expr::text(*name));
        Some(Expr::call(
            "resourceId",
            group
                .into_iter()
                .chain([Expr::text(types.join("/"))])
                .chain(names),
        ))
    }

    fn join(&self, parts: &[Term]) -> Expr {
        if self.syntax == Syntax::Bicep {
            return Expr::call("concat", parts.iter().map(|part| self.term(part)));
        }
        let (mut pattern, mut arguments) = (String::new(), Vec::new());
        for part in parts {
            if let Term::Text(text) = part {
                pattern.push_str(&text.replace('{', "{{").replace('}', "}}"));
            } else {
                pattern.push_str(&format!("{{{}}}", arguments.len()));
                arguments.push(self.term(part));
            }
        }
        Expr::call(
            "format",
            std::iter::once(Expr::Text(pattern)).chain(arguments),
        )
    }

    fn attribute(&self, resource: &Resource, attribute: Attribute) -> Expr {
        let path = attribute.arm_path(resource.kind);
        match (resource.kind, self.syntax, attribute) {
            (ResourceType::ResourceGroup, ..) => surrounding("resourceGroup", path),
            (_, Syntax::Bicep, _) => path
                .split('.')
                .fold(symbol(&resource.name.camel()), Expr::member),
            (_, Syntax::Json, Attribute::Id) => self.id(resource),
            (_, Syntax::Json, Attribute::Name) => self.term(&resource.own_name()),
            (kind, Syntax::Json, _) => self.read(self.id(resource), kind, path),
        }
    }

    /// Reads a resource once it is deployed. Unless asked for the full answer, `reference` gives only `properties`.
    fn read(&self, id: Expr, kind: ResourceType, path: &str) -> Expr {
        let version = Expr::text(
            kind.definition()
                .api_version
                .or(self.graph.api_version.as_text())
                .unwrap_or_default(),
        );
        let (arguments, path) = match path.strip_prefix("properties.") {
            Some(property) => (vec![id, version], property),
            None => (vec![id, version, Expr::text("full")], path),
        };
        path.split('.')
            .fold(Expr::call("reference", arguments), Expr::member)
    }

    pub(super) fn id(&self, resource: &Resource) -> Expr {
        let names = self
            .names(resource)
            .into_iter()
            .map(|name| self.term(&name));
        let own = std::iter::once(Expr::text(resource.kind.arm_type())).chain(names);
        match resource.body.get("scope").and_then(Node::term) {
            Some(scope) => Expr::call(
                "extensionResourceId",
                [self.term(scope)].into_iter().chain(own),
            ),
            None => Expr::call("resourceId", own),
        }
    }

    /// In JSON a child is named `parent/child`.
    pub(super) fn full_name(&self, resource: &Resource) -> Expr {
        self.term(&Term::concat(
            self.names(resource)
                .into_iter()
                .flat_map(|name| [Term::text("/"), name])
                .skip(1),
        ))
    }

    fn names(&self, resource: &Resource) -> Vec<Term> {
        resource
            .parent
            .iter()
            .map(|parent| self.resource(parent))
            .chain([resource])
            .map(Resource::own_name)
            .collect()
    }
}
