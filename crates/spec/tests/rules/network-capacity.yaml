- rule: node-subnet-too-small
  given: &flat
    cluster.networkProfile: { networkPlugin: azure }
    subnets[+]: { name: small, addressPrefix: 10.226.0.0/24 }
    nodePools[work].vnetSubnetID: { ref: subnets/small }
    nodePools[work].upgradeSettings.maxSurge: "1"
    nodePools[work].maxPods: 30
  bad: { "nodePools[work].count": 9 }
  good: { "nodePools[work].count": 7 }
  says: Subnet small has 251 usable addresses; pool work needs 279 from the start, and 310 at the peak.
- rule: node-subnet-too-small
  severity: warning
  given: *flat
  bad: { "nodePools[work].count": 8 }
  says: 279 with the surge nodes
- rule: node-subnet-too-small
  severity: warning
  given: *flat
  bad: { "nodePools[work].enableAutoScaling": true, "nodePools[work].minCount": 1, "nodePools[work].maxCount": 20 }
  says: Use a /22.
- rule: node-subnet-too-small
  given:
    cluster.networkProfile: { networkPlugin: azure }
    subnets[nodes].addressPrefix: 10.224.0.0/25
    nodePools[system].maxPods: null
    nodePools[work].maxPods: null
    nodePools[system].count: 2
  bad: { "nodePools[work].count": 2 }
  good: { "nodePools[work].count": 0 }
  says: has 123 usable addresses; the pools need 124
- rule: node-subnet-too-small
  given:
    subnets[nodes].addressPrefix: 10.224.0.0/27
    nodePools[work].enableAutoScaling: true
    nodePools[work].minCount: 1
  bad: { "nodePools[work].maxCount": 25 }
  good: { "nodePools[work].maxCount": 20 }
- rule: node-subnet-too-small
  severity: warning
  given: { "subnets[nodes].addressPrefix": 10.224.0.0/27, "nodePools[work].count": 17 }
  bad: { "nodePools[work].upgradeSettings.maxSurge": 36% }
  good: { "nodePools[work].upgradeSettings.maxSurge": 35% }
- rule: node-subnet-too-small
  given:
    parameters: [{ name: nodes, type: int }]
    subnets[nodes].addressPrefix: 10.224.0.0/28
    nodePools[system].count: { param: nodes }
  bad: { "nodePools[work].count": 12 }
- valid: Overlay pods take no addresses of the subnet.
  given: { "subnets[nodes].addressPrefix": 10.224.0.0/28, "nodePools[work].maxPods": 250 }
- valid: The ranges of one subnet add up.
  given:
    subnets[nodes]: { name: nodes, addressPrefixes: [10.224.0.0/28, 10.224.1.0/28] }
    nodePools[work].count: 15

- rule: pod-range-too-small
  given:
    cluster.networkProfile.podCidr: 192.168.0.0/20
    nodePools[work].enableAutoScaling: true
    nodePools[work].minCount: 1
  bad: { "nodePools[work].maxCount": 14 }
  good: { "nodePools[work].maxCount": 10 }
  says: has 16 node blocks; the pools need 17 at full scale
- rule: pod-range-too-small
  given: { "nodePools[system].maxPods": 30, "nodePools[work].maxPods": 30 }
  bad: { cluster.networkProfile.podCidr: 192.168.0.0/24 }
  good: { cluster.networkProfile.podCidr: 192.168.0.0/21 }
- rule: pod-range-too-small
  severity: warning
  given: { cluster.networkProfile.podCidr: 192.168.0.0/21 }
  bad: { "nodePools[work].count": 5 }
- rule: pod-range-too-small
  given: { cluster.networkProfile.podCidr: null }
  bad: { "nodePools[work].count": 300 }
  says: The default pod range

- rule: pod-subnet-too-small
  given:
    cluster.networkProfile: { networkPlugin: azure }
    nodePools[system].podSubnetID: { ref: subnets/pods }
    nodePools[work].podSubnetID: { ref: subnets/pods }
  bad: { "subnets[pods].addressPrefix": 10.225.0.0/26 }
  says: has 59 usable addresses; the pools need 96
- rule: pod-subnet-too-small
  given:
    cluster.networkProfile: { networkPlugin: azure }
    nodePools[system].podSubnetID: { ref: subnets/pods }
    nodePools[system].podIPAllocationMode: StaticBlock
    nodePools[system].maxPods: 111
    nodePools[work].podSubnetID: { ref: subnets/pods }
    nodePools[work].podIPAllocationMode: StaticBlock
    nodePools[work].maxPods: 111
  bad: { "subnets[pods].addressPrefix": 10.225.0.0/23 }
  good: { "subnets[pods].addressPrefix": 10.225.0.0/22 }
  says: has 507 usable addresses; the pools need 672

- rule: kubenet-node-limit
  given: { cluster.networkProfile: { networkPlugin: kubenet, podCidr: 10.64.0.0/14 } }
  bad: { "nodePools[work].count": 398 }
  good: { "nodePools[work].count": 397 }
- rule: azure-network-policy-node-limit
  given: { cluster.networkProfile.networkPolicy: azure, cluster.networkProfile.podCidr: 10.64.0.0/14 }
  bad: { "nodePools[work].count": 248 }
  good: { "nodePools[work].count": 247 }
- rule: pod-subnet-may-run-out
  given:
    cluster.networkProfile: { networkPlugin: azure }
    nodePools[system].podSubnetID: { ref: subnets/pods }
    nodePools[work].podSubnetID: { ref: subnets/pods }
  bad: { "subnets[pods].addressPrefix": 10.225.0.0/25 }
  says: has 123 usable addresses; the pools need 672 at full scale
