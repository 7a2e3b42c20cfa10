//! Registries, private endpoints, extensions, Bastion's tunnel and Grafana.

use super::prelude::*;
use crate::plan::services::{self, PrivateService};

const ISOLATED: &str = "aks/network-isolated";
const ENDPOINT_DNS: &str = "private-link/private-endpoint-dns";

pub static RULES: &[Rule] = &[
    Rule::error("registry-needs-premium", "container-registry/container-registry-private-link")
        .why("Only a Premium registry can turn off public access. Private endpoints, network rules and data endpoints are Premium features too.")
        .code("DisablingPublicNetworkAccessNotSupported")
        .design(premium_features),
    Rule::warning("closed-service-without-endpoint", "container-registry/container-registry-private-link")
        .why("Nodes reach a registry or vault without public access only through a private endpoint. It may be made elsewhere, so this is a warning.")
        .design(closed_services),
    Rule::advice("endpoint-beside-public-access", "private-link/private-endpoint-overview")
        .why("A private endpoint adds a way in, and closes none. Once public access is off, people and pipelines too must come from the network.")
        .design(open_services),
    Rule::warning("cache-registry-not-ready", ISOLATED)
        .why("The first node pulls Microsoft's images through one cache rule, as an identity that must have AcrPull before the cluster exists.")
        .design(cache_registry),
    Rule::warning("endpoint-connection", "private-link/private-endpoint-overview")
        .why("An endpoint connects to one part of one service, and its subnet cannot be delegated.")
        .design(connections),
    Rule::warning("endpoint-not-resolved", ENDPOINT_DNS)
        .why("The service's name leads to the endpoint only through a zone of a fixed name that is linked to the network. A policy or a DNS server of your own may see to that.")
        .design(resolution),
    Rule::error("extension-without-managed-identity", "aks/cluster-extensions")
        .why("Extensions do not work in a cluster that runs as a service principal.")
        .when(
            &[has(design::EXTENSIONS), super::identity::SERVICE_PRINCIPAL],
            "Extensions need a cluster with a managed identity.",
        ),
    Rule::warning("flux-not-ready", "azure-arc/kubernetes/tutorial-use-gitops-flux2")
        .why("The Flux extension applies a configuration, from one branch, tag, range or commit.")
        .design(flux_configurations),
    Rule::warning("bastion-cannot-reach-cluster", "aks/private-cluster-connect")
        .why("Bastion's tunnel to a private API server is not supported with AKS Automatic, or with a locked node resource group.")
        .design(bastion_tunnel),
    Rule::advice("grafana-without-metrics", "azure-monitor/containers/kubernetes-monitoring-enable")
        .why("Grafana's Kubernetes dashboards read managed Prometheus.")
        .when(
            &[not(on(cluster::PROMETHEUS)).fix("Turn it on", "true"), has(design::GRAFANAS)],
            "Without managed Prometheus, Grafana has no metrics of this cluster.",
        ),
];

fn premium_features(design: Node<Design>, report: &mut Report) -> Read<()> {
    for registry in design.rows(design::REGISTRIES)? {
        if registry.is(registry::SKU, "Premium") != Ok(false) {
            continue;
        }
        let (feature, severity) = if registry.is(registry::PUBLIC_ACCESS, "Disabled")? {
            ("turn off public access", check::Severity::Error)
        } else if services::has_endpoint(registry.place)? {
            ("have a private endpoint", check::Severity::Warning)
        } else if registry.is(registry::DEFAULT_ACTION, "Deny")?
            || registry.has(registry::IP_RULES)?
            || registry.on(registry::DATA_ENDPOINT)?
        {
            (
                "have network rules or a data endpoint",
                check::Severity::Warning,
            )
        } else {
            continue;
        };
        report
            .at(
                registry.at(registry::SKU),
                &format!("Only a Premium registry can {feature}."),
            )
            .severity(severity)
            .fix("Use Premium", registry.set(registry::SKU, "Premium"));
    }
    Ok(())
}

