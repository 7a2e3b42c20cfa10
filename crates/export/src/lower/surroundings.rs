//! What a design owns around its cluster, each kind before those that can refer to it.

use aks_providers::name::Name;
use aks_spec::catalog::{design, identity, network, private_dns_zone, subnet};
use aks_spec::{Field, plan};

use super::{Item, Lowering, top};
use crate::graph::{Attribute, Kind, Node, Resource, Term};

/// What the cluster's own lowering needs to know of its surroundings.
#[derive(Default)]
pub(super) struct Surroundings {
    /// The cluster waits for these, though it need not refer to them.
    pub prerequisites: Vec<Name>,
    /// Each identity's federated credentials. They follow the cluster, which issues the tokens.
    pub credentials: Vec<(Name, Node)>,
}

impl Lowering<'_> {
    pub(super) fn surroundings(&mut self) -> Surroundings {
        let mut surroundings = Surroundings::default();
        for mut item in self.rows(design::IDENTITIES.field) {
            let credentials = item.take(identity::CREDENTIALS.field.path);
            let identity = self.resource(Kind::Identity, "identity", item);
            surroundings
                .credentials
                .extend(credentials.map(|list| (identity.name.clone(), list)));
            self.resources.push(identity);
        }
        self.add_all(design::WORKSPACES.field, Kind::Workspace, "workspace", &[]);
        // Left to Azure, an address would be Basic, which neither a NAT gateway nor a Standard load balancer takes.
        let standard = ("sku.name", "Standard");
        self.add_all(
            design::PUBLIC_IP_PREFIXES.field,
            Kind::PublicIpPrefix,
            "ip prefix",
            &[standard],
        );
        self.add_all(
            design::PUBLIC_IPS.field,
            Kind::PublicIp,
            "public ip",
            &[standard, ("publicIPAllocationMethod", "Static")],
        );
        self.add_all(
            design::NAT_GATEWAYS.field,
            Kind::NatGateway,
            "nat gateway",
            &[standard],
        );
        self.add_all(
            design::ROUTE_TABLES.field,
            Kind::RouteTable,
            "route table",
            &[],
        );
        self.add_all(
            design::SECURITY_GROUPS.field,
            Kind::NetworkSecurityGroup,
            "security group",
            &[],
        );
        let last_subnet = self.network();
        surroundings.prerequisites.extend(last_subnet.clone());
        for zone in self.rows(design::PRIVATE_DNS_ZONES.field) {
            surroundings
                .prerequisites
                .extend(self.private_dns_zone(zone, last_subnet.clone()));
        }
        surroundings
    }

    fn add_all(
        &mut self,
        field: &'static Field,
        kind: Kind,
        noun: &str,
        defaults: &[(&str, &str)],
    ) {
        for mut item in self.rows(field) {
            defaults
                .iter()
                .for_each(|(path, value)| item.fill(path, *value));
            let resource = self.resource(kind, noun, item);
            self.resources.push(resource);
        }
    }

    /// Gives the subnet that is written last.
    fn network(&mut self) -> Option<Name> {
        let network = self.setting(design::NETWORK.field);
        let Some(mut network) = self
            .each_item(network)
            .pop()
            .filter(|network| !network.entries().is_empty())
        else {
            if !self.rows(design::SUBNETS.field).is_empty() {
                self.gap(
                    top(design::SUBNETS.field),
                    "The design has no virtual network to put subnets in.",
                );
            }
            return None;
        };
        if let Some(id) = network.get(network::ID.field.path).and_then(Node::term) {
            self.describe_network(id.clone());
            return None;
        }
        let inline_subnets = network.take("subnets");
        self.gaps.extend(
            inline_subnets
                .iter()
                .flat_map(|list| list.gaps("Subnets belong in the design's own list of subnets.")),
        );
        let name = self.names.claim("virtual network", "resource");
        let network = self.named_resource(name.clone(), Kind::VirtualNetwork, network);
        self.resources.push(network);
        let subnets = self.rows(design::SUBNETS.field);
        let subnets = self.children(&name, Kind::Subnet, "subnet", subnets);
        // A network takes one write at a time: https://github.com/Azure/bicep/issues/5132
        self.add_in_turn(subnets, None)
    }

    /// An existing network is only checked. References to its subnets become IDs.
    fn describe_network(&mut self, id: Term) {
        self.items.insert(
            top(design::NETWORK.field),
            Item::Described {
                id: id.clone(),
                name: Term::text(""),
            },
        );
        for item in self.rows(design::SUBNETS.field) {
            for attachment in [
                subnet::SECURITY_GROUP,
                subnet::ROUTE_TABLE,
                subnet::NAT_GATEWAY,
            ] {
                let owned = item
                    .get(attachment.field.path)
                    .filter(|node| matches!(node.term(), Some(Term::Reference(..))));
                let reason = "The subnet exists already and is not deployed, so you must attach this to it yourself.";
                self.gaps
                    .extend(owned.iter().flat_map(|node| node.gaps(reason)));
            }
            if let (Some(path), Some(name)) = (
                item.origin.clone(),
                item.get("name").and_then(Node::term).cloned(),
            ) {
                let id = Term::concat([id.clone(), Term::text("/subnets/"), name.clone()]);
                self.items.insert(path, Item::Described { id, name });
            }
        }
    }

    /// Gives the link that is written last. AKS links the zone by itself if it finds no link, and ours would then fail.
    fn private_dns_zone(&mut self, mut item: Node, last_subnet: Option<Name>) -> Option<Name> {
        let links = item.take(private_dns_zone::LINKS.field.path);
        item.fill("location", "global");
        let zone = self.resource(Kind::PrivateDnsZone, "zone", item);
        let name = zone.name.clone();
        self.resources.push(zone);
        let mut links = self.each_item(links);
        for link in &mut links {
            link.fill("location", "global");
            link.fill("registrationEnabled", Term::Bool(false));
        }
        let links = self.children(&name, Kind::PrivateDnsLink, "link", links);
        self.add_in_turn(links, last_subnet.clone())
            .filter(|last| Some(last) != last_subnet.as_ref())
    }

    /// An identity takes one credential at a time.
    pub(super) fn federated_credentials(&mut self, identity: &Name, list: Node) {
        let lacks_issuer = plan::lacks_issuer(self.spec.cluster()) == Ok(true);
        let mut credentials = Vec::new();
        for mut item in self.each_item(Some(list)) {
            if item.get("issuer").is_none() && lacks_issuer {
                self.gap(
                    item.origin.unwrap_or_default(),
                    "The cluster's OIDC issuer is off, so there is no issuer to trust.",
                );
                continue;
            }
            item.fill("issuer", self.of_cluster(Attribute::OidcIssuer));
            item.take_if("audiences", |audiences| {
                audiences.term().is_none() && audiences.items().is_empty()
            });
            item.fill(
                "audiences",
                Node::list(["api://AzureADTokenExchange".into()]),
            );
            credentials.push(item);
        }
        if !credentials.is_empty() {
            let description = "The client ID for the azure.workload.identity/client-id annotation of its service accounts.";
            let client_id = Term::Reference(identity.clone(), Attribute::ClientId);
            self.output(
                &format!("{} client id", identity.snake()),
                description,
                client_id,
            );
        }
        let credentials = self.children(
            identity,
            Kind::FederatedCredential,
            "credential",
            credentials,
        );
        self.add_in_turn(credentials, None);
    }

    pub(super) fn children(
        &mut self,
        parent: &Name,
        kind: Kind,
        noun: &str,
        items: Vec<Node>,
    ) -> Vec<Resource> {
        let child = |item| Resource {
            parent: Some(parent.clone()),
            ..self.resource(kind, noun, item)
        };
        items.into_iter().map(child).collect()
    }
}
