//! The top level of a spec.

use super::{prelude::*, *};

scope!(
    Design,
    "design",
    [
        FILE,
        PLACEMENT,
        TEMPLATE,
        PRINCIPALS,
        ADDRESSES,
        EGRESS,
        NAME_RESOLUTION,
        LOGS,
        CORE,
        NODES,
        SCHEDULES,
        ROLES,
        DISMISSALS
    ]
);

fields! { Design, FILE, None, "", "templates/microsoft.containerservice/managedclusters";
    /// The version of the spec format.
    FORMAT: i64 = int("format", "Format", 1..=1).required();
    /// The AKS API version that the design is checked against and exported at.
    API_VERSION: Text = text("apiVersion", "API version", &format::ANY)
        .default(crate::spec::API_VERSION);
}

fields! { Design, PLACEMENT, Some(Section::Basics), "Where", "azure-resource-manager/management/manage-resource-groups-portal";
    /// The name of the group that holds the cluster. Left empty, it is chosen at deployment.
    RESOURCE_GROUP: Text = text("resourceGroup", "Resource group", &format::RESOURCE_GROUP)
        .essential().fixed();
    /// Creates the group as well, which makes an ARM template subscription-level.
    CREATE_RESOURCE_GROUP: bool = switch("createResourceGroup", "Create the group")
        .default("false").essential();
    /// Tags on the group itself.
    RESOURCE_GROUP_TAGS: Entries = tags("resourceGroupTags", "Group tags")
        .when(CREATE_RESOURCE_GROUP, "true");
    /// The Azure region of the cluster and of everything that the design creates.
    LOCATION: Text = text("location", "Region", &format::REGION)
        .required().fixed().docs("reliability/regions-list");
}

fields! { Design, TEMPLATE, Some(Section::Parameters), "Parameters", "azure-resource-manager/templates/parameters";
    /// Values given at deployment. Any field can take one, and a secret must.
    PARAMETERS: Rows<Parameter> = rows("parameters", "Parameters").essential();
}

fields! { Design, PRINCIPALS, Some(Section::Identity), "Identities to create", "aks/user-assigned-managed-identity";
    /// User-assigned identities for the control plane, the kubelet or workloads.
    IDENTITIES: Rows<Identity> = rows("identities", "Managed identities").essential();
}

fields! { Design, ADDRESSES, Some(Section::Network), "Virtual network", "aks/concepts-network-ip-address-planning";
    /// A network to create, or the description of one that exists. Without it AKS makes its own.
    NETWORK: Object<Network> = object("network", "Virtual network").essential();
    /// Subnets of that network, for nodes, pods and the API server.
    SUBNETS: Rows<Subnet> = rows("subnets", "Subnets").essential();
    /// Hub and on-premises ranges that the cluster can reach. They are checked, never deployed.
    RESERVED_RANGES: Rows<ReservedRange> = rows("reservedRanges", "Ranges to stay clear of")
        .essential();
    /// Traffic filters to create and attach to subnets.
    SECURITY_GROUPS: Rows<SecurityGroup> = rows("networkSecurityGroups", "Network security groups");
}

fields! { Design, EGRESS, Some(Section::Outbound), "Outbound resources to create", "aks/egress-outboundtype";
    /// Routes to attach to subnets, such as a default route to a firewall.
    ROUTE_TABLES: Rows<RouteTable> = rows("routeTables", "Route tables").essential();
    /// NAT gateways to attach to subnets.
    NAT_GATEWAYS: Rows<NatGateway> = rows("natGateways", "NAT gateways").essential();
    /// Fixed addresses for the load balancer or a NAT gateway.
    PUBLIC_IPS: Rows<PublicIp> = rows("publicIPAddresses", "Public IP addresses").essential();
    /// Blocks of fixed addresses for outbound traffic or for nodes.
    PUBLIC_IP_PREFIXES: Rows<PublicIpPrefix> = rows("publicIPPrefixes", "Public IP prefixes");
}

fields! { Design, NAME_RESOLUTION, Some(Section::ApiAccess), "DNS zones to create", "aks/private-clusters";
    /// A zone of your own for the name of a private API server.
    PRIVATE_DNS_ZONES: Rows<PrivateDnsZone> = rows("privateDnsZones", "Private DNS zones");
}

fields! { Design, LOGS, Some(Section::Monitoring), "Where data goes", "aks/monitor-aks";
    /// Workspaces to create for Container Insights and Defender.
    WORKSPACES: Rows<Workspace> = rows("workspaces", "Log Analytics workspaces").essential();
    /// Keeps the audit and component logs of the control plane, which AKS otherwise discards.
    DIAGNOSTICS: Rows<Diagnostics> = rows("diagnosticSettings", "Control plane logs").essential();
    /// The existing Azure Monitor workspace that receives managed Prometheus metrics.
    PROMETHEUS_WORKSPACE: Ref =
        link("prometheusWorkspaceId", "Prometheus workspace", &target::MONITOR_WORKSPACE)
            .essential();
}

fields! { Design, CORE, None, "", "aks/core-aks-concepts";
    /// The managed cluster, under ARM's own property names.
    CLUSTER: Object<Cluster> = object("cluster", "Cluster").required();
}

fields! { Design, NODES, Some(Section::Pools), "Node pools", "aks/create-node-pools";
    /// The system pool that is created with the cluster. Left empty, it is the first system pool.
    PRIMARY_POOL: Ref = link("primaryPool", "Primary pool", &target::POOL).essential();
    /// Groups of like nodes.
    POOLS: Rows<Pool> = rows("nodePools", "Node pools").essential();
}

fields! { Design, SCHEDULES, Some(Section::Upgrades), "Planned maintenance", "aks/planned-maintenance";
    /// When AKS may upgrade the cluster and its nodes.
    MAINTENANCE: Rows<Maintenance> = rows("maintenanceConfigurations", "Maintenance windows")
        .essential();
}

fields! { Design, ROLES, Some(Section::Identity), "Role assignments", "role-based-access-control/role-assignments";
    /// Roles to assign, such as AcrPull for the kubelet.
    GRANTS: Rows<Grant> = rows("grants", "Grants").essential();
    /// Also assigns the roles that the cluster needs on its subnets, routes, addresses and zones.
    DERIVE_GRANTS: bool = switch("deriveGrants", "Add the roles that the cluster needs")
        .default("true").essential();
}

fields! { Design, DISMISSALS, Some(Section::Parameters), "Dismissed findings", "aks/best-practices";
    /// Warnings and advice that you have weighed and set aside. An error cannot be dismissed.
    DISMISSED: Rows<Dismissal> = rows("dismissed", "Dismissed");
}
