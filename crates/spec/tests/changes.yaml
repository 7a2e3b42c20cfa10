# What a change does. `given` patches base.yaml into the baseline, and `then` patches that.
# `impacts` is for any tool, ARM, azurerm, azure-native and Gyro, at the path `at` (by default
# the first that `then` names). `row` is the line of constraints/changes.csv that a case covers.

# Fixed for the cluster
- impacts: [replaces-cluster, replaces-cluster, replaces-cluster, replaces-cluster, replaces-cluster]
  row: 2
  then:
    cluster.name: other
- impacts: [replaces-cluster, replaces-cluster, replaces-cluster, replaces-cluster, replaces-cluster]
  then:
    resourceGroup: other
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 3
  then:
    location: northeurope
- impacts: [replaces-cluster, refused, replaces-cluster, refused, refused]
  row: 4
  then:
    cluster.extendedLocation.name: losangeles
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 5
  then:
    cluster.dnsPrefix: other
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 6
  given:
    cluster.fqdnSubdomain: a
  then:
    cluster.fqdnSubdomain: b
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 7
  then:
    cluster.nodeResourceGroup: nodes
- impacts: [replaces-cluster, refused, replaces-cluster, refused, refused]
  row: 8
  then:
    cluster.enableRBAC: false
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 9
  then:
    cluster.diskEncryptionSetID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/diskEncryptionSets/a
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 10
  given:
    cluster.linuxProfile.adminUsername: ann
  then:
    cluster.linuxProfile.adminUsername: b
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 11
  given:
    cluster.windowsProfile.adminUsername: ann
  then:
    cluster.windowsProfile.adminUsername: bob
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 12
  then:
    cluster.windowsProfile.adminUsername: ann

# Addresses and pod networking
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 13
  then:
    cluster.networkProfile.serviceCidr: 10.1.0.0/16
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 14
  then:
    cluster.networkProfile.serviceCidrs: [10.1.0.0/16]
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 15
  then:
    cluster.networkProfile.dnsServiceIP: 10.0.0.53
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 16
  then:
    cluster.networkProfile.networkPlugin: kubenet
    cluster.networkProfile.networkPluginMode: null
- impacts: [one-way, one-way, one-way, replaces-cluster, one-way]
  given:
    cluster.networkProfile.networkPlugin: kubenet
    cluster.networkProfile.networkPluginMode: null
  then:
    cluster.networkProfile.networkPlugin: azure
    cluster.networkProfile.networkPluginMode: overlay
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  given:
    cluster.networkProfile.networkPlugin: kubenet
    cluster.networkProfile.networkPluginMode: null
  then:
    cluster.networkProfile.networkPlugin: azure
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 17
  then:
    cluster.networkProfile.networkMode: bridge
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 18
  then:
    cluster.networkProfile.podCidr: 192.168.0.0/17
- impacts: [one-way, one-way, replaces-cluster, replaces-cluster, one-way]
  then:
    cluster.networkProfile.podCidr: 192.168.0.0/15
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  given:
    nodePools[work].osType: Windows
  then:
    cluster.networkProfile.podCidr: 192.168.0.0/15
- impacts: [in-place, in-place, in-place, replaces-cluster, in-place]
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
  then:
    cluster.networkProfile.podCidr: 192.168.0.0/16
    cluster.networkProfile.networkPluginMode: overlay
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  row: 19
  then:
    cluster.networkProfile.podCidrs: [100.64.0.0/16]
- impacts: [one-way, one-way, one-way, replaces-cluster, one-way]
  row: 21
  given:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
  then:
    cluster.networkProfile.networkPluginMode: overlay
- impacts: [refused, refused, replaces-cluster, replaces-cluster, refused]
  then:
    cluster.networkProfile.networkPluginMode: null
    cluster.networkProfile.podCidr: null
- impacts: [one-way, one-way, replaces-cluster, one-way, one-way]
  row: 23
  then:
    cluster.networkProfile.ipFamilies: [IPv4, IPv6]
