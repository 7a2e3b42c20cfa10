"""Which parts of each SDK go into its table. The tables ship in the worker, so less is better."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Selection:
    table: str
    package: str
    # `module.Class` of each resource, with the ARM or Terraform type that it stands for.
    resources: dict[str, str]
    # Types that are cut down to these fields. Without this, one subnet brings in most of Azure.
    only: dict[str, set[str]] = field(default_factory=dict)
    # Python names that are not the Terraform name, mostly because Pulumi puts a list in the plural.
    terraform_names: dict[str, str] = field(default_factory=dict)


# C# alone spells modules in mixed case. Those of one word need no entry.
CSHARP_MODULES = {
    "armmsi": "ArmMsi",
    "containerservice": "ContainerService",
    "managedidentity": "ManagedIdentity",
    "operationalinsights": "OperationalInsights",
    "privatedns": "PrivateDns",
}


def csharp_module(module: str) -> str:
    return CSHARP_MODULES.get(module, module.capitalize())


# The results that an export may read from a deployed resource, at any depth.
RESULTS = {
    "aciConnectorLinux",
    "addonProfiles",
    "clientId",
    "connectorIdentities",
    "fqdn",
    "identity",
    "identityProfile",
    "ingressApplicationGateway",
    "ingressApplicationGatewayIdentities",
    "ingressProfile",
    "issuerURL",
    "keyVaultSecretsProvider",
    "kubeletIdentity",
    "location",
    "name",
    "nodeResourceGroup",
    "objectId",
    "oidcIssuerProfile",
    "oidcIssuerUrl",
    "omsAgent",
    "omsAgentIdentities",
    "principalId",
    "privateFQDN",
    "privateFqdn",
    "secretIdentities",
    "webAppRouting",
    "webAppRoutingIdentities",
}

NATIVE = Selection(
    table="native",
    package="pulumi_azure_native",
    resources={
        "authorization.RoleAssignment": "Microsoft.Authorization/roleAssignments",
        "containerservice.AgentPool": "Microsoft.ContainerService/managedClusters/agentPools",
        "containerservice.MaintenanceConfiguration": (
            "Microsoft.ContainerService/managedClusters/maintenanceConfigurations"
        ),
        "containerservice.ManagedCluster": "Microsoft.ContainerService/managedClusters",
        "managedidentity.FederatedIdentityCredential": (
            "Microsoft.ManagedIdentity/userAssignedIdentities/federatedIdentityCredentials"
        ),
        "managedidentity.UserAssignedIdentity": "Microsoft.ManagedIdentity/userAssignedIdentities",
        "monitor.AzureMonitorWorkspace": "Microsoft.Monitor/accounts",
        "monitor.DataCollectionEndpoint": "Microsoft.Insights/dataCollectionEndpoints",
        "monitor.DataCollectionRule": "Microsoft.Insights/dataCollectionRules",
        "monitor.DataCollectionRuleAssociation": ("Microsoft.Insights/dataCollectionRuleAssociations"),
        "monitor.DiagnosticSetting": "Microsoft.Insights/diagnosticSettings",
        "network.NatGateway": "Microsoft.Network/natGateways",
        "network.NetworkSecurityGroup": "Microsoft.Network/networkSecurityGroups",
        "network.PublicIPAddress": "Microsoft.Network/publicIPAddresses",
        "network.PublicIPPrefix": "Microsoft.Network/publicIPPrefixes",
        "network.RouteTable": "Microsoft.Network/routeTables",
        "network.Subnet": "Microsoft.Network/virtualNetworks/subnets",
        "network.VirtualNetwork": "Microsoft.Network/virtualNetworks",
        "operationalinsights.Workspace": "Microsoft.OperationalInsights/workspaces",
        "privatedns.PrivateZone": "Microsoft.Network/privateDnsZones",
        "privatedns.VirtualNetworkLink": "Microsoft.Network/privateDnsZones/virtualNetworkLinks",
        "resources.ResourceGroup": "Microsoft.Resources/resourceGroups",
    },
    only={
        "monitor.DataCollectionRuleDataSources": {"extensions", "prometheusForwarder"},
        "monitor.DataCollectionRuleDestinations": {"logAnalytics", "monitoringAccounts"},
        "network.ApplicationGatewayIPConfiguration": {"id"},
        "network.ApplicationSecurityGroup": {"id"},
        "network.NatGateway": {"id"},
        "network.NetworkSecurityGroup": {"id"},
        "network.PublicIPAddress": {"id"},
        "network.RouteTable": {"id"},
        "network.ServiceEndpointPolicy": {"id"},
        "network.Subnet": {"id"},
        "network.VirtualNetworkPeering": {"id"},
    },
)

CLASSIC = Selection(
    table="classic",
    package="pulumi_azure",
    resources={
        "armmsi.FederatedIdentityCredential": "azurerm_federated_identity_credential",
        "authorization.Assignment": "azurerm_role_assignment",
        "authorization.UserAssignedIdentity": "azurerm_user_assigned_identity",
        "containerservice.KubernetesCluster": "azurerm_kubernetes_cluster",
        "containerservice.KubernetesClusterNodePool": "azurerm_kubernetes_cluster_node_pool",
        "core.ResourceGroup": "azurerm_resource_group",
        "monitoring.DataCollectionEndpoint": "azurerm_monitor_data_collection_endpoint",
        "monitoring.DataCollectionRule": "azurerm_monitor_data_collection_rule",
        "monitoring.DataCollectionRuleAssociation": ("azurerm_monitor_data_collection_rule_association"),
        "monitoring.DiagnosticSetting": "azurerm_monitor_diagnostic_setting",
        "monitoring.Workspace": "azurerm_monitor_workspace",
        "network.NatGateway": "azurerm_nat_gateway",
        "network.NatGatewayPublicIpAssociation": "azurerm_nat_gateway_public_ip_association",
        "network.NatGatewayPublicIpPrefixAssociation": ("azurerm_nat_gateway_public_ip_prefix_association"),
        "network.NetworkSecurityGroup": "azurerm_network_security_group",
        "network.NetworkSecurityRule": "azurerm_network_security_rule",
        "network.PublicIp": "azurerm_public_ip",
        "network.PublicIpPrefix": "azurerm_public_ip_prefix",
        "network.Route": "azurerm_route",
        "network.RouteTable": "azurerm_route_table",
        "network.Subnet": "azurerm_subnet",
        "network.SubnetNatGatewayAssociation": "azurerm_subnet_nat_gateway_association",
        "network.SubnetNetworkSecurityGroupAssociation": ("azurerm_subnet_network_security_group_association"),
        "network.SubnetRouteTableAssociation": "azurerm_subnet_route_table_association",
        "network.VirtualNetwork": "azurerm_virtual_network",
        "operationalinsights.AnalyticsWorkspace": "azurerm_log_analytics_workspace",
        "privatedns.Zone": "azurerm_private_dns_zone",
        "privatedns.ZoneVirtualNetworkLink": "azurerm_private_dns_zone_virtual_network_link",
    },
    only={
        "monitoring.DataCollectionRuleDataSources": {"extensions", "prometheusForwarders"},
        "monitoring.DataCollectionRuleDestinations": {"logAnalytics", "monitorAccounts"},
    },
    terraform_names={
        "address_spaces": "address_space",
        "alloweds": "allowed",
        "columns": "column",
        "connector_identities": "connector_identity",
        "custom_ca_trust_certificates_base64s": "custom_ca_trust_certificates_base64",
        "data_flows": "data_flow",
        "delegations": "delegation",
        "enabled_logs": "enabled_log",
        "enabled_metrics": "enabled_metric",
        "extensions": "extension",
        "immediate_data_purge_on30_days_enabled": "immediate_data_purge_on_30_days_enabled",
        "ingress_application_gateway_identities": "ingress_application_gateway_identity",
        "ip_address_pools": "ip_address_pool",
        "label_include_filters": "label_include_filter",
        "metrics": "metric",
        "monitor_accounts": "monitor_account",
        "no_proxies": "no_proxy",
        "not_alloweds": "not_allowed",
        "oms_agent_identities": "oms_agent_identity",
        "prometheus_forwarders": "prometheus_forwarder",
        "routes": "route",
        "secret_identities": "secret_identity",
        "security_rules": "security_rule",
        "stream_declarations": "stream_declaration",
        "subnets": "subnet",
        "web_app_routing_identities": "web_app_routing_identity",
    },
)
