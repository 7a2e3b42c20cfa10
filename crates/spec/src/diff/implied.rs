//! What Azure uses for a field that is not set, where that depends on other fields.

use crate::{
    Field, Key, Node, Value,
    catalog::{Cluster, Design, Pool, cluster::*, credential, design, network, pool},
    facts,
    node::Place,
    plan::{self, Mode},
};

/// The value in force for an unset field of this object. `None` where nobody can say.
pub fn implied(field: &'static Field, place: Place) -> Option<Value> {
    let dependent = match (place.typed(), place.typed()) {
        (Some(cluster), _) => of_cluster(field, cluster),
        (_, Some(pool)) => of_pool(field, pool),
        _ => of_design(field, place.spec.design()),
    };
    dependent.or_else(|| (!field.default.is_empty()).then(|| field.default.into()))
}

/// What the field holds, or else its plain default.
fn in_force<S, T>(node: Node<S>, key: Key<S, T>) -> Option<Value> {
    let default = || (!key.field.default.is_empty()).then(|| key.field.default.into());
    node.place.raw(key.field).ok()?.cloned().or_else(default)
}

fn of_design(field: &Field, design: Node<Design>) -> Option<Value> {
    if field == design::PRIMARY_POOL.field {
        let crate::Step::Index(index) = *plan::primary_pool(design).ok()??.path().last()? else {
            return None;
        };
        let pools = design::POOLS.field.path;
        return Some(Value::reference(&format!(
            "{pools}/{}",
            design.place.spec.label(pools, index)
        )));
    }
    if field == credential::AUDIENCES.field {
        return Some(vec!["api://AzureADTokenExchange".into()].into());
    }
    in_force(design, design::LOCATION).filter(|_| field == network::LOCATION.field)
}

type Implication = (&'static Field, fn(Node<Cluster>) -> Option<Value>);

static OF_CLUSTER: &[Implication] = &[
    (KIND.field, |it| in_force(it, SKU_NAME)),
    (NODE_RESOURCE_GROUP.field, node_resource_group),
    (NETWORK_PLUGIN.field, |_| Some("azure".into())),
    (PLUGIN_MODE.field, |it| {
        (Mode::of(it) == Ok(Mode::Overlay)).then(|| "overlay".into())
    }),
    (NETWORK_MODE.field, |_| Some("transparent".into())),
    (NETWORK_POLICY.field, |it| {
        Some(
            if it.is(DATAPLANE, "cilium").ok()? {
                "cilium"
            } else {
                "none"
            }
            .into(),
        )
    }),
    (IP_FAMILIES.field, |_| Some(vec!["IPv4".into()].into())),
    (POD_CIDR.field, |it| {
        in_force(it, POD_CIDRS)?.as_list()?.first().cloned()
    }),
    (POD_CIDRS.field, |it| {
        Some(vec![in_force(it, POD_CIDR)?].into())
    }),
    (SERVICE_CIDR.field, |it| {
        in_force(it, SERVICE_CIDRS)?.as_list()?.first().cloned()
    }),
    (SERVICE_CIDRS.field, |it| {
        Some(vec![in_force(it, SERVICE_CIDR)?].into())
    }),
    (NETWORK_OBSERVABILITY.field, |it| {
        in_force(it, ADVANCED_NETWORKING)
    }),
    (NETWORK_SECURITY.field, |it| {
        in_force(it, ADVANCED_NETWORKING)
    }),
    (ADVANCED_POLICIES.field, |_| Some("FQDN".into())),
    (PUBLIC_NETWORK_ACCESS.field, |_| Some("Enabled".into())),
    (IDENTITY_TYPE.field, |_| Some("None".into())),
    (OIDC_ISSUER.field, |_| Some(false.into())),
    (KUBELET_CLIENT_ID.field, |it| in_force(it, KUBELET_IDENTITY)),
    (KUBELET_OBJECT_ID.field, |it| in_force(it, KUBELET_IDENTITY)),
    (DELAY_AFTER_DELETE.field, |it| in_force(it, SCAN_INTERVAL)),
    (SCHEDULER_MODE.field, |_| Some("Default".into())),
    (HOSTED_SYSTEM.field, |_| Some(false.into())),
];

fn of_cluster(field: &Field, cluster: Node<Cluster>) -> Option<Value> {
    let (_, implication) = OF_CLUSTER.iter().find(|(owner, _)| *owner == field)?;
    implication(cluster)
}

fn node_resource_group(cluster: Node<Cluster>) -> Option<Value> {
    let design = cluster.design();
    let (group, region) = (
        design.get(design::RESOURCE_GROUP).ok()??,
        design.get(design::LOCATION).ok()??,
    );
    Some(plan::default_node_group(group, cluster.get(NAME).ok()??, region).into())
}

fn of_pool(field: &Field, pool: Node<Pool>) -> Option<Value> {
    let disk = || {
        let size = facts::vm_size(pool.get(pool::VM_SIZE).ok()??)?;
        let ephemeral = pool
            .get(pool::OS_DISK_TYPE)
            .ok()?
            .map(|kind| kind.eq_ignore_ascii_case("Ephemeral"));
        size.os_disk(
            ephemeral,
            pool.get(pool::OS_DISK_SIZE).ok()?.map(|gib| gib as u32),
        )
    };
    Some(match () {
        () if field == pool::VERSION.field => in_force(pool.cluster(), VERSION)?,
        () if field == pool::MAX_PODS.field => (plan::max_pods(pool).ok()? as i64).into(),
        () if field == pool::OS_DISK_SIZE.field => i64::from(disk()?.gib).into(),
        () if field == pool::OS_DISK_TYPE.field => if disk()?.ephemeral {
            "Ephemeral"
        } else {
            "Managed"
        }
        .into(),
        () if field == pool::OS_SKU.field => if pool.is(pool::OS_TYPE, "Windows").ok()? {
            "Windows2022"
        } else {
            "Ubuntu"
        }
        .into(),
        () => return None,
    })
}
