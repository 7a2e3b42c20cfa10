//! Adding and removing whole items: pools, subnets, identities and the rest.

use super::{Impact::*, tools::*, *};
use crate::{
    ResourceType,
    catalog::{EndpointConnection, pool},
    diff::survey::Survey,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemChange {
    Added,
    /// `in_use` if the new design still points at it.
    Removed {
        in_use: bool,
        was_primary: bool,
    },
}

/// `item` is a row of `list`, in the design that has it. `after` is of the new design.
pub fn item_verdict(
    tool: Tool,
    list: &'static Field,
    item: Place,
    change: ItemChange,
    after: &Survey,
) -> Verdict {
    let scope = item.scope();
    let source = scope.groups.first().map_or("", |group| group.docs);
    let noun = scope.noun;
    let ItemChange::Removed {
        in_use,
        was_primary,
    } = change
    else {
        return Verdict::new(
            InPlace,
            &format!("The {noun} is added beside what is there."),
            source,
        );
    };
    if let Some(pool) = item.typed() {
        return removed_pool(tool, pool, was_primary, after);
    }
    if item.typed::<EndpointConnection>().is_some() {
        let reason = "A private endpoint keeps its connection for life.";
        let route = Route::Other("Add an endpoint under a new name, then remove this one.");
        let source = "https://github.com/Azure/bicep-registry-modules/issues/1513";
        return Verdict::new(Refused, reason, source).by(route);
    }
    // Any other row is part of a resource's body, so every tool takes it away.
    let as_rows = || ResourceType::all().find(|kind| kind.key() == list.path && kind.is_deployed());
    let kind = ResourceType::held_at(list.path).or_else(as_rows);
    match (kind, tool) {
        (None, _) | (Some(ResourceType::Maintenance), Tool::Azurerm) => {
            Verdict::new(InPlace, &format!("The {noun} is taken away."), source)
        }
        (_, Tool::Arm) => Verdict::new(
            InPlace,
            &format!("A deployment never deletes: the {noun} stays in force until you delete it."),
            ARM,
        ),
        (Some(kind), _) => {
            let verdict = deletion(Some(kind), noun, source);
            match in_use {
                true => verdict.becomes(DeletesResource, "The design still uses it."),
                false => verdict,
            }
        }
    }
}

/// What it means that a tool deletes a resource. `kind` is `None` for one that only the provider has.
pub fn deletion(kind: Option<ResourceType>, noun: &str, source: &'static str) -> Verdict {
    let loss = match kind {
        Some(ResourceType::Registry) => ", along with every image that it holds",
        Some(ResourceType::KeyVault) => {
            ", along with its secrets and keys. After the retention they are lost for good"
        }
        Some(ResourceType::VaultKey) => {
            ", and the disks or secrets that it encrypts can no longer be read"
        }
        Some(ResourceType::Grafana) => ", along with its dashboards and alerts",
        Some(ResourceType::FluxConfiguration) => {
            ", along with the workloads of each kustomization that prunes"
        }
        Some(kind) if kind.definition().holds_state => {
            ", along with any address, role or data that it holds"
        }
        _ => ". It holds no data, but whatever relies on it stops working",
    };
    let reason = format!("The {noun} is deleted{loss}.");
    Verdict::new(DeletesResource, &reason, source)
}

fn removed_pool(tool: Tool, pool: Node<Pool>, was_primary: bool, after: &Survey) -> Verdict {
    const DELETING: &str = "aks/delete-node-pool";
    const DRAIN_FIRST: Route = Route::Other(
        "Make room in the other pools, then cordon and drain this one before it goes.",
    );
    const BY_HAND: Route = Route::Other("Drain the pool, then run az aks nodepool delete.");
    match tool {
        _ if pool.is(pool::MODE, "System") != Ok(false) && !after.has_system_pool => Verdict::new(
            Refused,
            "A cluster cannot lose its last system pool.",
            DELETING,
        )
        .by(Route::NewPrimaryPool),
        Tool::Azurerm if was_primary => {
            Verdict::new(ReplacesCluster, PRIMARY_IS_CLUSTER, AZURERM).by(ADOPT_PRIMARY)
        }
        Tool::Arm | Tool::Gyro => Verdict::new(
            InPlace,
            "The deployment does not delete the pool. It keeps running, and is billed, until \
             you do.",
            ARM,
        )
        .by(BY_HAND),
        Tool::Native if was_primary => Verdict::new(
            InPlace,
            "The primary pool is part of the cluster's own request, which never deletes one. \
             It keeps running until you do.",
            DELETING,
        )
        .by(BY_HAND),
        _ => Verdict::new(
            DeletesPool,
            "The pool's nodes are deleted, with whatever runs on them.",
            DELETING,
        )
        .by(DRAIN_FIRST),
    }
}
