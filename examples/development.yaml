# Development
# The least that is worth running: no uptime guarantee, and one small pool for everything.
# - Free tier, in a network that AKS makes
# - Two small nodes that can grow to four
# - Workload identity and automatic patching
# About $220–$419 a month in West Europe, before traffic, logs and storage.
format: 1
apiVersion: "2026-05-01"
resourceGroup: rg-dev
createResourceGroup: true
location: westeurope
cluster:
  name: aks-dev
  dnsPrefix: dev
  kubernetesVersion: "1.36"
  sku: { name: Base, tier: Free }
  identity: { type: SystemAssigned }
  oidcIssuerProfile: { enabled: true }
  securityProfile:
    workloadIdentity: { enabled: true }
  autoUpgradeProfile: { upgradeChannel: patch, nodeOSUpgradeChannel: NodeImage }
  networkProfile: { networkPlugin: azure, networkPluginMode: overlay }
nodePools:
  - name: system
    mode: System
    vmSize: Standard_D2ds_v5
    osDiskType: Ephemeral
    osDiskSizeGB: 64
    enableAutoScaling: true
    count: 2
    minCount: 2
    maxCount: 4
