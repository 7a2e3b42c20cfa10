- rule: use-managed-identity
  bad:
    parameters: [{ name: secret, type: securestring }]
    cluster.identity: null
    cluster.servicePrincipalProfile: { clientId: 00000000-0000-0000-0000-000000000000, secret: { param: secret } }

- rule: use-kubernetes-rbac
  bad: { cluster.enableRBAC: false }
  good: { cluster.enableRBAC: null }

- rule: use-entra
  good: { cluster.aadProfile.managed: true }

- rule: use-azure-rbac
  given: { cluster.aadProfile.managed: true }
  good: { cluster.aadProfile.enableAzureRBAC: true }

- rule: disable-local-accounts
  given: { cluster.aadProfile.managed: true }
  good: { cluster.disableLocalAccounts: true }

- rule: restrict-api-server
  good: { cluster.apiServerAccessProfile.authorizedIPRanges: [20.50.1.0/24] }

- rule: use-private-cluster
  bad: { cluster.apiServerAccessProfile.authorizedIPRanges: [20.50.1.0/24] }
  good: { cluster.apiServerAccessProfile.enablePrivateCluster: true }

- rule: use-network-policy
  bad: { cluster.networkProfile.networkPolicy: none }
  good: { cluster.networkProfile.networkDataplane: cilium }

- rule: use-workload-identity
  good: { cluster.securityProfile.workloadIdentity.enabled: true }

- rule: use-azure-policy
  good: { cluster.addonProfiles.azurepolicy.enabled: true }

- rule: use-defender
  good:
    workspaces: [{ name: logs }]
    cluster.securityProfile.defender: { securityMonitoring: { enabled: true }, logAnalyticsWorkspaceResourceId: { ref: workspaces/logs } }

- rule: use-secrets-provider
  good: { cluster.addonProfiles.azureKeyvaultSecretsProvider.enabled: true }

- rule: rotate-secrets
  given: { cluster.addonProfiles.azureKeyvaultSecretsProvider.enabled: true }
  good: { cluster.addonProfiles.azureKeyvaultSecretsProvider.config.enableSecretRotation: "true" }

- rule: use-own-disk-key
  good:
    cluster.diskEncryptionSetID: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.Compute/diskEncryptionSets/keys

- rule: encrypt-at-host
  given: { "nodePools[system].enableEncryptionAtHost": true }
  good: { "nodePools[work].enableEncryptionAtHost": true }

- rule: avoid-public-nodes
  bad: { "nodePools[work].enableNodePublicIP": true }

- rule: use-image-cleaner
  good: { cluster.securityProfile.imageCleaner: { enabled: true, intervalHours: 48 } }

- rule: lock-node-resource-group
  good: { cluster.nodeResourceGroupProfile.restrictionLevel: ReadOnly }

- rule: keep-audit-logs
  bad:
    workspaces: [{ name: logs }]
    diagnosticSettings: [{ name: logs, workspaceId: { ref: workspaces/logs }, logs: [{ category: kube-audit-admin, enabled: true }] }]
  good:
    workspaces: [{ name: logs }]
    diagnosticSettings: [{ name: logs, workspaceId: { ref: workspaces/logs }, logs: [{ category: kube-audit-admin, enabled: true }, { category: guard, enabled: true }] }]

- rule: use-paid-tier
  bad: { cluster.sku: null }

- rule: use-zones
  good:
    "nodePools[system].availabilityZones": ["1", "2", "3"]
    "nodePools[work].availabilityZones": ["1", "2", "3"]

- rule: use-zones
  good: { location: westcentralus }

- rule: three-system-nodes
  bad: { "nodePools[system].count": 2 }

- rule: three-user-nodes
  bad: { "nodePools[work].count": 2 }
  good: { "nodePools[work].count": 0 }

- rule: dedicate-system-pool
  good: { "nodePools[system].nodeTaints": ["CriticalAddonsOnly=true:NoSchedule"] }

- rule: use-autoscaler
  good:
    "nodePools[system].enableAutoScaling": true
    "nodePools[work].enableAutoScaling": true
    "nodePools[system].minCount": 3
    "nodePools[work].minCount": 3
    "nodePools[system].maxCount": 5
    "nodePools[work].maxCount": 5

- rule: more-pods-per-node
  bad: { "nodePools[work].maxPods": 49 }
  good: { "nodePools[work].maxPods": 50 }

- rule: use-ephemeral-disks
  bad: { "nodePools[work].osDiskType": Managed }
  good: { "nodePools[work].osDiskType": Ephemeral }

- rule: roomy-node-subnet
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
    "nodePools[system].maxPods": 30
    "nodePools[work].maxPods": 30
  bad: { "subnets[nodes].addressPrefix": 10.224.0.0/24 }
  good: { "subnets[nodes].addressPrefix": 10.224.0.0/23 }

- rule: keep-pools-current
  given: { cluster.kubernetesVersion: "1.36" }
  bad: { "nodePools[work].orchestratorVersion": "1.35" }
  good: { "nodePools[work].orchestratorVersion": "1.36.1" }

- rule: use-upgrade-channel
  good: { cluster.autoUpgradeProfile.upgradeChannel: patch }

- rule: use-node-os-channel
  bad: { cluster.autoUpgradeProfile.nodeOSUpgradeChannel: None }

- rule: plan-maintenance
  given:
    cluster.autoUpgradeProfile.upgradeChannel: patch
    maintenanceConfigurations: [{ name: aksManagedAutoUpgradeSchedule, maintenanceWindow: { startTime: "02:00", durationHours: 4, schedule: { weekly: { intervalWeeks: 1, dayOfWeek: Sunday } } } }]
  good: { cluster.autoUpgradeProfile.nodeOSUpgradeChannel: None }

- rule: use-container-insights
  good:
    workspaces: [{ name: logs }]
    cluster.addonProfiles.omsagent: { enabled: true, config: { useAADAuth: "true", logAnalyticsWorkspaceResourceID: { ref: workspaces/logs } } }

- rule: keep-control-plane-logs
  bad:
    workspaces: [{ name: logs }]
    diagnosticSettings: [{ name: logs, workspaceId: { ref: workspaces/logs }, logs: [{ category: guard, enabled: true }] }]
  good:
    workspaces: [{ name: logs }]
    diagnosticSettings: [{ name: logs, workspaceId: { ref: workspaces/logs }, logs: [{ categoryGroup: allLogs, enabled: true }] }]

- rule: trim-audit-logs
  bad:
    workspaces: [{ name: logs }]
    diagnosticSettings: [{ name: logs, workspaceId: { ref: workspaces/logs }, logs: [{ category: kube-audit, enabled: true }] }]
  good:
    workspaces: [{ name: logs }]
    diagnosticSettings: [{ name: logs, workspaceId: { ref: workspaces/logs }, logs: [{ category: kube-audit-admin, enabled: true }] }]

- rule: prometheus-needs-workspace
  given: { cluster.azureMonitorProfile.metrics.enabled: true }
  good:
    prometheusWorkspaceId: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.Monitor/accounts/metrics

- rule: name-the-administrators
  given: { cluster.aadProfile.managed: true }
  good: { cluster.aadProfile.adminGroupObjectIDs: [00000000-0000-0000-0000-000000000000] }
