//! Kubelet and kernel settings.

use crate::catalog::{Pool, prelude::*};

fields! { Pool, KUBELET, None, "Kubelet", "aks/custom-node-configuration-reference";
    /// Static gives guaranteed pods whole cores to themselves.
    CPU_MANAGER_POLICY: Text =
        choice("kubeletConfig.cpuManagerPolicy", "CPU manager policy", "none=None|static=Static")
            .default("none").fixed().since("2020-11-01");
    /// Throttles containers that pass their CPU limit.
    CPU_CFS_QUOTA: bool = switch("kubeletConfig.cpuCfsQuota", "Enforce CPU limits")
        .default("true").fixed().since("2020-11-01");
    /// The span over which a CPU limit is measured.
    CPU_CFS_PERIOD: Text =
        text("kubeletConfig.cpuCfsQuotaPeriod", "CPU limit period", &format::DURATION)
            .default("100ms").fixed().since("2020-11-01");
    /// The percentage of disk in use at which unused images are removed.
    IMAGE_GC_HIGH: i64 = int("kubeletConfig.imageGcHighThreshold", "Clean images above", 0..=100)
        .default("85").fixed().since("2020-11-01");
    /// The percentage of disk in use at which removal stops.
    IMAGE_GC_LOW: i64 = int("kubeletConfig.imageGcLowThreshold", "Clean images down to", 0..=100)
        .default("80").fixed().since("2020-11-01");
    /// How strictly a pod's cores and devices are kept together.
    TOPOLOGY_POLICY: Text = choice(
        "kubeletConfig.topologyManagerPolicy",
        "NUMA alignment",
        "none=None|best-effort=Best effort|restricted=Restricted\
        |single-numa-node=Single NUMA node",
    ).default("none").fixed().since("2020-11-01");
    /// Kernel settings that pods may change, such as net.*.
    UNSAFE_SYSCTLS: List<Text> =
        list("kubeletConfig.allowedUnsafeSysctls", "Unsafe sysctls", &TEXT)
            .fixed().since("2020-11-01");
    /// The kubelet will not start on a node that has swap.
    FAIL_SWAP_ON: bool = switch("kubeletConfig.failSwapOn", "Refuse swap")
        .default("true").fixed().since("2020-11-01");
    /// A container's log starts a new file at this size.
    LOG_MAX_SIZE: i64 =
        int("kubeletConfig.containerLogMaxSizeMB", "Log file size in MB", 0..=INT32)
            .fixed().since("2020-12-01");
    /// How many files each container's log may have.
    LOG_MAX_FILES: i64 = int("kubeletConfig.containerLogMaxFiles", "Log files to keep", 2..=INT32)
        .default("5").fixed().since("2020-12-01");
    /// The most that one pod may run. -1 is no limit.
    POD_MAX_PIDS: i64 = int("kubeletConfig.podMaxPids", "Processes in a pod", -1..=INT32)
        .default("-1").fixed().since("2020-12-01");
}

fields! { Pool, MEMORY, None, "Linux memory", "aks/custom-node-configuration-reference";
    /// Makes a swap file on each node's temporary disk.
    SWAP_FILE_SIZE: i64 = int("linuxOSConfig.swapFileSizeMB", "Swap file in MB", 0..=INT32)
        .fixed().since("2020-11-01");
    /// When the kernel backs memory with large pages.
    HUGE_PAGES: Text = choice(
        "linuxOSConfig.transparentHugePageEnabled",
        "Transparent huge pages",
        "always=Always|madvise=On request|never=Never",
    ).default("always").fixed().since("2020-11-01");
    /// When the kernel compacts memory to free large pages.
    HUGE_PAGE_DEFRAG: Text = choice(
        "linuxOSConfig.transparentHugePageDefrag",
        "Huge page compaction",
        "always=Always|defer=Later|defer+madvise=Later, or on request|madvise=On request\
        |never=Never",
    ).default("madvise").fixed().since("2020-11-01");
    /// Memory mappings that one process may have. Search engines need many.
    MAX_MAP_COUNT: i64 = int("linuxOSConfig.sysctls.vmMaxMapCount", "vm.max_map_count", 0..=INT32)
        .fixed().since("2020-11-01");
    /// How readily the kernel moves memory to swap.
    SWAPPINESS: i64 = int("linuxOSConfig.sysctls.vmSwappiness", "vm.swappiness", 0..=100)
        .default("60").fixed().since("2020-11-01");
    /// How readily the kernel drops cached directory entries.
    VFS_CACHE_PRESSURE: i64 =
        int("linuxOSConfig.sysctls.vmVfsCachePressure", "vm.vfs_cache_pressure", 0..=100)
            .default("100").fixed().since("2020-11-01");
}

