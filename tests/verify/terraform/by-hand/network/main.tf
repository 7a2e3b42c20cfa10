variable "group" {
  type = string
}

resource "azurerm_virtual_network" "this" {
  name                = "vnet-by-hand"
  location            = "westeurope"
  resource_group_name = var.group
  address_space       = ["10.10.0.0/16"]
}

resource "azurerm_subnet" "this" {
  for_each = { system = "10.10.0.0/22", apps = "10.10.4.0/22" }

  name                 = "snet-${each.key}"
  resource_group_name  = var.group
  virtual_network_name = azurerm_virtual_network.this.name
  address_prefixes     = [each.value]
}

output "id" {
  value = azurerm_virtual_network.this.id
}

output "system_subnet_id" {
  value = azurerm_subnet.this["system"].id
}

output "subnets" {
  value = azurerm_subnet.this
}
