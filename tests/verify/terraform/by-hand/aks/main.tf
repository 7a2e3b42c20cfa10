variable "group" {}
variable "identity_id" {}
variable "system_subnet_id" {}
variable "subnets" {}
variable "windows_password" {}
variable "token" {}

locals {
  batch_subnet_id = var.system_subnet_id
}

resource "azurerm_kubernetes_cluster" "this" {
  name                = "aks-by-hand"
  location            = "westeurope"
  resource_group_name = var.group
  dns_prefix          = "by-hand"
  tags                = { token = var.token }

  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D4ds_v5"
    node_count     = 3
    vnet_subnet_id = var.system_subnet_id
  }

  identity {
    type         = "UserAssigned"
    identity_ids = [var.identity_id]
  }

  windows_profile {
    admin_username = "operator"
    admin_password = var.windows_password
  }

  # The service range overlaps the system subnet, which the provider does not notice.
  dynamic "network_profile" {
    for_each = ["azure"]

    content {
      network_plugin = network_profile.value
      service_cidr   = "10.10.0.0/24"
      dns_service_ip = "10.10.0.10"
    }
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "this" {
  for_each = { apps = "Standard_D8ds_v5" }

  name                  = each.key
  kubernetes_cluster_id = azurerm_kubernetes_cluster.this.id
  vm_size               = each.value
  node_count            = 2
  vnet_subnet_id        = var.subnets[each.key].id
}

resource "azurerm_kubernetes_cluster_node_pool" "batch" {
  count = 1

  name                  = "batch${count.index}"
  kubernetes_cluster_id = azurerm_kubernetes_cluster.this.id
  vm_size               = "Standard_D8ds_v5"
  node_count            = 0
  vnet_subnet_id        = local.batch_subnet_id
}

output "kubelet_object_id" {
  value = azurerm_kubernetes_cluster.this.kubelet_identity[0].object_id
}
