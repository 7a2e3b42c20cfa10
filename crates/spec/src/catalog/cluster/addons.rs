//! Add-ons, ingress and the service mesh.

use crate::catalog::{Cluster, IstioEgress, IstioIngress, prelude::*};

fields! { Cluster, COMMON, Some(Section::Addons), "Policy and secrets", "aks/integrations";
    /// Applies your Azure policies to what runs in the cluster.
    POLICY: bool = switch("addonProfiles.azurepolicy.enabled", "Azure Policy")
        .default("false").required_with_parent().essential().docs("aks/use-azure-policy")
        .in_automatic("true");
    /// The generation of the add-on, which is v2 today.
    POLICY_VERSION: Text =
        text("addonProfiles.azurepolicy.config.version", "Policy add-on version", &format::ANY)
            .default("v2").when(POLICY, "true").docs("aks/use-azure-policy");
    /// Mounts secrets, keys and certificates from Key Vault into pods.
    SECRETS_PROVIDER: bool =
        switch("addonProfiles.azureKeyvaultSecretsProvider.enabled", "Key Vault secrets provider")
            .default("false")
            .required_with_parent()
            .essential()
            .docs("aks/csi-secrets-store-driver")
            .in_automatic("true");
    /// Updates mounted secrets when they change in the vault.
    SECRET_ROTATION: Text = choice(
        "addonProfiles.azureKeyvaultSecretsProvider.config.enableSecretRotation",
        "Refresh secrets",
        FLAG,
    )
    .default("false")
    .when(SECRETS_PROVIDER, "true")
    .essential()
    .docs("aks/csi-secrets-store-configuration-options")
    .in_automatic("true");
    /// How often the vault is asked for changes.
    ROTATION_INTERVAL: Text = text(
        "addonProfiles.azureKeyvaultSecretsProvider.config.rotationPollInterval",
        "Refresh interval",
        &format::DURATION,
    )
    .default("2m")
    .when(SECRETS_PROVIDER, "true")
    .docs("aks/csi-secrets-store-configuration-options");
}

fields! { Cluster, ROUTING, Some(Section::Addons), "Application routing", "aks/app-routing";
    /// An ingress controller that AKS runs, with DNS and certificates.
    APP_ROUTING: bool = switch("ingressProfile.webAppRouting.enabled", "Application routing")
        .default("false").essential().since("2024-01-01")
        .default_at_creation_by(
            defaults::cluster::app_routing,
            "On in an Automatic cluster created before Kubernetes 1.36",
        );
    /// Public or private zones in which it keeps records.
    APP_ROUTING_ZONES: List<Ref> = list(
        "ingressProfile.webAppRouting.dnsZoneResourceIds",
        "DNS zones",
        &Kind::Link(&target::DNS_ZONE),
    ).when(APP_ROUTING, "true").at_most(5).since("2024-01-01").docs("aks/app-routing-dns-ssl");
    /// Whether the first controller gets a public or a private address.
    NGINX_CONTROLLER: Text = choice(
        "ingressProfile.webAppRouting.nginx.defaultIngressControllerType",
        "Default NGINX controller",
        "AnnotationControlled=Set by annotations|External|Internal|None",
    )
    .default("AnnotationControlled")
    .when(APP_ROUTING, "true")
    .since("2025-02-01")
    .docs("aks/app-routing-nginx-configuration");
    /// Serves Gateway API routes with Istio, without a mesh.
    APP_ROUTING_ISTIO: Text = choice(
        "ingressProfile.webAppRouting.gatewayAPIImplementations.appRoutingIstio.mode",
        "Gateway API through Istio",
        "Enabled|Disabled",
    ).default("Disabled").since("2026-02-01").docs("aks/app-routing-gateway-api");
    /// AKS installs and upgrades the Gateway API's resource types.
    GATEWAY_API: Text = choice(
        "ingressProfile.gatewayAPI.installation",
        "Gateway API definitions",
        "Disabled|Standard",
    ).default("Disabled").since("2026-02-01").docs("aks/managed-gateway-api");
}

