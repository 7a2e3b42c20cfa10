- rule: route-destination
  given: &routed { routeTables: [{ name: out, routes: [{ name: direct, addressPrefix: AzureCloud.westeurope, nextHopType: Internet }] }] }
  bad: { "routeTables[0].routes[0].addressPrefix": 168.63.129.16/32 }
- rule: route-destination
  severity: warning
  given: *routed
  bad: { "routeTables[0].routes[0].addressPrefix": 203.0.113.7 }
  good: { "routeTables[0].routes[0].addressPrefix": 203.0.113.7/32 }
- rule: nat-gateway-across-zones
  given: &nat
    publicIPAddresses: [{ name: out }]
    natGateways: [{ name: nat, zones: ["1"], publicIpAddresses: [{ id: { ref: publicIPAddresses/out } }] }]
  bad: { "natGateways[0].zones": ["1", "2", "3"] }
  good: { "natGateways[0].zones": ["1", "2", "3"], "natGateways[0].sku.name": StandardV2, "publicIPAddresses[0].sku.name": StandardV2 }
- rule: nat-gateway-with-ipv6
  given: *nat
  bad: { "publicIPAddresses[0].publicIPAddressVersion": IPv6 }
- rule: nat-gateway-with-ipv6
  given:
    publicIPPrefixes: [{ name: out, prefixLength: 31 }]
    natGateways: [{ name: nat, publicIpPrefixes: [{ id: { ref: publicIPPrefixes/out } }] }]
  bad: { "publicIPPrefixes[0].publicIPAddressVersion": IPv6, "publicIPPrefixes[0].prefixLength": 127 }
- rule: nat-gateway-zone-unlike-address
  given: *nat
  bad: { "publicIPAddresses[0].zones": ["2"] }
  good: { "publicIPAddresses[0].zones": ["2", "3", "1"] }
- rule: zone-not-in-region
  at: natGateways[nat].zones
  given: *nat
  bad: { location: westcentralus }
- rule: nat-gateway-on-gateway-subnet
  given: *nat
  bad: { "subnets[+]": { name: GatewaySubnet, addressPrefix: 10.226.0.0/27, natGateway: { id: { ref: natGateways/nat } } } }
  good: { "subnets[+]": { name: GatewaySubnet, addressPrefix: 10.226.0.0/27 } }
- rule: public-address-settings
  says: DNS label
  given: *nat
  bad: { "publicIPAddresses[0].dnsSettings.domainNameLabel": myShop }
  good: { "publicIPAddresses[0].dnsSettings.domainNameLabel": my-shop }
- rule: unknown-service-endpoint
  bad: { "subnets[nodes].serviceEndpoints": [{ service: Microsoft.CosmosDB }] }
  good: { "subnets[nodes].serviceEndpoints": [{ service: Microsoft.AzureCosmosDB }, { service: microsoft.storage.global }] }
- rule: zone-linked-twice
  given: &linked
    privateDnsZones:
      - { name: one.example.com, virtualNetworkLinks: [{ name: own, virtualNetwork: { id: { ref: network } }, registrationEnabled: true }] }
      - { name: two.example.com, virtualNetworkLinks: [{ name: own, virtualNetwork: { id: { ref: network } } }] }
  bad: { "privateDnsZones[0].virtualNetworkLinks[+]": { name: again, virtualNetwork: { id: { ref: network } } } }
- rule: network-registers-in-two-zones
  given: *linked
  bad: { "privateDnsZones[1].virtualNetworkLinks[0].registrationEnabled": true }
- valid: a parameter's name is not the subnet's
  given: *nat
  good:
    parameters: [{ name: gatewaySubnet, default: snet-agw }]
    "subnets[+]": { name: { param: gatewaySubnet }, addressPrefix: 10.226.0.0/27, natGateway: { id: { ref: natGateways/nat } } }
    "nodePools[work].vnetSubnetID": { ref: subnets/$gatewaySubnet }
