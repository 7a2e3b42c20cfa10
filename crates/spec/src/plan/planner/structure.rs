//! Adds the network and the subnets that the cluster lacks, as yet without addresses.

use super::{Draft, Refusal};
use crate::{
    Edit, Map, Path, Value,
    catalog::{cluster, design, network, pool, subnet},
    plan::{Layout, Mode, Role, delegate_to_aks, primary_pool},
};

/// Overlay puts the network's name in a node label.
const LONGEST_NAME: usize = 63;

pub fn complete(draft: &mut Draft) -> Result<(), Refusal> {
    let spec = draft.spec.clone();
    let (layout, cluster) = (Layout::of(&spec)?, spec.cluster());
    let is_hosted = cluster::HOSTED_SYSTEM.field.since <= spec.api_version()
        && cluster.on(cluster::HOSTED_SYSTEM)?;
    if layout.pools.is_empty() && !is_hosted {
        return Err(Refusal::NoPools);
    }
    if !layout.network().has(network::NAME)? {
        let own = cluster
            .get(cluster::NAME)
            .ok()
            .flatten()
            .map(|name| format!("vnet-{name}"));
        let name = own
            .filter(|name| name.len() <= LONGEST_NAME)
            .unwrap_or("vnet-aks".into());
        draft.note(format!("The design gains the virtual network {name}."));
        draft.apply([layout.network().set(network::NAME, name)]);
    }

    let primary = primary_pool(spec.design())?;
    let mut nodes = layout
        .pools
        .iter()
        .filter(|pool| pool.has(pool::SUBNET) == Ok(false))
        .map(|pool| pool.at(pool::SUBNET))
        .collect::<Vec<_>>();
    let lacks = |key| is_hosted && cluster.has(key) == Ok(false);
    nodes.extend(
        lacks(cluster::HOSTED_NODE_SUBNET).then(|| cluster.at(cluster::HOSTED_NODE_SUBNET)),
    );
    let model = primary
        .iter()
        .chain(&layout.pools)
        .find_map(|pool| pool.place.raw(pool::SUBNET.field).ok()?);
    attach(
        draft,
        &layout,
        nodes,
        model,
        "nodes",
        "Nodes that had no subnet go",
    );
    let system =
        lacks(cluster::HOSTED_SYSTEM_SUBNET).then(|| cluster.at(cluster::HOSTED_SYSTEM_SUBNET));
    attach(
        draft,
        &layout,
        system.into_iter().collect(),
        None,
        "system-nodes",
        "The system nodes that AKS hosts go",
    );

    if Mode::of(cluster)?.has_pod_subnet() {
        for (is_static, stem) in [(false, "pods"), (true, "pod-blocks")] {
            let alike = || {
                layout
                    .pools
                    .iter()
                    .filter(|pool| pool.is(pool::POD_IP_ALLOCATION, "StaticBlock") == Ok(is_static))
            };
            let lacking = alike()
                .filter(|pool| pool.has(pool::POD_SUBNET) == Ok(false))
                .map(|pool| pool.at(pool::POD_SUBNET));
            let model = alike().find_map(|pool| pool.place.raw(pool::POD_SUBNET.field).ok()?);
            attach(
                draft,
                &layout,
                lacking.collect(),
                model,
                stem,
                "Pods that had no subnet go",
            );
        }
    }
    if cluster.on(cluster::VNET_INTEGRATION)? && !cluster.has(cluster::API_SUBNET)? {
        attach(
            draft,
            &layout,
            vec![cluster.at(cluster::API_SUBNET)],
            None,
            "api",
            "The API server goes",
        );
    }
    delegate(draft)
}

/// Points the fields at the subnet that others like them use, or else at one of this name.
fn attach(
    draft: &mut Draft,
    layout: &Layout,
    fields: Vec<Path>,
    model: Option<&Value>,
    stem: &str,
    who: &str,
) {
    if fields.is_empty() {
        return;
    }
    let reference = model.cloned().unwrap_or_else(|| {
        let named = layout
            .spec
            .item(&format!("subnets/{stem}"))
            .and_then(|place| place.typed());
        let is_spare = named.is_some_and(|subnet| {
            subnet.has(subnet::DELEGATIONS) == Ok(false)
                && layout
                    .subnets
                    .iter()
                    .all(|used| used.subnet != Some(subnet))
        });
        let list = layout.spec.design().at(design::SUBNETS);
        let name = if is_spare {
            stem.into()
        } else {
            draft.spec.free_name(&list, stem)
        };
        if !is_spare {
            draft.apply([Edit::Append(
                list,
                Map::from([(subnet::NAME.field.path, name.as_str().into())]).into(),
            )]);
        }
        Value::reference(&format!("subnets/{name}"))
    });
    let name = reference
        .as_reference()
        .and_then(|target| draft.spec.item(target))
        .map_or("", |place| place.name());
    draft.note(format!("{who} in subnet {name}."));
    draft.apply(
        fields
            .into_iter()
            .map(|path| Edit::Set(path, reference.clone())),
    );
}

fn delegate(draft: &mut Draft) -> Result<(), Refusal> {
    let spec = draft.spec.clone();
    let layout = Layout::of(&spec)?;
    let has_pod_subnets = Mode::of(spec.cluster())?.has_pod_subnet();
    for used in layout
        .subnets
        .iter()
        .filter(|used| used.role == Role::ApiServer || used.role == Role::Pods && has_pod_subnets)
    {
        let has_one_role = layout
            .subnets
            .iter()
            .filter(|other| other.link == used.link)
            .count()
            == 1;
        if let Some(subnet) = used.subnet.filter(|_| has_one_role)
            && !subnet.has(subnet::DELEGATIONS)?
        {
            draft.note(format!("Subnet {} is delegated to AKS.", subnet.name()));
            draft.apply([delegate_to_aks(subnet)]);
        }
    }
    Ok(())
}
