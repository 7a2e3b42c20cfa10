//! Gyro's cluster requires much that Azure does not, and lacks much that Azure has.

use aks_providers::gyro::{NETWORK, PRIVATE, SUBNET};
use aks_spec::catalog::{defaults::Mode, pool};
use aks_spec::{Path, ResourceType};

use super::resolver::Resolver;
use crate::dialect::mapping::{Mapper, holds_at};
use crate::dialect::os_disk::OsDisks;
use crate::gap::Gap;
use crate::graph::{Attribute, Data, Graph, Node, Resource, Term};

pub(super) struct Cluster<'a> {
    graph: &'a mut Graph,
    mapper: &'a mut Mapper<Resolver>,
    /// Stand in for the subnet of the pools that have none.
    asked_subnet: Option<(Term, Term)>,
    disks: OsDisks,
}

impl<'a> Cluster<'a> {
    /// Moves the pools into the cluster, and adds what Gyro requires. Gives the cluster's region.
    pub fn prepare(graph: &'a mut Graph, mapper: &'a mut Mapper<Resolver>) -> Option<Node> {
        let extra_pools: Vec<_> = graph
            .resources
            .extract_if(.., |resource| resource.kind == ResourceType::AgentPool)
            .collect();
        let position = graph
            .resources
            .iter()
            .position(|resource| resource.kind == ResourceType::Cluster)?;
        let mut body = std::mem::replace(&mut graph.resources[position].body, Node::map([]));
        let mut cluster = Self {
            disks: OsDisks::of(&graph.design),
            graph,
            mapper,
            asked_subnet: None,
        };

        let mut pools = body
            .take("properties.agentPoolProfiles")
            .map(|list| list.items().to_vec())
            .unwrap_or_default();
        pools.extend(extra_pools.into_iter().map(|mut pool| {
            let mut flat = pool.body.take("properties").unwrap_or(Node::map([]));
            pool.body
                .take("name")
                .into_iter()
                .for_each(|name| flat.fill("name", name));
            Node {
                origin: Some(pool.origin),
                ..flat
            }
        }));
        if pools.is_empty() {
            cluster.gap(
                Path::of("nodePools"),
                "Gyro cannot create a cluster without a pool, so add one to the file.",
            );
        }
        let had_own_identity = holds_at(&body, "identity.type", "UserAssigned");
        cluster.identity(&mut body);
        cluster.ssh(&mut body);
        let was_overlay = body
            .get("properties.networkProfile.networkPluginMode")
            .is_some();
        let max_pods = cluster.network(&mut body).default_max_pods();
        for pool in pools
            .iter()
            .filter(|pool| was_overlay && pool.get("maxPods").is_none())
        {
            let reason = "Without overlay each pod takes an address of the subnet, so the export writes Azure's lower default for that.";
            cluster.gap(
                pool.origin.clone().unwrap_or_default().key("maxPods"),
                reason,
            );
        }
        pools
            .iter_mut()
            .for_each(|pool| cluster.pool(pool, max_pods));
        body.fill("properties.agentPoolProfiles", Node::list(pools));
        if let Some(private) = body
            .get("properties.apiServerAccessProfile.enablePrivateCluster")
            .cloned()
        {
            body.fill(PRIVATE, private);
        }
        let region = body.get("location").cloned();
        cluster.graph.resources[position].body = body;
        if had_own_identity {
            grant_to_system_identity(&mut cluster.graph.resources, position);
        }
        region
    }

    fn gap(&mut self, path: Path, reason: &str) {
        self.mapper.gaps.push(Gap::new(path, reason));
    }

    fn identity(&mut self, body: &mut Node) {
        if let Some(none) = body.take_if("identity.type", |kind| kind.as_text() == Some("None"))
            && body
                .get("properties.servicePrincipalProfile.clientId")
                .is_none()
        {
            self.mapper.refuse(
                &none,
                "gives a system-assigned identity to a cluster that has no service principal",
            );
        }
        if body.get("identity.type").is_some() {
            let reason = "takes a managed identity or a service principal, not both";
            if !holds_at(body, "properties.servicePrincipalProfile.clientId", "msi") {
                self.mapper
                    .refuse_at(body, &["properties.servicePrincipalProfile"], reason);
            }
        }
        if holds_at(body, "identity.type", "UserAssigned") {
            let reason = "gives the cluster a system-assigned identity, which gets the roles that the design derives, but no others";
            self.mapper.refuse_at(body, &["identity"], reason);
        }
    }

    fn ssh(&mut self, body: &mut Node) {
        if body
            .get("properties.linuxProfile.ssh.publicKeys.0.keyData")
            .is_some()
        {
            return body.fill("properties.linuxProfile.adminUsername", "azureuser");
        }
        let reason = "Gyro requires an SSH key for the nodes, and the design has none. The export asks for one.";
        self.gap(Path::of("cluster.linuxProfile"), reason);
        let key = Term::Parameter(self.graph.ask(
            "sshPublicKey",
            "The public key that may sign in to the nodes.",
        ));
        body.take("properties.linuxProfile.ssh");
        body.fill("properties.linuxProfile.adminUsername", "azureuser");
        body.fill(
            "properties.linuxProfile.ssh.publicKeys",
            Node::list([Node::map([("keyData", key.into())])]),
        );
    }

