//! Defaults of the cluster and its surroundings, but for its networking.

use super::{Answer, first_system_pool, same_as, text_or_usual, usual_if};
use crate::{
    Node, Read, Skip, Value,
    catalog::{Cluster, cluster::*, design, network},
    facts::Version,
    field::DefaultValue,
    node::Place,
};

const ON_OR_OFF: DefaultValue = DefaultValue::OneOf(&["true", "false"]);

pub fn is_automatic(cluster: Node<Cluster>) -> Read<bool> {
    cluster.is(SKU_NAME, "Automatic")
}

fn minor(cluster: Node<Cluster>) -> Read<Option<u32>> {
    Ok(cluster
        .get(VERSION)?
        .and_then(Version::parse)
        .map(|it| it.minor))
}

pub fn oidc_issuer(place: Place<'_>) -> Answer<'_> {
    let cluster = Node::new(place);
    if is_automatic(cluster)? {
        return Ok(DefaultValue::Text("true"));
    }
    Ok(match minor(cluster)? {
        Some(..34) => DefaultValue::Text("false"),
        Some(_) => DefaultValue::Text("true"),
        None => ON_OR_OFF,
    })
}

/// From 1.36 Automatic routes through the Gateway API, and no source says what this switch then is.
pub fn app_routing(place: Place<'_>) -> Answer<'_> {
    let cluster = Node::new(place);
    if !is_automatic(cluster)? {
        return Ok(DefaultValue::Usual);
    }
    Ok(match minor(cluster)? {
        Some(..36) => DefaultValue::Text("true"),
        _ => ON_OR_OFF,
    })
}

pub fn public_fqdn(place: Place<'_>) -> Answer<'_> {
    text_or_usual("true", Node::new(place).on(PRIVATE_CLUSTER)?)
}

pub fn portal_kind(place: Place<'_>) -> Answer<'_> {
    same_as(Node::new(place), SKU_NAME)
}

pub fn delay_after_delete(place: Place<'_>) -> Answer<'_> {
    same_as(Node::new(place), SCAN_INTERVAL)
}

/// Only a reference stands for the identity's other IDs too.
pub fn kubelet_id(place: Place<'_>) -> Answer<'_> {
    let reference = place
        .raw(KUBELET_IDENTITY.field)?
        .filter(|it| it.as_reference().is_some());
    Ok(reference.map_or(DefaultValue::Absent, DefaultValue::Copy))
}

pub fn node_group_name(group: &str, cluster: &str, location: &str) -> String {
    format!("MC_{group}_{cluster}_{}", location.replace(' ', ""))
}

pub fn node_group(place: Place<'_>) -> Answer<'_> {
    let design = place.spec.design();
    let parts = (
        design.get(design::RESOURCE_GROUP)?,
        Node::new(place).get(NAME)?,
        design.get(design::LOCATION)?,
    );
    let (Some(group), Some(cluster), Some(location)) = parts else {
        return Err(Skip::Undecided);
    };
    Ok(DefaultValue::Built(
        node_group_name(group, cluster, location).into(),
    ))
}

/// A setting alone does not make a network, and is an error without one.
pub fn network_setting(place: Place<'_>) -> Answer<'_> {
    usual_if(place.has(network::NAME.field)? || place.has(network::ID.field)?)
}

pub fn network_region(place: Place<'_>) -> Answer<'_> {
    match network_setting(place)? {
        DefaultValue::Usual => same_as(place.spec.design(), design::LOCATION),
        absent => Ok(absent),
    }
}

pub fn primary_pool(place: Place<'_>) -> Answer<'_> {
    let pools = design::POOLS.field.path;
    Ok(
        first_system_pool(place.spec.design())?.map_or(DefaultValue::Absent, |pool| {
            let label = place.spec.label(pools, pool.place.row());
            DefaultValue::Built(Value::reference(&format!("{pools}/{label}")))
        }),
    )
}

pub fn audiences(_: Place<'_>) -> Answer<'_> {
    Ok(DefaultValue::Built(vec![TOKEN_EXCHANGE.into()].into()))
}

/// The audience that Entra expects of a federated token.
pub const TOKEN_EXCHANGE: &str = "api://AzureADTokenExchange";
