//! Identities, role assignments and the workspace that logs go to.

pub use credential::Credential;
pub use grant::Grant;
pub use identity::Identity;
pub use workspace::Workspace;

pub mod identity {
    use crate::catalog::{Credential, prelude::*};

    fields! { scope Identity, "identity", "aks/user-assigned-managed-identity";
        /// The identity's name in the resource group.
        NAME: Text = text("name", "Name", &format::IDENTITY).required();
        /// Service accounts that may sign in as this identity.
        CREDENTIALS: Rows<Credential> = rows("federatedCredentials", "Federated credentials")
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
        AUDIENCES: List<Text> = list("audiences", "Audiences", &TEXT);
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

pub mod workspace {
    use crate::catalog::prelude::*;

    fields! { scope Workspace, "workspace", "azure-monitor/logs/log-analytics-workspace-overview";
        /// The workspace's name in the resource group.
        NAME: Text = text("name", "Name", &format::WORKSPACE).required();
        /// How ingestion is billed.
        SKU: Text =
            choice("sku.name", "Pricing", "PerGB2018=Pay as you go|CapacityReservation=Commitment tier|Free|Standard|Premium|PerNode|Standalone|LACluster")
                .default("PerGB2018");
        /// How long logs stay searchable.
        RETENTION: i64 = int("retentionInDays", "Retention in days", 4..=730)
            .default("30").essential();
        /// Ingestion stops for the day after this many gigabytes. -1 is no limit.
        DAILY_QUOTA: Text =
            declare("workspaceCapping.dailyQuotaGb", "Daily cap in GB", Kind::Decimal)
                .default("-1");
        /// Azure tags on the workspace.
        TAGS: Entries = tags("tags", "Tags");
    }
}
