//! Defaults of pod networking and outbound traffic.

use super::{Answer, Mode, is_automatic, is_dual_stack, same_as, text_or_usual, usual_if};
use crate::{
    Cidr, Key, Node, Read, Skip,
    catalog::{Cluster, cluster::*, pool},
    cidr,
    field::{DefaultValue, List},
    node::Place,
};

/// Whether anything names a node subnet, be it by a parameter.
pub fn has_own_network(cluster: Node<Cluster>) -> Read<bool> {
    for pool in cluster.pools()? {
        if pool.has(pool::SUBNET)? {
            return Ok(true);
        }
    }
    Ok(cluster.has(HOSTED_NODE_SUBNET)? || cluster.has(HOSTED_SYSTEM_SUBNET)?)
}

pub fn plugin_mode(place: Place<'_>) -> Answer<'_> {
    text_or_usual(
        "overlay",
        Mode::without_plugin_mode(Node::new(place))? == Mode::Overlay,
    )
}

pub fn cni_mode(place: Place<'_>) -> Answer<'_> {
    text_or_usual("transparent", Node::new(place).is(NETWORK_PLUGIN, "azure")?)
}

pub fn policy(place: Place<'_>) -> Answer<'_> {
    text_or_usual("cilium", Node::new(place).is(DATAPLANE, "cilium")?)
}

pub fn ip_families(_: Place<'_>) -> Answer<'_> {
    Ok(DefaultValue::Built(vec!["IPv4".into()].into()))
}

pub fn pod_range(place: Place<'_>) -> Answer<'_> {
    match listed_ipv4(place, POD_CIDRS)? {
        DefaultValue::Usual => usual_pod_range(place),
        listed => Ok(listed),
    }
}

pub fn pod_ranges(place: Place<'_>) -> Answer<'_> {
    if place.raw(POD_CIDR.field)?.is_none() && usual_pod_range(place)? == DefaultValue::Absent {
        return Ok(DefaultValue::Absent);
    }
    only_range(place, POD_CIDR)
}

fn usual_pod_range(place: Place<'_>) -> Answer<'_> {
    usual_if(!Node::new(place).is(NETWORK_PLUGIN, "none")?)
}

pub fn service_range(place: Place<'_>) -> Answer<'_> {
    listed_ipv4(place, SERVICE_CIDRS)
}

pub fn service_ranges(place: Place<'_>) -> Answer<'_> {
    only_range(place, SERVICE_CIDR)
}

fn listed_ipv4(place: Place<'_>, list: Key<Cluster, List<Cidr>>) -> Answer<'_> {
    let ranges = Node::new(place).list(list)?;
    let found = ranges.iter().find(|(_, range)| cidr::is_ipv4(*range));
    let written = place
        .raw(list.field)?
        .and_then(|list| list.as_list()?.get(found?.0));
    Ok(written.map_or(DefaultValue::Usual, DefaultValue::Copy))
}

/// With dual stack, AKS adds an IPv6 range of its own choice.
fn only_range(place: Place<'_>, single: Key<Cluster, Cidr>) -> Answer<'_> {
    if is_dual_stack(Node::new(place))? {
        return Err(Skip::Undecided);
    }
    let range = place.raw(single.field)?.cloned();
    Ok(DefaultValue::Built(
        vec![range.unwrap_or_else(|| single.field.default.into())].into(),
    ))
}

pub fn observability(place: Place<'_>) -> Answer<'_> {
    same_as(Node::new(place), ADVANCED_NETWORKING)
}

pub fn security(place: Place<'_>) -> Answer<'_> {
    let cluster = Node::new(place);
    text_or_usual(
        "true",
        cluster.on(ADVANCED_NETWORKING)? && cluster.is(DATAPLANE, "cilium")?,
    )
}

pub fn policy_level(place: Place<'_>) -> Answer<'_> {
    text_or_usual("FQDN", Node::new(place).on(NETWORK_SECURITY)?)
}

pub fn outbound_type(place: Place<'_>) -> Answer<'_> {
    let cluster = Node::new(place);
    text_or_usual(
        "managedNATGateway",
        is_automatic(cluster)? && !has_own_network(cluster)?,
    )
}

pub fn load_balancer_setting(place: Place<'_>) -> Answer<'_> {
    usual_if(!place.is_set_to(OUTBOUND_TYPE.field, "userDefinedRouting")?)
}

pub fn outbound_addresses(place: Place<'_>) -> Answer<'_> {
    if place.has(LB_IPS.field)? || place.has(LB_PREFIXES.field)? {
        return Ok(DefaultValue::Absent);
    }
    load_balancer_setting(place)
}

pub fn outbound_ipv6_addresses(place: Place<'_>) -> Answer<'_> {
    match load_balancer_setting(place)? {
        DefaultValue::Usual => text_or_usual("1", is_dual_stack(Node::new(place))?),
        absent => Ok(absent),
    }
}