fields! { Pool, FILES, None, "Linux files and threads", "aks/custom-node-configuration-reference";
    /// Files that the whole node may have open.
    FILE_MAX: i64 = int("linuxOSConfig.sysctls.fsFileMax", "fs.file-max", 8192..=INT32)
        .fixed().since("2020-11-01");
    /// Files that one process may have open.
    NR_OPEN: i64 = int("linuxOSConfig.sysctls.fsNrOpen", "fs.nr_open", 8192..=20_000_500)
        .fixed().since("2020-11-01");
    /// Files that one user may watch for changes.
    INOTIFY_WATCHES: i64 = int(
        "linuxOSConfig.sysctls.fsInotifyMaxUserWatches",
        "fs.inotify.max_user_watches",
        781_250..=2_097_152,
    ).default("1048576").fixed().since("2020-11-01");
    /// Asynchronous reads and writes that may be under way.
    AIO_MAX: i64 = int("linuxOSConfig.sysctls.fsAioMaxNr", "fs.aio-max-nr", 65_536..=6_553_500)
        .default("65536").fixed().since("2020-11-01");
    /// Threads that the whole node may run.
    THREADS_MAX: i64 =
        int("linuxOSConfig.sysctls.kernelThreadsMax", "kernel.threads-max", 20..=INT32)
            .fixed().since("2020-11-01");
}

