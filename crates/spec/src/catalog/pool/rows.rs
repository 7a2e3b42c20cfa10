//! The objects in a pool's lists and maps.

pub use auto_scale::AutoScale;
pub use dns_override::DnsOverride;
pub use host_port::HostPort;
pub use ip_tag::IpTag;
pub use manual_scale::ManualScale;

pub mod manual_scale {
    use crate::catalog::prelude::*;

    fields! { scope ManualScale, "size", "aks/virtual-machines-node-pools";
        /// The size of these nodes.
        SIZE: Text = text("size", "VM size", &format::VM_SIZE).essential();
        /// How many nodes have this size.
        COUNT: i64 = int("count", "Nodes", 0..=1000).essential();
    }
}

pub mod auto_scale {
    use crate::catalog::prelude::*;

    fields! { scope AutoScale, "size", "aks/virtual-machines-node-pools";
        /// The size of these nodes.
        SIZE: Text = text("size", "VM size", &format::VM_SIZE).essential();
        /// The fewest nodes of this size.
        MIN_COUNT: i64 = int("minCount", "Minimum nodes", 0..=1000).essential();
        /// The most nodes of this size.
        MAX_COUNT: i64 = int("maxCount", "Maximum nodes", 0..=1000).essential();
    }
}

pub mod ip_tag {
    use crate::catalog::prelude::*;

    fields! { scope IpTag, "address tag", "aks/use-node-public-ips";
        /// Such as RoutingPreference.
        TYPE: Text = text("ipTagType", "Type", &format::ANY).essential();
        /// Such as Internet.
        TAG: Text = text("tag", "Value", &format::ANY).essential();
    }
}

pub mod host_port {
    use crate::catalog::prelude::*;

    fields! { scope HostPort, "port range", "aks/use-node-public-ips";
        /// The lowest port to open.
        START: i64 = int("portStart", "First port", 1..=65_535).essential();
        /// The highest port to open.
        END: i64 = int("portEnd", "Last port", 1..=65_535).essential();
        /// The protocol that the ports are open to.
        PROTOCOL: Text = choice("protocol", "Protocol", "TCP|UDP").essential();
    }
}

pub mod dns_override {
    use crate::catalog::prelude::*;

    fields! { scope DnsOverride, "zone", "aks/localdns-custom";
        /// Who answers what the cache cannot.
        DESTINATION: Text = choice(
            "forwardDestination",
            "Forward to",
            "ClusterCoreDNS=CoreDNS|VnetDNS=The network's DNS",
        ).default("ClusterCoreDNS").essential();
        /// How queries are forwarded.
        PROTOCOL: Text = choice("protocol", "Protocol", "PreferUDP=Prefer UDP|ForceTCP=Always TCP")
            .default("PreferUDP").essential();
        /// Which upstream server is asked first.
        FORWARD_POLICY: Text = choice(
            "forwardPolicy",
            "Choice of server",
            "Sequential=In order|RoundRobin=By turns|Random",
        ).default("Sequential");
        /// The most queries that may be waiting for an answer.
        MAX_CONCURRENT: i64 = int("maxConcurrent", "Queries at once", 0..=INT32).default("1000");
        /// The longest that an answer is kept.
        CACHE_DURATION: i64 = int("cacheDurationInSeconds", "Seconds to cache", 0..=INT32)
            .default("3600");
        /// Whether an answer may be used after it has expired.
        SERVE_STALE: Text = choice(
            "serveStale",
            "Expired answers",
            "Immediate=Serve at once|Verify=Serve if upstream fails|Disable=Never serve",
        ).default("Immediate");
        /// How long past expiry an answer may be used.
        STALE_DURATION: i64 =
            int("serveStaleDurationInSeconds", "Seconds to serve expired", 0..=INT32)
                .default("3600");
        /// What the cache writes to its log.
        QUERY_LOGGING: Text = choice("queryLogging", "Logging", "Error=Errors|Log=Every query")
            .default("Error");
    }
}
