//! A provider, and one of its resources before and after it is read.

use aks_formats::tree::Tree;
use aks_providers::Attribute;
use aks_providers::mapping::Table;
use aks_spec::ResourceType;

use crate::address::Address;

/// One resource of a file.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Such as `azurerm_subnet`.
    pub type_name: String,
    /// What the file calls it. Each has its own.
    pub label: String,
    /// Its arguments and results, in the provider's names. A link to another instance is a [`reference`].
    pub values: Tree,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A person wrote each value.
    Written,
    /// The provider has added its defaults.
    Planned,
    /// The provider has read it back from Azure.
    Applied,
    /// The file only refers to it.
    LookedUp,
}

/// The kind of resource, unless it is a piece of another, and its table.
pub type Reading = (Option<ResourceType>, Table);

/// What differs between providers.
pub struct Provider {
    /// How each type is read, if it can be.
    pub table: fn(&str) -> Option<Reading>,
    /// What a path into a resource's results stands for.
    pub result: fn(ResourceType, &str) -> Option<Attribute>,
    /// Where the results of a resource are that other resources may quote.
    pub quoted_results: fn(ResourceType) -> Vec<&'static str>,
    /// The type of a resource that no table reads, where a design can link to it.
    pub linked: fn(&str) -> Option<ResourceType>,
    /// Results and settings of the tool itself, as `name`, and defaults of arguments that no table has, as `name=value`.
    pub unremarkable: &'static str,
    /// Arguments that no table has and that the provider fills in, so that they are news only in source.
    pub filled_in: &'static str,
}

/// An instance in ARM's shape.
pub struct Part<'a> {
    pub instance: &'a Instance,
    /// `None` for a piece of another resource.
    pub kind: Option<ResourceType>,
    pub address: Option<Address>,
    pub body: Tree,
}
