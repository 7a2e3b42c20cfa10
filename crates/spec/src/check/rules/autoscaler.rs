//! The cluster autoscaler and node auto-provisioning.

use super::prelude::*;

const PROVISIONING: Term = is(cluster::NODE_PROVISIONING, "Auto");
const AUTOSCALING: Term = on(pool::AUTOSCALING);

pub static RULES: &[Rule] = &[
    Rule::error("autoscaler-without-bounds", "aks/cluster-autoscaler")
        .why("The autoscaler has no default for the least or the most nodes of a pool.")
        .pools(without_bounds),
    Rule::error("bounds-without-autoscaler", "aks/cluster-autoscaler")
        .why("Azure takes a minimum and a maximum only for a pool that autoscales.")
        .pools(without_autoscaler),
    Rule::error("autoscaler-bounds-reversed", "aks/cluster-autoscaler")
        .why("No number of nodes lies between a minimum and a lower maximum.")
        .pools(reversed),
    Rule::warning("count-outside-bounds", "aks/cluster-autoscaler")
        .why("The Azure CLI and Terraform refuse to create a pool whose count lies outside its autoscaler's bounds.")
        .pools(count_outside),
    Rule::error("auto-provisioning-with-calico", "aks/node-auto-provisioning-networking")
        .why("AKS refuses node auto-provisioning on a cluster with Calico.")
        .when(
            &[is(cluster::NETWORK_POLICY, "calico").fix("Remove Calico", ""), PROVISIONING],
            "Node auto-provisioning does not work with Calico. Use Cilium for network policy.",
        ),
    Rule::error("auto-provisioning-with-kubenet", "aks/node-auto-provisioning-networking")
        .why("AKS refuses node auto-provisioning on a cluster with kubenet.")
        .when(
            &[PROVISIONING, is(cluster::NETWORK_PLUGIN, "kubenet")],
            "Node auto-provisioning does not work with kubenet. Use Azure CNI Overlay.",
        ),
    Rule::warning("auto-provisioning-with-windows", "aks/node-auto-provisioning")
        .why("Node auto-provisioning makes Linux nodes, and is unsupported beside Windows pools.")
        .when(
            &[PROVISIONING, WINDOWS, NOT_AUTOMATIC],
            "Node auto-provisioning is unsupported with Windows pool {pool}. Use the cluster autoscaler.",
        ),
    Rule::warning("auto-provisioning-with-ipv6", "aks/node-auto-provisioning")
        .why("Node auto-provisioning is supported on IPv4 clusters only.")
        .when(
            &[PROVISIONING, IS_DUAL_STACK],
            "Node auto-provisioning is unsupported with IPv6. Use the cluster autoscaler.",
        ),
    Rule::warning("auto-provisioning-with-service-principal", "aks/node-auto-provisioning")
        .why("The provisioner creates machines as the cluster's managed identity.")
        .when(
            &[PROVISIONING, super::identity::SERVICE_PRINCIPAL],
            "Node auto-provisioning is unsupported with a service principal. Use a managed identity.",
        ),
    Rule::warning("auto-provisioning-with-dynamic-pod-subnet", "aks/node-auto-provisioning-networking")
        .why("Node auto-provisioning is unsupported where pods take single addresses from a pod subnet.")
        .when(
            &[PROVISIONING, has(pool::POD_SUBNET), is(pool::POD_IP_ALLOCATION, "DynamicIndividual")],
            "Node auto-provisioning is unsupported with the dynamic pod subnet of pool {pool}. Use Azure CNI Overlay.",
        ),
    Rule::warning("two-node-scalers", "aks/migrate-from-autoscaler-to-node-auto-provisioning")
        .why("Both react to the same waiting pods, and each may add a node for them.")
        .when(
            &[PROVISIONING, AUTOSCALING],
            "Node auto-provisioning competes with the autoscaler of pool {pool}. Keep both only during a migration.",
        ),
    Rule::error("auto-provisioning-without-rbac", CHANGELOG)
        .why("The provisioner reaches the cluster's resources through Kubernetes roles.")
        .when(
            &[PROVISIONING, not(on(cluster::RBAC)).fix("Turn Kubernetes RBAC on", "true")],
            "Node auto-provisioning needs Kubernetes RBAC.",
        ),
];