fn closed_services(design: Node<Design>, report: &mut Report) -> Read<()> {
    let mut check = |service: node::Place, access: &Field| {
        if service.is(access, "Disabled")? && !services::has_endpoint(service)? {
            let message = format!(
                "Nodes cannot reach {}: it has no public access and no private endpoint.",
                service.name()
            );
            report.at(service.at(access), &message);
        }
        Ok(())
    };
    for registry in design.rows(design::REGISTRIES)? {
        check(registry.place, registry::PUBLIC_ACCESS.field)?;
    }
    for vault in design.rows(design::KEY_VAULTS)? {
        // A vault of keys serves Azure's own services.
        if design.cluster().on(cluster::SECRETS_PROVIDER)? && !vault.has(key_vault::KEYS)? {
            check(vault.place, key_vault::PUBLIC_ACCESS.field)?;
        }
    }
    Ok(())
}

fn open_services(design: Node<Design>, report: &mut Report) -> Read<()> {
    for (list, access, firewall) in [
        (
            design::REGISTRIES.field,
            registry::PUBLIC_ACCESS.field,
            registry::DEFAULT_ACTION.field,
        ),
        (
            design::KEY_VAULTS.field,
            key_vault::PUBLIC_ACCESS.field,
            key_vault::DEFAULT_ACTION.field,
        ),
    ] {
        for service in design.place.rows(list)? {
            if !services::has_endpoint(service)?
                || service.is(access, "Disabled")?
                || service.is(firewall, "Deny")?
            {
                continue;
            }
            let message = format!(
                "The internet can still reach {}, although it has a private endpoint.",
                service.name()
            );
            let finding = report.at(service.at(access), &message);
            // Closing a vault of keys can cut off KMS or the disks, and a lesser registry cannot close.
            let can_close = match service.typed::<Registry>() {
                Some(registry) => registry.is(registry::SKU, "Premium"),
                None => service
                    .rows(key_vault::KEYS.field)
                    .map(|keys| keys.is_empty()),
            };
            if can_close == Ok(true) {
                finding.fix(
                    "Turn public access off",
                    Edit::Set(service.at(access), "Disabled".into()),
                );
            }
        }
    }
    Ok(())
}

fn cache_registry(design: Node<Design>, report: &mut Report) -> Read<()> {
    let cluster = design.cluster();
    let own = cluster
        .get(cluster::BOOTSTRAP_REGISTRY)?
        .and_then(Link::item::<Registry>);
    let Some(registry) = own.filter(|_| cluster.is(cluster::ARTIFACT_SOURCE, "Cache") == Ok(true))
    else {
        return Ok(());
    };
    let [source, target] =
        [services::CACHE_SOURCE, services::CACHE_TARGET].map(|text| Ok(Some(text)));
    let mut rules = registry.rows(registry::CACHE_RULES)?;
    if !rules.any(|rule| {
        rule.get(cache_rule::SOURCE) == source && rule.get(cache_rule::TARGET) == target
    }) {
        let list = registry.at(registry::CACHE_RULES);
        report
            .at(list.clone(), "The cluster starts from this registry, which lacks the cache rule for Microsoft's images.")
            .fix("Add the rule", Edit::Append(list, services::bootstrap_cache_rule()));
    }
    if !cluster.has(cluster::KUBELET_IDENTITY)? {
        let message =
            "To pull from your own cache as it starts, the kubelet needs an identity of your own.";
        report
            .at(cluster.at(cluster::KUBELET_IDENTITY), message)
            .related(cluster.at(cluster::BOOTSTRAP_REGISTRY));
    }
    Ok(())
}

