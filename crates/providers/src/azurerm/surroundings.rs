//! The resources around a cluster.

use crate::mapping::ROLE_NAME;
use crate::mapping::*;

pub const NAME: Row = text("name", "name");
pub const TAGS: Row = map("tags", "tags");
pub const ZONES: Row = texts("zones", "zones");
const LOCATION: Row = text("location", "location");
const IN_GROUP: Row = text("resource_group_name", GROUP);
pub const PLACED: Table = &[NAME, LOCATION, IN_GROUP];

pub const RESOURCE_GROUP: Table = &[NAME, LOCATION, TAGS];
pub const PLAIN: Table = &[group("", PLACED), TAGS];

#[rustfmt::skip]
pub const FEDERATED_CREDENTIAL: Table = &[
    NAME,
    id("user_assigned_identity_id", PARENT_ID).formerly("parent_id"),
    text("issuer", "properties.issuer"),
    text("subject", "properties.subject"),
    texts("audience", "properties.audiences").default(r#"["api://AzureADTokenExchange"]"#),
];

#[rustfmt::skip]
pub const NETWORK: Table = &[
    group("", PLACED),
    texts("address_space", "properties.addressSpace.addressPrefixes"),
    texts("dns_servers", "properties.dhcpOptions.dnsServers"),
    block("encryption", "properties.encryption", &[
        switch("enabled"),
        choice("enforcement", "enforcement", &["AllowUnencrypted", "DropUnencrypted"]).or("AllowUnencrypted").always_chosen(),
    ]),
    blocks("subnet", "properties.subnets", &[
        group("", SUBNET),
        text("address_prefix", "properties.addressPrefix"),
        id("security_group", "properties.networkSecurityGroup.id"),
        id("route_table_id", "properties.routeTable.id"),
    ]).import_only(),
    TAGS,
];

#[rustfmt::skip]
pub const SUBNET: Table = &[
    NAME,
    IN_GROUP,
    text("virtual_network_name", PARENT_NAME),
    group("properties", &[
        texts("address_prefixes", "addressPrefixes"),
        // The provider always sends it, and Azure's default depends on the API version.
        flag("default_outbound_access_enabled", "defaultOutboundAccess").always_chosen(),
        choice("private_endpoint_network_policies", "privateEndpointNetworkPolicies", &[
            "Disabled", "Enabled", "NetworkSecurityGroupEnabled", "RouteTableEnabled",
        ]).default("Disabled"),
        single("private_endpoint_network_policies_enabled", "privateEndpointNetworkPolicies", ENABLED).default("false").import_only(),
        single("private_link_service_network_policies_enabled", "privateLinkServiceNetworkPolicies", ENABLED).default("true"),
        row("service_endpoints", "serviceEndpoints", Shape::Wrapped("service")),
        blocks("service_endpoint", "serviceEndpoints", &[text("service", "service")]).import_only(),
        blocks("delegation", "delegations", &[
            NAME.required(),
            block("service_delegation", "properties", &[
                text("name", "serviceName").required(),
                texts("actions", "actions"),
            ]).required(),
        ]),
    ]),
];

const ENABLED: Form = Form::Toggle("Enabled", "Disabled");

#[rustfmt::skip]
pub const SECURITY_GROUP: Table = &[
    group("", PLACED),
    blocks("security_rule", "properties.securityRules", &[NAME, group("properties", RULE)]),
    TAGS,
];

#[rustfmt::skip]
pub const SECURITY_RULE: Table = &[NAME, IN_GROUP, text("network_security_group_name", PARENT_NAME), group("properties", RULE)];

#[rustfmt::skip]
const RULE: Table = &[
    text("description", "description"),
    number("priority", "priority"),
    choice("direction", "direction", &["Inbound", "Outbound"]),
    choice("access", "access", &["Allow", "Deny"]),
    choice("protocol", "protocol", &["*", "Ah", "Esp", "Icmp", "Tcp", "Udp"]),
    text("source_address_prefix", "sourceAddressPrefix"),
    texts("source_address_prefixes", "sourceAddressPrefixes"),
    text("source_port_range", "sourcePortRange"),
    texts("source_port_ranges", "sourcePortRanges"),
    text("destination_address_prefix", "destinationAddressPrefix"),
    texts("destination_address_prefixes", "destinationAddressPrefixes"),
    text("destination_port_range", "destinationPortRange"),
    texts("destination_port_ranges", "destinationPortRanges"),
];

#[rustfmt::skip]
pub const ROUTE_TABLE: Table = &[
    group("", PLACED),
    single("bgp_route_propagation_enabled", "properties.disableBgpRoutePropagation", Form::Not).default("true"),
    flag("disable_bgp_route_propagation", "properties.disableBgpRoutePropagation").import_only(),
    blocks("route", "properties.routes", ROUTE).import_only(),
    TAGS,
];

#[rustfmt::skip]
pub const ROUTE: Table = &[
    NAME,
    IN_GROUP,
    text("route_table_name", PARENT_NAME),
    text("address_prefix", "properties.addressPrefix"),
    choice("next_hop_type", "properties.nextHopType", &["Internet", "None", "VirtualAppliance", "VirtualNetworkGateway", "VnetLocal"]),
    text("next_hop_in_ip_address", "properties.nextHopIpAddress"),
];

#[rustfmt::skip]
pub const NAT_GATEWAY: Table = &[
    group("", PLACED),
    choice("sku_name", "sku.name", &["Standard", "StandardV2"]).default("Standard"),
    number("idle_timeout_in_minutes", "properties.idleTimeoutInMinutes").default("4"),
    ZONES,
    TAGS,
];

#[rustfmt::skip]
pub const PUBLIC_IP: Table = &[
    group("", PLACED),
    choice("sku", "sku.name", &["Basic", "Standard", "StandardV2"]).assumes("Standard"),
    choice("sku_tier", "sku.tier", &["Global", "Regional"]).default("Regional"),
    choice("allocation_method", "properties.publicIPAllocationMethod", &["Dynamic", "Static"]),
    IP_VERSION,
    text("domain_name_label", "properties.dnsSettings.domainNameLabel"),
    number("idle_timeout_in_minutes", "properties.idleTimeoutInMinutes").default("4"),
    ZONES,
    TAGS,
];

#[rustfmt::skip]
pub const PUBLIC_IP_PREFIX: Table = &[
    group("", PLACED),
    choice("sku", "sku.name", &["Standard", "StandardV2"]).assumes("Standard"),
    choice("sku_tier", "sku.tier", &["Global", "Regional"]).default("Regional"),
    number("prefix_length", "properties.prefixLength").assumes("28"),
    IP_VERSION,
    ZONES,
    TAGS,
];

const IP_VERSION: Row = choice(
    "ip_version",
    "properties.publicIPAddressVersion",
    &["IPv4", "IPv6"],
)
.default("IPv4");

pub const PRIVATE_DNS_ZONE: Table = &[NAME, IN_GROUP, TAGS];

#[rustfmt::skip]
pub const PRIVATE_DNS_LINK: Table = &[
    NAME,
    IN_GROUP,
    text("private_dns_zone_name", PARENT_NAME),
    id("private_dns_zone_id", PARENT_ID).import_only(),
    id("virtual_network_id", "properties.virtualNetwork.id"),
    flag("registration_enabled", "properties.registrationEnabled"),
];

#[rustfmt::skip]
pub const WORKSPACE: Table = &[
    group("", PLACED),
    choice("sku", "properties.sku.name", &["PerGB2018", "CapacityReservation", "LACluster", "PerNode", "Premium", "Standalone", "Standard"])
        .default("PerGB2018"),
    number("retention_in_days", "properties.retentionInDays"),
    number("daily_quota_gb", "properties.workspaceCapping.dailyQuotaGb").default("-1"),
    TAGS,
];

pub const COLLECTION_ENDPOINT: Table = &[group("", PLACED), text("kind", "kind")];

#[rustfmt::skip]
pub const COLLECTION_RULE: Table = &[
    group("", COLLECTION_ENDPOINT),
    id("data_collection_endpoint_id", "properties.dataCollectionEndpointId"),
    block("data_sources", "properties.dataSources", &[
        blocks("extension", "extensions", &[NAME, text("extension_name", "extensionName"), STREAMS]),
        blocks("prometheus_forwarder", "prometheusForwarder", &[NAME, STREAMS]),
    ]),
    block("destinations", "properties.destinations", &[
        blocks("log_analytics", "logAnalytics", &[NAME, id("workspace_resource_id", "workspaceResourceId")]),
        blocks("monitor_account", "monitoringAccounts", &[NAME, id("monitor_account_id", "accountResourceId")]),
    ]),
    blocks("data_flow", "properties.dataFlows", &[STREAMS, texts("destinations", "destinations")]),
];

const STREAMS: Row = texts("streams", "streams");
const TARGET: Row = id("target_resource_id", "scope");

#[rustfmt::skip]
pub const COLLECTION_ASSOCIATION: Table = &[NAME, TARGET, id("data_collection_rule_id", "properties.dataCollectionRuleId")];

#[rustfmt::skip]
pub const DIAGNOSTIC_SETTING: Table = &[
    NAME,
    TARGET,
    group("properties", &[
        id("log_analytics_workspace_id", "workspaceId"),
        choice("log_analytics_destination_type", "logAnalyticsDestinationType", &["AzureDiagnostics", "Dedicated"]).default("AzureDiagnostics"),
        blocks("log", "logs", OLD_CATEGORY).import_only(),
        blocks("metric", "metrics", OLD_CATEGORY).import_only(),
        blocks("enabled_log", "logs", &[switch("enabled"), CATEGORY, text("category_group", "categoryGroup").conflicts(&["category"])]),
        blocks("enabled_metric", "metrics", &[switch("enabled"), CATEGORY.required()]),
    ]),
];

const CATEGORY: Row = text("category", "category");
const OLD_CATEGORY: Table = &[
    CATEGORY,
    text("category_group", "categoryGroup"),
    flag("enabled", "enabled").always_chosen(),
];

#[rustfmt::skip]
pub const ROLE_ASSIGNMENT: Table = &[
    id("scope", "scope"),
    text("role_definition_name", ROLE_NAME),
    text("role_definition_id", "properties.roleDefinitionId"),
    text("principal_id", "properties.principalId"),
    choice("principal_type", "properties.principalType", &["Group", "ServicePrincipal", "User"]).default("ServicePrincipal"),
    text("description", "properties.description"),
    text("condition", "properties.condition").import_only(),
];