- impacts: [one-way, one-way, replaces-cluster, replaces-cluster, one-way]
  then:
    cluster.networkProfile.serviceCidrs: [10.0.0.0/16, "fd00::/108"]
    cluster.networkProfile.ipFamilies: [IPv4, IPv6]
- impacts: [refused, refused, replaces-cluster, refused, refused]
  given:
    cluster.networkProfile.ipFamilies: [IPv4, IPv6]
  then:
    cluster.networkProfile.ipFamilies: [IPv4]
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, replaces-cluster, reimages-nodes]
  row: 32
  then:
    cluster.networkProfile.networkDataplane: cilium
- impacts: [reimages-nodes, reimages-nodes, replaces-cluster, replaces-cluster, reimages-nodes]
  given:
    cluster.networkProfile.networkDataplane: cilium
  then:
    cluster.networkProfile.networkDataplane: azure
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, replaces-cluster, reimages-nodes]
  row: 33
  then:
    cluster.networkProfile.networkPolicy: calico
- impacts: [reimages-nodes, reimages-nodes, replaces-cluster, replaces-cluster, reimages-nodes]
  given:
    cluster.networkProfile.networkPolicy: calico
  then:
    cluster.networkProfile.networkPolicy: azure

# Outbound traffic
- impacts: [one-way, one-way, replaces-cluster, one-way, one-way]
  row: 22
  given:
    cluster.networkProfile.loadBalancerSku: basic
  then:
    cluster.networkProfile.loadBalancerSku: standard
- impacts: [refused, refused, replaces-cluster, refused, refused]
  then:
    cluster.networkProfile.loadBalancerSku: basic
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, replaces-cluster, reimages-nodes]
  row: 34
  then:
    cluster.networkProfile.outboundType: userDefinedRouting
- impacts: [replaces-cluster, refused, refused, replaces-cluster, refused]
  given:
    cluster.networkProfile.outboundType: managedNATGateway
  then:
    cluster.networkProfile.outboundType: loadBalancer
- impacts: [replaces-cluster, refused, refused, replaces-cluster, refused]
  given:
    cluster.nodeProvisioningProfile.mode: Auto
  then:
    cluster.networkProfile.outboundType: userDefinedRouting
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given:
    cluster.networkProfile.loadBalancerProfile.managedOutboundIPs.count: 2
  then:
    cluster.networkProfile.loadBalancerProfile.managedOutboundIPs.count: 3
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 36
  then:
    cluster.httpProxyConfig.httpProxy: http://proxy:3128
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 42
  then:
    cluster.bootstrapProfile.artifactSource: Cache
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 43
  then:
    cluster.bootstrapProfile.containerRegistryId: /subscriptions/s/resourceGroups/g/providers/Microsoft.ContainerRegistry/registries/a

# The API server
- impacts: [replaces-cluster, refused, replaces-cluster, refused, refused]
  row: 20
  then:
    cluster.apiServerAccessProfile.enablePrivateCluster: true
- impacts: [in-place, in-place, replaces-cluster, in-place, in-place]
  given:
    cluster.apiServerAccessProfile.enableVnetIntegration: true
  then:
    cluster.apiServerAccessProfile.enablePrivateCluster: true
- impacts: [one-way, one-way, one-way, one-way, one-way]
  row: 24
  then:
    cluster.apiServerAccessProfile.enableVnetIntegration: true
- impacts: [refused, refused, refused, refused, refused]
  given:
    cluster.apiServerAccessProfile.enableVnetIntegration: true
  then:
    cluster.apiServerAccessProfile.enableVnetIntegration: false
- impacts: [one-way, one-way, replaces-cluster, one-way, one-way]
  row: 25
  given:
    cluster.apiServerAccessProfile.enablePrivateCluster: true
  then:
    cluster.apiServerAccessProfile.privateDNSZone: none
