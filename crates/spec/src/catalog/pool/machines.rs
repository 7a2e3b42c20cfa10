//! A pool's operating system, disks, hardware and network.

use crate::catalog::{DnsOverride, HostPort, IpTag, Pool, prelude::*};

fields! { Pool, SYSTEM, None, "Operating system", "aks/node-images";
    /// System pools run Linux.
    OS_TYPE: Text = choice("osType", "Operating system", "Linux|Windows")
        .default("Linux").essential().fixed();
    /// One without a version number follows the Kubernetes version.
    OS_SKU: Text = choice(
        "osSKU",
        "Distribution",
        "Ubuntu|Ubuntu2204=Ubuntu 22.04|Ubuntu2404=Ubuntu 24.04|AzureLinux=Azure Linux\
        |AzureLinux3=Azure Linux 3|AzureContainerLinux=Azure Container Linux\
        |CBLMariner=CBL-Mariner|Windows2019=Windows Server 2019\
        |Windows2022=Windows Server 2022|Windows2025=Windows Server 2025",
    ).essential().reimages().since("2021-03-01").docs("aks/upgrade-os-version")
    .default_at_creation_by(
        defaults::pool::os_sku,
        "`Ubuntu`, but `AzureLinux` for a system pool of Automatic, and `Windows2022` for Windows before Kubernetes 1.36",
    );
    /// A sandboxed pod gets a small virtual machine of its own.
    WORKLOAD_RUNTIME: Text = choice(
        "workloadRuntime",
        "Workload runtime",
        "OCIContainer=Containers|KataVmIsolation=Sandboxed pods\
        |WasmWasi=WebAssembly (retired)",
    ).default("OCIContainer").since("2021-08-01").docs("aks/use-pod-sandboxing");
    /// Text, in base64, shown to whoever signs in to a Linux node.
    MESSAGE_OF_THE_DAY: Text = text("messageOfTheDay", "Message of the day", &format::BASE64)
        .since("2024-10-01").docs("aks/custom-node-configuration");
    /// Copies the node image and version of a pool snapshot.
    SNAPSHOT: Ref =
        link("creationData.sourceResourceId", "Start from a snapshot", &ResourceType::PoolSnapshot.target())
            .fixed().since("2021-08-01").docs("aks/node-pool-snapshot");
    /// Pods start before their whole image has been pulled.
    ARTIFACT_STREAMING: bool = switch("artifactStreamingProfile.enabled", "Stream images")
        .default("false").reimages().since("2026-03-01").docs("aks/artifact-streaming");
}

fields! { Pool, DISKS, None, "Disks", "aks/concepts-storage";
    /// Ephemeral is local, fast and free. Left empty, it is used where it fits.
    OS_DISK_TYPE: Text = choice("osDiskType", "OS disk", "Ephemeral|Managed")
        .essential().fixed().since("2020-09-01")
        .default_by(
            defaults::pool::os_disk_type,
            "`Ephemeral` where it fits the VM size, unless evicted nodes are deallocated",
        );
    /// At least 30. Left empty or 0, it follows the VM size.
    OS_DISK_SIZE: i64 = int("osDiskSizeGB", "OS disk size in GiB", 0..=2048).essential().fixed()
        .default_by(defaults::pool::os_disk_size, "Follows the VM size and the disk type");
    /// Where images, logs and emptyDir volumes are kept.
    KUBELET_DISK: Text =
        choice("kubeletDiskType", "Disk for pod data", "OS=OS disk|Temporary=Temporary disk")
            .default("OS").fixed().since("2020-12-01");
    /// Lets pods on these nodes attach Ultra Disks.
    ULTRA_SSD: bool = switch("enableUltraSSD", "Ultra Disks")
        .default("false").fixed().since("2021-05-01").docs("aks/use-ultra-disks");
}

