- rule: no-system-pool
  bad: { "nodePools[system].mode": User }
- rule: no-system-pool
  bad: { "nodePools[system].mode": null }
- rule: no-system-pool
  bad: { nodePools: [] }
- rule: no-system-pool
  given: { primaryPool: { ref: nodePools/system } }
  bad: { "nodePools[system].mode": User }
- valid: AKS Automatic can host the system pods itself
  given: { cluster.sku.name: Automatic, cluster.hostedSystemProfile.enabled: true, nodePools: null, network: null, subnets: null }
- rule: primary-pool-not-system
  bad: { primaryPool: { ref: nodePools/work } }
  good: { primaryPool: { ref: nodePools/system } }
- rule: spot-system-pool
  given: { "nodePools[work].scaleSetPriority": Spot }
  bad: { "nodePools[work].mode": System }
- rule: windows-system-pool
  given: { "nodePools[work].osType": Windows }
  bad: { "nodePools[work].mode": System }
- rule: system-pool-without-nodes
  bad: { "nodePools[system].count": 0 }
  good: { "nodePools[work].count": 0 }
- rule: system-pool-without-nodes
  at: nodePools[system].minCount
  given: { "nodePools[system].enableAutoScaling": true, "nodePools[system].maxCount": 5 }
  bad: { "nodePools[system].minCount": 0 }
  good: { "nodePools[system].minCount": 1 }
- rule: system-pool-without-nodes
  given: { "nodePools[system].type": VirtualMachines, "nodePools[system].count": null, "nodePools[system].vmSize": null, "nodePools[system].vnetSubnetID": null, "nodePools[work].vnetSubnetID": null }
  bad: { "nodePools[system].virtualMachinesProfile.scale.manual": [{ size: Standard_D4ds_v5, count: 0 }] }
  good: { "nodePools[system].virtualMachinesProfile.scale.manual": [{ size: Standard_D4ds_v5, count: 0 }, { size: Standard_D8ds_v5, count: 2 }] }
- rule: single-system-node
  given: { "nodePools[system].count": 1 }
  good: { "nodePools[work].mode": System }
- rule: system-pool-taint
  bad: { "nodePools[system].nodeTaints": ["CriticalAddonsOnly=true:NoSchedule", "team=shop:NoExecute"] }
  good: { "nodePools[system].nodeTaints": ["CriticalAddonsOnly=true:NoSchedule"], "nodePools[work].nodeTaints": ["team=shop:NoExecute"] }
- valid: A soft taint keeps no system pod away
  given: { "nodePools[system].nodeTaints": ["team=shop:PreferNoSchedule"] }

- rule: no-system-pool
  given: { nodePools: [{ name: agentpool, count: 3, vmSize: Standard_D4ds_v5 }], cluster.sku: null, cluster.networkProfile: null }
  bad: { apiVersion: "2020-06-01" }
  good: { apiVersion: "2020-03-01" }
- rule: primary-pool-not-system
  says: No pool is named nosuch
  bad: { primaryPool: nosuch }
