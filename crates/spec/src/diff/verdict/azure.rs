//! What Azure itself allows, whichever tool asks.

use super::{Impact::*, conditions::*, *};
use crate::{
    catalog::{Cluster, Design, cluster::*, design, network, pool, subnet},
    facts::Version,
    field::Mutability,
};

const DISRUPTION: &str = "aks/node-disruption-policy";
pub(super) const MIGRATION: &str = "aks/update-azure-cni";

const DELETES_NETWORK: &str =
    "A network keeps its name for life, so the old one is deleted with all its subnets.";

static CASES: &[Case] = &[
    case(
        &[design::RESOURCE_GROUP.field],
        InPlace,
        "The group is chosen at deployment. Choose the one that the cluster is in.",
    )
    .when(|it| it.old.is_empty() || it.new.is_empty()),
    case(
        &[design::RESOURCE_GROUP.field],
        ReplacesCluster,
        "A cluster cannot move to another group, so this makes a new one.",
    )
    .source("aks/faq"),
    case(
        &[NAME.field],
        ReplacesCluster,
        "A cluster keeps its name for life, so this makes a new one.",
    )
    .source("aks/faq"),
    case(
        &[pool::NAME.field],
        ReplacesPool,
        "A pool keeps its name for life, so this makes a new one.",
    ),
    case(
        &[design::TAGS.field],
        InPlace,
        "Every resource that the design creates is updated, unless it has a tag of this name itself.",
    ),
    case(
        &[design::PROTECT.field],
        InPlace,
        "This decides whether the tool may delete the cluster, and changes nothing in it.",
    ),
    // Versions and plans
    case(
        &[VERSION.field, pool::VERSION.field],
        InPlace,
        "No minor version is crossed, as far as the two designs say.",
    )
    .when(|it| minors_ahead(it).is_none_or(|ahead| ahead == 0) && !has_other_patch(it)),
    case(
        &[pool::VERSION.field],
        Refused,
        "A pool can only go back to the version that it last ran, within seven days of its upgrade \
         and with automatic upgrades off. The designs do not say when that was.",
    )
    .when(|it| Version::parse(it.new) < Version::parse(it.old))
    .source("aks/roll-back-node-pool-version")
    .route(Route::Other(
        "Run az aks nodepool rollback while you can. Later, add a pool at the older version.",
    )),
    case(
        &[VERSION.field],
        Refused,
        "Kubernetes cannot go back to an older version.",
    )
    .when(|it| Version::parse(it.new) < Version::parse(it.old)),
    case(
        &[pool::VERSION.field],
        ReimagesNodes,
        "Each node is drained and reimaged in turn.",
    ),
    case(
        &[VERSION.field],
        OneWay,
        "AKS lets a cluster that is out of support skip to this version, but does not support the \
         upgrade itself. Every pool must go with it.",
    )
    .when(returns_to_support)
    .route(Route::Other(
        "A new cluster is safer, the more so the more versions are skipped.",
    )),
    case(
        &[VERSION.field],
        Refused,
        "A cluster goes up one minor version at a time, or three with long-term support. One that \
         is out of support may skip to the oldest supported version.",
    )
    .when(skips_versions)
    .route(Route::Other(
        "Deploy each supported minor version in turn, and let the pools catch up at each step.",
    )),
    case(
        &[VERSION.field],
        OneWay,
        "The control plane can never go back, and pools that follow it are reimaged.",
    ),
    case(
        &[SUPPORT_PLAN.field],
        OneWay,
        "Once the version has left community support, long-term support cannot be turned off.",
    )
    .when(|it| it.becomes("AKSLongTermSupport")),
    case(
        &[SUPPORT_PLAN.field],
        Refused,
        "This version has left community support, so it needs the long-term plan.",
    )
    .when(has_left_community_support)
    .route(Route::Other(
        "Upgrade to a version in community support first.",
    )),
    case(
        &[SUPPORT_PLAN.field],
        InPlace,
        "A version in community support can leave the long-term plan.",
    ),
    case(
        &[SKU_NAME.field],
        OneWay,
        "An Automatic cluster can become a standard one, and never the reverse.",
    )
    .when(|it| it.becomes("Base"))
    .source("aks/automatic/aks-automatic-sku-migration"),
    case(
        &[NODE_OS_CHANNEL.field],
        ReimagesNodes,
        "Nodes are reimaged on the way into or out of the Unmanaged channel.",
    )
    .when(|it| it.was("Unmanaged") || it.becomes("Unmanaged"))
    .source(DISRUPTION),
    case(
        &[HOSTED_SYSTEM.field],
        OneWay,
        "AKS stops hosting the system nodes of a cluster that becomes a standard one.",
    )
    .when(|it| {
        it.becomes("false")
            && is_before(it, SKU_NAME.field, "Automatic")
            && is_after(it, SKU_NAME.field, "Base")
    })
    .source("aks/automatic/aks-automatic-sku-migration"),
    case(
        &[HOSTED_SYSTEM.field],
        ReplacesCluster,
        "Whether AKS hosts the system nodes is settled when the cluster is made.",
    )
    .source("aks/automatic/aks-automatic-managed-system-node-pools-about"),
    // Pod networking
    case(
        &[NETWORK_PLUGIN.field, PLUGIN_MODE.field],
        Refused,
        "A cluster cannot move to overlay while it has Calico or Azure's network policies.",
    )
    .when(|it| leaves_for_overlay(it) && is_before(it, NETWORK_POLICY.field, "azure|calico"))
    .source(MIGRATION)
    .route(Route::Other(
        "Remove the policy engine with az aks update, move to overlay, then add an engine again.",
    )),
    case(
        &[DATAPLANE.field],
        Refused,
        "The moves to overlay and to Cilium are two operations.",
    )
    .when(|it| it.becomes("cilium") && leaves_for_overlay(it))
    .source(MIGRATION)
    .route(Route::Other(
        "Deploy the move to overlay first, and Cilium in a later deployment.",
    )),
    case(
        &[DATAPLANE.field],
        Refused,
        "A cluster cannot move to Cilium while it has node auto-provisioning.",
    )
    .when(|it| it.becomes("cilium") && is_before(it, NODE_PROVISIONING.field, "Auto"))
    .source(MIGRATION)
    .route(Route::Other(
        "Turn auto-provisioning off, move to Cilium, then turn it on again.",
    )),
    case(
        &[NETWORK_PLUGIN.field, PLUGIN_MODE.field],
        OneWay,
        "The move to overlay reimages every pool, and there is no way back.",
    )
    .when(moves_to_overlay)
    .source(MIGRATION),
    case(
        &[NETWORK_PLUGIN.field],
        ReplacesCluster,
        "The only move between plugins is from kubenet to Azure CNI with overlay.",
    )
    .source(MIGRATION),
    case(
        &[POD_CIDR.field, POD_CIDRS.field],
        InPlace,
        "Pods do not take their addresses from this range in both designs.",
    )
    .when(|it| {
        modes(it)
            .iter()
            .any(|mode| mode.is_some_and(|mode| !mode.has_node_blocks()))
    }),
    case(
        &[POD_CIDR.field, POD_CIDRS.field],
        OneWay,
        "The move from kubenet to overlay can bring a new range, which can then only grow.",
    )
    .when(|it| modes(it) == [Some(plan::Mode::Kubenet), Some(plan::Mode::Overlay)])
    .source(MIGRATION),
    case(
        &[POD_CIDR.field, POD_CIDRS.field],
        OneWay,
        "An overlay range can grow around the old one, and never shrink again.",
    )
    .when(widens_overlay)
    .source("aks/azure-cni-overlay-pod-expand"),
    case(
        &[IP_FAMILIES.field, POD_CIDRS.field, SERVICE_CIDRS.field],
        OneWay,
        "Adding IPv6 reimages the nodes, and no way back is documented.",
    )
    .when(|it| {
        it.new
            .strip_prefix(it.old)
            .is_some_and(|added| added.starts_with(' '))
            && gains_ipv6(it)
    })
    .source(DISRUPTION),
    case(
        &[POD_CIDR.field, POD_CIDRS.field],
        ReplacesCluster,
        "The pod range cannot move or shrink. It can only grow around itself, with \
         overlay and Linux pools.",
    )
    .source("aks/azure-cni-overlay-pod-expand"),
    case(
        &[DATAPLANE.field, NETWORK_POLICY.field],
        ReimagesNodes,
        "Every pool is reimaged to swap its network software.",
    )
    .source(DISRUPTION),
    // Outbound traffic
    case(
        &[OUTBOUND_TYPE.field],
        ReplacesCluster,
        "With node auto-provisioning the outbound type is fixed.",
    )
    .when(|it| it.before.is(NODE_PROVISIONING.field, "Auto") == Ok(true))
    .source("aks/node-auto-provisioning"),
    case(
        &[OUTBOUND_TYPE.field],
        ReplacesCluster,
        "A NAT gateway that AKS made can give way only to no outbound path at all.",
    )
    .when(|it| {
        it.was("managedNATGateway") && !["none", "block", "managednatgatewayv2"].contains(&it.new)
    }),
    case(
        &[OUTBOUND_TYPE.field],
        ReimagesNodes,
        "Connections drop, the outbound addresses change, and the nodes need a new image \
         afterwards.",
    ),
    case(
        &[LB_SKU.field],
        OneWay,
        "The move to Standard takes the cluster off line for a while, and cannot be undone.",
    )
    .when(|it| it.becomes("standard"))
    .source("aks/upgrade-basic-load-balancer-on-aks"),
    // The API server
    case(
        &[PRIVATE_CLUSTER.field],
        InPlace,
        "With virtual network integration the API server can switch between public and \
         private.",
    )
    .when(|it| is_after(it, VNET_INTEGRATION.field, "true"))
    .source("aks/api-server-vnet-integration"),
    case(
        &[PRIVATE_CLUSTER.field],
        ReplacesCluster,
        "Without virtual network integration, public or private is settled at creation.",
    ),
    case(
        &[PRIVATE_DNS_ZONE.field],
        InPlace,
        "The zone counts only while the cluster is private.",
    )
    .when(|it| !is_on_in_both(it, PRIVATE_CLUSTER.field)),
    case(
        &[PRIVATE_DNS_ZONE.field],
        OneWay,
        "Giving up the zone reimages the nodes, and it cannot come back.",
    )
    .when(|it| it.becomes("none")),
    case(
        &[PRIVATE_DNS_ZONE.field],
        ReplacesCluster,
        "The only change that the zone allows is to none.",
    ),
    case(
        &[VNET_INTEGRATION.field],
        OneWay,
        "The API server gets a new address and the nodes are reimaged. Restart the \
         cluster afterwards.",
    )
    .when(|it| it.becomes("true")),
    case(
        &[API_SUBNET.field],
        InPlace,
        "The subnet counts only with virtual network integration.",
    )
    .when(|it| !is_on_in_both(it, VNET_INTEGRATION.field)),
    case(
        &[API_SUBNET.field],
        ReplacesCluster,
        "The API server stays in the subnet where it was put.",
    ),
    // Identity
    case(
        &[OIDC_ISSUER.field, ENTRA.field],
        OneWay,
        "Once this is on, it cannot be turned off.",
    )
    .when(|it| it.was("false") || it.becomes("true")),
    case(
        &[IDENTITY_TYPE.field],
        OneWay,
        "A cluster that has a managed identity can never return to a service principal.",
    )
    .when(|it| it.was("none")),
    case(
        &[IDENTITY_TYPE.field],
        InPlace,
        "The two kinds of managed identity can be swapped. Give the new one its roles first.",
    )
    .when(|it| !it.becomes("none")),
    case(
        &[WINDOWS_ADMIN.field],
        ReplacesCluster,
        "A Windows profile cannot be added to a cluster that was made without one.",
    )
    .when(|it| it.old.is_empty())
    .source("aks/create-node-pools"),
    case(
        &[
            SSH_KEYS.field,
            ARTIFACT_SOURCE.field,
            BOOTSTRAP_REGISTRY.field,
            pool::SSH_ACCESS.field,
        ],
        ReimagesNodes,
        "Nodes get this only with the next node image upgrade.",
    ),
    // Pools
    case(
        &[design::PRIMARY_POOL.field],
        Refused,
        "The request for a cluster that exists cannot bring a new pool with it.",
    )
    .when(makes_new_pool_primary)
    .source("https://github.com/Azure/AKS/issues/2495")
    .route(Route::Other(
        "Deploy the new pool first, and make it primary in a later deployment.",
    )),
    case(
        &[pool::OS_SKU.field, pool::FIPS.field],
        ReplacesPool,
        "A Windows pool keeps the image that it was made with.",
    )
    .when(|it| {
        [it.before, it.after]
            .iter()
            .any(|pool| pool.is(pool::OS_TYPE.field, "Windows") == Ok(true))
    }),
    case(
        &[pool::CAPACITY_RESERVATION.field],
        ReimagesNodes,
        "A pool is reimaged when it joins its first reservation group.",
    )
    .when(|it| it.old.is_empty())
    .source(DISRUPTION),
    case(
        &[pool::CAPACITY_RESERVATION.field],
        ReplacesPool,
        "A pool cannot leave or swap its reservation group.",
    ),
    case(
        &[pool::TYPE.field],
        OneWay,
        "An availability set can be migrated to virtual machines, and not back.",
    )
    .when(|it| it.was("AvailabilitySet") && it.becomes("VirtualMachines"))
    .source("aks/availability-sets-on-aks"),
    case(
        &[pool::MODE.field],
        ReplacesPool,
        "Only system and user pools can trade modes.",
    )
    .when(|it| it.was("Gateway") || it.becomes("Gateway")),
    // The design's own network
    case(
        &[network::NAME.field],
        Refused,
        "Another name means another network, and a cluster cannot leave the one that it \
         is in.",
    )
    .when(|it| !it.old.is_empty() && !it.new.is_empty() && it.is_in_use)
    .route(Route::NewCluster),
    case(&[network::NAME.field], DeletesResource, DELETES_NETWORK)
        .when(|it| !it.old.is_empty() && it.before.has(network::ID.field) == Ok(false)),
    case(
        &[network::ID.field],
        Refused,
        "A cluster cannot leave the network that it is in.",
    )
    .when(|it| !it.old.is_empty() && !it.new.is_empty() && it.is_in_use)
    .route(Route::NewCluster),
    case(
        &[subnet::ADDRESS_PREFIX.field, subnet::ADDRESS_PREFIXES.field],
        Refused,
        "A subnet that is in use cannot give up addresses.",
    )
    .when(|it| it.is_in_use && !keeps_addresses(it))
    .route(Route::Other(
        "Add a subnet with the new range and a pool in it, drain the old pool, then \
             remove both.",
    )),
    case(
        &[network::ADDRESS_SPACE.field],
        Refused,
        "A network cannot give up the addresses of a subnet that is in use.",
    )
    .when(strands_subnet)
    .route(Route::Other(
        "Add the new range beside the old one, and remove the old one once no subnet is in it.",
    )),
];

