//! What else to know of a change that goes through: conditions that no design shows, and moves that
//! Azure calls unsupported without saying that it refuses them.

use super::{Impact::*, conditions::*, *};
use crate::{
    Date,
    catalog::{
        api_version::{Standing, standing},
        cluster::*,
        maintenance, workspace,
    },
    plan::Mode,
};

/// Here a case's impact is the least that the change has.
static CASES: &[Case] = &[
    case(&[workspace::RETENTION.field], OneWay, "But logs that are older than this are deleted.").when(is_lowered),
    case(&[pool::COUNT.field], InPlace, "The surplus nodes are drained and removed.")
        .when(|it| is_lowered(it) && !is_after(it, pool::AUTOSCALING.field, "true")),
    case(
        &[NETWORK_PLUGIN.field],
        InPlace,
        "From kubenet, AKS supports it only with a user-assigned identity, which detaches the route table.",
    )
    .when(|it| {
        modes(it) == [Some(Mode::Kubenet), Some(Mode::Overlay)]
            && is_before(it, IDENTITY_TYPE.field, "SystemAssigned")
    }),
    case(
        &[DATAPLANE.field],
        InPlace,
        "AKS does not support the move to Cilium while the cluster has a Windows pool.",
    )
    .when(|it| it.becomes("cilium") && has_windows_pool(it.before.spec)),
    case(
        &[OUTBOUND_TYPE.field],
        InPlace,
        "Add the new outbound addresses to the authorized ranges, or the nodes lose the API server.",
    )
    .when(|it| it.after.has(AUTHORIZED_RANGES.field) == Ok(true)),
    case(
        &[NODE_PROVISIONING.field],
        InPlace,
        "Azure takes this only once the nodes that auto-provisioning made are gone, and each NodePool has a CPU limit of 0.",
    )
    .when(|it| it.was("Auto")),
    case(
        &[VNET_INTEGRATION.field],
        InPlace,
        "The Azure CLI asks for a subnet for the API server when a cluster exists already.",
    )
    .when(|it| it.becomes("true") && it.after.has(API_SUBNET.field) == Ok(false)),
    // The docs rule it out, and it has gone through: https://github.com/Azure/terraform-azurerm-aks/issues/301
    case(
        &[VERSION.field],
        InPlace,
        "With an upgrade channel, Azure may refuse to upgrade the control plane without its pools.",
    )
    .when(|it| {
        const CHANNELS: &str = "patch|stable|rapid";
        upgrades::is_usual_upgrade(it)
            && is_before(it, UPGRADE_CHANNEL.field, CHANNELS)
            && is_after(it, UPGRADE_CHANNEL.field, CHANNELS)
            && upgrades::leaves_pool_behind(it)
    }),
    case(
        &[VERSION.field],
        InPlace,
        "With a Spot pool, AKS asks that the control plane and the pools are upgraded separately.",
    )
    .when(|it| {
        let is_spot = |[_, pool]: &[Node<Pool>; 2]| {
            pool.is(pool::PRIORITY, "Spot") == Ok(true) && pool.has(pool::VERSION) == Ok(false)
        };
        upgrades::is_usual_upgrade(it) && upgrades::kept_pools(it).iter().any(is_spot)
    }),
    case(
        &[pool::SCALE_DOWN_MODE.field],
        OneWay,
        "Nodes that are deallocated now are deleted, with their disks.",
    )
    .when(|it| it.was("Deallocate")),
    case(
        &[SSH_KEYS.field],
        InPlace,
        "Changing the key is a preview, which Azure may refuse at a stable API version.",
    )
    .when(|it| !it.old.is_empty() && standing(it.after.spec.api_version()) != Standing::Preview),
    // See https://github.com/hashicorp/terraform-provider-azurerm/pull/23985.
    case(
        &[],
        InPlace,
        "Azure has refused changes to a window whose first day is past. Move that day on, or leave it out.",
    )
    .below(&["maintenanceWindow."])
    .when(|it| {
        let first_day = it.after.effective_text(maintenance::START_DATE.field);
        let first_day = first_day.ok().flatten().and_then(|day| day.parse::<Date>().ok());
        first_day.is_some_and(|day| day < it.today)
    }),
    case(
        &[KUBELET_IDENTITY.field],
        InPlace,
        "The new identity can pull from a registry only once it has AcrPull there.",
    ),
    case(
        &[SP_CLIENT_ID.field, SP_SECRET.field],
        InPlace,
        "Windows pools do not support new credentials: replace those pools afterwards.",
    )
    .when(|it| !it.old.is_empty() && !it.new.is_empty() && has_windows_pool(it.before.spec)),
    case(
        &[ISTIO_CA_VAULT.field],
        InPlace,
        "AKS does not support a move to your own authority in a mesh that runs. Turn the mesh off first.",
    )
    .when(|it| it.old.is_empty() && is_before(it, MESH_MODE.field, "Istio")),
    case(
        &[SECRETS_PROVIDER.field],
        InPlace,
        "Azure takes this only once the cluster has no SecretProviderClass.",
    )
    .when(|it| it.was("true")),
    case(
        &[INSIGHTS_WORKSPACE.field],
        InPlace,
        "Network flow logs may not follow to the new workspace.",
    )
    .when(|it| {
        is_before(it, INSIGHTS_FLOW_LOGS.field, "true") && is_after(it, INSIGHTS_FLOW_LOGS.field, "true")
    }),
];

pub(super) fn add(change: &Move, verdict: Verdict) -> Verdict {
    let caution = CASES.iter().find(|case| case.fits(change));
    match caution.filter(|_| !verdict.impact.is_destructive()) {
        Some(caution) => {
            let impact = verdict.impact.max(caution.impact);
            verdict.becomes(impact, caution.reason)
        }
        None => verdict,
    }
}
