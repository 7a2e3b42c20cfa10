# Text that means something in one language or another, wherever Azure takes free text, and reserved words as names.
format: 1
apiVersion: "2026-05-01"
resourceGroup: rg-(шоп)
location: westeurope
parameters:
  - name: class
    type: string
    description: &hostile "[a \"b\" 'c' `d` \\ \\n \\u0041 ${e} $${f} %{g} $(h) ${{ i }} {0} {j} #k */ <l> \"\"\" 日本語 😀\n\tnext\r\u2028$]"
    default: *hostile
  - { name: resourceGroup, type: string, default: "[parameters('class')]" }
  - { name: description, type: string, default: "[[x]" }
  - { name: cluster, type: string, default: "\\" }
identities:
  - name: func
    tags: { note: *hostile }
    federatedCredentials:
      - { name: import, subject: *hostile }
network:
  name: var
  tags: { "fn::readFile": "100%s $" }
  addressSpace: { addressPrefixes: [10.10.0.0/16] }
subnets:
  - { name: "1st", addressPrefix: 10.10.0.0/22, networkSecurityGroup: { id: { ref: networkSecurityGroups/new } } }
networkSecurityGroups:
  - name: new
    securityRules:
      - name: for
        description: *hostile
        priority: 100
        direction: Inbound
        access: Allow
        protocol: Tcp
        sourceAddressPrefix: "*"
        sourcePortRange: "*"
        destinationAddressPrefix: "*"
        destinationPortRange: "443"
cluster:
  name: default
  dnsPrefix: hostile
  identity: { type: SystemAssigned }
  oidcIssuerProfile: { enabled: true }
  networkProfile: { networkPlugin: azure, networkPluginMode: overlay }
  tags:
    note: *hostile
    "[\"k\" 'e' ${y} $(z) {0} 鍵]": key
    "null": "true"
    for: "010"
    resource: "1.30"
    empty: ""
    a-key-that-is-far-longer-than-those-around-it-and-so-leaves-their-column: 'say "a"'
    first: { param: class }
    second: { param: resourceGroup }
    third: { param: description }
    fourth: { param: cluster }
nodePools:
  - { name: class, mode: System, vmSize: Standard_D4ds_v5, count: 3, vnetSubnetID: { ref: subnets/1st } }
  - { name: return, mode: User, vmSize: Standard_D4ds_v5, count: 1, vnetSubnetID: { ref: subnets/1st }, tags: { note: *hostile } }
grants:
  - { to: { ref: identities/func }, role: Reader, scope: cluster, description: *hostile }
