//! `azurerm_kubernetes_automatic_cluster`, which only version 5 has. It is imported and never exported.

use super::addons::{EXTERNAL_GATEWAY, INTERNAL_GATEWAY, ISTIO, REVISIONS};
use super::cluster::{API_SUBNET, AUTHORIZED_RANGES, IDENTITY, PRIVATE_ZONE};
use super::common::{PLACED, TAGS};
use crate::mapping::*;

pub const AUTOMATIC_CLUSTER: Table = &[group("", ARGUMENTS).import_only()];

#[rustfmt::skip]
const ARGUMENTS: Table = &[
    group("", PLACED),
    implied("sku.tier", "Standard"),
    implied("sku.name", "Automatic"),
    IDENTITY,
    block("api_server_access", "properties.apiServerAccessProfile", &[AUTHORIZED_RANGES, API_SUBNET]),
    block("private_cluster", "properties.apiServerAccessProfile", &[
        switch("enablePrivateCluster"),
        flag("public_fully_qualified_domain_name_enabled", "enablePrivateClusterPublicFQDN").always_chosen().assumes("false"),
        PRIVATE_ZONE,
    ]),
    block("hosted_system", "properties.hostedSystemProfile", &[
        switch("enabled"),
        id("node_subnet_id", "nodeSubnetID"),
        id("system_node_subnet_id", "systemNodeSubnetID"),
    ]),
    block("web_app_routing_ingress", "properties.ingressProfile.webAppRouting", &[
        switch("enabled"),
        ids("dns_zone_ids", "dnsZoneResourceIds"),
        text("default_nginx_controller", "nginx.defaultIngressControllerType").assumes("None"),
        single("istio_enabled", "gatewayAPIImplementations.appRoutingIstio.mode", Form::Toggle("Enabled", "Disabled")).default("false"),
    ]),
    block("service_mesh", "properties.serviceMeshProfile", &[
        ISTIO,
        REVISIONS,
        INTERNAL_GATEWAY,
        EXTERNAL_GATEWAY,
        text("proxy_redirect_mechanism", "istio.components.proxyRedirectionMechanism"),
        block("certificate_authority", "istio.certificateAuthority.plugin", &[
            id("key_vault_id", "keyVaultId"),
            text("root_certificate_object_name", "rootCertObjectName"),
            text("certificate_chain_object_name", "certChainObjectName"),
            text("certificate_object_name", "certObjectName"),
            text("key_object_name", "keyObjectName"),
        ]),
    ]),
    TAGS,
];
