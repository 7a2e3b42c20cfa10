# AKS Automatic
# Azure chooses, scales and upgrades the application nodes, and switches its good practices on.
# - The Automatic SKU, with one system pool
# - Application nodes made on demand, which the cost leaves out
# - Cluster administration for one Entra group
# About $818 a month in West Europe, before traffic, logs and storage.
format: 1
apiVersion: "2026-05-01"
resourceGroup: rg-auto
createResourceGroup: true
location: westeurope
parameters:
  - { name: adminGroupId, type: string, description: Object ID of the Entra group that administers the cluster }
cluster:
  name: aks-auto
  sku: { name: Automatic, tier: Standard }
  identity: { type: SystemAssigned }
nodePools:
  - { name: system, mode: System, vmSize: Standard_D4ds_v5, count: 3 }
grants:
  - { to: { param: adminGroupId }, principalType: Group, role: Azure Kubernetes Service RBAC Cluster Admin, scope: cluster }
