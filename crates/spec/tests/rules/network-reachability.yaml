- rule: security-rule-blocks-cluster
  says: the internet
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Outbound, access: Deny, protocol: "*", sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "Internet", destinationPortRange: "*" }] }]
    "subnets[nodes].networkSecurityGroup.id": &filter { ref: networkSecurityGroups/filter }
  bad: { "networkSecurityGroups[0].securityRules[+]": { name: late, priority: 4001, direction: Outbound, access: Allow, protocol: "*", sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "Internet", destinationPortRange: "443" } }
  good: { "networkSecurityGroups[0].securityRules[+]": { name: web, priority: 100, direction: Outbound, access: Allow, protocol: "*", sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "Internet", destinationPortRange: "400-500" } }
- rule: security-rule-blocks-cluster
  says: each other
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Inbound, access: Deny, protocol: "*", sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "*", destinationPortRange: "*" }] }]
    "subnets[nodes].networkSecurityGroup.id": *filter
  bad: { "networkSecurityGroups[0].securityRules[+]": { name: web, priority: 100, direction: Inbound, access: Allow, protocol: "*", sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "*", destinationPortRange: "443" } }
  good: { "networkSecurityGroups[0].securityRules[+]": { name: inside, priority: 100, direction: Inbound, access: Allow, protocol: "*", sourceAddressPrefix: "VirtualNetwork", sourcePortRange: "*", destinationAddressPrefix: "*", destinationPortRange: "*" } }
- rule: security-rule-blocks-cluster
  says: the API server
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Inbound, access: Deny, protocol: "*", sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "*", destinationPortRange: "*" }] }]
    "subnets[pods].networkSecurityGroup.id": *filter
    cluster.apiServerAccessProfile: { enableVnetIntegration: true, subnetId: { ref: subnets/pods } }
  good: { "networkSecurityGroups[0].securityRules[+]": { name: nodes, priority: 100, direction: Inbound, access: Allow, protocol: "*", sourceAddressPrefix: "10.224.0.0/16", sourcePortRange: "*", destinationAddressPrefix: "*", destinationPortRange: "443-4443" } }
- rule: security-rule-blocks-cluster
  says: kubelets
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Inbound, access: Deny, protocol: Tcp, sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: VirtualNetwork, destinationPortRange: "10000-11000" }] }]
    "subnets[nodes].networkSecurityGroup.id": *filter
  good: { "networkSecurityGroups[0].securityRules[0].destinationPortRange": "10000-10249" }
- rule: security-rule-blocks-cluster
  says: cluster DNS
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Inbound, access: Deny, protocol: Udp, sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: VirtualNetwork, destinationPortRange: "53" }] }]
    "subnets[nodes].networkSecurityGroup.id": *filter
  good: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": Internet }
- rule: security-rule-blocks-cluster
  says: cluster DNS
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Outbound, access: Deny, protocol: Udp, sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: VirtualNetwork, destinationPortRange: "53" }] }]
    "subnets[nodes].networkSecurityGroup.id": *filter
  good: { "networkSecurityGroups[0].securityRules[0].destinationPortRange": "54" }
- rule: security-rule-blocks-cluster
  says: each other
  given:
    networkSecurityGroups: [{ name: filter, securityRules: [{ name: closed, priority: 4000, direction: Outbound, access: Deny, protocol: Tcp, sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: VirtualNetwork, destinationPortRange: "*" }] }]
    "subnets[nodes].networkSecurityGroup.id": *filter
  good: { "networkSecurityGroups[0].securityRules[0].destinationAddressPrefix": 203.0.113.0/24 }
- rule: default-route-drops-traffic
  given:
    routeTables: [{ name: routes, routes: [{ name: all, addressPrefix: 0.0.0.0/0, nextHopType: None }] }]
    "subnets[nodes].routeTable.id": { ref: routeTables/routes }
  good: { "routeTables[0].routes[0].addressPrefix": 203.0.113.0/24 }
- rule: default-route-drops-traffic
  given:
    routeTables: [{ name: routes, routes: [{ name: all, addressPrefix: 0.0.0.0/0, nextHopType: VnetLocal }] }]
    "subnets[nodes].routeTable.id": { ref: routeTables/routes }
  good: { "routeTables[0].routes[0].nextHopType": Internet }
- rule: private-cluster-with-own-dns
  given: { cluster.apiServerAccessProfile.enablePrivateCluster: true }
  bad: { network.dhcpOptions.dnsServers: [10.50.0.4] }
  good: { network.dhcpOptions.dnsServers: [168.63.129.16] }