fields! { Cluster, APPLICATION_GATEWAY, Some(Section::Addons), "Application Gateway",
    "application-gateway/ingress-controller-overview";
    /// Configures an Application Gateway from Ingress objects.
    AGIC: bool =
        switch("addonProfiles.ingressApplicationGateway.enabled", "Application Gateway ingress")
            .default("false").required_with_parent().essential();
    /// A gateway for the add-on to take over.
    AGIC_GATEWAY: Ref = link(
        "addonProfiles.ingressApplicationGateway.config.applicationGatewayId",
        "Existing gateway",
        &ResourceType::ApplicationGateway.target(),
    ).when(AGIC, "true").essential();
    /// What to call a gateway that the add-on makes.
    AGIC_NAME: Text = text(
        "addonProfiles.ingressApplicationGateway.config.applicationGatewayName",
        "New gateway's name",
        &format::NETWORK_RESOURCE,
    ).when(AGIC, "true");
    /// A subnet kept for that gateway alone.
    AGIC_SUBNET: Ref = link(
        "addonProfiles.ingressApplicationGateway.config.subnetId",
        "New gateway's subnet",
        &ResourceType::Subnet.target(),
    ).when(AGIC, "true").essential();
    /// The add-on makes the gateway's subnet with this range.
    AGIC_SUBNET_CIDR: Cidr = declare(
        "addonProfiles.ingressApplicationGateway.config.subnetCIDR",
        "Range for a new subnet",
        Kind::Text(&format::IPV4_RANGE),
    ).when(AGIC, "true").essential();
    /// With commas between them. Left empty, it watches all.
    AGIC_NAMESPACES: Text = text(
        "addonProfiles.ingressApplicationGateway.config.watchNamespace",
        "Namespaces to watch",
        &format::ANY,
    ).when(AGIC, "true");
}

fields! { Cluster, MESH, Some(Section::Addons), "Istio service mesh", "aks/istio-about";
    /// An Istio control plane that AKS runs and patches.
    MESH_MODE: Text = choice("serviceMeshProfile.mode", "Service mesh", "Istio|Disabled")
        .default("Disabled").required_with_parent().essential().since("2023-08-01");
    /// Such as asm-1-28. Give two only during an upgrade.
    ISTIO_REVISIONS: List<Text> = list("serviceMeshProfile.istio.revisions", "Revisions", &TEXT)
        .when(MESH_MODE, "Istio")
        .at_most(2)
        .essential()
        .since("2023-08-01")
        .docs("aks/istio-upgrade");
    /// Ways into the mesh.
    ISTIO_INGRESS: Rows<IstioIngress> =
        rows("serviceMeshProfile.istio.components.ingressGateways", "Ingress gateways")
            .when(MESH_MODE, "Istio")
            .essential()
            .since("2023-08-01")
            .docs("aks/istio-deploy-ingress");
    /// Ways out of the mesh, through a static egress gateway.
    ISTIO_EGRESS: Rows<IstioEgress> =
        rows("serviceMeshProfile.istio.components.egressGateways", "Egress gateways")
            .when(MESH_MODE, "Istio").since("2023-08-01").docs("aks/istio-deploy-egress");
    /// Istio CNI spares each pod a privileged init container.
    ISTIO_REDIRECTION: Text = choice(
        "serviceMeshProfile.istio.components.proxyRedirectionMechanism",
        "Traffic capture",
        "InitContainers=Init containers|CNIChaining=Istio CNI",
    ).when(MESH_MODE, "Istio").since("2026-01-01").docs("aks/istio-cni");
}

