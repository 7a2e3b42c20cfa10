- rule: cost-analysis-on-free-tier
  given: { cluster.metricsProfile.costAnalysis.enabled: true }
  bad: { cluster.sku: null }

- rule: cost-analysis-with-service-principal
  given: { cluster.metricsProfile.costAnalysis.enabled: true }
  bad:
    parameters: [{ name: secret, type: securestring }]
    cluster.identity: null
    cluster.servicePrincipalProfile: { clientId: 00000000-0000-0000-0000-000000000000, secret: { param: secret } }

- rule: cost-analysis-without-disk-driver
  given: { cluster.metricsProfile.costAnalysis.enabled: true }
  bad: { cluster.storageProfile.diskCSIDriver.enabled: false }

- rule: prometheus-with-service-principal
  given: { cluster.azureMonitorProfile.metrics.enabled: true }
  bad:
    parameters: [{ name: secret, type: securestring }]
    cluster.identity: null
    cluster.servicePrincipalProfile: { clientId: 00000000-0000-0000-0000-000000000000, secret: { param: secret } }

- rule: defender-without-workspace
  given:
    workspaces: [{ name: logs }]
    cluster.securityProfile.defender: { securityMonitoring: { enabled: true }, logAnalyticsWorkspaceResourceId: { ref: workspaces/logs } }
  bad: { cluster.securityProfile.defender.logAnalyticsWorkspaceResourceId: null }

- rule: insights-without-workspace
  given:
    workspaces: [{ name: logs }]
    cluster.addonProfiles.omsagent: { enabled: true, config: { useAADAuth: "true", logAnalyticsWorkspaceResourceID: { ref: workspaces/logs } } }
  bad: { cluster.addonProfiles.omsagent.config.logAnalyticsWorkspaceResourceID: null }

- rule: app-routing-with-service-principal
  given:
    cluster.ingressProfile.webAppRouting: { enabled: true, nginx: { defaultIngressControllerType: None } }
  bad:
    parameters: [{ name: secret, type: securestring }]
    cluster.identity: null
    cluster.servicePrincipalProfile: { clientId: 00000000-0000-0000-0000-000000000000, secret: { param: secret } }

- rule: app-routing-zones-in-two-groups
  given:
    cluster.ingressProfile.webAppRouting: { enabled: true, nginx: { defaultIngressControllerType: None } }
  bad:
    cluster.ingressProfile.webAppRouting.dnsZoneResourceIds: [/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.Network/dnsZones/z0.example, /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/b/providers/Microsoft.Network/dnsZones/z1.example]
  good:
    cluster.ingressProfile.webAppRouting.dnsZoneResourceIds: [/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.Network/dnsZones/z0.example, /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/A/providers/Microsoft.Network/dnsZones/z1.example]

- rule: app-routing-zones-in-two-groups
  says: private
  given:
    cluster.ingressProfile.webAppRouting: { enabled: true, nginx: { defaultIngressControllerType: None } }
  bad:
    cluster.ingressProfile.webAppRouting.dnsZoneResourceIds: [/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.Network/privateDnsZones/z0.example, /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/b/providers/Microsoft.Network/privateDnsZones/z1.example]
  good:
    cluster.ingressProfile.webAppRouting.dnsZoneResourceIds: [/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.Network/dnsZones/z0.example, /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/b/providers/Microsoft.Network/privateDnsZones/z1.example]

- rule: gateway-controller-without-gateway
  given:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.226.0.0/24 } }
  bad: { cluster.addonProfiles.ingressApplicationGateway.config: null }

- rule: gateway-range-does-not-fit
  says: outside
  bad:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.2.0.0/24 } }
  good:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.239.255.0/24 } }

- rule: gateway-range-does-not-fit
  says: overlaps subnet pods
  bad:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.225.4.0/24 } }
  good:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.226.0.0/24 } }

- rule: gateway-subnet-too-large-for-overlay
  given:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.226.0.0/23 } }
  good:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null

- rule: gateway-controller-has-no-node
  given:
    cluster.addonProfiles.ingressApplicationGateway: { enabled: true, config: { subnetCIDR: 10.226.0.0/24 } }
    "nodePools[system].nodeTaints": ["CriticalAddonsOnly=true:NoSchedule"]
  bad: { "nodePools[work]": null }

- rule: virtual-nodes-without-subnet
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
    cluster.addonProfiles.aciConnectorLinux: { enabled: true, config: { SubnetName: pods } }
    "subnets[pods].delegations": [{ name: aci, serviceName: Microsoft.ContainerInstance/containerGroups }]
  bad: { cluster.addonProfiles.aciConnectorLinux.config: null }

- rule: virtual-nodes-without-azure-cni
  also: [own-plugin-without-pod-range]
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
    cluster.addonProfiles.aciConnectorLinux: { enabled: true, config: { SubnetName: pods } }
    "subnets[pods].delegations": [{ name: aci, serviceName: Microsoft.ContainerInstance/containerGroups }]
  bad: { cluster.networkProfile.networkPlugin: none }

- rule: virtual-node-subnet-not-delegated
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
    cluster.addonProfiles.aciConnectorLinux: { enabled: true, config: { SubnetName: pods } }
    "subnets[pods].delegations": [{ name: aci, serviceName: Microsoft.ContainerInstance/containerGroups }]
  bad: { "subnets[pods].delegations": null }

- rule: virtual-nodes-with-authorized-ranges
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
    cluster.addonProfiles.aciConnectorLinux: { enabled: true, config: { SubnetName: pods } }
    "subnets[pods].delegations": [{ name: aci, serviceName: Microsoft.ContainerInstance/containerGroups }]
  bad: { cluster.apiServerAccessProfile.authorizedIPRanges: [20.50.1.0/24] }

- rule: two-service-meshes
  given: { cluster.serviceMeshProfile.mode: Istio }
  bad: { cluster.addonProfiles.openServiceMesh.enabled: true }

- rule: istio-ca-without-secrets-provider
  given:
    cluster.serviceMeshProfile: { mode: Istio, istio: { certificateAuthority: { plugin: { keyVaultId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.KeyVault/vaults/vault, certObjectName: a, keyObjectName: b, rootCertObjectName: c, certChainObjectName: d } } } }
  good: { cluster.addonProfiles.azureKeyvaultSecretsProvider.enabled: true }

- rule: istio-ca-incomplete
  given:
    cluster.serviceMeshProfile: { mode: Istio, istio: { certificateAuthority: { plugin: { keyVaultId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.KeyVault/vaults/vault, certObjectName: a, keyObjectName: b, rootCertObjectName: c, certChainObjectName: d } } } }
    cluster.addonProfiles.azureKeyvaultSecretsProvider.enabled: true
  bad: { cluster.serviceMeshProfile.istio.certificateAuthority.plugin.rootCertObjectName: null }

- rule: istio-gateway-twins
  given:
    cluster.serviceMeshProfile: { mode: Istio, istio: { components: { ingressGateways: [{ mode: External, enabled: true }, { mode: Internal, enabled: true }] } } }
  bad: { "cluster.serviceMeshProfile.istio.components.ingressGateways[1].mode": External }