fn without_bounds(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    if !pool.on(pool::AUTOSCALING)? || pool.has(pool::AUTO_SCALES)? {
        return Ok(());
    }
    let (least, most) = (pool.get(pool::MIN_COUNT)?, pool.get(pool::MAX_COUNT)?);
    if least.is_none() || most.is_none() {
        let count = pool.get(pool::COUNT).ok().flatten().unwrap_or(1).max(1);
        let missing = if least.is_none() {
            pool::MIN_COUNT
        } else {
            pool::MAX_COUNT
        };
        let least = least.unwrap_or(count.min(most.unwrap_or(count)));
        let most = most.unwrap_or((2 * count.max(least)).min(1000));
        report
            .at(
                pool.at(missing),
                "The autoscaler needs both a minimum and a maximum number of nodes.",
            )
            .related(pool.at(pool::AUTOSCALING))
            .related(pool.at(pool::MAX_COUNT))
            .fix(
                &format!("Scale from {least} to {most}"),
                pool.set(pool::MIN_COUNT, least),
            )
            .and(pool.set(pool::MAX_COUNT, most));
    }
    Ok(())
}

/// Tools that cannot leave a number out send 0, which is not known to be refused.
fn without_autoscaler(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    if pool.on(pool::AUTOSCALING)? {
        return Ok(());
    }
    for key in [pool::MIN_COUNT, pool::MAX_COUNT] {
        if pool.get(key)? > Some(0) {
            let finding = report
                .at(
                    pool.at(key),
                    "A minimum or maximum needs the autoscaler, which is off.",
                )
                .related(pool.at(pool::MAX_COUNT))
                .related(pool.at(pool::AUTOSCALING));
            if pool.has(pool::MIN_COUNT)? && pool.has(pool::MAX_COUNT)? {
                finding.fix("Turn on the autoscaler", pool.set(pool::AUTOSCALING, true));
            }
            finding
                .fix("Remove the bounds", pool.unset(pool::MIN_COUNT))
                .and(pool.unset(pool::MAX_COUNT));
            break;
        }
    }
    Ok(())
}

fn reversed(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    let mut compare = |least: Option<i64>, most: Option<i64>, paths: &dyn Fn() -> [Path; 2]| {
        if let (Some(least), Some(most)) = (least, most)
            && least > most
        {
            let [min, max] = paths();
            report
                .at(
                    min,
                    &format!("The minimum of {least} nodes is above the maximum of {most}."),
                )
                .related(max.clone())
                .fix(
                    &format!("Raise the maximum to {least}"),
                    Edit::Set(max, least.into()),
                );
        }
    };
    for row in pool.rows(pool::AUTO_SCALES)? {
        let (min, max) = (auto_scale::MIN_COUNT, auto_scale::MAX_COUNT);
        compare(row.get(min)?, row.get(max)?, &|| [row.at(min), row.at(max)]);
    }
    if pool.on(pool::AUTOSCALING)? {
        let (min, max) = (pool::MIN_COUNT, pool::MAX_COUNT);
        compare(pool.get(min)?, pool.get(max)?, &|| {
            [pool.at(min), pool.at(max)]
        });
    }
    Ok(())
}

fn count_outside(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    if pool.on(pool::AUTOSCALING)?
        && let Some(count) = pool.get(pool::COUNT)?
        && let (Some(least), Some(most)) = (pool.get(pool::MIN_COUNT)?, pool.get(pool::MAX_COUNT)?)
        && least <= most
        && !(least..=most).contains(&count)
    {
        let (bound, nearest) = if count < least {
            (pool::MIN_COUNT, least)
        } else {
            (pool::MAX_COUNT, most)
        };
        report
            .at(
                pool.at(pool::COUNT),
                &format!("A count of {count} lies outside the autoscaler's {least} to {most}."),
            )
            .related(pool.at(bound))
            .fix(
                &format!("Start with {nearest}"),
                pool.set(pool::COUNT, nearest),
            );
    }
    Ok(())
}