- impacts: [replaces-cluster, refused, replaces-cluster, refused, refused]
  given:
    cluster.apiServerAccessProfile.enablePrivateCluster: true
    cluster.apiServerAccessProfile.privateDNSZone: none
  then:
    cluster.apiServerAccessProfile.privateDNSZone: system

# Identity and access to nodes
- impacts: [one-way, one-way, one-way, one-way, refused]
  row: 26
  then:
    cluster.oidcIssuerProfile.enabled: true
- impacts: [refused, refused, replaces-cluster, refused, refused]
  given:
    cluster.oidcIssuerProfile.enabled: true
  then:
    cluster.oidcIssuerProfile.enabled: false
- impacts: [one-way, one-way, one-way, one-way, refused]
  row: 27
  then:
    cluster.aadProfile.managed: true
- impacts: [refused, refused, refused, refused, refused]
  given:
    cluster.aadProfile.managed: true
  then:
    cluster.aadProfile.managed: false
- impacts: [one-way, one-way, one-way, one-way, refused]
  row: 28
  given:
    cluster.identity: null
  then:
    cluster.identity.type: SystemAssigned
- impacts: [in-place, in-place, in-place, in-place, refused]
  then:
    cluster.identity.type: UserAssigned
- impacts: [refused, refused, replaces-cluster, refused, refused]
  then:
    cluster.identity.type: None
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 37
  then:
    cluster.securityProfile.customCATrustCertificates: [YQ==]
- impacts: [reimages-nodes, reimages-nodes, replaces-cluster, reimages-nodes, refused]
  row: 38
  then:
    cluster.identityProfile.kubeletidentity.resourceId: /subscriptions/s/resourceGroups/g/providers/Microsoft.ManagedIdentity/userAssignedIdentities/a
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 39
  given:
    cluster.servicePrincipalProfile.clientId: a
  then:
    cluster.servicePrincipalProfile.clientId: b
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, replaces-cluster, refused]
  row: 40
  then:
    cluster.windowsProfile.gmsaProfile.enabled: true
- impacts: [reimages-nodes, reimages-nodes, replaces-cluster, replaces-cluster, refused]
  row: 41
  given:
    cluster.linuxProfile.ssh.publicKeys: [{ keyData: a }]
  then:
    cluster.linuxProfile.ssh.publicKeys: [{ keyData: b }]

# Versions and plans
- impacts: [one-way, one-way, one-way, one-way, one-way]
  row: 29
  given:
    cluster.kubernetesVersion: "1.35"
  then:
    cluster.kubernetesVersion: "1.36"
- impacts: [refused, refused, refused, refused, refused]
  given:
    cluster.kubernetesVersion: "1.35"
  then:
    cluster.kubernetesVersion: "1.37"
- impacts: [one-way, one-way, one-way, one-way, one-way]
  given:
    cluster.kubernetesVersion: "1.35"
    cluster.supportPlan: AKSLongTermSupport
  then:
    cluster.kubernetesVersion: "1.37"
- impacts: [refused, refused, refused, refused, refused]
  given:
    cluster.kubernetesVersion: "1.35"
  then:
    cluster.kubernetesVersion: 1.34.9
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given:
    cluster.kubernetesVersion: 1.35.2
  then:
    cluster.kubernetesVersion: "1.35"
- impacts: [refused, refused, refused, refused, refused]
  given:
    cluster.kubernetesVersion: 1.35.2
  then:
    cluster.kubernetesVersion: 1.35.1
- impacts: [one-way, one-way, one-way, one-way, refused]
  row: 30
  then:
    cluster.supportPlan: AKSLongTermSupport
- impacts: [refused, refused, refused, refused, refused]
  given:
    cluster.supportPlan: AKSLongTermSupport
    cluster.kubernetesVersion: "1.32"
  then:
    cluster.supportPlan: KubernetesOfficial
- impacts: [one-way, one-way, one-way, one-way, refused]
  row: 31
  given:
    cluster.sku.name: Automatic
  then:
    cluster.sku.name: Base
