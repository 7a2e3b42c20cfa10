//! The objects in the cluster's lists and maps.

pub use delegated_resource::DelegatedResource;
pub use gating_identity::GatingIdentity;
pub use istio_egress::IstioEgress;
pub use istio_ingress::IstioIngress;
pub use pod_exception::PodException;
pub use pod_identity::PodIdentity;
pub use ssh_key::SshKey;

pub mod ssh_key {
    use crate::catalog::prelude::*;

    fields! { scope SshKey, "key", "aks/manage-ssh-node-access";
        /// The contents of a .pub file.
        KEY_DATA: Text = text("keyData", "Public key", &format::SSH_KEY).required();
    }
}

pub mod delegated_resource {
    use crate::catalog::prelude::*;

    fields! { scope DelegatedResource, "delegated resource", "aks/managed-identity-overview";
        /// The resource whose identity is lent to the cluster.
        RESOURCE: Ref = link("resourceId", "Resource", &target::ANY_RESOURCE).essential();
        /// The tenant of that resource.
        TENANT: Text = text("tenantId", "Tenant", &format::GUID).essential();
        /// The ID of the delegation that it came through.
        REFERRAL: Text = text("referralResource", "Referral", &format::ANY);
        /// The region of that resource.
        LOCATION: Text = text("location", "Region", &format::REGION);
    }
}

pub mod pod_identity {
    use crate::catalog::prelude::*;

    fields! { scope PodIdentity, "pod identity", "aks/use-azure-ad-pod-identity";
        /// What the identity is called in the cluster.
        NAME: Text = text("name", "Name", &format::ANY).required();
        /// The namespace whose pods may use it.
        NAMESPACE: Text = text("namespace", "Namespace", &format::ANY).required();
        /// The aadpodidbinding label that pods ask for it by.
        SELECTOR: Text = text("bindingSelector", "Selector", &format::ANY).since("2021-03-01");
        /// The managed identity that those pods act as.
        IDENTITY: Ref = link("identity.resourceId", "Identity", &ResourceType::Identity.target()).essential();
        /// The client ID of that same identity.
        CLIENT_ID: Ref = link("identity.clientId", "Client ID", &target::IDENTITY_CLIENT)
            .essential();
        /// The principal ID of that same identity.
        OBJECT_ID: Ref = link("identity.objectId", "Object ID", &target::IDENTITY_PRINCIPAL)
            .essential();
    }
}

pub mod pod_exception {
    use crate::catalog::prelude::*;

    fields! { scope PodException, "exception", "aks/use-azure-ad-pod-identity";
        /// What the exception is called in the cluster.
        NAME: Text = text("name", "Name", &format::ANY).required();
        /// The namespace of the excepted pods.
        NAMESPACE: Text = text("namespace", "Namespace", &format::ANY).required();
        /// The labels that pick those pods.
        LABELS: Entries = labels("podLabels", "Pod labels").required();
    }
}

pub mod gating_identity {
    use crate::catalog::prelude::*;

    fields! { scope GatingIdentity, "registry identity", "defender-for-cloud/defender-for-containers-introduction";
        /// The container registry that the identity can read.
        REGISTRY: Text = text("azureContainerRegistry", "Registry", &format::ANY).essential();
        /// The managed identity that the gate acts as there.
        IDENTITY: Ref = link("identity.resourceId", "Identity", &ResourceType::Identity.target()).essential();
        /// The client ID of that same identity.
        CLIENT_ID: Ref = link("identity.clientId", "Client ID", &target::IDENTITY_CLIENT)
            .essential();
        /// The principal ID of that same identity.
        OBJECT_ID: Ref = link("identity.objectId", "Object ID", &target::IDENTITY_PRINCIPAL)
            .essential();
    }
}

pub mod istio_ingress {
    use crate::catalog::prelude::*;

    fields! { scope IstioIngress, "ingress gateway", "aks/istio-deploy-ingress";
        /// Whether the gateway's address is public or private.
        MODE: Text =
            choice("mode", "Reachable from", "External=The internet|Internal=The virtual network")
                .required();
        /// Whether the gateway is deployed.
        ENABLED: bool = switch("enabled", "Running").required();
    }
}

pub mod istio_egress {
    use crate::catalog::prelude::*;

    fields! { scope IstioEgress, "egress gateway", "aks/istio-deploy-egress";
        /// What the gateway is called in the cluster.
        NAME: Text = text("name", "Name", &format::KUBERNETES_NAME).required().since("2025-09-01");
        /// Whether the gateway is deployed.
        ENABLED: bool = switch("enabled", "Running").required();
        /// Where the gateway's pods run.
        NAMESPACE: Text = text("namespace", "Namespace", &format::KUBERNETES_NAME)
            .default("aks-istio-egress").since("2025-09-01");
        /// The StaticGatewayConfiguration that it sends traffic through.
        CONFIGURATION: Text =
            text("gatewayConfigurationName", "Gateway configuration", &format::ANY)
                .essential().since("2025-09-01");
    }
}
