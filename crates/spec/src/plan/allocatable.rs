//! What is left of a node for pods: <https://learn.microsoft.com/azure/aks/node-resource-reservations>

use super::max_pods;
use crate::{
    Node, Read,
    catalog::{Pool, pool},
    facts::{Version, VmSize},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allocatable {
    pub millicores: u64,
    /// Like AKS's own examples, this counts 1,000 MB for each GiB of the machine.
    pub memory_mb: u64,
}

/// The settings of a pool that decide how much AKS keeps back on each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reservation {
    pub max_pods: u64,
    pub windows: bool,
    /// Kubernetes before 1.29 kept back a share of the memory, whatever the number of pods.
    pub by_share: bool,
}

impl Reservation {
    pub fn of(pool: Node<Pool>) -> Read<Self> {
        // A version that is given at deployment is taken for a current one.
        let version = pool.effective(pool::VERSION).ok().flatten();
        Ok(Self {
            max_pods: max_pods(pool)?,
            windows: pool.is(pool::OS_TYPE, "Windows")?,
            by_share: version
                .and_then(Version::parse)
                .is_some_and(|version| version.minor < 29),
        })
    }

    pub fn leaves(&self, size: &VmSize) -> Allocatable {
        let (cores, memory) = (
            u64::from(size.usable_vcpus),
            u64::from(size.memory_mib) * 1000 / 1024,
        );
        let kept_millicores = match cores {
            ..=2 => 20 + 40 * cores,
            _ => 100 + 10 * cores,
        };
        let for_windows = if self.windows { 2000 } else { 0 };
        Allocatable {
            millicores: (1000 * cores).saturating_sub(kept_millicores),
            memory_mb: memory.saturating_sub(self.kept_memory(memory) + for_windows),
        }
    }

    /// For the kubelet, and as the threshold of eviction.
    fn kept_memory(&self, memory: u64) -> u64 {
        if !self.by_share {
            return (20 * self.max_pods + 50).min(memory / 4) + 100;
        }
        let bands = [
            (0, 4_000, 25),
            (4_000, 8_000, 20),
            (8_000, 16_000, 10),
            (16_000, 128_000, 6),
            (128_000, u64::MAX, 2),
        ];
        let shares =
            bands.map(|(from, to, percent)| (memory.clamp(from, to) - from) * percent / 100);
        shares.iter().sum::<u64>() + 750
    }
}

impl std::fmt::Display for Allocatable {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (cores, memory) = (self.millicores / 10, self.memory_mb / 100);
        write!(
            out,
            "{}.{:02} vCPUs, {}.{} GiB",
            cores / 100,
            cores % 100,
            memory / 10,
            memory % 10
        )
    }
}