- impacts: [refused, refused, refused, refused, refused]
  then:
    cluster.sku.name: Automatic
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 35
  then:
    cluster.autoUpgradeProfile.nodeOSUpgradeChannel: Unmanaged
- impacts: [in-place, in-place, in-place, in-place, refused]
  then:
    cluster.autoUpgradeProfile.nodeOSUpgradeChannel: SecurityPatch

# Reimaging a pool
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 44
  given:
    cluster.kubernetesVersion: "1.35"
    nodePools[work].orchestratorVersion: "1.34"
  then:
    nodePools[work].orchestratorVersion: "1.35"
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 45
  then:
    nodePools[work].osSKU: AzureLinux
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  given:
    nodePools[work].osType: Windows
  then:
    nodePools[work].osSKU: Windows2025
- impacts: [reimages-nodes, reimages-nodes, replaces-pool, reimages-nodes, refused]
  row: 46
  then:
    nodePools[work].enableFIPS: true
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 47
  then:
    nodePools[work].securityProfile.enableVTPM: true
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 48
  then:
    nodePools[work].securityProfile.enableSecureBoot: true
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 49
  then:
    nodePools[work].securityProfile.sshAccess: Disabled
- impacts: [reimages-nodes, reimages-nodes, reimages-nodes, reimages-nodes, refused]
  row: 50
  then:
    nodePools[work].localDNSProfile.mode: Required
- impacts: [reimages-nodes, reimages-nodes, replaces-pool, reimages-nodes, refused]
  row: 51
  then:
    nodePools[work].capacityReservationGroupID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/capacityReservationGroups/a

# Fixed for a pool
- impacts: [replaces-pool, replaces-pool, replaces-pool, replaces-pool, replaces-pool]
  row: 52
  at: nodePools[apps].name
  then:
    nodePools[work].name: apps
- impacts: [replaces-pool, refused, replaces-pool, replaces-pool, refused]
  row: 53
  then:
    nodePools[work].vmSize: Standard_D8ds_v5
- impacts: [replaces-pool, refused, replaces-pool, replaces-pool, refused]
  row: 74
  then:
    nodePools[work].gpuInstanceProfile: MIG1g
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 54
  then:
    nodePools[work].maxPods: 50
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 55
  then:
    nodePools[work].osType: Windows
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 56
  then:
    nodePools[work].osDiskSizeGB: 64
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 57
  then:
    nodePools[work].osDiskType: Managed
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 58
  then:
    nodePools[work].kubeletDiskType: Temporary
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 59
  then:
    nodePools[work].availabilityZones: ["1"]
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 60
  then:
    nodePools[work].vnetSubnetID: { ref: subnets/pods }
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 61
  then:
    nodePools[work].podSubnetID: { ref: subnets/pods }
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 63
  then:
    nodePools[work].type: VirtualMachines
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 64
  then:
    nodePools[work].scaleSetPriority: Spot
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 65
  then:
    nodePools[work].spotMaxPrice: 0.5
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 66
  then:
    nodePools[work].scaleSetEvictionPolicy: Deallocate
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 67
  then:
    nodePools[work].enableEncryptionAtHost: true
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 68
  then:
    nodePools[work].enableUltraSSD: true
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 69
  then:
    nodePools[work].enableNodePublicIP: true
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 70
  then:
    nodePools[work].nodePublicIPPrefixID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Network/publicIPPrefixes/a
- impacts: [replaces-pool, refused, replaces-pool, replaces-pool, refused]
  row: 71
  then:
    nodePools[work].networkProfile.nodePublicIPTags: [{ ipTagType: RoutingPreference, tag: Internet }]
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 72
  then:
    nodePools[work].proximityPlacementGroupID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/proximityPlacementGroups/a
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 73
  then:
    nodePools[work].hostGroupID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/hostGroups/a
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 75
  then:
    nodePools[work].gpuProfile.driver: None
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 78
  then:
    nodePools[work].creationData.sourceResourceId: /subscriptions/s/resourceGroups/g/providers/Microsoft.ContainerService/snapshots/a
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 79
  then:
    nodePools[work].windowsProfile.disableOutboundNat: true