fields! { Cluster, MESH_AUTHORITY, Some(Section::Addons), "Your own authority for Istio",
    "aks/istio-plugin-ca";
    /// The vault that holds the four objects below.
    ISTIO_CA_VAULT: Ref = link(
        "serviceMeshProfile.istio.certificateAuthority.plugin.keyVaultId",
        "Certificate vault",
        &ResourceType::KeyVault.target(),
    ).when(MESH_MODE, "Istio").since("2023-08-01");
    /// The vault object with the certificate that signs workloads.
    ISTIO_CA_CERT: Text = text(
        "serviceMeshProfile.istio.certificateAuthority.plugin.certObjectName",
        "Intermediate certificate",
        &format::ANY,
    ).when(MESH_MODE, "Istio").since("2023-08-01");
    /// The vault object with that certificate's private key.
    ISTIO_CA_KEY: Text = text(
        "serviceMeshProfile.istio.certificateAuthority.plugin.keyObjectName",
        "Intermediate key",
        &format::ANY,
    ).when(MESH_MODE, "Istio").since("2023-08-01");
    /// The vault object with the root of trust.
    ISTIO_CA_ROOT: Text = text(
        "serviceMeshProfile.istio.certificateAuthority.plugin.rootCertObjectName",
        "Root certificate",
        &format::ANY,
    ).when(MESH_MODE, "Istio").since("2023-08-01");
    /// The vault object with the chain up to the root.
    ISTIO_CA_CHAIN: Text = text(
        "serviceMeshProfile.istio.certificateAuthority.plugin.certChainObjectName",
        "Certificate chain",
        &format::ANY,
    ).when(MESH_MODE, "Istio").since("2023-08-01");
}

fields! { Cluster, COMPUTE, Some(Section::Addons), "Special workloads", "aks/integrations";
    /// Serves language models on GPU nodes that it adds itself.
    AI_TOOLCHAIN: bool = switch("aiToolchainOperatorProfile.enabled", "AI toolchain operator")
        .default("false").since("2025-05-01").docs("aks/ai-toolchain-operator");
    /// Runs pods on Azure Container Instances.
    VIRTUAL_NODES: bool = switch("addonProfiles.aciConnectorLinux.enabled", "Virtual nodes")
        .default("false").required_with_parent().docs("aks/virtual-nodes");
    /// The name of the subnet for those pods, in the nodes' network.
    VIRTUAL_NODE_SUBNET: Ref = link(
        "addonProfiles.aciConnectorLinux.config.SubnetName",
        "Virtual node subnet",
        &target::SUBNET_NAME,
    ).when(VIRTUAL_NODES, "true").essential().docs("aks/virtual-nodes");
    /// Lets pods use enclaves on sizes that have them.
    SGX: bool = switch("addonProfiles.ACCSGXDevicePlugin.enabled", "Intel SGX plugin")
        .default("false")
        .required_with_parent()
        .docs("confidential-computing/confidential-nodes-aks-overview");
    /// Attests enclaves from outside their own process.
    SGX_QUOTE_HELPER: Text = choice(
        "addonProfiles.ACCSGXDevicePlugin.config.ACCSGXQuoteHelperEnabled",
        "SGX quote helper",
        FLAG,
    )
    .default("false")
    .when(SGX, "true")
    .docs("confidential-computing/confidential-nodes-aks-overview");
}

fields! { Cluster, RETIRING, Some(Section::Addons), "Retired and retiring", "aks/integrations";
    /// The mesh that the Istio add-on replaces.
    OPEN_SERVICE_MESH: bool = switch("addonProfiles.openServiceMesh.enabled", "Open Service Mesh")
        .default("false").required_with_parent().docs("aks/open-service-mesh-about");
    /// The ingress that application routing replaces.
    HTTP_ROUTING: bool =
        switch("addonProfiles.httpApplicationRouting.enabled", "HTTP application routing")
            .default("false").required_with_parent().docs("aks/app-routing");
    /// The Azure portal's resource pages replace it.
    DASHBOARD: bool = switch("addonProfiles.kubeDashboard.enabled", "Kubernetes dashboard")
        .default("false").required_with_parent().docs("aks/kubernetes-portal");
}
