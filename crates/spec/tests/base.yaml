# A valid design that tests patch.
format: 1
apiVersion: "2026-05-01"
resourceGroup: rg
location: westeurope
network:
  name: vnet
  addressSpace: { addressPrefixes: [10.224.0.0/12] }
subnets:
  - { name: nodes, addressPrefix: 10.224.0.0/16 }
  - { name: pods, addressPrefix: 10.225.0.0/16 }
cluster:
  name: aks
  dnsPrefix: aks
  identity: { type: SystemAssigned }
  sku: { name: Base, tier: Standard }
  enableRBAC: true
  networkProfile:
    networkPlugin: azure
    networkPluginMode: overlay
    podCidr: 192.168.0.0/16
    serviceCidr: 10.0.0.0/16
    dnsServiceIP: 10.0.0.10
nodePools:
  - { name: system, mode: System, count: 3, vmSize: Standard_D4ds_v5, maxPods: 110, vnetSubnetID: { ref: subnets/nodes } }
  - { name: work, mode: User, count: 3, vmSize: Standard_D4ds_v5, maxPods: 110, vnetSubnetID: { ref: subnets/nodes } }