- impacts: [replaces-pool, refused, refused, refused, refused]
  row: 62
  then:
    nodePools[work].podIPAllocationMode: StaticBlock
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 76
  then:
    nodePools[work].kubeletConfig.podMaxPids: 100
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  row: 77
  then:
    nodePools[work].linuxOSConfig.sysctls.vmSwappiness: 10

# The primary pool
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  then:
    nodePools[system].vmSize: Standard_D8ds_v5
- impacts: [replaces-pool, refused, replaces-cluster, refused, refused]
  at: nodePools[core].name
  then:
    nodePools[system].name: core
- impacts: [replaces-pool, refused, replaces-cluster, refused, refused]
  then:
    nodePools[system].hostGroupID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/hostGroups/a
- impacts: [in-place, in-place, replaces-pool, in-place, refused]
  then:
    nodePools[system].nodeTaints: ["CriticalAddonsOnly=true:NoSchedule"]
- impacts: [in-place, in-place, replaces-cluster, in-place, in-place]
  given:
    nodePools[work].mode: System
  then:
    primaryPool: { ref: nodePools/work }
- impacts: [refused, refused, replaces-cluster, refused, refused]
  then:
    primaryPool: { ref: nodePools/core }
    nodePools[+]: { name: core, mode: System }
- impacts: [deletes-pool, in-place, replaces-cluster, in-place, in-place]
  given:
    nodePools[work].mode: System
  then:
    nodePools[system]: null
- impacts: [refused, refused, refused, refused, refused]
  then:
    nodePools[system]: null

# Items and the surroundings
- impacts: [in-place, in-place, in-place, in-place, in-place]
  then:
    nodePools[work].count: 5
- impacts: [in-place, in-place, in-place, in-place, in-place]
  then:
    cluster.tags.team: shop
- impacts: [deletes-pool, in-place, deletes-pool, deletes-pool, in-place]
  then:
    nodePools[work]: null
- impacts: [in-place, in-place, in-place, in-place, in-place]
  at: nodePools[more]
  then:
    nodePools[+]: { name: more }
- impacts: [refused, refused, refused, refused, refused]
  then:
    network.name: other
- impacts: [refused, refused, refused, refused, refused]
  then:
    subnets[nodes].addressPrefix: 10.224.0.0/17
- impacts: [refused, refused, refused, refused, refused]
  then:
    network.addressSpace.addressPrefixes: [10.32.0.0/12]
    subnets[nodes].addressPrefix: 10.32.0.0/16
    subnets[pods].addressPrefix: 10.33.0.0/16
- impacts: [in-place, in-place, in-place, in-place, in-place]
  then:
    network.addressSpace.addressPrefixes: [10.224.0.0/16, 10.32.0.0/12]
    subnets[pods].addressPrefix: 10.33.0.0/16
- impacts: [in-place, in-place, in-place, in-place, in-place]
  then:
    subnets[nodes].addressPrefix: 10.224.0.0/15
- impacts: [in-place, in-place, in-place, in-place, in-place]
  then:
    subnets[pods].addressPrefix: 10.226.0.0/24
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  then:
    subnets[pods]: null
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  given:
    identities: [{ name: own }]
    cluster.identity.userAssignedIdentities: [{ ref: identities/own }]
  then:
    identities[own]: null
- impacts: [in-place, in-place, replaces-cluster, replaces-cluster, in-place]
  given:
    createResourceGroup: true
  then:
    createResourceGroup: false
- impacts: [in-place, in-place, deletes-resource, deletes-resource, in-place]
  then:
    network.id: /subscriptions/s/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/vnet
