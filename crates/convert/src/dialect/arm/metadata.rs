//! The parts of a design that a template has no form for. The import lays them over what it reads from the resources.

use aks_spec::catalog::{design, network};
use aks_spec::{Field, Path, Value};

use crate::graph::{Graph, Kind};
use crate::template::Item;

/// Top-level keys of the spec. Null says that the design has no such key, though the resources suggest one.
pub fn metadata(graph: &Graph) -> Item {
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
            true,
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
