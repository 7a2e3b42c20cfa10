# A configuration as a team would write it: modules, for_each, a dynamic block, local values and secrets.

variable "windows_password" {
  type      = string
  sensitive = true
  default   = "Planted-password-91c2"
}

variable "token" {
  type      = string
  sensitive = true
  default   = "planted-token-55e0"
}

resource "azurerm_resource_group" "this" {
  name     = "rg-by-hand"
  location = "westeurope"
}

resource "azurerm_user_assigned_identity" "this" {
  name                = "id-by-hand"
  location            = azurerm_resource_group.this.location
  resource_group_name = azurerm_resource_group.this.name
}

module "network" {
  source = "./network"
  group  = azurerm_resource_group.this.name
}

module "aks" {
  source           = "./aks"
  group            = azurerm_resource_group.this.name
  identity_id      = azurerm_user_assigned_identity.this.id
  system_subnet_id = module.network.system_subnet_id
  subnets          = module.network.subnets
  windows_password = var.windows_password
  token            = var.token
}

resource "azurerm_role_assignment" "network" {
  scope                = module.network.id
  role_definition_name = "Network Contributor"
  principal_id         = azurerm_user_assigned_identity.this.principal_id
}

resource "azurerm_role_assignment" "kubelet" {
  scope                = azurerm_resource_group.this.id
  role_definition_name = "AcrPull"
  principal_id         = module.aks.kubelet_object_id
}
