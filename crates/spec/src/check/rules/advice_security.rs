//! Good practice in access and protection.

use super::{identity::SERVICE_PRINCIPAL, prelude::*};
use crate::catalog::cluster::*;

pub static RULES: &[Rule] = &[
    Rule::advice("use-managed-identity", "aks/managed-identity-overview")
        .why("A service principal's secret expires, and takes the cluster's access to Azure with it.")
        .when(&[SERVICE_PRINCIPAL], "A managed identity has no secret to leak or renew."),
    Rule::advice("use-kubernetes-rbac", "aks/concepts-cluster-authorization")
        .why("Without RBAC, every user and every pod may do anything. It cannot be turned on later.")
        .when(&[not(on(RBAC)).fix("Turn RBAC on", "true")], "Without Kubernetes RBAC, anyone who signs in is an administrator."),
    Rule::advice("use-entra", "aks/entra-id-control-plane-authentication")
        .why("Entra gives each person their own sign-in, with your conditional access and an audit trail.")
        .when(
            &[not(on(ENTRA)).fix("Turn Entra sign-in on", "true"), on(RBAC), not(has(LEGACY_CLIENT_APP))],
            "Let people sign in with Entra, not with a shared certificate.",
        ),
    Rule::advice("use-azure-rbac", "aks/entra-id-authorization")
        .why("Rights then live in Azure role assignments, beside those on everything else.")
        .when(&[not(on(AZURE_RBAC)), on(ENTRA)], "Azure RBAC lets you manage rights in the cluster as role assignments."),
    Rule::advice("name-the-administrators", "aks/entra-id-authorization")
        .why("With Entra, owning the subscription does not by itself let anyone use kubectl.")
        .when(
            &[not(has(ADMIN_GROUPS)), on(ENTRA), not(design_that(design::GRANTS, grants_cluster_access))],
            "Nobody is given access through Entra. Name an administrator group, or grant a role on the cluster.",
        ),
    Rule::advice("disable-local-accounts", "aks/local-accounts")
        .why("The local administrator certificate bypasses Entra, and cannot be traced to a person.")
        .when(
            &[not(on(DISABLE_LOCAL_ACCOUNTS)), on(ENTRA)],
            "The local administrator still bypasses Entra. Turn it off once a group has access.",
        ),
    Rule::advice("restrict-api-server", "aks/api-server-authorized-ip-ranges")
        .why("An API server open to the internet is one stolen token away from an attacker.")
        .when(
            &[not(has(AUTHORIZED_RANGES)), not(on(PRIVATE_CLUSTER))],
            "The whole internet can reach the API server. List who may, or make the cluster private.",
        ),
    Rule::advice("use-private-cluster", "aks/private-clusters")
        .why("Traffic to a private API server never leaves your network.")
        .when(
            &[not(on(PRIVATE_CLUSTER)), has(AUTHORIZED_RANGES)],
            "A private cluster would take the API server off the internet altogether.",
        ),
    Rule::advice("use-network-policy", "aks/use-network-policies")
        .why("With no policy engine, NetworkPolicy objects are accepted and ignored.")
        .when(
            &[not(is(NETWORK_POLICY, "azure|calico|cilium")), not(is(DATAPLANE, "cilium")), not(is(NETWORK_PLUGIN, "none"))],
            "Every pod can reach every other. Choose a network policy engine.",
        ),
    Rule::advice("use-workload-identity", "aks/workload-identity-overview")
        .why("Pods then reach Azure as identities of their own, not with stored secrets or the node's rights.")
        .when(&[not(on(WORKLOAD_IDENTITY))], "Workload identity lets pods reach Azure without secrets."),
    Rule::advice("use-azure-policy", "aks/use-azure-policy")
        .why("The add-on applies your organisation's policies to what runs in the cluster.")
        .when(&[not(on(POLICY)).fix("Turn it on", "true")], "Azure Policy can refuse unsafe pods before they start."),
    Rule::advice("use-defender", "defender-for-cloud/defender-for-containers-introduction")
        .why("The sensor watches nodes and pods for signs of attack. It is billed for each vCPU.")
        .when(&[not(on(DEFENDER))], "Defender for Containers would report threats in running pods."),
    Rule::advice("use-secrets-provider", "aks/csi-secrets-store-driver")
        .why("Secrets then stay in Key Vault, and out of manifests.")
        .when(&[not(on(SECRETS_PROVIDER)).fix("Turn it on", "true")], "The secrets provider mounts Key Vault secrets into pods."),
    Rule::advice("rotate-secrets", "aks/csi-secrets-store-configuration-options")
        .why("Otherwise a pod keeps the secret that it started with.")
        .when(
            &[not(is(SECRET_ROTATION, "true")).fix("Rotate them", "true"), on(SECRETS_PROVIDER)],
            "Mounted secrets will not follow changes in Key Vault.",
        ),
    Rule::advice("use-own-disk-key", "aks/azure-disk-customer-managed-keys")
        .why("Some regimes require a key that you can revoke. It can be given only at creation.")
        .when(&[not(has(DISK_ENCRYPTION_SET))], "Disks are encrypted with Azure's key. A disk encryption set uses yours."),
    Rule::advice("encrypt-at-host", "aks/enable-host-encryption")
        .why("Temporary disks and disk caches are otherwise not covered. The subscription needs the EncryptionAtHost feature.")
        .when(&[not(on(pool::ENCRYPTION_AT_HOST))], "Encryption at the host would cover the temporary disks of pool {pool}."),
    Rule::advice("avoid-public-nodes", "aks/use-node-public-ips")
        .why("Only a network security group then stands between the internet and each node.")
        .when(&[on(pool::NODE_PUBLIC_IP)], "Each node of pool {pool} has a public address. Few workloads need that."),
    Rule::advice("use-image-cleaner", "aks/image-cleaner")
        .why("Old images stay on nodes, with their vulnerabilities.")
        .when(&[not(on(IMAGE_CLEANER))], "Image Cleaner removes unused, vulnerable images from nodes."),
    Rule::advice("lock-node-resource-group", "aks/node-resource-group-lockdown")
        .why("A change made by hand to the resources of AKS can break the cluster, and is not supported.")
        .when(
            &[not(is(NODE_GROUP_RESTRICTION, "ReadOnly")).fix("Make it read-only", "ReadOnly")],
            "Anyone with rights on the node resource group can change it under the cluster.",
        ),
    Rule::advice("keep-audit-logs", "aks/monitor-aks")
        .why("AKS keeps no record of who did what until a diagnostic setting sends it somewhere.")
        .when(
            &[not(design_that(design::DIAGNOSTICS, keeps_audit_logs))],
            "Nothing records who did what. Keep the kube-audit-admin and guard logs.",
        ),
];

/// Whether a diagnostic setting sends one of these log categories, or groups of them.
pub(super) fn keeps_log(design: Node<Design>, categories: &str, groups: &str) -> Read<bool> {
    for setting in design.rows(design::DIAGNOSTICS)? {
        for log in setting.rows(diagnostics::LOGS)? {
            let is_wanted = log.is(diagnostic_log::CATEGORY, categories)?
                || log.is(diagnostic_log::CATEGORY_GROUP, groups)?;
            if is_wanted && log.on(diagnostic_log::ENABLED)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn keeps_audit_logs(design: Node<Design>) -> Read<bool> {
    Ok(
        keeps_log(design, "kube-audit|kube-audit-admin", "audit|allLogs")?
            && keeps_log(design, "guard", "allLogs")?,
    )
}

fn grants_cluster_access(design: Node<Design>) -> Read<bool> {
    Ok(design
        .rows(design::GRANTS)?
        .any(|grant| grant.is(grant::SCOPE, "cluster") == Ok(true)))
}
