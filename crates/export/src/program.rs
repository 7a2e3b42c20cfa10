//! What a dialect hands to a printer: a flat list of declarations in a provider's own names, with no Azure in it.

use std::collections::HashSet;

use aks_providers::name::Name;
use aks_spec::Path;

use crate::graph::{Attribute, Data, Lifecycle, Node, Parameter, Term};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub parameters: Vec<Parameter>,
    pub providers: Vec<Provider>,
    /// Each comes after all that it refers to or depends on.
    pub declarations: Vec<Declaration>,
    pub outputs: Vec<Output>,
}

/// The provider once more, for another subscription.
#[derive(Clone, Debug)]
pub struct Provider {
    pub name: Name,
    pub subscription: Argument,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub role: Role,
    /// Such as `azurerm_subnet` or `Microsoft.Network/virtualNetworks/subnets`.
    pub type_name: String,
    pub origin: Option<Path>,
    pub comment: Option<String>,
    pub arguments: Vec<Property>,
    /// One of the program's, in place of the usual one.
    pub provider: Option<Name>,
    pub depends_on: Vec<Name>,
    pub ignore_changes: Vec<Vec<Step>>,
    pub lifecycle: Lifecycle<Argument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Resource,
    /// It is read and not created: a Terraform data source or a Pulumi function.
    Lookup,
}

#[derive(Clone, Debug)]
pub struct Output {
    pub name: Name,
    /// Its name where outputs have a namespace of their own.
    pub key: Name,
    pub description: String,
    pub value: Argument,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: String,
    pub value: Argument,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// A printer passes it to `Writer::mark`.
    pub origin: Option<Path>,
    pub kind: ArgumentKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ArgumentKind {
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Argument>),
    /// Its keys are the user's text.
    Map(Vec<Property>),
    /// Its keys are the provider's names. In HCL and Gyro it is a block, and a list of them is a repeated block.
    Object(Vec<Property>),
    Parameter(Name),
    /// What stands at this position between the slashes of a parameter.
    Segment(Name, usize),
    /// A path into a declaration's results. With no steps, the declaration itself.
    Attribute(Name, Vec<Step>),
    Concat(Vec<Argument>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Property(String),
    Index(usize),
    /// An entry of a map.
    Key(String),
}

impl Step {
    /// Reads `identity.0.principal_id` or `identityProfile.[kubeletidentity].objectId`.
    pub fn parse(path: &str) -> Vec<Step> {
        let step = |text: &str| match (
            text.parse(),
            text.strip_prefix('[').and_then(|key| key.strip_suffix(']')),
        ) {
            (Ok(index), _) => Step::Index(index),
            (_, Some(key)) => Step::Key(key.to_owned()),
            _ => Step::Property(text.to_owned()),
        };
        path.split('.').map(step).collect()
    }
}

impl Declaration {
    pub fn new(name: Name, role: Role, type_name: &str, arguments: Vec<Property>) -> Self {
        Self {
            name,
            role,
            type_name: type_name.to_owned(),
            origin: None,
            comment: None,
            arguments,
            provider: None,
            depends_on: Vec::new(),
            ignore_changes: Vec::new(),
            lifecycle: Lifecycle::default(),
        }
    }

    /// What the state calls it.
    pub fn address(&self) -> &Name {
        self.lifecycle.address.as_ref().unwrap_or(&self.name)
    }
}

impl Output {
    /// Those of a graph's outputs that the provider can read.
    pub fn resolved(outputs: Vec<crate::graph::Output>, resolve: &mut impl Resolve) -> Vec<Self> {
        let resolved = |crate::graph::Output {
                            name,
                            description,
                            value,
                            key,
                        }| {
            Some(Self {
                name,
                key,
                description,
                value: Argument::from_term(&value, resolve)?,
            })
        };
        outputs.into_iter().filter_map(resolved).collect()
    }
}

impl Property {
    pub fn new(name: impl Into<String>, value: impl Into<Argument>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }
}

impl From<ArgumentKind> for Argument {
    fn from(kind: ArgumentKind) -> Self {
        Self { origin: None, kind }
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        ArgumentKind::Text(text.to_owned()).into()
    }
}

/// How a dialect reads the values that only exist at deployment. `None` means that its provider cannot.
pub trait Resolve {
    fn attribute(&mut self, resource: &Name, attribute: Attribute) -> Option<ArgumentKind>;
    /// `subscription_id`, `tenant_id` or `object_id` of whoever is signed in.
    fn client(&mut self, result: &str) -> Option<ArgumentKind>;
}

impl Argument {
    /// The node in the same shape, with every map as an [`ArgumentKind::Map`].
    pub fn from_node(node: &Node, resolve: &mut impl Resolve) -> Option<Self> {
        let kind = match &node.data {
            Data::Leaf(term) => Self::from_term(term, resolve)?.kind,
            Data::List(items) => ArgumentKind::List(
                items
                    .iter()
                    .map(|item| Self::from_node(item, resolve))
                    .collect::<Option<_>>()?,
            ),
            Data::Map(entries) => {
                let property = |(key, node): &(String, Node)| {
                    Some(Property::new(key, Self::from_node(node, resolve)?))
                };
                ArgumentKind::Map(entries.iter().map(property).collect::<Option<_>>()?)
            }
        };
        Some(Self {
            origin: node.origin.clone(),
            kind,
        })
    }

