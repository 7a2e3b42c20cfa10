//! What each reader hands to the assembler: resources in ARM's shape, whatever the file's own language.
//!
//! In a body, write a link to another resource as [`Address::id`], something read from a deployed resource as
//! [`Address::attribute`], an input that has no value as [`Tree::parameter`], a string with any of those inside as
//! [`Tree::concat`], and whatever else cannot be known as [`Tree::opaque`]. The assembler makes references and
//! parameters of them, withholds secrets, and reports each value that the design has no place for.

use std::collections::HashMap;

use aks_formats::expression::Expr;
use aks_formats::span::Span;
use aks_formats::tree::Tree;
use aks_spec::check::Finding;
use aks_spec::{Path, ResourceType};

use super::address::Address;
use super::origins::Arguments;
use super::report::Note;
use super::terraform::Addresses;

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// What the file is, such as "an ARM template".
    pub format: &'static str,
    /// In the file's order, those that a design cannot own included. A child may also be inline in its parent.
    pub resources: Vec<Resource>,
    pub parameters: Vec<Parameter>,
    /// What the reader itself left out or changed.
    pub notes: Vec<Note>,
    pub faults: Vec<Fault>,
    /// The `metadata` that our own ARM export carries.
    pub design_metadata: Option<Tree>,
    /// By a resource's label, the unknown conditions that must all hold for it to be deployed.
    pub conditions: HashMap<String, Vec<Tree>>,
    /// The label of each rule, route or update that was merged into a resource, with that resource's label.
    pub merged: Vec<(String, String)>,
    /// Whether a part of the file that could not be read may deploy subnets.
    pub has_unread_subnets: bool,
    /// The add-ons to which the tool itself gives their roles, as a grant names them.
    pub granted_add_ons: Vec<&'static str>,
    /// Whether this kind of file reads a parameters file.
    pub takes_values: bool,
    /// Whether a resource without an API version is the body of a request, which had the version in its URL.
    pub may_be_request: bool,
    /// For Terraform's own files.
    pub addresses: Option<Addresses>,
    /// For the modules and resources that unknown values come from.
    pub arguments: Arguments,
}

#[derive(Clone, Debug)]
pub struct Resource {
    pub address: Address,
    /// What the report calls it: its name or symbol in the file.
    pub label: String,
    /// `None` stands for the version that the catalogue describes.
    pub api_version: Option<String>,
    /// As a PUT would send it: `location`, `tags`, `sku`, `identity`, `properties`. A role assignment has its scope's
    /// ID in `properties.scope`; without one, the scope is its place.
    pub body: Tree,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The file deploys it.
    Declared,
    /// Azure's answer about a deployed resource: it holds what Azure generated, and no secrets.
    Live,
    /// The file only refers to it, as Bicep's `existing` and Terraform's `data` do.
    Existing,
}

/// Where a body has the ID of the resource that it extends.
pub fn target_key(arm_type: &str) -> &'static [&'static str] {
    let mut installed = ResourceType::all().filter(|kind| kind.is_installed());
    match installed.any(|kind| kind.arm_type().eq_ignore_ascii_case(arm_type)) {
        // Their `properties.scope` is a setting.
        true => &["extends"],
        false => &["properties", "scope"],
    }
}

impl Resource {
    pub fn declared(address: Address, label: &str, body: Tree) -> Self {
        Self {
            address,
            label: label.to_owned(),
            api_version: None,
            body,
            state: State::Declared,
        }
    }

    /// Where it is in the file, for a report.
    pub fn path(&self) -> Path {
        Path::of("resources").key(&self.label)
    }
}

/// What the file says about an input that [`Tree::parameter`] names. Only those that the design uses are kept.
#[derive(Clone, Debug, Default)]
pub struct Parameter {
    pub name: String,
    /// ARM's name for its type, in lower case. Empty leaves the type to the field that it fills.
    pub kind: String,
    pub description: Option<String>,
    /// Its default, where that cannot be worked out.
    pub expression: Option<Expr>,
    /// The value of a secret one. Checks read it; nothing else does.
    pub withheld: Option<String>,
}

impl Parameter {
    pub fn is_secret(&self) -> bool {
        aks_spec::secret::is_secure_type(&self.kind)
    }
}

/// A fault of the file itself, which the design that it imports as does not have.
#[derive(Clone, Debug)]
pub struct Fault {
    /// Its paths are in the file's own property names.
    pub finding: Finding,
    pub at: Option<Span>,
}

/// The note on what is read although its condition is not known.
pub const TAKEN_AS_TRUE: &str = "Its condition is not known, and was taken to be true.";
