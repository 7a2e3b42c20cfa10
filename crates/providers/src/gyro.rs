//! The resources of Gyro's Azure provider, after its source.
//!
//! Beside ARM's own properties a pool holds [`NETWORK`] and [`SUBNET`].

use aks_spec::ResourceType;

use crate::Attribute;
use crate::mapping::ROLE_NAME;
use crate::mapping::*;

/// The release that the tables follow.
pub const PROVIDER_VERSION: &str = "1.0.2";

/// The ID of a pool's network, and the name of its subnet there.
pub const NETWORK: &str = "network";
pub const SUBNET: &str = "subnet";
/// The cluster has this switch twice: once for its creation, and once for the update that follows at once.
pub const PRIVATE: &str = "createPrivate";

/// Subnets are a part of the network, and pools of the cluster.
pub const RESOURCES: &[(ResourceType, &str, Table)] = &[
    (
        ResourceType::ResourceGroup,
        "azure::resource-group",
        &[NAME, TAGS],
    ),
    (
        ResourceType::Identity,
        "azure::identity",
        &[NAME, IN_GROUP, TAGS],
    ),
    (
        ResourceType::PublicIp,
        "azure::public-ip-address",
        PUBLIC_IP,
    ),
    (ResourceType::RouteTable, "azure::route-table", ROUTE_TABLE),
    (
        ResourceType::NetworkSecurityGroup,
        "azure::network-security-group",
        SECURITY_GROUP,
    ),
    (
        ResourceType::VirtualNetwork,
        "azure::network",
        VIRTUAL_NETWORK,
    ),
    (ResourceType::Cluster, "azure::kubernetes-cluster", CLUSTER),
    (
        ResourceType::RoleAssignment,
        "azure::role-assignment",
        ROLE_ASSIGNMENT,
    ),
];

/// The types that a configuration can link to, and that no table maps.
pub const LINKED: &[(ResourceType, &str)] = &[
    (ResourceType::Registry, "azure::registry"),
    (ResourceType::KeyVault, "azure::key-vault"),
];

/// What can be read from a resource, besides its ID and name.
pub const RESULTS: &[(ResourceType, Attribute, &str)] = &[
    (
        ResourceType::Identity,
        Attribute::PrincipalId,
        "principal-id",
    ),
    (ResourceType::Identity, Attribute::ClientId, "client-id"),
    (
        ResourceType::Cluster,
        Attribute::PrincipalId,
        "system-assigned-managed-service-identity-principal-id",
    ),
];

/// The keys of a security rule that ARM has for one value and for several. Gyro has only lists.
pub const ONE_OR_SEVERAL: [(&str, &str); 4] = [
    ("sourceAddressPrefix", "sourceAddressPrefixes"),
    ("sourcePortRange", "sourcePortRanges"),
    ("destinationAddressPrefix", "destinationAddressPrefixes"),
    ("destinationPortRange", "destinationPortRanges"),
];

const NAME: Row = text("name", "name");
const IN_GROUP: Row = text("resource-group", GROUP);
const TAGS: Row = map("tags", "tags");

#[rustfmt::skip]
const PUBLIC_IP: Table = &[
    NAME,
    IN_GROUP,
    single("sku-type", "sku.name", Form::Renamed(&[("Basic", "BASIC"), ("Standard", "STANDARD")])).or("STANDARD").assumes("BASIC"),
    fixed("properties.publicIPAllocationMethod", "Static"),
    fixed("properties.publicIPAddressVersion", "IPv4"),
    number("idle-timeout-in-minute", "properties.idleTimeoutInMinutes").or("4"),
    text("domain-label", "properties.dnsSettings.domainNameLabel"),
    texts("availability-zone-ids", "zones"),
    TAGS,
];

