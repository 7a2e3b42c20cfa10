//! Identities and role assignments.

pub use credential::Credential;
pub use grant::Grant;
pub use identity::Identity;

pub(in crate::catalog) mod top_level {
    use super::*;
    use crate::catalog::{Design, prelude::*};

    fields! { Design, PRINCIPALS, Some(Section::Identity), "Identities to create", "aks/user-assigned-managed-identity";
        /// User-assigned identities for the control plane, the kubelet or workloads.
        IDENTITIES: Rows<Identity> = resources(ResourceType::Identity, "Managed identities").essential();
    }

    fields! { Design, ROLES, Some(Section::Identity), "Role assignments", "role-based-access-control/role-assignments";
        /// Roles to assign, such as AcrPull for the kubelet.
        GRANTS: Rows<Grant> = resources(ResourceType::RoleAssignment, "Grants").essential();
        /// Also assigns the roles that the cluster needs on its subnets, routes, addresses and zones.
        DERIVE_GRANTS: bool = switch("deriveGrants", "Add the roles that the cluster needs")
            .default("true").essential();
    }
}

pub mod identity {
    use crate::catalog::{Credential, prelude::*};

    fields! { scope Identity, "identity", "aks/user-assigned-managed-identity";
        /// The identity's name in the resource group.
        NAME: Text = text("name", "Name", &format::IDENTITY).required();
        /// Service accounts that may sign in as this identity.
        CREDENTIALS: Rows<Credential> = resources(ResourceType::FederatedCredential, "Federated credentials")
            .essential();
        /// Azure tags on the identity.
        TAGS: Entries = tags("tags", "Tags");
    }
}

pub mod credential {
    use crate::catalog::prelude::*;

    fields! { scope Credential, "federated credential", "aks/workload-identity-deploy-cluster";
        /// Tells this credential from the identity's others.
        NAME: Text = text("name", "Name", &format::IDENTITY).required();
        /// Who may sign in, as system:serviceaccount:NAMESPACE:NAME.
        SUBJECT: Text = text("subject", "Subject", &format::ANY).required();
        /// The URL that signs the tokens. Left empty, it is this cluster's OIDC issuer.
        ISSUER: Text = text("issuer", "Issuer", &format::ANY);
        /// The audience of the tokens. Left empty, it is api://AzureADTokenExchange.
        AUDIENCES: List<Text> = list("audiences", "Audiences", &TEXT)
            .default_by(defaults::cluster::audiences, "`api://AzureADTokenExchange`");
    }
}

pub mod grant {
    use crate::catalog::prelude::*;

    fields! { scope Grant, "grant", "role-based-access-control/role-assignments";
        /// An identity of the cluster or the design, or the object ID of a user, group or application.
        TO: Ref = link("to", "Who", &target::PRINCIPAL).required();
        /// A built-in role's name, or the GUID of any role.
        ROLE: Text = text("role", "Role", &format::ANY)
            .required().docs("role-based-access-control/built-in-roles");
        /// The resource, group or subscription that the role applies to.
        SCOPE: Ref = link("scope", "On", &target::GRANT_SCOPE).required();
        /// What the object ID belongs to. Managed identities are service principals.
        PRINCIPAL_TYPE: Text =
            choice("principalType", "Kind of principal", "ServicePrincipal=Service principal|Group|User|ForeignGroup=Foreign group|Device")
                .default("ServicePrincipal");
        /// Shown beside the assignment in Azure.
        DESCRIPTION: Text = text("description", "Description", &format::FREE_TEXT);
    }
}
