//! What a deployment needs from whoever runs it, for the README.

use aks_spec::catalog::{FirewallPolicy, parameter, private_dns_zone, registry, zone_link};
use aks_spec::catalog::{cluster, design, firewall, firewall_policy, key_vault, peering, pool};
use aks_spec::plan::{self, Layout, Quota, Way};
use aks_spec::{Link, ResourceId, Spec, Value};

use super::readme::{code_block, paragraph};
use crate::print::{Writer, visible};

pub(super) fn write(page: &mut Writer, heading: &str, spec: &Spec) {
    paragraph(page, heading);
    let steps = steps(spec).into_iter().filter(|(applies, _)| *applies);
    let steps: Vec<_> = steps.map(|(_, step)| format!("- {step}")).collect();
    paragraph(page, &steps.join("\n"));
    let mut existing = Vec::new();
    existing_ids(spec.tree(), &mut existing);
    existing.sort();
    existing.dedup();
    for (opening, lines) in [
        ("You are asked for these values:", asked(spec)),
        ("These must exist:", existing),
        (
            "At full scale and in an upgrade, the nodes need this much vCPU quota in the region:",
            quota(spec),
        ),
    ] {
        if !lines.is_empty() {
            paragraph(page, opening);
            let lines: Vec<_> = lines.iter().map(|line| visible(line)).collect();
            code_block(page, "text", &lines.join("\n"));
        }
    }
    if plan::filters_egress(spec) {
        egress(page, spec);
    }
}

fn steps(spec: &Spec) -> Vec<(bool, &'static str)> {
    let (design, cluster) = (spec.design(), spec.cluster());
    let is_outside = |link: aks_spec::Read<Option<Link>>| !matches!(link, Ok(Some(Link::Item(_))));
    let peerings = design.rows(design::PEERINGS).into_iter().flatten();
    let (both_ways, one_way): (Vec<_>, Vec<_>) = peerings
        .filter(|it| is_outside(it.get(peering::REMOTE)))
        .partition(|it| it.object(peering::OTHER_SIDE).exists());
    let zones = design.rows(design::PRIVATE_DNS_ZONES).into_iter().flatten();
    let mut links = zones.flat_map(|it| it.rows(private_dns_zone::LINKS).into_iter().flatten());
    let pools = || design.pools().into_iter().flatten();
    let creates_group = design.on(design::CREATE_RESOURCE_GROUP) == Ok(true);
    let assigns_roles = design.has(design::GRANTS) == Ok(true) || !plan::grants(spec).is_empty();
    let vaults = || design.rows(design::KEY_VAULTS).into_iter().flatten();
    let mut registries = design.rows(design::REGISTRIES).into_iter().flatten();
    let has_closed_service = vaults()
        .any(|it| it.is(key_vault::PUBLIC_ACCESS, "Disabled") == Ok(true))
        || registries.any(|it| it.is(registry::PUBLIC_ACCESS, "Disabled") == Ok(true));
    let installs = [
        design.has(design::EXTENSIONS),
        design.has(design::FLUX_CONFIGURATIONS),
    ]
    .contains(&Ok(true));
    let has_global_names = [
        design.has(design::KEY_VAULTS),
        design.has(design::REGISTRIES),
        design.has(design::GRAFANAS),
    ]
    .contains(&Ok(true));
    let is_private = cluster.on(cluster::PRIVATE_CLUSTER) == Ok(true);
    let has_tunnel = design.has(design::BASTIONS) == Ok(true)
        && plan::services::refuses_bastion(cluster) == Ok(false);
    vec![
        (
            creates_group,
            "You need Contributor on the subscription, since the project creates its resource group.",
        ),
        (
            !creates_group,
            "The resource group must exist, and you need Contributor on it.",
        ),
        (
            assigns_roles,
            "The project assigns roles, so you also need Role Based Access Control Administrator, or Owner, wherever it does.",
        ),
        (
            !both_ways.is_empty(),
            "The project adds a peering to an existing network. You need Network Contributor on that network's resource group,\n  \
             and the two networks must share no address.",
        ),
        (
            !one_way.is_empty(),
            "You need Network Contributor on the network that is peered with, and its owner must add the peering back. Until\n  \
             then no traffic passes, and nodes that leave through that network cannot start.",
        ),
        (
            links.any(|it| is_outside(it.get(zone_link::NETWORK))),
            "A DNS zone is linked to an existing network. You need Network Contributor on that network, and it must not be linked\n  \
             to another zone of the same name. If it is, put that zone's ID in the design in place of a new zone.",
        ),
        (
            pools().any(|it| it.on(pool::ENCRYPTION_AT_HOST) == Ok(true)),
            "Register encryption at host: `az feature register --namespace Microsoft.Compute --name EncryptionAtHost`. Once\n  \
             `az feature show` says Registered, run `az provider register --namespace Microsoft.Compute`.",
        ),
        (
            cluster.on(cluster::POLICY) == Ok(true),
            "Register Azure Policy: `az provider register --namespace Microsoft.PolicyInsights`.",
        ),
        (
            cluster.on(cluster::PROMETHEUS) == Ok(true),
            "Register managed Prometheus: `az provider register --namespace Microsoft.Monitor`. The project makes no recording\n  \
             rules, and some of Grafana's Kubernetes dashboards stay empty until you add Microsoft's default ones.",
        ),
        (
            pools().any(|it| plan::has_gpu(it) == Ok(true)),
            "AKS installs at most a GPU's driver. Pods get a GPU only once you install its device plugin, with a toleration\n  \
             for the pool's taints.",
        ),
        (
            has_global_names,
            "The name of a registry, vault or Grafana workspace must be free in all of Azure. A deleted vault holds its name\n  \
             until its retention ends.",
        ),
        (
            vaults().any(|it| it.has(key_vault::KEYS) == Ok(true)),
            "Terraform and Pulumi classic make and read keys through the vault itself, so they must run where its firewall lets\n  \
             them in. They give the first to deploy Key Vault Crypto Officer, and whoever runs them later needs that role too.",
        ),
        (
            has_closed_service,
            "A registry or vault has no public access. Push images and write secrets from a machine that reaches its private\n  \
             endpoint, such as a VM or a build agent in the network. Writing secrets takes Key Vault Secrets Officer.",
        ),
        (
            installs,
            "Register extensions: `az provider register --namespace Microsoft.KubernetesConfiguration`.",
        ),
        (
            design.has(design::GRAFANAS) == Ok(true),
            "Register Grafana: `az provider register --namespace Microsoft.Dashboard`. Only those with a Grafana role can sign in.",
        ),
        (
            is_private && !has_tunnel,
            "The API server is private. Run kubectl from a VM in its network, or from a network that is peered or joined by VPN\n  \
             and resolves its name.",
        ),
        (
            is_private && has_tunnel,
            "The API server is private. Run kubectl from a network that reaches it and resolves its name, or through Bastion\n  \
             with `az aks bastion`.",
        ),
    ]
}