- impacts: [refused, refused, refused, refused, refused]
  given:
    publicIPPrefixes: [{ name: out, prefixLength: 28 }]
  then:
    publicIPPrefixes[out].prefixLength: 29

# Parameters
- impacts: [replaces-pool, refused, replaces-pool, replaces-pool, refused]
  at: nodePools[work].vmSize
  given:
    parameters: [{ name: size, default: Standard_D4ds_v5 }]
    nodePools[work].vmSize: { param: size }
  then:
    parameters[size].default: Standard_D8ds_v5
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given:
    parameters: [{ name: size, default: Standard_D4ds_v5 }]
    nodePools[work].vmSize: { param: size }
  then:
    nodePools[work].vmSize: Standard_D4ds_v5
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  at: nodePools[work].availabilityZones
  given:
    parameters: [{ name: zone, default: "2" }]
    nodePools[work].availabilityZones: ["1", { param: zone }]
  then:
    parameters[zone].default: "3"
- impacts: [replaces-pool, refused, replaces-pool, refused, refused]
  at: nodePools[work].kubeletConfig.podMaxPids
  given:
    parameters: [{ name: kubelet, type: object, default: { podMaxPids: 100 } }]
    nodePools[work].kubeletConfig: { param: kubelet }
  then:
    parameters[kubelet].default: { podMaxPids: 200 }
- impacts: [replaces-pool, refused, replaces-pool, replaces-pool, refused]
  at: nodePools[work].vmSize
  given:
    parameters: [{ name: size, default: Standard_D4ds_v5 }]
    nodePools[work].vmSize: { param: size }
  then:
    parameters[size].default: null
- impacts: [replaces-cluster, refused, replaces-cluster, replaces-cluster, refused]
  given:
    parameters: [{ name: profile, type: object }]
  then:
    cluster.networkProfile: { param: profile }
# Only Resource Manager works out an expression. The other tools ask for the same value as before.
- impacts: [replaces-cluster, replaces-cluster, none, none, none]
  at: cluster.name
  given:
    parameters: [{ name: stage, default: dev }, { name: name, expression: "concat('aks-', parameters('Stage'))" }]
    cluster.name: { param: name }
  then:
    parameters[stage].default: prod

# Deleting what the design owns
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  given:
    workspaces: [{ name: logs }]
  then:
    workspaces[logs]: null
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  at: identities[web].federatedCredentials[0]
  given:
    identities: [{ name: web, federatedCredentials: [{ name: app, subject: a }] }]
  then:
    identities[web].federatedCredentials: null
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  at: network.name
  given:
    nodePools[system].vnetSubnetID: null
    nodePools[work].vnetSubnetID: null
    subnets: null
  then:
    network: null

# Moves that take more than one deployment
- impacts: [refused, refused, refused, replaces-cluster, refused]
  given:
    cluster.networkProfile: { networkPlugin: kubenet, networkPolicy: calico }
  then:
    cluster.networkProfile.networkPlugin: azure
    cluster.networkProfile.networkPluginMode: overlay
- impacts: [refused, refused, refused, replaces-cluster, refused]
  given:
    cluster.networkProfile: { networkPlugin: kubenet }
  then:
    cluster.networkProfile.networkDataplane: cilium
    cluster.networkProfile.networkPlugin: azure
    cluster.networkProfile.networkPluginMode: overlay
- impacts: [in-place, in-place, in-place, in-place, refused]
  given:
    cluster.kubernetesVersion: "1.33"
    cluster.supportPlan: AKSLongTermSupport
  then:
    cluster.supportPlan: KubernetesOfficial
    cluster.kubernetesVersion: "1.36"
- impacts: [replaces-cluster, refused, refused, refused, refused]
  then:
    cluster.hostedSystemProfile.enabled: true
- impacts: [replaces-pool, refused, replaces-cluster, replaces-cluster, refused]
  then:
    nodePools[system].networkProfile.nodePublicIPTags: [{ ipTagType: RoutingPreference, tag: Internet }]

