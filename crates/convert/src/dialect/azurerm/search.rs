//! What Terraform calls each field of a design.

use aks_spec::catalog::{self, design};
use aks_spec::{Field, Path};

use super::addons::MAINTENANCE;
use super::types::{ATTACHMENTS, RESOURCES};
use crate::dialect::mapping::{Shape, Table};
use crate::graph::Kind;

/// Each field with an argument that sets it, such as `network_profile.pod_cidr`. A field can have several.
pub fn terraform_names() -> Vec<(&'static Field, String)> {
    let mut names = Vec::new();
    for (kind, _, table) in RESOURCES {
        place_of(*kind).inspect(|place| collect(table, place, "", &mut names));
    }
    for attachment in ATTACHMENTS {
        let property = place_of(attachment.owner).map(|place| place.key(attachment.property));
        property.inspect(|place| {
            collect(
                attachment.table,
                &if attachment.repeats {
                    place.clone().index(0)
                } else {
                    place.clone()
                },
                "",
                &mut names,
            )
        });
    }
    for row in MAINTENANCE {
        if let (Shape::Block(table), Some(place)) = (row.shape, place_of(Kind::Maintenance)) {
            collect(table, &place, row.name, &mut names);
        }
    }
    names
}

/// Where a design holds the first resource of a kind.
fn place_of(kind: Kind) -> Option<Path> {
    let first = |field: &Field| Path::of(field.path).index(0);
    let first_in = |list: &Field, field: &Field| first(list).join(field.path).index(0);
    Some(match kind {
        Kind::Cluster => Path::of(design::CLUSTER.field.path),
        Kind::VirtualNetwork => Path::of(design::NETWORK.field.path),
        Kind::AgentPool => first(design::POOLS.field),
        Kind::Maintenance => first(design::MAINTENANCE.field),
        Kind::Subnet => first(design::SUBNETS.field),
        Kind::Identity => first(design::IDENTITIES.field),
        Kind::FederatedCredential => first_in(
            design::IDENTITIES.field,
            catalog::identity::CREDENTIALS.field,
        ),
        Kind::NetworkSecurityGroup => first(design::SECURITY_GROUPS.field),
        Kind::RouteTable => first(design::ROUTE_TABLES.field),
        Kind::NatGateway => first(design::NAT_GATEWAYS.field),
        Kind::PublicIp => first(design::PUBLIC_IPS.field),
        Kind::PublicIpPrefix => first(design::PUBLIC_IP_PREFIXES.field),
        Kind::PrivateDnsZone => first(design::PRIVATE_DNS_ZONES.field),
        Kind::PrivateDnsLink => first_in(
            design::PRIVATE_DNS_ZONES.field,
            catalog::private_dns_zone::LINKS.field,
        ),
        Kind::Workspace => first(design::WORKSPACES.field),
        Kind::DiagnosticSetting => first(design::DIAGNOSTICS.field),
        Kind::RoleAssignment => first(design::GRANTS.field),
        _ => return None,
    })
}

fn collect(table: Table, place: &Path, block: &str, names: &mut Vec<(&'static Field, String)>) {
    for row in table.iter().filter(|row| !row.import_only) {
        let keys = row
            .arm
            .split('.')
            .filter(|key| !key.is_empty() && *key != "properties");
        let place = keys.fold(place.clone(), |place, key| match key.parse() {
            Ok(index) => place.index(index),
            Err(_) => place.key(key),
        });
        let parts: Vec<&str> = [block, row.name]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect();
        let name = parts.join(".");
        let is_named = !row.name.is_empty() || matches!(row.shape, Shape::Switch(..));
        if let Some(found) = catalog::locate(&place).filter(|_| is_named && !row.arm.is_empty())
            && !names
                .iter()
                .any(|(field, own)| *field == found.field && *own == name)
        {
            names.push((found.field, name.clone()));
        }
        match row.shape {
            Shape::Block(table) | Shape::Group(table) => collect(table, &place, &name, names),
            Shape::Blocks(table) => collect(table, &place.index(0), &name, names),
            _ => {}
        }
    }
}
