//! The parts of a design that a template has no form for. The import lays them over what it reads from the resources.

use aks_spec::catalog::{design, network, parameter};
use aks_spec::{Field, Path, Value};

use crate::graph::{Graph, InArm, Kind};
use crate::template::{Item, Template};

/// Top-level keys of the spec. Null says that the design has no such key, though the resources suggest one.
pub fn metadata(graph: &Graph, template: &Template) -> Item {
    let get = |field: &Field| graph.design.tree().get(field.path);
    let creates_group = graph
        .resources
        .iter()
        .any(|resource| resource.kind == Kind::ResourceGroup);
    let describes_network = get(design::NETWORK.field)
        .and_then(|it| it.get(network::ID.field.path))
        .is_some_and(|id| !id.is_blank());
    let is_set = |field: &'static Field| (field, get(field).is_some());
    let fields = [
        (
            design::API_VERSION.field,
            get(design::API_VERSION.field).is_none(),
        ),
        (
            design::RESOURCE_GROUP.field,
            get(design::RESOURCE_GROUP.field).is_some() != creates_group,
        ),
        (
            design::CREATE_RESOURCE_GROUP.field,
            get(design::CREATE_RESOURCE_GROUP.field).is_some() && !creates_group,
        ),
        (
            design::LOCATION.field,
            get(design::LOCATION.field).is_none(),
        ),
        (
            design::PARAMETERS.field,
            !carries_parameters(graph, template),
        ),
        (design::NETWORK.field, describes_network),
        (design::SUBNETS.field, describes_network),
        is_set(design::RESERVED_RANGES.field),
        is_set(design::PROMETHEUS_WORKSPACE.field),
        (design::PRIMARY_POOL.field, true),
        is_set(design::GRANTS.field),
        is_set(design::DERIVE_GRANTS.field),
        is_set(design::DISMISSED.field),
    ];
    let entry = |field: &'static Field| {
        (
            field.path,
            Item::from_value(
                get(field).unwrap_or(&Value::Null),
                Some(Path::of(field.path)),
            ),
        )
    };
    Item::object(
        fields
            .into_iter()
            .filter(|(_, travels)| *travels)
            .map(|(field, _)| entry(field)),
    )
}

/// Whether the template's own parameters are the design's, no more and no less.
fn carries_parameters(graph: &Graph, template: &Template) -> bool {
    let declared = graph
        .design
        .tree()
        .get(design::PARAMETERS.field.path)
        .and_then(Value::as_list)
        .unwrap_or_default();
    let is_plain = |each: &crate::graph::Parameter| {
        each.origin.is_none() || each.default.is_none() || each.in_arm == InArm::Asked
    };
    let is_same = |(own, written): (&Value, &crate::template::Parameter)| {
        let text = |field: &Field| own.get(field.path).and_then(Value::scalar);
        let type_name = if written.secret {
            format!("secure{}", written.type_name)
        } else {
            written.type_name.to_owned()
        };
        text(parameter::NAME.field) == Some(&written.name)
            && text(parameter::TYPE.field) == Some(&type_name)
    };
    declared.len() == template.parameters.len()
        && declared.iter().zip(&template.parameters).all(is_same)
        && graph.parameters.iter().all(is_plain)
}
