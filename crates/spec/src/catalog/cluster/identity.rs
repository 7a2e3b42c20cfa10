//! The cluster's identities, and how people sign in.

use crate::catalog::{Cluster, DelegatedResource, PodException, PodIdentity, prelude::*};

fields! { Cluster, CONTROL_PLANE, Some(Section::Identity), "Control plane identity",
    "aks/managed-identity-overview";
    /// What the cluster acts as when it manages Azure resources.
    IDENTITY_TYPE: Text = choice(
        "identity.type",
        "Identity type",
        "SystemAssigned=System-assigned|UserAssigned=User-assigned\
        |None=None (service principal)",
    ).essential().hard_to_change().since("2019-04-01")
    .default("None");
    /// It can be given its roles before the cluster exists.
    USER_IDENTITIES: List<Ref> = list(
        "identity.userAssignedIdentities",
        "User-assigned identity",
        &Kind::Link(&ResourceType::Identity.target()),
    )
    .when(IDENTITY_TYPE, "UserAssigned")
    .at_most(1)
    .essential()
    .since("2020-06-01")
    .docs("aks/user-assigned-managed-identity");
    /// Set by Azure services that make a cluster on your behalf.
    DELEGATED_RESOURCES: Rows<DelegatedResource> =
        named_rows("identity.delegatedResources", "Delegated resources").since("2023-06-01");
}

fields! { Cluster, SIGN_IN, Some(Section::Identity), "Signing in",
    "aks/entra-id-control-plane-authentication";
    /// People sign in to the cluster with their Entra accounts.
    ENTRA: bool = switch("aadProfile.managed", "Microsoft Entra ID")
        .default("false").essential().hard_to_change().since("2020-03-01")
        .in_automatic("true");
    /// Azure role assignments decide what people may do in Kubernetes.
    AZURE_RBAC: bool = switch("aadProfile.enableAzureRBAC", "Azure RBAC")
        .default("false").essential().since("2020-06-01").docs("aks/entra-id-authorization")
        .in_automatic("true");
    /// Object IDs of the Entra groups that administer the cluster.
    ADMIN_GROUPS: List<Text> =
        list("aadProfile.adminGroupObjectIDs", "Administrator groups", &Kind::Text(&format::GUID))
            .essential().since("2020-03-01");
    /// The tenant that people sign in to. Left empty, it is the subscription's.
    ENTRA_TENANT: Text = text("aadProfile.tenantID", "Tenant", &format::GUID);
    /// Withdraws the static administrator credential, which cannot be audited.
    DISABLE_LOCAL_ACCOUNTS: bool = switch("disableLocalAccounts", "Block local accounts")
        .default("false").essential().since("2021-03-01").docs("aks/local-accounts")
        .in_automatic("true");
    /// Without it, whoever reaches the API server may do anything.
    RBAC: bool = switch("enableRBAC", "Kubernetes RBAC")
        .default("true").fixed().docs("aks/concepts-cluster-authorization");
}

fields! { Cluster, WORKLOADS, Some(Section::Identity), "Workload identity",
    "aks/workload-identity-overview";
    /// Publishes the keys that let others verify service account tokens.
    OIDC_ISSUER: bool = switch("oidcIssuerProfile.enabled", "OIDC issuer")
        .essential().hard_to_change().since("2022-09-01").docs("aks/use-oidc-issuer")
        .default_at_creation_by(
            defaults::cluster::oidc_issuer,
            "On in Automatic, and in a cluster created on Kubernetes 1.34 or later",
        );
    /// Pods sign in to Azure with their service account, and need no secret.
    WORKLOAD_IDENTITY: bool =
        switch("securityProfile.workloadIdentity.enabled", "Workload identity")
            .default("false").essential().since("2023-02-01")
            .in_automatic("true");
}

fields! { Cluster, KUBELET, Some(Section::Identity), "Kubelet identity",
    "aks/pre-created-kubelet-managed-identity";
    /// What nodes act as when they pull images. Left empty, AKS makes one.
    KUBELET_IDENTITY: Ref =
        link("identityProfile.kubeletidentity.resourceId", "Kubelet identity", &ResourceType::Identity.target())
            .reimages().since("2019-11-01");
    /// The client ID of that same identity.
    KUBELET_CLIENT_ID: Ref = link(
        "identityProfile.kubeletidentity.clientId",
        "Kubelet client ID",
        &target::IDENTITY_CLIENT,
    ).reimages().since("2019-11-01")
    .default_by(defaults::cluster::kubelet_id, "That of the identity referred to");
    /// The principal ID of that same identity.
    KUBELET_OBJECT_ID: Ref = link(
        "identityProfile.kubeletidentity.objectId",
        "Kubelet object ID",
        &target::IDENTITY_PRINCIPAL,
    ).reimages().since("2019-11-01")
    .default_by(defaults::cluster::kubelet_id, "That of the identity referred to");
}

fields! { Cluster, SERVICE_PRINCIPAL, Some(Section::Identity), "Service principal",
    "aks/kubernetes-service-principal";
    /// An application to act as, in place of a managed identity.
    SP_CLIENT_ID: Text = text("servicePrincipalProfile.clientId", "Client ID", &format::ANY)
        .required_with_parent().reimages();
    /// The application's password. The cluster breaks when it expires.
    SP_SECRET: Text = declare("servicePrincipalProfile.secret", "Client secret", Kind::Secret)
        .reimages();
}

fields! { Cluster, LEGACY_SIGN_IN, Some(Section::Identity), "Legacy Entra integration (retired)",
    "aks/entra-id-control-plane-authentication";
    /// The application that kubectl signed in through.
    LEGACY_CLIENT_APP: Text = text("aadProfile.clientAppID", "Client application", &format::GUID);
    /// The application that looked up group membership.
    LEGACY_SERVER_APP: Text = text("aadProfile.serverAppID", "Server application", &format::GUID);
    /// The password of the server application.
    LEGACY_SERVER_SECRET: Text =
        declare("aadProfile.serverAppSecret", "Server secret", Kind::Secret);
}

fields! { Cluster, POD_MANAGED, Some(Section::Identity), "Pod-managed identity (retired)",
    "aks/use-azure-ad-pod-identity";
    /// The forerunner of workload identity.
    POD_IDENTITY: bool = switch("podIdentityProfile.enabled", "Pod-managed identity")
        .default("false").since("2020-11-01");
    /// Accepts that on kubenet one pod can pose as another.
    POD_IDENTITY_KUBENET: bool =
        switch("podIdentityProfile.allowNetworkPluginKubenet", "Allow with kubenet")
            .default("false").when(POD_IDENTITY, "true").since("2021-02-01");
    /// Identities that pods can take on.
    POD_IDENTITIES: Rows<PodIdentity> =
        rows("podIdentityProfile.userAssignedIdentities", "Pod identities")
            .when(POD_IDENTITY, "true").since("2020-11-01");
    /// Pods that talk to the metadata service directly.
    POD_IDENTITY_EXCEPTIONS: Rows<PodException> =
        rows("podIdentityProfile.userAssignedIdentityExceptions", "Exceptions")
            .when(POD_IDENTITY, "true").since("2020-11-01");
}