fields! { Pool, SOCKETS, None, "Linux networking", "aks/custom-node-configuration-reference";
    /// Connections that may wait on one listening socket.
    SOMAXCONN: i64 =
        int("linuxOSConfig.sysctls.netCoreSomaxconn", "net.core.somaxconn", 4096..=3_240_000)
            .default("16384").fixed().since("2020-11-01");
    /// Packets that may wait for the kernel to take them in.
    NETDEV_BACKLOG: i64 = int(
        "linuxOSConfig.sysctls.netCoreNetdevMaxBacklog",
        "net.core.netdev_max_backlog",
        1000..=3_240_000,
    ).default("1000").fixed().since("2020-11-01");
    /// Bytes in a new socket's receive buffer.
    RMEM_DEFAULT: i64 = int(
        "linuxOSConfig.sysctls.netCoreRmemDefault",
        "net.core.rmem_default",
        212_992..=134_217_728,
    ).fixed().since("2020-12-01");
    /// Bytes that a receive buffer may grow to.
    RMEM_MAX: i64 =
        int("linuxOSConfig.sysctls.netCoreRmemMax", "net.core.rmem_max", 212_992..=134_217_728)
            .fixed().since("2020-11-01");
    /// Bytes in a new socket's send buffer.
    WMEM_DEFAULT: i64 = int(
        "linuxOSConfig.sysctls.netCoreWmemDefault",
        "net.core.wmem_default",
        212_992..=134_217_728,
    ).fixed().since("2020-12-01");
    /// Bytes that a send buffer may grow to.
    WMEM_MAX: i64 =
        int("linuxOSConfig.sysctls.netCoreWmemMax", "net.core.wmem_max", 212_992..=134_217_728)
            .default("212992").fixed().since("2020-11-01");
    /// Bytes that a socket may use for options and control data.
    OPTMEM_MAX: i64 =
        int("linuxOSConfig.sysctls.netCoreOptmemMax", "net.core.optmem_max", 20_480..=4_194_304)
            .fixed().since("2020-11-01");
    /// Half-open connections that the node remembers.
    SYN_BACKLOG: i64 = int(
        "linuxOSConfig.sysctls.netIpv4TcpMaxSynBacklog",
        "net.ipv4.tcp_max_syn_backlog",
        128..=3_240_000,
    ).default("16384").fixed().since("2020-11-01");
    /// Closed sockets that may linger in TIME-WAIT.
    TIME_WAIT_BUCKETS: i64 = int(
        "linuxOSConfig.sysctls.netIpv4TcpMaxTwBuckets",
        "net.ipv4.tcp_max_tw_buckets",
        8000..=1_440_000,
    ).fixed().since("2020-11-01");
    /// New connections may take over sockets in TIME-WAIT.
    TIME_WAIT_REUSE: bool =
        switch("linuxOSConfig.sysctls.netIpv4TcpTwReuse", "net.ipv4.tcp_tw_reuse")
            .fixed().since("2020-11-01");
    /// Seconds to wait for the other side to close.
    FIN_TIMEOUT: i64 =
        int("linuxOSConfig.sysctls.netIpv4TcpFinTimeout", "net.ipv4.tcp_fin_timeout", 5..=120)
            .default("60").fixed().since("2020-11-01");
    /// Seconds of silence before the first keepalive probe.
    KEEPALIVE_TIME: i64 = int(
        "linuxOSConfig.sysctls.netIpv4TcpKeepaliveTime",
        "net.ipv4.tcp_keepalive_time",
        30..=432_000,
    ).default("7200").fixed().since("2020-11-01");
    /// Unanswered probes after which a connection is dropped.
    KEEPALIVE_PROBES: i64 = int(
        "linuxOSConfig.sysctls.netIpv4TcpKeepaliveProbes",
        "net.ipv4.tcp_keepalive_probes",
        1..=15,
    ).default("9").fixed().since("2020-11-01");
    /// Seconds between keepalive probes.
    KEEPALIVE_INTERVAL: i64 = int(
        "linuxOSConfig.sysctls.netIpv4TcpkeepaliveIntvl",
        "net.ipv4.tcp_keepalive_intvl",
        10..=90,
    ).default("75").fixed().since("2020-11-01");
    /// The first and last port for outgoing connections.
    LOCAL_PORT_RANGE: Text = text(
        "linuxOSConfig.sysctls.netIpv4IpLocalPortRange",
        "net.ipv4.ip_local_port_range",
        &format::PORT_RANGE,
    ).default("32768 60999").fixed().since("2020-11-01");
    /// ARP entries that are never cleared away.
    ARP_THRESHOLD_1: i64 = int(
        "linuxOSConfig.sysctls.netIpv4NeighDefaultGcThresh1",
        "net.ipv4.neigh.default.gc_thresh1",
        128..=80_000,
    ).default("4096").fixed().since("2020-11-01");
    /// ARP entries above which clearing soon starts.
    ARP_THRESHOLD_2: i64 = int(
        "linuxOSConfig.sysctls.netIpv4NeighDefaultGcThresh2",
        "net.ipv4.neigh.default.gc_thresh2",
        512..=90_000,
    ).default("8192").fixed().since("2020-11-01");
    /// ARP entries that the node can hold at all.
    ARP_THRESHOLD_3: i64 = int(
        "linuxOSConfig.sysctls.netIpv4NeighDefaultGcThresh3",
        "net.ipv4.neigh.default.gc_thresh3",
        1024..=100_000,
    ).default("16384").fixed().since("2020-11-01");
    /// Connections that the node can track.
    CONNTRACK_MAX: i64 = int(
        "linuxOSConfig.sysctls.netNetfilterNfConntrackMax",
        "net.netfilter.nf_conntrack_max",
        131_072..=2_097_152,
    ).fixed().since("2020-11-01");
    /// The size of the table that tracked connections are found in.
    CONNTRACK_BUCKETS: i64 = int(
        "linuxOSConfig.sysctls.netNetfilterNfConntrackBuckets",
        "net.netfilter.nf_conntrack_buckets",
        65_536..=524_288,
    ).fixed().since("2020-11-01");
}