    /// Gives the mode of the network that Gyro builds.
    fn network(&mut self, body: &mut Node) -> Mode {
        let Some(profile) = body.get_mut("properties.networkProfile") else {
            return Mode::Overlay;
        };
        if profile.get("networkPluginMode").is_some() {
            profile.fill("networkPlugin", "azure");
            let reason = "has no overlay, so pods take their addresses from the node subnet, which must have room for them";
            self.mapper.refuse_at(
                profile,
                &["networkPluginMode", "podCidr", "podCidrs"],
                reason,
            );
        }
        if holds_at(profile, "networkPlugin", "azure") {
            Mode::NodeSubnet
        } else if holds_at(profile, "networkPlugin", "kubenet") {
            Mode::Kubenet
        } else {
            Mode::Overlay
        }
    }

    fn pool(&mut self, pool: &mut Node, max_pods: &str) {
        let path = pool.origin.clone().unwrap_or_default();
        self.subnet(pool, &path);
        self.count(pool);
        pool.fill("maxPods", Term::Number(max_pods.to_owned()));
        match self.disks.get(pool) {
            Some(disk) => {
                pool.fill("osDiskType", disk.type_name());
                pool.fill("osDiskSizeGB", Term::Number(disk.gib.to_string()));
            }
            None if pool.get("osDiskType").is_none() => self.gap(
                path.key("osDiskType"),
                "Gyro requires a disk type, and the export cannot tell whether Azure would take an ephemeral one. It writes Managed.",
            ),
            None => {}
        }
        // An eviction policy is what makes a Spot pool in Gyro.
        if holds_at(pool, "scaleSetPriority", "Spot") {
            pool.fill(
                "scaleSetEvictionPolicy",
                pool::EVICTION_POLICY.field.default,
            );
        } else {
            let spot_settings = ["scaleSetEvictionPolicy", "spotMaxPrice"];
            self.mapper.refuse_at(
                pool,
                &spot_settings,
                "takes this only on a pool that is known to be Spot",
            );
        }
    }

    /// Gyro creates a pool with its minimum size, whether it autoscales or not, and only later looks at the count.
    fn count(&mut self, pool: &mut Node) {
        if pool.get("enableAutoScaling").is_none() || holds_at(pool, "enableAutoScaling", "false") {
            self.mapper.refuse_at(
                pool,
                &["minCount", "maxCount"],
                "takes this only on a pool that autoscales",
            );
            pool.fill("count", Term::Number(pool::COUNT.field.default.to_owned()));
            pool.get("count")
                .cloned()
                .into_iter()
                .for_each(|count| pool.fill("minCount", count));
        } else if pool.get("count").map(|count| &count.data)
            != pool.get("minCount").map(|least| &least.data)
        {
            self.mapper
                .refuse_at(pool, &["count"], "starts an autoscaled pool at its minimum");
        }
    }

    fn subnet(&mut self, pool: &mut Node, path: &Path) {
        let id = pool.take("vnetSubnetID");
        let parts = id.as_ref().and_then(Node::term).and_then(|id| match id {
            Term::Reference(subnet, _) => {
                let (network, name) = self.mapper.resolver.subnets.get(subnet).cloned()?;
                Some((Term::Reference(network, Attribute::Id), name))
            }
            _ => split_subnet_id(id),
        });
        let (network, subnet) = parts.unwrap_or_else(|| {
            let reason = "Gyro requires a network and the name of a subnet in it for every pool. The export asks for them.";
            self.gap(path.clone().key("vnetSubnetID"), reason);
            let mut ask = |name, description| Term::Parameter(self.graph.ask(name, description));
            let asked = self.asked_subnet.get_or_insert_with(|| {
                (ask("networkId", "The ID of the virtual network of the nodes."), ask("subnetName", "The subnet of the nodes in that network."))
            });
            asked.clone()
        });
        let origin = id.and_then(|id| id.origin);
        pool.fill(
            NETWORK,
            Node {
                origin: origin.clone(),
                data: Data::Leaf(network),
            },
        );
        pool.fill(
            SUBNET,
            Node {
                origin,
                data: Data::Leaf(subnet),
            },
        );
    }
}

/// The roles that the cluster waited for go to the identity that it has now, and so must follow it.
fn grant_to_system_identity(resources: &mut Vec<Resource>, position: usize) {
    let (cluster, awaited) = (
        resources[position].name.clone(),
        resources[position].depends_on.clone(),
    );
    let is_needed = |resource: &mut Resource| {
        resource.derived
            && resource.kind == ResourceType::RoleAssignment
            && awaited.contains(&resource.name)
    };
    let mut grants: Vec<_> = resources.extract_if(..position, is_needed).collect();
    for principal in grants
        .iter_mut()
        .filter_map(|grant| grant.body.get_mut("properties.principalId"))
    {
        *principal = Term::Reference(cluster.clone(), Attribute::PrincipalId).into();
    }
    resources.extend(grants);
}

/// The network's ID and the subnet's name.
fn split_subnet_id(id: &Term) -> Option<(Term, Term)> {
    const SEPARATOR: &str = "/subnets/";
    let parts = id.parts();
    parts.iter().enumerate().rev().find_map(|(position, part)| {
        let Term::Text(text) = part else { return None };
        let start = text.to_ascii_lowercase().rfind(SEPARATOR)?;
        let network = parts[..position]
            .iter()
            .cloned()
            .chain([Term::text(&text[..start])]);
        let subnet = [Term::text(&text[start + SEPARATOR.len()..])]
            .into_iter()
            .chain(parts[position + 1..].iter().cloned());
        Some((Term::concat(network), Term::concat(subnet)))
    })
}
