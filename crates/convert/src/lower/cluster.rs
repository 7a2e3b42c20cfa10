//! The cluster, its pools and its maintenance windows, and the order of all that surrounds them.

use aks_spec::Path;
use aks_spec::catalog::design;

use super::surroundings::Surroundings;
use super::{Lowering, top};
use crate::graph::{Attribute, Kind, Node, Term};

impl Lowering<'_> {
    pub(super) fn cluster(&mut self, surroundings: Surroundings) {
        let item = self.setting(design::CLUSTER.field);
        let empty = || Node {
            origin: Some(top(design::CLUSTER.field)),
            ..Node::map([])
        };
        let mut item = self.each_item(item).pop().unwrap_or_else(empty);
        let inline_pools = item.take("agentPoolProfiles");
        self.gaps.extend(
            inline_pools
                .iter()
                .flat_map(|list| list.gaps("Pools belong in the design's own list of node pools.")),
        );
        item.fill(
            "location",
            Node {
                origin: self
                    .spec
                    .tree()
                    .get("location")
                    .map(|_| top(design::LOCATION.field)),
                ..self.location.clone().into()
            },
        );

        // A cluster cannot be created without a pool inline, and a redeployment cannot add one there:
        // https://github.com/Azure/AKS/issues/2495
        let mut pools = self.rows(design::POOLS.field);
        let primary = self
            .primary_pool(&pools)
            .map(|position| pools.remove(position));
        let primary_autoscales = primary
            .as_ref()
            .is_some_and(|pool| may_be_on(pool, "enableAutoScaling"));
        if let Some(pool) = primary {
            item.fill("agentPoolProfiles", Node::list([pool]));
        }
        let mut cluster = self.named_resource(self.cluster.clone(), Kind::Cluster, item);
        let body = cluster.body.clone();
        // The autoscaler owns the count: https://github.com/Azure/AKS/issues/1627
        cluster
            .ignore_changes
            .extend(primary_autoscales.then_some("properties.agentPoolProfiles.0.count"));

        let grants = self.grants(&body);
        cluster.depends_on = surroundings.prerequisites;
        cluster
            .depends_on
            .extend(grants.before_cluster.iter().map(|grant| grant.name.clone()));
        self.resources.extend(grants.before_cluster);
        self.resources.push(cluster);

        let mut pools = self.children(&self.cluster.clone(), Kind::AgentPool, "pool", pools);
        for pool in &mut pools {
            pool.ignore_changes.extend(
                may_be_on(&pool.body, "properties.enableAutoScaling").then_some("properties.count"),
            );
        }
        if let Some(first) = pools.first_mut() {
            first
                .depends_on
                .extend(grants.before_pools.iter().map(|grant| grant.name.clone()));
        }
        self.resources.extend(grants.before_pools);
        let last_pool = self.add_in_turn(pools, None);
        let windows = self.rows(design::MAINTENANCE.field);
        let windows = self.children(
            &self.cluster.clone(),
            Kind::Maintenance,
            "maintenance",
            windows,
        );
        self.add_in_turn(windows, last_pool);

        self.cluster_outputs(&body);
        for (identity, credentials) in surroundings.credentials {
            let has_issuer =
                has_issuer(&body) || may_be_on(&body, "properties.oidcIssuerProfile.enabled");
            self.federated_credentials(&identity, credentials, has_issuer);
        }
        self.monitoring(&body);
        self.resources.extend(grants.others);
    }

    /// The pool that `primaryPool` names, or else the first system pool, or else the first.
    fn primary_pool(&mut self, pools: &[Node]) -> Option<usize> {
        let path = top(design::PRIMARY_POOL.field);
        let chosen = self
            .spec
            .tree()
            .at(&path)
            .filter(|value| !value.is_blank())
            .map(|value| {
                let reference = value.as_reference().map_or_else(
                    || format!("nodePools/{}", value.scalar().unwrap_or_default()),
                    str::to_owned,
                );
                let origin: Option<Path> = self.spec.item(&reference).map(|place| place.path());
                pools.iter().position(|pool| pool.origin == origin)
            });
        if chosen == Some(None) {
            self.gap(path, "This does not name one of the design's pools.");
        }
        let first_system = || {
            pools
                .iter()
                .position(|pool| text_is(pool, "mode", "System"))
        };
        chosen
            .flatten()
            .or_else(first_system)
            .or((!pools.is_empty()).then_some(0))
    }

    /// Only what the cluster is sure to have: a template that reads a missing property fails at its very end.
    fn cluster_outputs(&mut self, body: &Node) {
        self.output(
            "cluster id",
            "The cluster's resource ID.",
            self.of_cluster(Attribute::Id),
        );
        let is_private = is_on(
            body,
            "properties.apiServerAccessProfile.enablePrivateCluster",
        );
        let fqdn = if is_private {
            Attribute::PrivateFqdn
        } else {
            Attribute::Fqdn
        };
        self.output(
            "fqdn",
            "The host name of the API server.",
            self.of_cluster(fqdn),
        );
        if has_issuer(body) {
            self.output(
                "oidc issuer url",
                "The issuer of the cluster's service account tokens.",
                self.of_cluster(Attribute::OidcIssuer),
            );
        }
        if has_managed_identity(body) {
            self.output(
                "kubelet object id",
                "The principal that nodes pull images as.",
                self.of_cluster(Attribute::KubeletObjectId),
            );
            self.output(
                "kubelet client id",
                "The client ID of the kubelet's identity.",
                self.of_cluster(Attribute::KubeletClientId),
            );
        }
    }
}

fn is_on(node: &Node, path: &str) -> bool {
    node.get(path).and_then(Node::as_bool) == Some(true)
}

/// On, or left to a parameter.
pub(super) fn may_be_on(node: &Node, path: &str) -> bool {
    is_on(node, path)
        || matches!(
            node.get(path).and_then(Node::term),
            Some(Term::Parameter(_))
        )
}

pub(super) fn text_is(node: &Node, path: &str, wanted: &str) -> bool {
    node.get(path)
        .and_then(Node::as_text)
        .is_some_and(|text| text.eq_ignore_ascii_case(wanted))
}

fn has_issuer(cluster: &Node) -> bool {
    is_on(cluster, "properties.oidcIssuerProfile.enabled")
        || text_is(cluster, "sku.name", "Automatic")
}

pub(super) fn has_managed_identity(cluster: &Node) -> bool {
    cluster.get("identity").is_some() && !text_is(cluster, "identity.type", "None")
}