# Tags on everything
- impacts: [none, none, none, none, none]
  given:
    tags: { team: shop }
  then:
    cluster.tags.team: shop
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given:
    cluster.tags: { team: shop }
  then:
    tags.team: shop

# The hub, firewalls and Bastion
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  given: { hub: { name: hub, addressSpace: { addressPrefixes: [10.100.0.0/22] } } }
  then: { hub.name: other }
- impacts: [deletes-resource, in-place, deletes-resource, deletes-resource, deletes-resource]
  given: { firewallPolicies: [{ name: policy, allowClusterEgress: true }] }
  then: { "firewallPolicies[policy].allowClusterEgress": false }
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given: { firewalls: [{ name: wall, sku: { name: AZFW_Hub } }] }
  then: { "firewalls[wall].sku.tier": Premium }
- impacts: [refused, refused, refused, refused, refused]
  given: { firewalls: [{ name: wall, sku: { name: AZFW_Hub } }] }
  then: { "firewalls[wall].sku.tier": Basic }
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given: &bastion
    "subnets[+]": { name: AzureBastionSubnet, addressPrefix: 10.226.0.0/26 }
    bastions: [{ name: door, ipConfigurations: [{ name: main, subnet: { id: { ref: subnets/AzureBastionSubnet } } }] }]
  then: { "bastions[door].sku.name": Premium }
- impacts: [refused, refused, refused, refused, refused]
  given: *bastion
  then: { "bastions[door].sku.name": Basic }
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given: { bastions: [{ name: door, sku: { name: Developer } }] }
  then:
    "bastions[door].sku.name": Basic
    "subnets[+]": { name: AzureBastionSubnet, addressPrefix: 10.226.0.0/26 }
    "bastions[door].ipConfigurations": [{ name: main, subnet: { id: { ref: subnets/AzureBastionSubnet } } }]

# Order, losses, and items that a parameter names
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given: { firewallPolicies: [{ name: policy, dnsSettings: { servers: [10.0.0.4, 10.0.0.5] } }] }
  then: { "firewallPolicies[policy].dnsSettings.servers": [10.0.0.5, 10.0.0.4] }
- impacts: [one-way, one-way, one-way, one-way, one-way]
  given: { workspaces: [{ name: logs, retentionInDays: 365 }] }
  then: { "workspaces[logs].retentionInDays": 30 }

# Vaults, and what Flux applies
- impacts: [one-way, one-way, one-way, one-way, one-way]
  given: { keyVaults: [{ name: kv-one }] }
  then: { "keyVaults[kv-one].enablePurgeProtection": true }
- impacts: [deletes-resource, deletes-resource, deletes-resource, deletes-resource, deletes-resource]
  given: &flux
    extensions: [{ name: flux, extensionType: microsoft.flux }]
    fluxConfigurations:
      - name: apps
        gitRepository: { url: "https://example.com/a.git", repositoryRef: { branch: main } }
        kustomizations: { pruned: { path: ./a, prune: true }, kept: { path: ./b } }
  then: { "fluxConfigurations[apps].gitRepository.url": "https://example.com/b.git" }
- impacts: [deletes-resource, deletes-resource, deletes-resource, deletes-resource, deletes-resource]
  given: *flux
  at: fluxConfigurations[apps].kustomizations
  then: { "fluxConfigurations[apps].kustomizations.pruned.path": ./c }
- impacts: [deletes-resource, deletes-resource, deletes-resource, deletes-resource, deletes-resource]
  given: *flux
  then: { "fluxConfigurations[apps].kustomizations": { kept: { path: ./b } } }
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given: *flux
  at: fluxConfigurations[apps].kustomizations
  then: { "fluxConfigurations[apps].kustomizations.pruned.prune": false }
- impacts: [in-place, in-place, in-place, in-place, in-place]
  given: *flux
  at: fluxConfigurations[apps].kustomizations
  then: { "fluxConfigurations[apps].kustomizations.kept.path": ./c }
