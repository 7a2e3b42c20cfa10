# Spot batch
# Jobs that can be interrupted, on spare capacity.
# - Two Spot pools of different sizes, since either may run short, that scale from zero
# - KEDA, to scale jobs on the length of a queue
# - An autoscaler that gives idle nodes back quickly
# About $691–$3,904 a month in West Europe, before traffic, logs and storage.
format: 1
apiVersion: "2026-05-01"
resourceGroup: rg-batch
createResourceGroup: true
location: westeurope
parameters:
  - { name: adminGroupId, type: string, description: Object ID of the Entra group that administers the cluster }
cluster:
  name: aks-batch
  dnsPrefix: batch
  kubernetesVersion: "1.36"
  sku: { name: Base, tier: Standard }
  identity: { type: SystemAssigned }
  aadProfile: { managed: true, enableAzureRBAC: true, adminGroupObjectIDs: [{ param: adminGroupId }] }
  disableLocalAccounts: true
  oidcIssuerProfile: { enabled: true }
  securityProfile:
    workloadIdentity: { enabled: true }
  autoUpgradeProfile: { upgradeChannel: patch, nodeOSUpgradeChannel: NodeImage }
  networkProfile:
    networkPlugin: azure
    networkPluginMode: overlay
    networkDataplane: cilium
    networkPolicy: cilium
    podCidr: 10.244.0.0/16
    serviceCidr: 172.20.0.0/16
    dnsServiceIP: 172.20.0.10
  workloadAutoScalerProfile: { keda: { enabled: true } }
  autoScalerProfile: { expander: least-waste, scale-down-unneeded-time: 3m, scale-down-delay-after-add: 3m }
nodePools:
  - name: system
    mode: System
    vmSize: Standard_D4ds_v5
    osSKU: AzureLinux
    availabilityZones: ["1", "2", "3"]
    enableAutoScaling: true
    count: 3
    minCount: 3
    maxCount: 5
    nodeTaints: ["CriticalAddonsOnly=true:NoSchedule"]
  - name: spotintel
    mode: User
    vmSize: Standard_D8ds_v5
    osSKU: AzureLinux
    availabilityZones: ["1", "2", "3"]
    scaleSetPriority: Spot
    scaleSetEvictionPolicy: Delete
    spotMaxPrice: -1
    enableAutoScaling: true
    count: 0
    minCount: 0
    maxCount: 20
  - name: spotamd
    mode: User
    vmSize: Standard_D8ads_v5
    osSKU: AzureLinux
    availabilityZones: ["1", "2", "3"]
    scaleSetPriority: Spot
    scaleSetEvictionPolicy: Delete
    spotMaxPrice: -1
    enableAutoScaling: true
    count: 0
    minCount: 0
    maxCount: 20
