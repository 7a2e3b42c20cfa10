//! Workspaces, and where the control plane's own logs and metrics go.

pub use diagnostic_log::DiagnosticLog;
pub use diagnostic_metric::DiagnosticMetric;
pub use diagnostics::Diagnostics;
pub use workspace::Workspace;

pub(in crate::catalog) mod top_level {
    use super::*;
    use crate::catalog::{Design, prelude::*};

    fields! { Design, LOGS, Some(Section::Monitoring), "Where data goes", "aks/monitor-aks";
        /// Workspaces to create for Container Insights and Defender.
        WORKSPACES: Rows<Workspace> = resources(ResourceType::Workspace, "Log Analytics workspaces").essential();
        /// Keeps the audit and component logs of the control plane, which AKS otherwise discards.
        DIAGNOSTICS: Rows<Diagnostics> = resources(ResourceType::DiagnosticSetting, "Control plane logs").essential();
        /// The existing Azure Monitor workspace that receives managed Prometheus metrics.
        PROMETHEUS_WORKSPACE: Ref =
            link("prometheusWorkspaceId", "Prometheus workspace", &ResourceType::MonitorWorkspace.target())
                .essential();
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

pub mod diagnostics {
    use crate::catalog::{DiagnosticLog, DiagnosticMetric, prelude::*};

    fields! { scope Diagnostics, "diagnostic setting", "aks/monitor-aks";
        /// Tells this setting from the cluster's others.
        NAME: Text = text("name", "Name", &format::ANY).required();
        /// The Log Analytics workspace that receives the data.
        WORKSPACE: Ref = link("workspaceId", "Workspace", &ResourceType::Workspace.target()).required();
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
