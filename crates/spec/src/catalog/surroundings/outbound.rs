//! Routes, NAT gateways and public addresses.

pub use nat_gateway::NatGateway;
pub use outbound_address::OutboundAddress;
pub use outbound_prefix::OutboundPrefix;
pub use public_ip::PublicIp;
pub use public_ip_prefix::PublicIpPrefix;
pub use route::Route;
pub use route_table::RouteTable;

pub(in crate::catalog) mod top_level {
    use super::*;
    use crate::catalog::{Design, prelude::*};

    fields! { Design, EGRESS, Some(Section::Outbound), "Outbound resources to create", "aks/egress-outboundtype";
        /// Routes to attach to subnets, such as a default route to a firewall.
        ROUTE_TABLES: Rows<RouteTable> = resources(ResourceType::RouteTable, "Route tables").essential();
        /// NAT gateways to attach to subnets.
        NAT_GATEWAYS: Rows<NatGateway> = resources(ResourceType::NatGateway, "NAT gateways").essential();
        /// Fixed addresses for the load balancer or a NAT gateway.
        PUBLIC_IPS: Rows<PublicIp> = resources(ResourceType::PublicIp, "Public IP addresses").essential();
        /// Blocks of fixed addresses for outbound traffic or for nodes.
        PUBLIC_IP_PREFIXES: Rows<PublicIpPrefix> = resources(ResourceType::PublicIpPrefix, "Public IP prefixes");
    }
}

pub mod route_table {
    use crate::catalog::{Route, prelude::*};

    fields! { scope RouteTable, "route table", "virtual-network/virtual-networks-udr-overview";
        /// The table's name in the resource group.
        NAME: Text = text("name", "Name", &format::NETWORK_RESOURCE).required();
        /// Where traffic goes. The longest matching range wins.
        ROUTES: Rows<Route> = resources(ResourceType::Route, "Routes").essential();
        /// Keeps routes learnt from a gateway out of the subnet.
        DISABLE_BGP: bool = switch("disableBgpRoutePropagation", "Ignore gateway routes")
            .default("false");
        /// Azure tags on the route table.
        TAGS: Entries = tags("tags", "Tags");
    }
}

pub mod route {
    use crate::catalog::prelude::*;

    fields! { scope Route, "route", "virtual-network/virtual-networks-udr-overview";
        /// Tells this route from the table's others.
        NAME: Text = text("name", "Name", &format::NETWORK_RESOURCE).required();
        /// A range or a service tag. 0.0.0.0/0 is the default route.
        ADDRESS_PREFIX: Text = text("addressPrefix", "Destination", &format::ANY).required();
        /// What receives the traffic. A firewall is a virtual appliance.
        NEXT_HOP: Text =
            choice("nextHopType", "Next hop", "VirtualAppliance=Virtual appliance|VirtualNetworkGateway=Network gateway|VnetLocal=This network|Internet|None")
                .required();
        /// The private address of the appliance.
        NEXT_HOP_ADDRESS: IpAddr = address("nextHopIpAddress", "Next hop address")
            .when(NEXT_HOP, "VirtualAppliance").essential();
    }
}

pub mod nat_gateway {
    use crate::catalog::{OutboundAddress, OutboundPrefix, prelude::*};

    fields! { scope NatGateway, "NAT gateway", "nat-gateway/nat-overview";
        /// The gateway's name in the resource group.
        NAME: Text = text("name", "Name", &format::NETWORK_RESOURCE).required();
        /// The gateway's product level.
        SKU: Text = choice("sku.name", "SKU", "Standard|StandardV2").default("Standard").fixed();
        /// The addresses that outbound traffic comes from.
        ADDRESSES: Rows<OutboundAddress> = rows("publicIpAddresses", "Public IP addresses").essential();
        /// Blocks of such addresses.
        PREFIXES: Rows<OutboundPrefix> = rows("publicIpPrefixes", "Public IP prefixes");
        /// How long a quiet connection keeps its port.
        IDLE_TIMEOUT: i64 = int("idleTimeoutInMinutes", "Idle timeout in minutes", 4..=120)
            .default("4");
        /// Pins the gateway to a zone.
        ZONES: List<Text> = list("zones", "Zones", &ZONE).fixed();
        /// Azure tags on the gateway.
        TAGS: Entries = tags("tags", "Tags");
    }
}

pub mod outbound_address {
    use crate::catalog::prelude::*;

    fields! { scope OutboundAddress, "address", "virtual-network/ip-services/public-ip-addresses";
        /// A public IP address in the cluster's region, of the design or one that exists.
        ID: Ref = link("id", "Address", &ResourceType::PublicIp.target()).required();
    }
}

pub mod outbound_prefix {
    use crate::catalog::prelude::*;

    fields! { scope OutboundPrefix, "prefix", "virtual-network/ip-services/public-ip-address-prefix";
        /// A public IP prefix in the cluster's region, of the design or one that exists.
        ID: Ref = link("id", "Prefix", &ResourceType::PublicIpPrefix.target()).required();
    }
}

pub mod public_ip {
    use crate::catalog::prelude::*;

    fields! { scope PublicIp, "public IP address", "virtual-network/ip-services/public-ip-addresses";
        /// The address's name in the resource group.
        NAME: Text = text("name", "Name", &format::NETWORK_RESOURCE).required();
        /// Must match the load balancer or gateway. Exports write Standard when it is left empty.
        SKU: Text = choice("sku.name", "SKU", "Standard|StandardV2|Basic")
            .default("Standard").fixed();
        /// A Standard address is always static. Exports write Static when it is left empty.
        ALLOCATION: Text = choice("publicIPAllocationMethod", "Allocation", "Static|Dynamic")
            .default("Static");
        /// The address family.
        VERSION: Text = choice("publicIPAddressVersion", "IP version", "IPv4|IPv6")
            .default("IPv4").fixed();
        /// Gives the address a name under cloudapp.azure.com.
        DNS_LABEL: Text = text("dnsSettings.domainNameLabel", "DNS label", &format::ANY);
        /// How long a quiet inbound connection stays open.
        IDLE_TIMEOUT: i64 = int("idleTimeoutInMinutes", "Idle timeout in minutes", 4..=30)
            .default("4");
        /// The zones that serve the address.
        ZONES: List<Text> = list("zones", "Zones", &ZONE).essential().fixed();
        /// Azure tags on the address.
        TAGS: Entries = tags("tags", "Tags");
    }
}

pub mod public_ip_prefix {
    use crate::catalog::prelude::*;

    fields! { scope PublicIpPrefix, "public IP prefix", "virtual-network/ip-services/public-ip-address-prefix";
        /// The prefix's name in the resource group.
        NAME: Text = text("name", "Name", &format::NETWORK_RESOURCE).required();
        /// The size of the block: 28 gives 16 IPv4 addresses, 31 gives 2.
        LENGTH: i64 = int("prefixLength", "Prefix length", 21..=127).required().fixed();
        /// Must match the load balancer or gateway. Exports write Standard when it is left empty.
        SKU: Text = choice("sku.name", "SKU", "Standard|StandardV2").default("Standard").fixed();
        /// The address family.
        VERSION: Text = choice("publicIPAddressVersion", "IP version", "IPv4|IPv6")
            .default("IPv4").fixed();
        /// The zones that serve the addresses.
        ZONES: List<Text> = list("zones", "Zones", &ZONE).essential().fixed();
        /// Azure tags on the prefix.
        TAGS: Entries = tags("tags", "Tags");
    }
}
