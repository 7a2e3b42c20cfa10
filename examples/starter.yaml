# Starter
# A sound first cluster that deploys with no further input.
# - Its own network, with Azure CNI overlay and Cilium
# - A system pool and an application pool, autoscaled across three zones
# - Entra sign-in, workload identity and automatic patching
# About $1,286–$3,073 a month in West Europe, before traffic, logs and storage.
format: 1
apiVersion: "2026-05-01"
resourceGroup: rg-shop
createResourceGroup: true
location: westeurope
identities:
  - name: id-shop
network:
  name: vnet-shop
  addressSpace: { addressPrefixes: [10.10.0.0/20] }
subnets:
  - { name: nodes, addressPrefix: 10.10.0.0/22 }
cluster:
  name: aks-shop
  dnsPrefix: shop
  kubernetesVersion: "1.36"
  sku: { name: Base, tier: Standard }
  identity: { type: UserAssigned, userAssignedIdentities: [{ ref: identities/id-shop }] }
  aadProfile: { managed: true, enableAzureRBAC: true }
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
    vnetSubnetID: { ref: subnets/nodes }
  - name: apps
    mode: User
    vmSize: Standard_D4ds_v5
    osSKU: AzureLinux
    availabilityZones: ["1", "2", "3"]
    enableAutoScaling: true
    count: 3
    minCount: 3
    maxCount: 10
    vnetSubnetID: { ref: subnets/nodes }
