//! The OS disk that AKS picks when a pool leaves it open: https://learn.microsoft.com/azure/aks/concepts-storage

use super::VmSize;

/// AKS takes an ephemeral disk of its own accord only where this much fits.
const SMALLEST_DEFAULT_GIB: u32 = 128;
const LARGEST_GIB: u32 = 2040;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OsDisk {
    pub ephemeral: bool,
    pub gib: u32,
}

impl VmSize {
    /// The disk of a pool that asks for this type and size, or for neither. `None` where our facts do not settle it.
    pub fn os_disk(&self, ephemeral: Option<bool>, gib: Option<u32>) -> Option<OsDisk> {
        let ephemeral = match ephemeral {
            Some(chosen) => chosen,
            None => {
                self.ephemeral_os? && self.ephemeral_gib? >= gib.unwrap_or(SMALLEST_DEFAULT_GIB)
            }
        };
        let gib = match (gib, self.vcpus) {
            (Some(gib), _) => gib,
            (None, _) if ephemeral => self.ephemeral_gib?.min(LARGEST_GIB),
            (None, ..8) => 128,
            (None, 8..16) => 256,
            (None, 16..64) => 512,
            (None, _) => 1024,
        };
        Some(OsDisk { ephemeral, gib })
    }
}
