//! Where the control plane's own logs and metrics go.

pub use diagnostic_log::DiagnosticLog;
pub use diagnostic_metric::DiagnosticMetric;
pub use diagnostics::Diagnostics;

pub mod diagnostics {
    use crate::catalog::{DiagnosticLog, DiagnosticMetric, prelude::*};

    fields! { scope Diagnostics, "diagnostic setting", "aks/monitor-aks";
        /// Tells this setting from the cluster's others.
        NAME: Text = text("name", "Name", &format::ANY).required();
        /// The Log Analytics workspace that receives the data.
        WORKSPACE: Ref = link("workspaceId", "Workspace", &target::WORKSPACE).required();
        /// Dedicated tables are cheaper to query, and can use the Basic log plan.
        TABLES: Text =
            choice("logAnalyticsDestinationType", "Tables", "Dedicated=Dedicated tables|AzureDiagnostics=One shared table")
                .default("AzureDiagnostics");
        /// The control plane logs to keep.
        LOGS: Rows<DiagnosticLog> = rows("logs", "Logs").essential();
        /// The platform metrics to keep.
        METRICS: Rows<DiagnosticMetric> = rows("metrics", "Metrics");
    }
}

pub mod diagnostic_log {
    use crate::catalog::prelude::*;

    fields! { scope DiagnosticLog, "log", "aks/monitor-aks-reference";
        /// Such as kube-audit-admin, guard, kube-apiserver or cluster-autoscaler.
        CATEGORY: Text = text("category", "Category", &format::ANY).essential();
        /// A set of categories in place of one, such as audit or allLogs.
        CATEGORY_GROUP: Text = text("categoryGroup", "Category group", &format::ANY);
        /// Whether this log is sent.
        ENABLED: bool = switch("enabled", "Send").required();
    }
}

pub mod diagnostic_metric {
    use crate::catalog::prelude::*;

    fields! { scope DiagnosticMetric, "metric", "aks/monitor-aks-reference";
        /// AKS has one category, AllMetrics.
        CATEGORY: Text = text("category", "Category", &format::ANY).required();
        /// Whether these metrics are sent.
        ENABLED: bool = switch("enabled", "Send").required();
    }
}
