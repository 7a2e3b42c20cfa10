- rule: ephemeral-disk-on-unsupported-size
  given: { "nodePools[work].osDiskType": Ephemeral, "nodePools[work].osDiskSizeGB": 64 }
  bad: { "nodePools[work].vmSize": Standard_D4_v4 }
- rule: ephemeral-disk-too-large
  says: 150 GiB, and the pool asks for 151
  given: { "nodePools[work].osDiskType": Ephemeral }
  bad: { "nodePools[work].osDiskSizeGB": 151 }
  good: { "nodePools[work].osDiskSizeGB": 150 }
- rule: ephemeral-disk-too-large
  given: { "nodePools[work].osDiskType": Ephemeral, "nodePools[work].vmSize": Standard_D4ds_v6 }
  bad: { "nodePools[work].osDiskSizeGB": 221 }
  good: { "nodePools[work].osDiskSizeGB": 220 }
- rule: ephemeral-disk-too-large
  severity: warning
  given: { "nodePools[work].vmSize": Standard_D2ds_v5 }
  bad: { "nodePools[work].osDiskType": Ephemeral }
  good: { "nodePools[work].osDiskSizeGB": 512 }
- valid: Our table lacks the local disks of this size
  given: { "nodePools[work].vmSize": Standard_D4ads_v7, "nodePools[work].osDiskType": Ephemeral, "nodePools[work].osDiskSizeGB": 2000 }
- rule: ephemeral-disk-with-deallocated-spot
  given: { "nodePools[work].scaleSetPriority": Spot, "nodePools[work].scaleSetEvictionPolicy": Deallocate }
  bad: { "nodePools[work].osDiskType": Ephemeral }
- rule: ephemeral-disk-with-deallocated-nodes
  given: { "nodePools[work].scaleDownMode": Deallocate }
  bad: { "nodePools[work].osDiskType": Ephemeral }
- rule: pod-data-without-temporary-disk
  given: { "nodePools[work].kubeletDiskType": Temporary }
  bad: { "nodePools[work].vmSize": Standard_D4s_v5 }
- rule: ultra-disks-on-unsupported-size
  given: { "nodePools[work].enableUltraSSD": true, "nodePools[work].availabilityZones": ["1"] }
  bad: { "nodePools[work].vmSize": Standard_D4_v4 }
- rule: ultra-disks-without-zone
  given: { "nodePools[work].enableUltraSSD": true }
  good: { "nodePools[work].availabilityZones": ["1"] }
- rule: ultra-disks-without-zone
  given: { "nodePools[work].enableUltraSSD": true }
  bad: { location: eastus }
  good: { location: southcentralus }
