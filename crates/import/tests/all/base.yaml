$schema: https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#
contentVersion: 1.0.0.0
resources:
  - type: Microsoft.Network/virtualNetworks
    apiVersion: "2024-05-01"
    name: vnet
    location: westeurope
    properties:
      addressSpace: { addressPrefixes: [10.224.0.0/12] }
      subnets:
        - { name: nodes, properties: { addressPrefix: 10.224.0.0/16 } }
  - type: Microsoft.ContainerService/managedClusters
    apiVersion: "2025-10-01"
    name: aks
    location: westeurope
    dependsOn: [vnet]
    identity: { type: SystemAssigned }
    properties:
      dnsPrefix: aks
      agentPoolProfiles:
        - name: system
          mode: System
          count: 3
          vmSize: Standard_D4ds_v5
          vnetSubnetID: "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'vnet', 'nodes')]"
      networkProfile: { networkPlugin: azure, networkPluginMode: overlay, podCidr: 192.168.0.0/16 }
