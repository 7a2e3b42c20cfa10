//! Storage drivers.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, DRIVERS, Some(Section::Storage), "Storage drivers", "aks/csi-storage-drivers";
    /// Volumes that one node mounts at a time.
    DISK_DRIVER: bool = switch("storageProfile.diskCSIDriver.enabled", "Azure Disks")
        .default("true").essential().since("2022-04-01");
    /// SMB and NFS shares that many pods mount together.
    FILE_DRIVER: bool = switch("storageProfile.fileCSIDriver.enabled", "Azure Files")
        .default("true").essential().since("2022-04-01");
    /// Mounts blob containers as file systems.
    BLOB_DRIVER: bool = switch("storageProfile.blobCSIDriver.enabled", "Blob storage")
        .default("false").essential().since("2022-09-01");
    /// Takes and restores snapshots of volumes.
    SNAPSHOT_CONTROLLER: bool =
        switch("storageProfile.snapshotController.enabled", "Volume snapshots")
            .default("true").essential().since("2022-04-01");
}