fields! { Pool, NETWORKING, None, "Network", "aks/concepts-network-ip-address-planning";
    /// Where the nodes get their addresses. Left empty, AKS makes a network.
    SUBNET: Ref = link("vnetSubnetID", "Node subnet", &ResourceType::Subnet.target()).essential().fixed();
    /// A separate subnet for pods, with Azure CNI and no overlay.
    POD_SUBNET: Ref = link("podSubnetID", "Pod subnet", &ResourceType::Subnet.target())
        .fixed().since("2020-11-01").docs("aks/concepts-network-azure-cni-pod-subnet");
    /// How nodes take addresses from the pod subnet.
    POD_IP_ALLOCATION: Text = choice(
        "podIPAllocationMode",
        "Pod address allocation",
        "DynamicIndividual=Dynamic|StaticBlock=Static blocks",
    )
    .default("DynamicIndividual")
    .fixed()
    .since("2025-04-01")
    .docs("aks/concepts-network-azure-cni-pod-subnet")
    .default_by(defaults::pool::pod_allocation, "None without a pod subnet");
    /// Left empty: 250 with overlay, 30 in the node subnet, otherwise 110.
    MAX_PODS: i64 = int("maxPods", "Pods on each node", 10..=250).essential().fixed()
        .default_by(
            defaults::pool::max_pods,
            "250 with overlay or your own plugin, 30 in the node subnet, otherwise 110",
        );
    /// Gives each node a public address of its own.
    NODE_PUBLIC_IP: bool = switch("enableNodePublicIP", "Public node addresses")
        .default("false").fixed().since("2019-06-01").docs("aks/use-node-public-ips");
    /// The block that those addresses come from.
    NODE_IP_PREFIX: Ref =
        link("nodePublicIPPrefixID", "Public address prefix", &ResourceType::PublicIpPrefix.target())
            .when(NODE_PUBLIC_IP, "true")
            .fixed()
            .since("2021-02-01")
            .docs("aks/use-node-public-ips");
    /// Options for those addresses, such as a routing preference.
    IP_TAGS: Rows<IpTag> = rows("networkProfile.nodePublicIPTags", "Public address tags")
        .when(NODE_PUBLIC_IP, "true").fixed().since("2023-10-01").docs("aks/use-node-public-ips");
    /// Ports that AKS opens to the nodes in its security group.
    HOST_PORTS: Rows<HostPort> = rows("networkProfile.allowedHostPorts", "Open host ports")
        .since("2023-10-01").docs("aks/use-node-public-ips");
    /// Groups that the nodes join, for security rules to name.
    APP_SECURITY_GROUPS: List<Ref> = list(
        "networkProfile.applicationSecurityGroups",
        "Application security groups",
        &Kind::Link(&ResourceType::ApplicationSecurityGroup.target()),
    ).since("2023-10-01").docs("aks/use-node-public-ips");
    /// Windows pods keep their own address when they call out.
    DISABLE_OUTBOUND_NAT: bool =
        switch("windowsProfile.disableOutboundNat", "Turn off outbound NAT")
            .default("false")
            .when(OS_TYPE, "Windows")
            .fixed()
            .since("2024-02-01")
            .docs("aks/nat-gateway");
    /// Sets how many nodes the gateway can have: 2 for a /31, 16 for a /28.
    GATEWAY_PREFIX_SIZE: i64 =
        int("gatewayProfile.publicIPPrefixSize", "Gateway prefix length", 28..=31)
            .default("31")
            .when(super::MODE, "Gateway")
            .essential()
            .since("2025-04-01")
            .docs("aks/configure-static-egress-gateway")
            .default_by(defaults::pool::gateway_prefix, "None outside a Gateway pool");
}

fields! { Pool, HARDENING, None, "Security", "aks/use-trusted-launch";
    /// Also encrypts temporary disks and disk caches.
    ENCRYPTION_AT_HOST: bool = switch("enableEncryptionAtHost", "Encryption at host")
        .default("false").fixed().since("2020-12-01").docs("aks/enable-host-encryption");
    /// Uses cryptographic modules validated to FIPS 140.
    FIPS: bool = switch("enableFIPS", "FIPS image")
        .default("false").reimages().since("2021-03-01").docs("aks/enable-fips-nodes");
    /// Nodes start only signed kernels and drivers.
    SECURE_BOOT: bool = switch("securityProfile.enableSecureBoot", "Secure Boot")
        .default("false").reimages().since("2024-07-01");
    /// Records how each node started, so that it can be attested.
    VTPM: bool = switch("securityProfile.enableVTPM", "Virtual TPM")
        .default("false").reimages().since("2024-07-01");
    /// Whether the nodes run an SSH service.
    SSH_ACCESS: Text =
        choice("securityProfile.sshAccess", "SSH access", "LocalUser=Local account|Disabled")
            .default("LocalUser").reimages().since("2025-08-01").docs("aks/manage-ssh-node-access");
}

fields! { Pool, HARDWARE, None, "GPUs and placement", "aks/use-nvidia-gpu";
    /// Choose your own when the GPU operator installs it.
    GPU_DRIVER: Text =
        choice("gpuProfile.driver", "GPU driver", "Install=Installed by AKS|None=Your own")
            .default("Install").fixed().since("2025-01-01");
    /// Splits each GPU into smaller ones of this size.
    GPU_INSTANCE: Text =
        choice("gpuInstanceProfile", "GPU partitions", "MIG1g|MIG2g|MIG3g|MIG4g|MIG7g")
            .fixed().since("2021-03-01").docs("aks/gpu-multi-instance");
    /// Keeps the nodes physically close, for low latency.
    PROXIMITY_GROUP: Ref =
        link("proximityPlacementGroupID", "Proximity placement group", &ResourceType::ProximityPlacementGroup.target())
            .fixed().since("2020-06-01").docs("aks/reduce-latency-ppg");
    /// Takes nodes from capacity that you have reserved.
    CAPACITY_RESERVATION: Ref = link(
        "capacityReservationGroupID",
        "Capacity reservation group",
        &ResourceType::CapacityReservationGroup.target(),
    ).hard_to_change().since("2023-10-01").docs("aks/use-capacity-reservation-groups");
    /// Runs the nodes on servers that nobody else uses.
    HOST_GROUP: Ref = link("hostGroupID", "Dedicated host group", &ResourceType::HostGroup.target())
        .fixed().since("2022-06-01").docs("aks/use-azure-dedicated-hosts");
}

fields! { Pool, LOCAL_DNS, None, "Local DNS", "aks/localdns-custom";
    /// Required runs a DNS cache on each node.
    LOCAL_DNS_MODE: Text =
        choice("localDNSProfile.mode", "Local DNS", "Preferred|Required|Disabled")
            .default("Preferred").reimages().since("2025-09-01");
    /// Settings by zone for pods with the Default DNS policy. The root zone is a period.
    VNET_DNS_OVERRIDES: Rows<DnsOverride> =
        named_rows("localDNSProfile.vnetDNSOverrides", "Zones for the node")
            .reimages().since("2025-09-01");
    /// Settings by zone for pods with the ClusterFirst DNS policy.
    KUBE_DNS_OVERRIDES: Rows<DnsOverride> =
        named_rows("localDNSProfile.kubeDNSOverrides", "Zones for the cluster")
            .reimages().since("2025-09-01");
}
