- rule: node-group-already-exists
  bad: { cluster.nodeResourceGroup: RG }
  good: { cluster.nodeResourceGroup: rg-nodes }

- rule: node-group-already-exists
  given:
    cluster.identity:
      type: UserAssigned
      userAssignedIdentities:
        - /subscriptions/{subscription}/resourceGroups/shared/providers/Microsoft.ManagedIdentity/userAssignedIdentities/aks
  bad: { cluster.nodeResourceGroup: shared }
  good: { cluster.nodeResourceGroup: shared-nodes }
- rule: unknown-region
  bad: { location: eastuss }
  good: { location: East US }