    pub fn from_term(term: &Term, resolve: &mut impl Resolve) -> Option<Self> {
        let kind = match term {
            Term::Bool(value) => ArgumentKind::Bool(*value),
            Term::Number(digits) => ArgumentKind::Number(digits.clone()),
            Term::Text(text) => ArgumentKind::Text(text.clone()),
            Term::Parameter(name) => ArgumentKind::Parameter(name.clone()),
            Term::Segment(name, index) => ArgumentKind::Segment(name.clone(), *index),
            Term::Reference(resource, attribute) => resolve.attribute(resource, *attribute)?,
            Term::SubscriptionId => resolve.client("subscription_id")?,
            Term::TenantId => resolve.client("tenant_id")?,
            Term::DeployerId => resolve.client("object_id")?,
            Term::GroupName(name) => Self::from_term(name, resolve)?.kind,
            Term::Concat(parts) => ArgumentKind::Concat(
                parts
                    .iter()
                    .map(|part| Self::from_term(part, resolve))
                    .collect::<Option<_>>()?,
            ),
        };
        Some(kind.into())
    }

    /// Plain data, such as a parameter's default.
    pub fn constant(node: &Node) -> Option<Self> {
        struct Nothing;
        impl Resolve for Nothing {
            fn attribute(&mut self, _: &Name, _: Attribute) -> Option<ArgumentKind> {
                None
            }

            fn client(&mut self, _: &str) -> Option<ArgumentKind> {
                None
            }
        }
        Self::from_node(node, &mut Nothing)
    }

    pub fn is_repeated_block(&self) -> bool {
        matches!(&self.kind, ArgumentKind::List(items) if matches!(items.first(), Some(Self { kind: ArgumentKind::Object(_), .. })))
    }

    /// Each block of a repeated block, or else the value itself.
    pub fn blocks(&self) -> &[Self] {
        match &self.kind {
            ArgumentKind::List(items) if self.is_repeated_block() => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// Calls `visit` with this expression and each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Argument)) {
        visit(self);
        match &self.kind {
            ArgumentKind::List(items) | ArgumentKind::Concat(items) => {
                items.iter().for_each(|item| item.walk(visit))
            }
            ArgumentKind::Map(properties) | ArgumentKind::Object(properties) => {
                properties
                    .iter()
                    .for_each(|property| property.value.walk(visit));
            }
            _ => {}
        }
    }
}

impl Program {
    /// Calls `visit` with every expression of the declarations and outputs.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Argument)) {
        let arguments = self
            .declarations
            .iter()
            .flat_map(|declaration| &declaration.arguments);
        arguments.for_each(|argument| argument.value.walk(visit));
        self.declarations
            .iter()
            .filter_map(|declaration| declaration.lifecycle.import_id.as_ref())
            .for_each(|id| id.walk(visit));
        self.outputs
            .iter()
            .for_each(|output| output.value.walk(visit));
    }

    /// The parameters and declarations that something reads or waits for. Some languages refuse an unused variable.
    pub fn used_names(&self) -> HashSet<Name> {
        let mut used: HashSet<Name> = self
            .declarations
            .iter()
            .flat_map(|each| each.depends_on.clone())
            .collect();
        self.walk(&mut |expr| {
            if let ArgumentKind::Parameter(name)
            | ArgumentKind::Segment(name, _)
            | ArgumentKind::Attribute(name, _) = &expr.kind
            {
                used.insert(name.clone());
            }
        });
        used
    }

    /// Nobody should be asked for a value that only a gap would have used.
    pub fn drop_unused_parameters(&mut self) {
        let used = self.used_names();
        self.parameters
            .retain(|parameter| used.contains(&parameter.name));
    }
}