fn connections(design: Node<Design>, report: &mut Report) -> Read<()> {
    for endpoint in design.rows(design::PRIVATE_ENDPOINTS)? {
        let all = services::connections(endpoint)?;
        let [connection] = all[..] else {
            report.at(
                endpoint.at(private_endpoint::CONNECTIONS),
                "An endpoint connects to exactly one service.",
            );
            continue;
        };
        if let Some(PrivateService { group, .. }) = PrivateService::behind(connection)
            && let Ok(groups) = connection.list(endpoint_connection::GROUPS)
            && !matches!(groups[..], [(_, only)] if only.eq_ignore_ascii_case(group))
        {
            report
                .at(
                    connection.at(endpoint_connection::GROUPS),
                    &format!("This service has one sub-resource, {group}."),
                )
                .fix(
                    "Use it",
                    connection.set(endpoint_connection::GROUPS, vec![Value::from(*group)]),
                );
        }
        if let Ok(Some(link)) = endpoint.get(private_endpoint::SUBNET)
            && let Some(subnet) = link.subnet(design.place.spec)
            && subnet.has(subnet::DELEGATIONS)?
        {
            let message = format!(
                "Subnet {} is delegated, so it cannot hold an endpoint.",
                subnet.name()
            );
            report
                .at(endpoint.at(private_endpoint::SUBNET), &message)
                .related(subnet.at(subnet::DELEGATIONS));
        }
    }
    Ok(())
}

fn resolution(design: Node<Design>, report: &mut Report) -> Read<()> {
    for endpoint in design.rows(design::PRIVATE_ENDPOINTS)? {
        let service = services::connections(endpoint)?
            .into_iter()
            .find_map(PrivateService::behind);
        let mut groups = endpoint.rows(private_endpoint::ZONE_GROUPS)?;
        let Some(group) = groups.next() else {
            let message = "Without a zone group or a DNS record of your own, the service's name leads to its public address.";
            report.at(endpoint.at(private_endpoint::ZONE_GROUPS), message);
            continue;
        };
        for config in group.rows(zone_group::ZONES)? {
            let Ok(Some(zone)) = config.get(zone_config::ZONE) else {
                continue;
            };
            let own = zone.item::<PrivateDnsZone>();
            let is_named = own.is_none_or(|it| it.get(private_dns_zone::NAME).is_ok());
            let message = match service {
                // Other clouds end the name differently.
                Some(service)
                    if is_named
                        && !zone
                            .name()
                            .to_ascii_lowercase()
                            .starts_with(service.zone_start()) =>
                {
                    format!("This service's name is looked up in {}.", service.zone)
                }
                _ if own.is_some_and(|it| it.has(private_dns_zone::LINKS) == Ok(false)) => {
                    format!("Zone {} is linked to no network.", zone.name())
                }
                _ => continue,
            };
            report.at(config.at(zone_config::ZONE), &message);
        }
    }
    Ok(())
}

fn bastion_tunnel(design: Node<Design>, report: &mut Report) -> Read<()> {
    let cluster = design.cluster();
    if design.has(design::BASTIONS)?
        && cluster.on(cluster::PRIVATE_CLUSTER)?
        && services::refuses_bastion(cluster)?
    {
        let message = "Bastion cannot tunnel to this cluster's API server. It still reaches a VM that you run kubectl on.";
        report
            .at(design.at(design::BASTIONS), message)
            .related(cluster.at(cluster::NODE_GROUP_RESTRICTION));
    }
    Ok(())
}

fn flux_configurations(design: Node<Design>, report: &mut Report) -> Read<()> {
    let configurations = design.rows(design::FLUX_CONFIGURATIONS)?;
    if configurations.len() > 0 && !services::has_flux(design)? {
        report
            .at(
                design.at(design::FLUX_CONFIGURATIONS),
                "A Flux configuration needs the Flux extension.",
            )
            .fix(
                "Add it",
                Edit::Append(
                    design.at(design::EXTENSIONS),
                    services::flux_extension(design.place.spec),
                ),
            );
    }
    for configuration in configurations {
        let references = [flux::BRANCH, flux::TAG, flux::SEMVER, flux::COMMIT];
        if references
            .iter()
            .all(|key| configuration.has(*key) == Ok(false))
        {
            report.at(
                configuration.at(flux::BRANCH),
                "Name the branch, tag, range or commit to follow.",
            );
        }
    }
    Ok(())
}
