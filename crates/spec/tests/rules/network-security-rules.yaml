- rule: security-rule-port
  given: &filtered
    networkSecurityGroups:
      - name: nodes
        securityRules:
          - { name: web, priority: 100, direction: Inbound, access: Allow, protocol: Tcp, sourceAddressPrefix: "*", sourcePortRange: "*", destinationAddressPrefix: "*", destinationPortRange: "443" }
  bad: { "networkSecurityGroups[0].securityRules[0].destinationPortRange": "80,443" }
  good: { "networkSecurityGroups[0].securityRules[0].destinationPortRange": 0-65535 }
- rule: security-rule-port
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].sourcePortRange": null, "networkSecurityGroups[0].securityRules[0].sourcePortRanges": ["80", "65536"] }
  good: { "networkSecurityGroups[0].securityRules[0].sourcePortRange": null, "networkSecurityGroups[0].securityRules[0].sourcePortRanges": ["80", "65535"] }
- rule: security-rule-address
  says: cannot be in a list
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null, "networkSecurityGroups[0].securityRules[0].sourceAddressPrefixes": [Internet] }
  good: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": Storage.WestEurope }
- rule: security-rule-address
  says: overlaps 10.1.0.4
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null, "networkSecurityGroups[0].securityRules[0].sourceAddressPrefixes": [10.1.0.4, 10.1.0.0/24] }
  good: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null, "networkSecurityGroups[0].securityRules[0].sourceAddressPrefixes": [10.1.1.4, 10.1.0.0/24, 10.1.0.0/24] }
- rule: security-rule-address
  says: a rule each
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null, "networkSecurityGroups[0].securityRules[0].sourceAddressPrefixes": [10.1.0.0/24, "fd00::/64"] }
  good: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null, "networkSecurityGroups[0].securityRules[0].sourceAddressPrefixes": ["fd01::/64", "fd00::/64"] }
- rule: security-rule-address
  severity: warning
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": 10.1.0.4/24 }
  good: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": 10.1.0.4 }
- rule: security-rule-allows-platform
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].destinationAddressPrefix": AzurePlatformDNS, "networkSecurityGroups[0].securityRules[0].direction": Outbound }
  good: { "networkSecurityGroups[0].securityRules[0].destinationAddressPrefix": AzurePlatformDNS, "networkSecurityGroups[0].securityRules[0].direction": Outbound, "networkSecurityGroups[0].securityRules[0].access": Deny }
- rule: security-rule-description-too-long
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].description": xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx }
  good: { "networkSecurityGroups[0].securityRules[0].description": xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx }
- rule: security-rule-unusable
  given: *filtered
  bad: { "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null }
  good:
    "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": null
    "networkSecurityGroups[0].securityRules[0].sourceApplicationSecurityGroups": [{ id: "/subscriptions/{subscription}/resourceGroups/shared/providers/Microsoft.Network/applicationSecurityGroups/web" }]
- valid: a deployment may leave either parameter empty
  given:
    <<: *filtered
    parameters: [{ name: one, default: "*" }, { name: many, type: array, default: [] }]
  good:
    "networkSecurityGroups[0].securityRules[0].sourceAddressPrefix": { param: one }
    "networkSecurityGroups[0].securityRules[0].sourceAddressPrefixes": { param: many }
