//! The disks of a pool's nodes.

use super::prelude::*;
use crate::{
    check::{PoolSize, Severity},
    facts::OsDisk,
};

/// By itself Azure picks an ephemeral disk only where it can work.
const EPHEMERAL: Term =
    set_to(pool::OS_DISK_TYPE, "Ephemeral").fix("Use a managed disk", "Managed");
const ULTRA_DISKS: Term = on(pool::ULTRA_SSD).fix("Turn off Ultra Disks", "");
/// The regions with zones that have also offered Ultra Disks to machines outside them.
const ULTRA_WITHOUT_ZONES: [&str; 6] = [
    "brazilsouth",
    "centralindia",
    "eastasia",
    "germanywestcentral",
    "koreacentral",
    "southcentralus",
];

pub static RULES: &[Rule] = &[
    Rule::error("ephemeral-disk-on-unsupported-size", "aks/concepts-storage")
        .why("An ephemeral OS disk lives on the host's own storage, which some sizes do not expose.")
        .code("VMSizeDoesNotSupportEphemeralOS")
        .size_when(|size| size.ephemeral_os == Some(false), &[EPHEMERAL], "takes no ephemeral OS disk. Choose a size with a local disk, or a managed disk."),
    Rule::error("ephemeral-disk-too-large", "aks/concepts-storage")
        .why("An ephemeral OS disk must fit in the size's cache, temporary disk or NVMe disks.")
        .code("VMCannotFitEphemeralOSDisk")
        .sizes(too_large),
    Rule::error("ephemeral-disk-with-deallocated-spot", "virtual-machines/ephemeral-os-disks-faq")
        .why("An ephemeral disk is lost when its machine leaves the host, so the machine cannot be deallocated.")
        .when(
            &[is(pool::EVICTION_POLICY, "Deallocate").fix("Delete evicted nodes", "Delete"), SPOT, EPHEMERAL],
            "Spot nodes with an ephemeral OS disk cannot be deallocated on eviction.",
        ),
    Rule::warning("ephemeral-disk-with-deallocated-nodes", "aks/scale-down-mode")
        .why("Deallocating keeps a node's disk for its next start, and an ephemeral disk cannot be kept.")
        .when(
            &[is(pool::SCALE_DOWN_MODE, "Deallocate").fix("Delete removed nodes", "Delete"), EPHEMERAL],
            "Deallocating removed nodes is unsupported with an ephemeral OS disk.",
        ),
    Rule::error("pod-data-without-temporary-disk", "templates/microsoft.containerservice/managedclusters")
        .why("The kubelet can keep its data on the temporary disk only where the size has one.")
        .size_when(
            |size| size.local_disk_gib == Some(0),
            &[is(pool::KUBELET_DISK, "Temporary").fix("Keep pod data on the OS disk", "")],
            "has no temporary disk for pod data.",
        ),
    Rule::error("ultra-disks-on-unsupported-size", "aks/use-ultra-disks")
        .why("Ultra Disks attach only to sizes with premium storage.")
        .size_when(|size| size.premium_storage == Some(false), &[ULTRA_DISKS], "lacks the premium storage that Ultra Disks need. Choose a size with an s in its name."),
    Rule::error("ultra-disks-without-zone", "aks/use-ultra-disks")
        .why("In most regions with zones, an Ultra Disk attaches only to a machine in a zone.")
        .when(
            &[ULTRA_DISKS, not(has(pool::ZONES)), pool_that(pool::ZONES, ultra_disks_need_zone)],
            "In this region, Ultra Disks need pool {pool} to be in an availability zone.",
        ),
];

fn ultra_disks_need_zone(pool: Node<Pool>) -> Read<bool> {
    let region = pool.design().get(design::LOCATION)?.and_then(facts::region);
    Ok(region.is_some_and(|region| {
        region.zones > Some(0) && !ULTRA_WITHOUT_ZONES.contains(&region.name)
    }))
}

/// Reports differ on whether AKS shrinks its default to fit, so an unset size draws a warning.
fn too_large(it: &PoolSize, report: &mut Report) -> Read<()> {
    let pool = it.pool;
    let Some(room) = it
        .size
        .ephemeral_gib
        .filter(|_| it.size.ephemeral_os == Some(true))
    else {
        return Ok(());
    };
    if !pool
        .place
        .is_set_to(pool::OS_DISK_TYPE.field, "Ephemeral")?
    {
        return Ok(());
    }
    let asked = pool.get(pool::OS_DISK_SIZE)?.filter(|gib| *gib > 0);
    let gib = asked.unwrap_or(OsDisk::DEFAULT_GIB.into());
    if gib > room.into() {
        let asker = if asked.is_some() {
            "the pool asks for"
        } else {
            "the default is"
        };
        let finding = it
            .report(
                report,
                &format!("has room for an ephemeral OS disk of {room} GiB, and {asker} {gib}."),
            )
            .related(pool.at(pool::OS_DISK_SIZE))
            .related(pool.at(pool::OS_DISK_TYPE));
        if room >= OsDisk::LEAST_GIB {
            finding
                .severity(if asked.is_some() {
                    Severity::Error
                } else {
                    Severity::Warning
                })
                .fix(
                    &format!("Use {room} GiB"),
                    pool.set(pool::OS_DISK_SIZE, i64::from(room)),
                );
        }
        finding.fix(
            "Use a managed disk",
            pool.set(pool::OS_DISK_TYPE, "Managed"),
        );
    }
    Ok(())
}
