//! Where pods get their addresses.

use super::is_automatic;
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
        Self::chosen(cluster)?.map_or_else(|| Self::without_plugin_mode(cluster), Ok)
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

    /// What the mode would be if the design did not ask for overlay.
    pub(super) fn without_plugin_mode(cluster: Node<Cluster>) -> Read<Self> {
        if let Some(mode) = Self::of_other_plugin(cluster)? {
            return Ok(mode);
        }
        for pool in cluster.pools()? {
            if let Some(mode) = Self::of_pod_subnet(pool)? {
                return Ok(mode);
            }
        }
        Self::without_pod_subnet(cluster)
    }

    /// The mode that the cluster's own fields settle, whatever its pools say.
    fn chosen(cluster: Node<Cluster>) -> Read<Option<Self>> {
        Ok(match Self::of_other_plugin(cluster)? {
            None => cluster.get(cluster::PLUGIN_MODE)?.map(|_| Self::Overlay),
            other => other,
        })
    }

    fn of_other_plugin(cluster: Node<Cluster>) -> Read<Option<Self>> {
        Ok(if cluster.is(cluster::NETWORK_PLUGIN, "azure")? {
            None
        } else if cluster.is(cluster::NETWORK_PLUGIN, "kubenet")? {
            Some(Self::Kubenet)
        } else {
            Some(Self::OwnPlugin)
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
        let is_flat = cluster.has(cluster::NETWORK_PLUGIN)? && !is_automatic(cluster)?;
        Ok(if is_flat {
            Self::NodeSubnet
        } else {
            Self::Overlay
        })
    }

    pub fn default_max_pods(self) -> &'static str {
        match self {
            Self::NodeSubnet => "30",
            Self::Kubenet | Self::DynamicPodSubnet | Self::StaticBlockPodSubnet => "110",
            Self::Overlay | Self::OwnPlugin => "250",
        }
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

pub fn is_dual_stack(cluster: Node<Cluster>) -> Read<bool> {
    let families = cluster.list(cluster::IP_FAMILIES)?;
    Ok(families
        .iter()
        .any(|(_, family)| family.eq_ignore_ascii_case("IPv6")))
}
