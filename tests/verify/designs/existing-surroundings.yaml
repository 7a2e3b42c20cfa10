# A network and an identity that exist already, no group, and a grant at each sort of scope.
format: 1
apiVersion: "2026-05-01"
location: { param: location }
parameters:
  - { name: location, type: string, expression: resourceGroup().location }
  - { name: clusterName, type: string }
  - { name: registryId, type: string }
  - { name: adminGroupId, type: string }
network:
  id: /subscriptions/{subscription}/resourceGroups/rg-network/providers/Microsoft.Network/virtualNetworks/vnet-spoke
  addressSpace: { addressPrefixes: [10.10.0.0/16] }
subnets:
  - { name: nodes, addressPrefix: 10.10.0.0/22 }
cluster:
  name: { param: clusterName }
  dnsPrefix: existing
  identity:
    type: UserAssigned
    userAssignedIdentities:
      - /subscriptions/{subscription}/resourceGroups/{resourceGroup}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/id-aks
  networkProfile: { networkPlugin: azure, networkPluginMode: overlay }
  azureMonitorProfile: { metrics: { enabled: true } }
nodePools:
  - { name: system, mode: System, vmSize: Standard_D4ds_v5, count: 3, vnetSubnetID: { ref: subnets/nodes } }
grants:
  - { to: kubelet, role: AcrPull, scope: { param: registryId } }
  - { to: kubelet, role: Virtual Machine Contributor, scope: nodeResourceGroup }
  - { to: { param: adminGroupId }, principalType: Group, role: Reader, scope: resourceGroup }
  - { to: kubelet, role: Monitoring Reader, scope: "/subscriptions/{subscription}" }
  - { to: kubelet, role: Reader, scope: /subscriptions/55555555-5555-5555-5555-555555555555/resourceGroups/rg-other }
