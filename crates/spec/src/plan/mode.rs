//! Where pods get their addresses.

use crate::{
    Node, Read,
    catalog::{Cluster, Pool, cluster, pool},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Overlay,
    Kubenet,
    NodeSubnet,
    DynamicPodSubnet,
    StaticBlockPodSubnet,
    /// A plugin that the user installs.
    OwnPlugin,
}

impl Mode {
    /// With pod subnets, the mode of the first pool that has one.
    pub fn of(cluster: Node<Cluster>) -> Read<Self> {
        if let Some(mode) = Self::chosen(cluster)? {
            return Ok(mode);
        }
        for pool in cluster.pools()? {
            if let Some(mode) = Self::of_pod_subnet(pool)? {
                return Ok(mode);
            }
        }
        Self::without_pod_subnet(cluster)
    }

    pub fn of_pool(pool: Node<Pool>) -> Read<Self> {
        let cluster = pool.cluster();
        match Self::chosen(cluster)? {
            Some(mode) => Ok(mode),
            None => {
                Self::of_pod_subnet(pool)?.map_or_else(|| Self::without_pod_subnet(cluster), Ok)
            }
        }
    }

    /// The mode that the cluster's own fields settle, whatever its pools say.
    fn chosen(cluster: Node<Cluster>) -> Read<Option<Self>> {
        Ok(if cluster.is(cluster::NETWORK_PLUGIN, "kubenet")? {
            Some(Self::Kubenet)
        } else if cluster.is(cluster::NETWORK_PLUGIN, "none")? {
            Some(Self::OwnPlugin)
        } else {
            cluster
                .is(cluster::PLUGIN_MODE, "overlay")?
                .then_some(Self::Overlay)
        })
    }

    fn of_pod_subnet(pool: Node<Pool>) -> Read<Option<Self>> {
        if !pool.has(pool::POD_SUBNET)? {
            return Ok(None);
        }
        let is_static = pool.is(pool::POD_IP_ALLOCATION, "StaticBlock")?;
        Ok(Some(if is_static {
            Self::StaticBlockPodSubnet
        } else {
            Self::DynamicPodSubnet
        }))
    }

    /// Overlay is the default only while no plugin is named. AKS Automatic always has it.
    fn without_pod_subnet(cluster: Node<Cluster>) -> Read<Self> {
        let is_flat =
            cluster.has(cluster::NETWORK_PLUGIN)? && !cluster.is(cluster::SKU_NAME, "Automatic")?;
        Ok(if is_flat {
            Self::NodeSubnet
        } else {
            Self::Overlay
        })
    }

    /// Whether each node takes a /24 of the pod range.
    pub fn has_node_blocks(self) -> bool {
        matches!(self, Self::Overlay | Self::Kubenet)
    }

    pub fn has_pod_subnet(self) -> bool {
        matches!(self, Self::DynamicPodSubnet | Self::StaticBlockPodSubnet)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Overlay => "Azure CNI Overlay",
            Self::Kubenet => "kubenet",
            Self::NodeSubnet => "Azure CNI, node subnet",
            Self::DynamicPodSubnet => "Azure CNI, dynamic pod subnet",
            Self::StaticBlockPodSubnet => "Azure CNI, static block pod subnet",
            Self::OwnPlugin => "Your own CNI plugin",
        }
    }
}

/// The most pods on one node: the pool's setting, or the default of its network mode.
pub fn max_pods(pool: Node<Pool>) -> Read<u64> {
    if let Some(pods) = pool.get(pool::MAX_PODS)? {
        return Ok(pods as u64);
    }
    Ok(match Mode::of_pool(pool)? {
        Mode::NodeSubnet => 30,
        Mode::Kubenet | Mode::DynamicPodSubnet | Mode::StaticBlockPodSubnet => 110,
        Mode::Overlay | Mode::OwnPlugin => 250,
    })
}

pub fn is_dual_stack(cluster: Node<Cluster>) -> Read<bool> {
    let families = cluster.list(cluster::IP_FAMILIES)?;
    Ok(families
        .iter()
        .any(|(_, family)| family.eq_ignore_ascii_case("IPv6")))
}
