- rule: pool-without-subnet
  bad: { "nodePools[system].vnetSubnetID": null }
  good: { "nodePools[system].vnetSubnetID": null, "nodePools[work].vnetSubnetID": null }
- { rule: pool-without-subnet, severity: warning, bad: { "nodePools[work].vnetSubnetID": null } }

- rule: pool-without-pod-subnet
  given: &pods
    cluster.networkProfile: { networkPlugin: azure }
    subnets[pods].delegations: [{ name: aks, serviceName: Microsoft.ContainerService/managedClusters }]
    nodePools[system].podSubnetID: { ref: subnets/pods }
    nodePools[work].podSubnetID: { ref: subnets/pods }
  bad: { "nodePools[work].podSubnetID": null }
- rule: pool-without-pod-subnet
  given: *pods
  bad: { "nodePools[system].vnetSubnetID": null, "nodePools[work].vnetSubnetID": null }
- { valid: A pod subnet carries the AKS delegation., given: *pods }
- rule: pod-subnet-allocation-mixed
  given: *pods
  bad: { "nodePools[work].podIPAllocationMode": StaticBlock }
  good: { "nodePools[work].podIPAllocationMode": DynamicIndividual }
- rule: subnet-has-two-roles
  given: *pods
  bad: { "nodePools[work].podSubnetID": { ref: subnets/nodes } }
- rule: subnet-not-delegated
  given: *pods
  bad: { "subnets[pods].delegations": null }
- rule: subnet-wrongly-delegated
  given: *pods
  bad: { "subnets[pods].delegations[0].serviceName": Microsoft.Web/serverFarms }
- rule: subnet-in-other-network
  given: *pods
  bad: { "nodePools[work].podSubnetID": /subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/other/subnets/pods }
- rule: subnet-size-for-role
  severity: warning
  given:
    cluster.networkProfile: { networkPlugin: azure }
    network.addressSpace.addressPrefixes[+]: 10.64.0.0/11
    nodePools[system].podSubnetID: { ref: subnets/pods }
    nodePools[system].podIPAllocationMode: StaticBlock
    nodePools[work].podSubnetID: { ref: subnets/pods }
    nodePools[work].podIPAllocationMode: StaticBlock
  bad: { "subnets[pods].addressPrefix": 10.64.0.0/11 }
  good: { "subnets[pods].addressPrefix": 10.64.0.0/12 }

- rule: subnet-in-other-network
  given: { "nodePools[system].vnetSubnetID": /subscriptions/s/resourceGroups/a/providers/Microsoft.Network/virtualNetworks/net/subnets/one }
  bad: { "nodePools[work].vnetSubnetID": /subscriptions/s/resourceGroups/b/providers/Microsoft.Network/virtualNetworks/net/subnets/two }
  good: { "nodePools[work].vnetSubnetID": "/subscriptions/{subscription}/resourcegroups/A/providers/Microsoft.Network/virtualNetworks/NET/subnets/two" }
- rule: subnet-not-in-network
  bad: { "nodePools[work].vnetSubnetID": "/subscriptions/{subscription}/resourceGroups/{resourceGroup}/providers/Microsoft.Network/virtualNetworks/vnet/subnets/workers" }
  good: { "nodePools[work].vnetSubnetID": "/subscriptions/{subscription}/resourceGroups/{resourceGroup}/providers/Microsoft.Network/virtualNetworks/vnet/subnets/pods" }
- rule: network-in-other-region
  bad: { network.location: northeurope }
  good: { network.location: West Europe }
- rule: subnet-wrongly-delegated
  bad: { "subnets[nodes].delegations": [{ name: aks, serviceName: Microsoft.ContainerService/managedClusters }] }
  good: { "subnets[pods].delegations": [{ name: web, serviceName: Microsoft.Web/serverFarms }] }
- rule: subnet-has-two-roles
  given: { "subnets[+]": { name: GatewaySubnet, addressPrefix: 10.226.0.0/24 } }
  bad: { "nodePools[work].vnetSubnetID": { ref: subnets/GatewaySubnet } }
- rule: dual-stack-subnet-without-ipv6
  given: { "network.addressSpace.addressPrefixes[+]": "fd00:10:224::/48", cluster.networkProfile.ipFamilies: [IPv4, IPv6] }
  good: { "subnets[nodes]": { name: nodes, addressPrefixes: [10.224.0.0/16, "fd00:10:224::/64"] } }

- rule: subnet-size-for-role
  given: &api
    identities: [{ name: id-aks }]
    cluster.identity: { type: UserAssigned, userAssignedIdentities: [{ ref: identities/id-aks }] }
    subnets[+]: { name: api, addressPrefix: 10.226.0.0/28, delegations: [{ name: aks, serviceName: Microsoft.ContainerService/managedClusters }] }
    cluster.apiServerAccessProfile: { enableVnetIntegration: true, subnetId: { ref: subnets/api } }
  bad: { "subnets[api].addressPrefix": 10.226.0.0/29 }
- rule: subnet-has-two-roles
  given: *api
  bad: { cluster.apiServerAccessProfile.subnetId: { ref: subnets/nodes } }
- rule: vnet-integration-in-encrypted-network
  given: *api
  bad: { network.encryption: { enabled: true, enforcement: AllowUnencrypted } }
  good:
    network.encryption: { enabled: true, enforcement: AllowUnencrypted }
    nodePools[system].vmSize: Standard_D4s_v3
    nodePools[work].vmSize: Standard_D4s_v3
- rule: api-subnet-without-integration
  given: *api
  bad: { cluster.apiServerAccessProfile.enableVnetIntegration: false }
- rule: api-subnet-with-managed-network
  given: *api
  bad: { "nodePools[system].vnetSubnetID": null, "nodePools[work].vnetSubnetID": null }
- rule: integration-without-api-subnet
  given: *api
  bad: { cluster.apiServerAccessProfile.subnetId: null }
- rule: api-subnet-with-system-identity
  given: *api
  bad: { cluster.identity: { type: SystemAssigned } }
