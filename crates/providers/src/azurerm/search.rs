//! What Terraform calls each field of a design.

use aks_spec::catalog::{self, design};
use aks_spec::{Field, Path};

use super::addons::MAINTENANCE;
use super::pool::DEFAULT_POOL;
use super::types::{ATTACHMENTS, RESOURCES};
use crate::Kind;
use crate::mapping::{Row, Shape, Table};

type Mapped = (&'static Field, &'static Row, String);

/// Each field with an argument that sets it, such as `network_profile.pod_cidr`. A field can have several.
pub fn terraform_names() -> Vec<(&'static Field, String)> {
    let mut names: Vec<(&Field, String)> = Vec::new();
    for (field, _, name) in mapped_fields() {
        if !names
            .iter()
            .any(|(own, own_name)| *own == field && *own_name == name)
        {
            names.push((field, name));
        }
    }
    names
}

fn mapped_fields() -> Vec<Mapped> {
    let resources = RESOURCES
        .iter()
        .filter_map(|(kind, _, table)| Some((*table, place_of(*kind)?, "")));
    let attachments = ATTACHMENTS.iter().filter_map(|attachment| {
        let place = place_of(attachment.owner)?.key(attachment.property);
        Some((
            attachment.table,
            if attachment.repeats {
                place.index(0)
            } else {
                place
            },
            "",
        ))
    });
    let windows = MAINTENANCE.iter().filter_map(|row| match row.shape {
        Shape::Block(table) => Some((table, place_of(Kind::Maintenance)?, row.name)),
        _ => None,
    });
    let default_pool =
        place_of(Kind::AgentPool).map(|place| (DEFAULT_POOL, place, "default_node_pool"));
    let mut mapped = Vec::new();
    for (table, place, block) in resources
        .chain(attachments)
        .chain(windows)
        .chain(default_pool)
    {
        collect(table, &place, block, &mut mapped);
    }
    mapped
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

fn collect(table: Table, place: &Path, block: &str, mapped: &mut Vec<Mapped>) {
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
        let found = catalog::locate(&place).filter(|_| is_named && !row.arm.is_empty());
        mapped.extend(found.map(|found| (found.field, row, name.clone())));
        match row.shape {
            Shape::Block(table) | Shape::Group(table) => collect(table, &place, &name, mapped),
            Shape::Blocks(table) => collect(table, &place.index(0), &name, mapped),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mapping::spelling;
    use aks_formats::tree::Tree;

    /// Otherwise an export would build another cluster than the design's, and an import would drop a choice.
    #[test]
    fn what_a_table_takes_for_unchosen_is_azures_default() {
        let differing = mapped_fields()
            .into_iter()
            .filter_map(|(field, row, name)| {
                let Shape::Single(form) = row.shape else {
                    return None;
                };
                let unchosen = spelling(&form.read(&Tree::text(row.unchosen?)));
                (!field.default.is_empty() && !unchosen.eq_ignore_ascii_case(field.default))
                    .then(|| format!("{name}: {unchosen}, not {}", field.default))
            });
        assert_eq!(differing.collect::<Vec<_>>(), [""; 0]);
    }
}