fn asked(spec: &Spec) -> Vec<String> {
    let parameters = spec.design().rows(design::PARAMETERS).into_iter().flatten();
    let open = parameters.filter(|it| it.has(parameter::DEFAULT) == Ok(false));
    open.map(|it| {
        let unless = match it.has(parameter::EXPRESSION) {
            Ok(true) => " (ARM and Bicep work it out)",
            _ => "",
        };
        match it.get(parameter::DESCRIPTION) {
            Ok(Some(description)) => format!("{}{unless}: {description}", it.name()),
            _ => [it.name(), unless].concat(),
        }
    })
    .collect()
}

fn existing_ids(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::List(items) => items.iter().for_each(|item| existing_ids(item, found)),
        Value::Map(map) => {
            // A tag may hold an ID without needing the resource.
            let settings = map
                .iter()
                .filter(|(key, _)| *key != design::TAGS.field.path);
            settings.for_each(|(_, item)| existing_ids(item, found));
        }
        _ => found.extend(
            value
                .scalar()
                .and_then(ResourceId::parse)
                .map(|id| id.as_str().into()),
        ),
    }
}

fn quota(spec: &Spec) -> Vec<String> {
    let demands = Quota::of(spec).demands.into_iter();
    demands
        .map(|it| format!("{}: {}", it.title(), it.vcpus.peak()))
        .collect()
}

/// The list holds only host names and addresses, so no cell can end the table or its code span.
fn egress(page: &mut Writer, spec: &Spec) {
    paragraph(page, "## Outbound traffic");
    let opening = match has_derived_rules(spec) {
        true => {
            "The project's firewall allows the nodes to reach these. Each export works the rules out again from the design."
        }
        false => {
            "Before the cluster is created, the firewall or gateway on its route must let the nodes reach these, without\nTLS inspection. Hand this table to whoever runs it."
        }
    };
    paragraph(page, opening);
    paragraph(
        page,
        "| For | Protocol | Port | Destinations |\n| --- | --- | --- | --- |",
    );
    for row in plan::egress(spec) {
        let (protocol, destinations) = (row.protocol.title(), row.destinations.join("`, `"));
        page.line(&format!(
            "| {} | {protocol} | {} | `{destinations}` |",
            row.purpose, row.port
        ));
    }
    paragraph(page, plan::EGRESS_NOTE);
}

fn has_derived_rules(spec: &Spec) -> bool {
    let is_derived = |way| match way {
        Ok(Way::Appliance {
            firewall: Some(firewall),
            ..
        }) => {
            let policy = firewall.get(firewall::POLICY).ok().flatten();
            let policy = policy.and_then(Link::item::<FirewallPolicy>);
            policy.is_some_and(|it| it.on(firewall_policy::CLUSTER_EGRESS) == Ok(true))
        }
        _ => false,
    };
    Layout::of(spec).is_ok_and(|layout| plan::exits(&layout).iter().all(|it| is_derived(it.way)))
}