#[rustfmt::skip]
const ROUTE_TABLE: Table = &[
    NAME,
    IN_GROUP,
    flag("bgp-route-propagation-disabled", "properties.disableBgpRoutePropagation").or("false").assumes("true"),
    blocks("route", "properties.routes", &[
        NAME.required(),
        text("destination-address-prefix", "properties.addressPrefix").required(),
        text("next-hop-type", "properties.nextHopType").required(),
        text("next-hop-ip-address", "properties.nextHopIpAddress"),
    ]),
    TAGS,
];

#[rustfmt::skip]
const SECURITY_GROUP: Table = &[
    NAME,
    IN_GROUP,
    blocks("rule", "properties.securityRules", &[
        NAME.required(),
        group("properties", &[
            text("description", "description"),
            number("priority", "priority").required(),
            single("inbound-rule", "direction", Form::Toggle("Inbound", "Outbound")).assumes("true").required(),
            single("allow-rule", "access", Form::Toggle("Allow", "Deny")).assumes("true").required(),
            single("protocol", "protocol", Form::Renamed(&[("*", "all"), ("Tcp", "tcp"), ("Udp", "udp")])).assumes("all").required(),
            texts("from-addresses", ONE_OR_SEVERAL[0].1),
            texts("from-ports", ONE_OR_SEVERAL[1].1).required(),
            texts("to-addresses", ONE_OR_SEVERAL[2].1),
            texts("to-ports", ONE_OR_SEVERAL[3].1).required(),
        ]).required(),
    ]),
    TAGS,
];

#[rustfmt::skip]
const VIRTUAL_NETWORK: Table = &[
    NAME,
    IN_GROUP,
    texts("address-spaces", "properties.addressSpace.addressPrefixes"),
    blocks("subnet", "properties.subnets", &[
        NAME,
        text("address-prefix", "properties.addressPrefix"),
        id("network-security-group", "properties.networkSecurityGroup.id"),
        id("route-table", "properties.routeTable.id"),
    ]),
    TAGS,
];

const ROLE_ASSIGNMENT: Table = &[
    id("scope", "scope").required(),
    text("role", ROLE_NAME).required(),
    text("principal-id", "properties.principalId").required(),
];

#[rustfmt::skip]
const CLUSTER: Table = &[
    NAME,
    IN_GROUP,
    fixed("sku.name", "Base"),
    fixed("sku.tier", "Free"),
    fixed("identity.type", "SystemAssigned"),
    flag("enable-private-cluster", PRIVATE),
    group("properties", &[
        text("version", "kubernetesVersion"),
        text("dns-prefix", "dnsPrefix"),
        flag("enable-rbac", "enableRBAC"),
        text("linux-root-username", "linuxProfile.adminUsername"),
        text("ssh-key", "linuxProfile.ssh.publicKeys.0.keyData"),
        text("service-principal-client-id", "servicePrincipalProfile.clientId").omits("msi"),
        text("service-principal-secret", "servicePrincipalProfile.secret"),
        lacking("addonProfiles", "sends an add-on under an identity's ID in place of its name, which Azure does not know"),
        blocks("agent-pool", "agentPoolProfiles", POOL),
        block("network-profile", "networkProfile", NETWORK_PROFILE),
        block("auto-scaler-profile", "autoScalerProfile", AUTOSCALER),
        block("api-server-access-profile", "apiServerAccessProfile", &[
            flag("enable-private-cluster", "enablePrivateCluster"),
            flag("enable-private-cluster-public-fqdn", "enablePrivateClusterPublicFQDN"),
            choice("private-dns-zone", "privateDNSZone", &["system", "none"]),
            flag("disable-run-command", "disableRunCommand"),
            texts("authorized-ip-ranges", "authorizedIPRanges"),
        ]),
    ]),
    TAGS,
];

