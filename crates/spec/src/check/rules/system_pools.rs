//! What AKS asks of the pools that run its own pods.

use super::prelude::*;

pub static RULES: &[Rule] = &[
    Rule::error("no-system-pool", "aks/use-system-pools")
        .why("CoreDNS and the other system pods need a pool in System mode, and a template makes none by default.")
        .code("MustDefineAtLeastOneSystemPool")
        .design(no_system_pool),
    Rule::error("primary-pool-not-system", "aks/use-system-pools")
        .why("The primary pool is the only one that exists while the cluster is created, so it must be a system pool.")
        .design(primary_pool_not_system),
    Rule::error("spot-system-pool", "aks/use-system-pools")
        .why("System pods need nodes that stay, and Azure can evict Spot nodes at any time.")
        .when(
            &[SPOT.fix("Use regular nodes", "Regular"), SYSTEM],
            "System pool {pool} cannot use Spot nodes. Use regular nodes, or make it a user pool.",
        ),
    Rule::error("windows-system-pool", "aks/use-system-pools")
        .why("The system pods are Linux containers.")
        .when(
            &[WINDOWS, SYSTEM],
            "System pool {pool} must run Linux. Put Windows nodes in a user pool.",
        ),
    Rule::error("system-pool-without-nodes", "aks/use-system-pools")
        .why("Only user pools may be empty or scale to zero.")
        .pools(without_nodes),
    Rule::warning("single-system-node", "aks/use-system-pools")
        .why("With one system node, cluster DNS stops whenever that node restarts.")
        .design(single_system_node),
    Rule::error("system-pool-taint", "aks/use-system-pools")
        .why("System pods tolerate the CriticalAddonsOnly taint and no other that keeps pods away.")
        .code("SystemPoolHasRestrictedTaint")
        .pools(taints),
];

fn system_pools(design: Node<'_, Design>) -> Read<Vec<Node<'_, Pool>>> {
    let mut found = Vec::new();
    for pool in design.pools()? {
        if pool.is(pool::MODE, "System")? {
            found.push(pool);
        }
    }
    Ok(found)
}

fn no_system_pool(design: Node<Design>, report: &mut Report) -> Read<()> {
    // The version that brought modes still chose a system pool itself: Microsoft's own quickstart relied on that.
    let has_modes = design.place.spec.api_version() > pool::MODE.field.since;
    if !has_modes
        || !system_pools(design)?.is_empty()
        || design.cluster().on(cluster::HOSTED_SYSTEM)?
    {
        return Ok(());
    }
    let Some(first) = design.pools()?.next() else {
        report.at(
            design.at(design::POOLS),
            "The cluster has no node pool. Add a system pool.",
        );
        return Ok(());
    };
    let can_be_system = |pool: &Node<Pool>| {
        pool.is(pool::OS_TYPE, "Linux") == Ok(true)
            && pool.is(pool::PRIORITY, "Regular") == Ok(true)
            && pool.is(pool::MODE, "User") == Ok(true)
            && pool.has(pool::TAINTS) == Ok(false)
            && plan::nodes(*pool).is_ok_and(|nodes| nodes.least > 0)
    };
    let candidate = design.pools()?.find(can_be_system);
    let finding = report.at(
        design.at(design::POOLS),
        "No pool is in System mode. A cluster needs one.",
    );
    finding.related(candidate.unwrap_or(first).at(pool::MODE));
    if let Some(pool) = candidate {
        finding.fix(
            &format!("Make {} a system pool", pool.name()),
            pool.set(pool::MODE, "System"),
        );
    }
    Ok(())
}

fn primary_pool_not_system(design: Node<Design>, report: &mut Report) -> Read<()> {
    let primary = plan::primary_pool(design)?;
    if let (None, Some(Link::Literal(name))) = (primary, design.get(design::PRIMARY_POOL)?) {
        design
            .pools()?
            .try_for_each(|pool| pool.get(pool::NAME).map(drop))?;
        report
            .at(
                design.at(design::PRIMARY_POOL),
                &format!("No pool is named {name}."),
            )
            .fix(
                "Use the first system pool",
                design.unset(design::PRIMARY_POOL),
            );
    }
    if let Some(primary) = primary
        && !primary.is(pool::MODE, "System")?
        && !system_pools(design)?.is_empty()
    {
        let message = format!(
            "Pool {} is created with the cluster, but is not a system pool.",
            primary.name()
        );
        report
            .at(design.at(design::PRIMARY_POOL), &message)
            .related(primary.at(pool::MODE))
            .fix(
                "Use the first system pool",
                design.unset(design::PRIMARY_POOL),
            );
    }
    Ok(())
}

fn without_nodes(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    if !pool.is(pool::MODE, "System")? {
        return Ok(());
    }
    let key = if pool.on(pool::AUTOSCALING)? {
        pool::MIN_COUNT
    } else {
        pool::COUNT
    };
    let has_profile = pool.has(pool::MANUAL_SCALES)? || pool.has(pool::AUTO_SCALES)?;
    let is_empty = if has_profile {
        plan::nodes(pool)?.least == 0
    } else {
        pool.get(key)? == Some(0)
    };
    if is_empty {
        let path = if has_profile {
            plan::size_field(pool)
        } else {
            pool.at(key)
        };
        let message = format!(
            "System pool {} cannot go down to 0 nodes. Keep at least 2.",
            pool.name()
        );
        let finding = report.at(path, &message).related(pool.at(pool::MODE));
        if !has_profile {
            let least = pool.get(pool::MAX_COUNT)?.unwrap_or(2).clamp(1, 2);
            finding.fix(&format!("Keep {least}"), pool.set(key, least));
        }
    }
    Ok(())
}

fn single_system_node(design: Node<Design>, report: &mut Report) -> Read<()> {
    if let [pool] = system_pools(design)?[..]
        && plan::nodes(pool)?.most == 1
        && !design.cluster().on(cluster::HOSTED_SYSTEM)?
    {
        let path = plan::size_field(pool);
        let finding = report.at(
            path.clone(),
            "The cluster has a single system node. Use at least 2.",
        );
        if !pool.is(pool::TYPE, "VirtualMachines")? {
            finding.fix("Use 2 nodes", Edit::Set(path, 2.into()));
        }
    }
    Ok(())
}

fn taints(pool: Node<Pool>, report: &mut Report) -> Read<()> {
    if !pool.is(pool::MODE, "System")? {
        return Ok(());
    }
    for (index, taint) in pool.list(pool::TAINTS)? {
        let key = taint.split(['=', ':']).next().unwrap_or_default();
        // A Spot system pool has a finding of its own.
        let is_allowed = taint.ends_with(":PreferNoSchedule")
            || key.eq_ignore_ascii_case("CriticalAddonsOnly")
            || key.starts_with("kubernetes.azure.com/");
        if !is_allowed {
            let path = pool.at(pool::TAINTS).index(index);
            let message = format!(
                "A system pool cannot have the taint {taint}. Use CriticalAddonsOnly, or the effect PreferNoSchedule."
            );
            let (pair, _) = taint.split_once(':').unwrap_or_default();
            report
                .at(path.clone(), &message)
                .related(pool.at(pool::MODE))
                .fix(
                    "Use PreferNoSchedule",
                    Edit::Set(path.clone(), [pair, ":PreferNoSchedule"].concat().into()),
                )
                .fix("Remove the taint", Edit::Remove(path));
        }
    }
    Ok(())
}
