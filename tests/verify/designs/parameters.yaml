# Parameters of each type, in a design that creates its resource group.
format: 1
apiVersion: "2026-05-01"
resourceGroup: { param: groupName }
createResourceGroup: true
resourceGroupTags: { param: tags }
location: { param: location }
parameters:
  - { name: groupName, type: string, description: The resource group to create }
  - { name: location, type: string, default: westeurope }
  - { name: tags, type: object, default: { team: shop } }
  - { name: node-count, type: int, default: 3 }
  - { name: maxCount, type: int }
  - { name: runCommandOff, type: bool, default: true }
  - { name: zones, type: array, default: ["1", "2"] }
  - { name: adminGroupIds, type: array }
  - { name: windowsPassword, type: securestring }
cluster:
  name: aks-parameters
  dnsPrefix: parameters
  tags: { param: tags }
  identity: { type: SystemAssigned }
  aadProfile: { managed: true, adminGroupObjectIDs: { param: adminGroupIds } }
  apiServerAccessProfile: { disableRunCommand: { param: runCommandOff } }
  windowsProfile: { adminUsername: operator, adminPassword: { param: windowsPassword } }
  networkProfile: { networkPlugin: azure, networkPluginMode: overlay }
nodePools:
  - { name: system, mode: System, vmSize: Standard_D4ds_v5, count: { param: node-count }, availabilityZones: { param: zones } }
  - name: spot
    mode: User
    vmSize: Standard_D4ds_v5
    scaleSetPriority: Spot
    spotMaxPrice: 0.05
    enableAutoScaling: true
    count: 1
    minCount: 0
    maxCount: { param: maxCount }
