//! Defaults of a node pool.

use super::{Answer, Mode, is_automatic, same_as, usual_if};
use crate::{
    Node, Read, Skip,
    catalog::{Design, Pool, cluster, pool::*},
    facts::{self, OsDisk, Version},
    field::DefaultValue,
    node::Place,
};

pub fn first_system_pool(design: Node<'_, Design>) -> Read<Option<Node<'_, Pool>>> {
    Ok(design
        .pools()?
        .find(|pool| pool.is(MODE, "System") == Ok(true)))
}

pub fn version(place: Place<'_>) -> Answer<'_> {
    same_as(place.spec.cluster(), cluster::VERSION)
}

pub fn count(place: Place<'_>) -> Answer<'_> {
    let pool = Node::new(place);
    if pool.on(AUTOSCALING)? {
        same_as(pool, MIN_COUNT)
    } else {
        Ok(DefaultValue::Usual)
    }
}

pub fn max_pods(place: Place<'_>) -> Answer<'_> {
    Ok(DefaultValue::Text(
        Mode::of_pool(Node::new(place))?.default_max_pods(),
    ))
}

pub fn surge(place: Place<'_>) -> Answer<'_> {
    usual_if(!Node::new(place).is(PRIORITY, "Spot")?)
}

pub fn pod_allocation(place: Place<'_>) -> Answer<'_> {
    usual_if(place.has(POD_SUBNET.field)?)
}

pub fn gateway_prefix(place: Place<'_>) -> Answer<'_> {
    usual_if(Node::new(place).is(MODE, "Gateway")?)
}

pub fn os_sku(place: Place<'_>) -> Answer<'_> {
    let pool = Node::new(place);
    Ok(if pool.is(OS_TYPE, "Windows")? {
        // The docs say 2025 from Kubernetes 1.36, and the API's schema still says 2022.
        match pool
            .effective(VERSION)
            .ok()
            .flatten()
            .and_then(Version::parse)
        {
            Some(Version { minor: ..36, .. }) => DefaultValue::Text("Windows2022"),
            _ => DefaultValue::OneOf(&["Windows2022", "Windows2025"]),
        }
    } else if !is_automatic(pool.cluster())? {
        DefaultValue::Text("Ubuntu")
    } else if pool.is(MODE, "System")? {
        DefaultValue::Text("AzureLinux")
    } else {
        DefaultValue::OneOf(&["AzureLinux", "Ubuntu"])
    })
}

/// The disk that nodes of this size get in the pool. `None` where our table cannot say.
pub fn os_disk(pool: Node<Pool>, size: &str) -> Read<Option<OsDisk>> {
    Ok(disk_for(size, asks_for_ephemeral(pool)?, asked_gib(pool)?))
}

pub fn os_disk_type(place: Place<'_>) -> Answer<'_> {
    let pool = Node::new(place);
    let disk = own_disk(pool, only_possible_type(pool)?, asked_gib(pool)?)?;
    Ok(DefaultValue::Text(disk.type_name()))
}

pub fn os_disk_size(place: Place<'_>) -> Answer<'_> {
    let pool = Node::new(place);
    let disk = own_disk(pool, asks_for_ephemeral(pool)?, None)?;
    Ok(DefaultValue::Built(i64::from(disk.gib).into()))
}

fn own_disk(pool: Node<Pool>, ephemeral: Option<bool>, gib: Option<u32>) -> Read<OsDisk> {
    let disk = pool
        .get(VM_SIZE)?
        .and_then(|size| disk_for(size, ephemeral, gib));
    disk.ok_or(Skip::Undecided)
}

fn disk_for(size: &str, ephemeral: Option<bool>, gib: Option<u32>) -> Option<OsDisk> {
    facts::vm_size(size)?.os_disk(ephemeral, gib)
}

fn asked_gib(pool: Node<Pool>) -> Read<Option<u32>> {
    Ok(pool.get(OS_DISK_SIZE)?.map(|gib| gib as u32))
}

fn asks_for_ephemeral(pool: Node<Pool>) -> Read<Option<bool>> {
    if pool.has(OS_DISK_TYPE)? {
        pool.is(OS_DISK_TYPE, "Ephemeral").map(Some)
    } else {
        only_possible_type(pool)
    }
}

/// A Spot machine with an ephemeral disk cannot be deallocated, so Azure cannot pick one for it.
fn only_possible_type(pool: Node<Pool>) -> Read<Option<bool>> {
    let is_deallocated = pool.is(EVICTION_POLICY, "Deallocate")? && pool.is(PRIORITY, "Spot")?;
    Ok(is_deallocated.then_some(false))
}
