- rule: retired-basic-load-balancer
  says: ended on 2025-09-30
  bad: { cluster.networkProfile.loadBalancerSku: Basic }
  good: { cluster.networkProfile.loadBalancerSku: Standard }

- rule: retired-basic-load-balancer
  today: 2025-09-30
  severity: warning
  says: ends on
  bad: { cluster.networkProfile.loadBalancerSku: basic }

- rule: retired-basic-load-balancer
  today: 2024-01-01
  severity: advice
  bad: { cluster.networkProfile.loadBalancerSku: basic }

- rule: retired-availability-sets
  bad: { "nodePools[work].type": AvailabilitySet }
  good: { "nodePools[work].type": VirtualMachineScaleSets }

- rule: retired-legacy-entra
  bad:
    cluster.aadProfile: { clientAppID: 00000000-0000-0000-0000-000000000000, serverAppID: 00000000-0000-0000-0000-000000000000 }
  good: { cluster.aadProfile.managed: true }

- rule: retired-bridge-mode
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
  bad: { cluster.networkProfile.networkMode: bridge }
  good: { cluster.networkProfile.networkMode: transparent }

- rule: retired-http-application-routing
  given: { cluster.addonProfiles.httpApplicationRouting.enabled: false }
  bad: { cluster.addonProfiles.httpApplicationRouting.enabled: true }

- rule: retired-dashboard
  given: { cluster.addonProfiles.kubeDashboard.enabled: false }
  bad: { cluster.addonProfiles.kubeDashboard.enabled: true }

- rule: retired-wasi-pools
  bad: { "nodePools[work].workloadRuntime": WasmWasi }
  good: { "nodePools[work].workloadRuntime": OCIContainer }

- rule: retired-windows-2019
  given:
    parameters: [{ name: password, type: securestring }]
    cluster.windowsProfile: { adminUsername: operator, adminPassword: { param: password } }
    "nodePools[work].osType": Windows
    cluster.kubernetesVersion: "1.36"
  bad: { "nodePools[work].osSKU": Windows2019 }
  good: { "nodePools[work].osSKU": Windows2022 }

- rule: retired-windows-2022
  severity: advice
  given:
    parameters: [{ name: password, type: securestring }]
    cluster.windowsProfile: { adminUsername: operator, adminPassword: { param: password } }
    "nodePools[work].osType": Windows
  bad: { "nodePools[work].osSKU": Windows2022 }

- rule: retired-ubuntu-2204
  bad: { "nodePools[work].osSKU": Ubuntu2204 }
  good: { "nodePools[work].osSKU": Ubuntu }

- rule: retired-azure-linux-2
  today: 2026-01-01
  given:
    cluster.supportPlan: AKSLongTermSupport
    cluster.sku.tier: Premium
    "nodePools[work].osSKU": AzureLinux
  bad: { cluster.kubernetesVersion: "1.31" }
  good: { cluster.kubernetesVersion: "1.32" }

- rule: retired-pod-identity
  given: { cluster.podIdentityProfile.enabled: false }
  bad: { cluster.podIdentityProfile.enabled: true }

- rule: retired-network-policy-manager-on-windows
  given: { cluster.networkProfile.networkPolicy: azure }
  bad:
    parameters: [{ name: password, type: securestring }]
    cluster.windowsProfile: { adminUsername: operator, adminPassword: { param: password } }
    "nodePools[work].osType": Windows

- rule: retired-network-policy-manager
  severity: advice
  bad: { cluster.networkProfile.networkPolicy: azure }
  good: { cluster.networkProfile.networkPolicy: calico }

- rule: retired-kubenet
  today: 2028-01-01
  bad:
    network: null
    subnets: null
    "nodePools[work].vnetSubnetID": null
    "nodePools[system].vnetSubnetID": null
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.networkPlugin: kubenet

- rule: retired-open-service-mesh
  today: 2027-10-01
  bad: { cluster.addonProfiles.openServiceMesh.enabled: true }

- rule: retired-insights-key
  given:
    workspaces: [{ name: logs }]
    cluster.addonProfiles.omsagent: { enabled: true, config: { useAADAuth: "true", logAnalyticsWorkspaceResourceID: { ref: workspaces/logs } } }
  bad: { cluster.addonProfiles.omsagent.config.useAADAuth: "false" }

- rule: retired-managed-nginx
  given:
    cluster.ingressProfile.webAppRouting: { enabled: true, nginx: { defaultIngressControllerType: None } }
  bad: { cluster.ingressProfile.webAppRouting.nginx: null }

- rule: retired-defender-in-china
  given:
    workspaces: [{ name: logs }]
    cluster.securityProfile.defender: { securityMonitoring: { enabled: true }, logAnalyticsWorkspaceResourceId: { ref: workspaces/logs } }
  bad: { location: chinanorth3 }

- rule: retired-gpu-driver-tag
  bad: { "nodePools[work].tags": { SkipGPUDriverInstall: "True" } }
  good: { "nodePools[work].tags": { SkipGPUDriverInstall: "false" } }

- rule: retired-certificate-rotation-tag
  bad: { "nodePools[work].tags": { aks-disable-kubelet-serving-certificate-rotation: "true" } }
