- rule: environment-value-undeclared
  at: environments[prod].values.nodse
  given: &two
    resourceGroup: { param: group }
    "nodePools[work].count": { param: nodes }
    parameters: [{ name: group }, { name: nodes, type: int }]
    environments: [{ name: dev, values: { group: rg-dev, nodes: 1 } }, { name: prod, values: { group: rg-prod, nodes: 5 } }]
  bad: { "environments[prod].values": { group: rg-prod, nodse: 5 } }
- rule: environment-value-undeclared
  given: *two
  bad: { "environments[prod].values.colour": blue }

- rule: environment-value-type
  at: environments[dev].values.nodes
  given: *two
  bad: { "environments[dev].values.nodes": many }
  good: { "environments[dev].values.nodes": "2" }
- rule: environment-value-type
  given: *two
  bad: { "environments[dev].values.group": { ref: subnets/nodes } }

- rule: environment-value-missing
  at: environments[prod].values.nodes
  given: *two
  bad: { "environments[prod].values.nodes": null }
  good: { "environments[prod].values.nodes": null, "parameters[nodes].default": 3 }
- valid: A parameter that no environment gives is asked for at deployment.
  given: *two
  good: { "environments[prod].values.nodes": null, "environments[dev].values.nodes": null }

- rule: environments-share-state
  given: *two
  bad: { "environments[prod].state": dev }
  good: { "environments[prod].state": default }

- rule: environments-share-resource
  says: both deploy aks, unless they go to different subscriptions
  given: *two
  bad: { "environments[prod].values.group": RG-dev }
- rule: environments-share-resource
  says: both deploy vnet
  given: *two
  bad: { resourceGroup: rg, cluster.name: { param: group } }
- rule: environments-share-resource
  says: both deploy rg-nodes
  given: *two
  bad: { cluster.nodeResourceGroup: rg-nodes }
- rule: environments-share-resource
  says: one role assignment
  given: *two
  bad: { grants: [{ to: 11111111-2222-3333-4444-555555555555, role: Reader, scope: "/subscriptions/{subscription}/resourceGroups/shared" }] }
  good: { grants: [{ to: 11111111-2222-3333-4444-555555555555, role: Reader, scope: "/subscriptions/{subscription}/resourceGroups/{resourceGroup}" }] }

- rule: environments-share-resource
  says: both deploy back
  given: *two
  bad:
    peerings:
      - name: hub
        remoteVirtualNetwork: { id: "/subscriptions/{subscription}/resourceGroups/hub/providers/Microsoft.Network/virtualNetworks/hub" }
        remotePeering: { name: back }

- rule: environments-overlap
  at: environments[prod].values.space
  given:
    resourceGroup: { param: group }
    network.addressSpace.addressPrefixes: [{ param: space }]
    subnets: [{ name: nodes, addressPrefix: { param: space } }]
    parameters: [{ name: group }, { name: space }]
    environments:
      - { name: dev, values: { group: rg-dev, space: 10.8.0.0/16 } }
      - { name: prod, values: { group: rg-prod, space: 10.9.0.0/16 } }
  bad: { "environments[prod].values.space": 10.8.0.0/20 }

- rule: environments-share-resource
  says: both deploy amg-shop.
  given: *two
  bad: { grafanas: [{ name: amg-shop, sku: { name: Standard } }] }
