//! A design as the Azure resources that build it, in Resource Manager's shape and in the order of their deployment.
//!
//! A dialect takes values out of the graph. Whatever it leaves is a gap, so a forgotten mapping cannot lose a value.

mod elsewhere;
mod lifecycle;
mod node;

use aks_spec::{Path, ResourceType, Spec, Value};

pub use aks_providers::Attribute;
pub use elsewhere::Elsewhere;
pub use lifecycle::Lifecycle;
pub use node::{Data, Node, Term};

use crate::address::History;
use crate::environments::Environment;
use crate::gap::Gap;
use aks_providers::name::{Name, Names, words};

#[derive(Clone, Debug)]
pub struct Graph {
    /// The name of the group that holds everything: text, a parameter, or a reference to the group that is created.
    pub resource_group: Node,
    /// The version of the AKS API that the design is written for.
    pub api_version: Node,
    pub parameters: Vec<Parameter>,
    /// Each comes after all that it refers to or depends on.
    pub resources: Vec<Resource>,
    pub outputs: Vec<Output>,
    /// What no target can express, such as a broken reference. Dialects add their own.
    pub gaps: Vec<Gap>,
    /// The spec, for the targets that carry a part of it along.
    pub design: Spec,
    /// The names in use, for a dialect that needs more.
    pub names: Names,
    /// The resources exist already, and the export takes them over as they are.
    pub adopt: bool,
    /// What the state is kept under: lower-case words joined by hyphens.
    pub project: String,
    pub history: History,
    pub environments: Vec<Environment>,
    /// The position in the design of the environment whose names tell which resources have moved.
    pub lead: usize,
    /// Whether the tool reads a parameter that is null as an argument that is left out.
    pub takes_null: bool,
}

#[derive(Clone, Debug)]
pub struct Resource {
    pub name: Name,
    pub kind: ResourceType,
    /// The item that this is, or the field that calls for it.
    pub origin: Path,
    /// Whether lowering added it, and the user did not ask for it by name.
    pub derived: bool,
    /// What a reader of the code should know about it.
    pub comment: Option<String>,
    pub parent: Option<Name>,
    /// In place of a parent that the design deploys.
    pub elsewhere: Option<Elsewhere>,
    /// A map of `name` (a child's own, short name), `location`, `tags`, `sku`, `properties` and the like.
    pub body: Node,
    /// What must finish first, besides the parent and what the body refers to.
    pub depends_on: Vec<Name>,
    /// Paths in the body that Azure changes later, and that a tool with state must leave alone.
    pub ignore_changes: Vec<&'static str>,
    /// A parameter that says whether a template sends it.
    pub condition: Option<Node>,
    pub lifecycle: Lifecycle<Term>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    /// The name as the design spells it. It can hold any text.
    pub key: String,
    pub origin: Option<Path>,
    pub kind: ParameterKind,
    pub secret: bool,
    pub description: Option<String>,
    /// Plain data, without parameters or references. A secret has none.
    pub default: Option<Node>,
    /// What each of the graph's environments gives it, as plain data of its kind. Null leaves its field unset.
    pub values: Vec<Option<Value>>,
    /// How ARM and Bicep find the value. Every other target asks for it.
    pub in_arm: InArm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Text,
    Integer,
    Bool,
    List,
    Object,
}

#[derive(Clone, Debug, PartialEq)]
pub enum InArm {
    /// Like any other target.
    Asked,
    /// Its default is this template expression, as the user typed it.
    Expression(String),
    /// It is the name of the group that is deployed to.
    ResourceGroupName,
    /// It is the principal of the existing user-assigned identity with this ID.
    PrincipalOf(Term),
}

#[derive(Clone, Debug)]
pub struct Output {
    pub name: Name,
    /// Its name where outputs have a namespace of their own, so that no parameter displaces it.
    pub key: Name,
    pub description: String,
    /// Always text.
    pub value: Term,
}

impl Graph {
    pub fn kinds(&self) -> std::collections::HashMap<Name, ResourceType> {
        self.resources
            .iter()
            .map(|resource| (resource.name.clone(), resource.kind))
            .collect()
    }

    pub fn is_protected(&self) -> bool {
        self.resources.iter().any(|it| it.lifecycle.protected)
    }

    /// Adds a parameter for text that a provider requires and the design does not give.
    pub fn ask(&mut self, name: &str, description: &str) -> Name {
        // Users have given it a value under this name, so an output of the same name gives way.
        let mut outputs = self.outputs.iter_mut();
        let name = match outputs.find(|output| output.name.snake() == words(name)) {
            Some(output) => std::mem::replace(&mut output.name, self.names.claim(name, "output")),
            None => self.names.claim(name, "parameter"),
        };
        self.parameters
            .push(Parameter::asked(name.clone(), description, InArm::Asked));
        name
    }

    pub fn parameter(&self, name: &Name) -> Option<&Parameter> {
        self.parameters
            .iter()
            .find(|parameter| parameter.name == *name)
    }
}

impl Parameter {
    /// The environment variable that deploy commands read it from. The prefix keeps it clear of `PATH` and the like.
    pub fn variable(&self) -> String {
        format!("AKS_{}", self.name.snake().to_ascii_uppercase())
    }

    pub fn value_in(&self, environment: usize) -> Option<&Value> {
        self.values.get(environment)?.as_ref()
    }

    /// Whether nobody needs to be asked for it, in one environment or in a design without any.
    pub fn is_known_in(&self, environment: usize) -> bool {
        self.default.is_some() || self.value_in(environment).is_some()
    }

    pub(crate) fn is_given_everywhere(&self) -> bool {
        !self.values.is_empty() && self.values.iter().all(Option::is_some)
    }

    pub(crate) fn has_expression(&self) -> bool {
        matches!(self.in_arm, InArm::Expression(_))
    }
}

impl Parameter {
    /// One that the design does not declare.
    pub fn asked(name: Name, description: &str, in_arm: InArm) -> Self {
        Self {
            key: name.camel(),
            name,
            origin: None,
            kind: ParameterKind::Text,
            secret: false,
            description: Some(description.to_owned()),
            default: None,
            values: Vec::new(),
            in_arm,
        }
    }
}

impl Resource {
    /// Its name in Azure.
    pub fn own_name(&self) -> Term {
        let name = self.body.get("name").and_then(Node::term);
        name.cloned().unwrap_or(Term::text(""))
    }

    pub fn new(name: Name, kind: ResourceType, origin: Path, body: Node) -> Self {
        Self {
            name,
            kind,
            origin,
            derived: false,
            comment: None,
            parent: None,
            elsewhere: None,
            body,
            depends_on: Vec::new(),
            ignore_changes: Vec::new(),
            condition: None,
            lifecycle: Lifecycle::default(),
        }
    }

    /// The group and the name of a parent that exists already, as values of this resource's own item.
    pub fn place_elsewhere(&self) -> Option<[Node; 2]> {
        let place = self.elsewhere.as_ref()?;
        Some([&place.group, &place.parent_name].map(|term| Node {
            origin: Some(self.origin.clone()),
            ..term.clone().into()
        }))
    }

    /// The gap of a target that has no such resource.
    pub fn gap(&self, reason: impl Into<String>) -> Gap {
        Gap::new(self.origin.clone(), reason)
    }
}