pub fn verdict(change: &Move) -> Verdict {
    let source = change.before.scope().docs_of(change.field);
    let mut tables = [
        preconditions::CASES,
        upgrades::CASES,
        hub::CASES,
        services::CASES,
        CASES,
    ]
    .into_iter();
    let verdict = tables.find_map(|cases| decide(cases, change, source));
    cautions::add(change, verdict.unwrap_or_else(|| usual(change, source)))
}

fn usual(change: &Move, source: &'static str) -> Verdict {
    let is_cluster =
        change.before.typed::<Cluster>().is_some() || change.before.typed::<Design>().is_some();
    match change.field.mutability {
        // Items are matched by name, so this is a name that a parameter works out anew.
        _ if change.is_name_of_resource() => {
            let noun = change.before.scope().noun;
            deletion(change.resource_type(), noun, source).becomes(
                DeletesResource,
                "Another takes its place under the new name.",
            )
        }
        Mutability::InPlace => Verdict::new(
            InPlace,
            "Azure applies this without recreating anything.",
            source,
        ),
        Mutability::Reimages => Verdict::new(
            ReimagesNodes,
            "Nodes are drained and reimaged to pick this up.",
            source,
        ),
        // Each direction that Azure does allow has a case above.
        Mutability::Limited => Verdict::new(
            Refused,
            "Azure does not allow a change in this direction.",
            source,
        )
        .by(Route::NewCluster),
        Mutability::Fixed if change.pool().is_some() => Verdict::new(
            ReplacesPool,
            "This is settled when the pool is made.",
            source,
        ),
        Mutability::Fixed if is_cluster => Verdict::new(
            ReplacesCluster,
            "This is settled when the cluster is made.",
            source,
        ),
        Mutability::Fixed => {
            let reason = format!(
                "This is settled when the {} is made.",
                change.before.scope().noun
            );
            Verdict::new(Refused, &reason, source).by(Route::Other(
                "Add another under a new name, move what uses the old one, then remove it.",
            ))
        }
    }
}