#[rustfmt::skip]
const POOL: Table = &[
    NAME,
    choice("mode", "mode", &["System", "User"]).or("User"),
    choice("type", "type", &["VirtualMachineScaleSets", "AvailabilitySet"]).or("VirtualMachineScaleSets"),
    text("size", "vmSize"),
    number("count", "count"),
    flag("auto-scaling-enabled", "enableAutoScaling").or("false"),
    number("minimum-node-size", "minCount"),
    number("maximum-node-size", "maxCount"),
    row("availability-zones", "availabilityZones", Shape::List(Form::NumberText)),
    choice("os-type", "osType", &["Linux", "Windows"]).or("Linux"),
    choice("os-disk-type", "osDiskType", &["Managed", "Ephemeral"]).or("Managed"),
    // To Azure, zero means its default.
    number("os-disk-size-in-gb", "osDiskSizeGB").or("0"),
    choice("kubelet-disk-type", "kubeletDiskType", &["OS", "Temporary"]),
    number("maximum-pods-per-node", "maxPods"),
    id("network", NETWORK),
    text("subnet", SUBNET),
    choice("virtual-machine-eviction-policy", "scaleSetEvictionPolicy", &["Delete", "Deallocate"]),
    choice("virtual-machine-priority", "scaleSetPriority", &["Spot"]).omits("Regular").needs(EVICTION),
    number("virtual-machine-maximum-price", "spotMaxPrice").needs(EVICTION),
    texts("node-taints", "nodeTaints"),
    map("node-labels", "nodeLabels"),
    TAGS,
];

const EVICTION: &str = "virtual-machine-eviction-policy";

#[rustfmt::skip]
const NETWORK_PROFILE: Table = &[
    choice("network-plugin", "networkPlugin", &["azure", "kubenet"]).required(),
    choice("network-mode", "networkMode", &["transparent", "bridge"]),
    choice("network-policy", "networkPolicy", &["calico", "azure"]).omits("none"),
    fixed("networkDataplane", "azure"),
    text("pod-cidr", "podCidr"),
    text("service-cidr", "serviceCidr"),
    text("dns-service-ip", "dnsServiceIP"),
    single("load-balancer-sku", "loadBalancerSku", Form::Renamed(&[("standard", "Standard"), ("basic", "Basic")])),
    choice("outbound-type", "outboundType", &["loadBalancer", "userDefinedRouting", "managedNATGateway", "userAssignedNATGateway"]),
    block("load-balancer-profile", "loadBalancerProfile", &[
        number("allocated-outbound-ports", "allocatedOutboundPorts"),
        number("idle-timeout-in-minutes", "idleTimeoutInMinutes"),
        flag("enable-multiple-standard-load-balancers", "enableMultipleStandardLoadBalancers"),
        block("managed-outbound-ips", "managedOutboundIPs", COUNT),
        block("outbound-ips", "outboundIPs", &[row("public-ips", "publicIPs", Shape::Wrapped("id"))]),
        block("outbound-ip-prefixes", "outboundIPPrefixes", &[row("public-ip-prefixes", "publicIPPrefixes", Shape::Wrapped("id"))]),
    ]),
    block("nat-gateway-profile", "natGatewayProfile", &[
        number("idle-timeout-in-minutes", "idleTimeoutInMinutes").or("4"),
        block("managed-outbound-ip-profile", "managedOutboundIPProfile", COUNT),
    ]),
];

const COUNT: Table = &[number("count", "count")];

/// The autoscaler's settings have the same name on both sides.
const fn same(name: &'static str) -> Row {
    text(name, name)
}

const AUTOSCALER: Table = &[
    choice(
        "expander",
        "expander",
        &["least-waste", "most-pods", "priority", "random"],
    )
    .or("random"),
    same("balance-similar-node-groups"),
    same("max-empty-bulk-delete"),
    same("max-graceful-termination-sec"),
    same("max-total-unready-percentage"),
    same("new-pod-scale-up-delay"),
    same("ok-total-unready-count"),
    same("scale-down-delay-after-add"),
    same("scale-down-delay-after-delete"),
    same("scale-down-delay-after-failure"),
    same("scale-down-unready-time"),
    same("scale-down-unneeded-time"),
    same("scale-down-utilization-threshold"),
    same("scan-interval"),
    same("skip-nodes-with-system-pods"),
    same("skip-nodes-with-local-storage"),
];
