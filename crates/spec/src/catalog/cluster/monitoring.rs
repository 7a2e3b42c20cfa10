//! Logs, metrics and cost data.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, LOGS, Some(Section::Monitoring), "Container Insights", "aks/monitor-aks";
    /// Sends container logs and inventory to Log Analytics.
    INSIGHTS: bool = switch("addonProfiles.omsagent.enabled", "Container Insights")
        .default("false").required_with_parent().essential();
    /// The Log Analytics workspace that receives them.
    INSIGHTS_WORKSPACE: Ref = link(
        "addonProfiles.omsagent.config.logAnalyticsWorkspaceResourceID",
        "Log workspace",
        &ResourceType::Workspace.target(),
    ).when(INSIGHTS, "true").essential();
    /// The agent uses the cluster's identity in place of a workspace key.
    INSIGHTS_MANAGED_AUTH: Text =
        choice("addonProfiles.omsagent.config.useAADAuth", "Sign in with a managed identity", FLAG)
            .when(INSIGHTS, "true").essential();
    /// Also collects the flow logs of advanced networking.
    INSIGHTS_FLOW_LOGS: Text =
        choice("addonProfiles.omsagent.config.enableRetinaNetworkFlags", "Network flow logs", FLAG)
            .default("false")
            .when(INSIGHTS, "true")
            .docs("aks/container-network-observability-logs");
}

fields! { Cluster, METRICS, Some(Section::Monitoring), "Metrics", "aks/monitor-aks";
    /// Scrapes metrics into an Azure Monitor workspace.
    PROMETHEUS: bool = switch("azureMonitorProfile.metrics.enabled", "Managed Prometheus")
        .default("false").required_with_parent().essential().since("2023-01-01");
    /// Kubernetes labels to add to metrics, as pods=[app],namespaces=[team].
    METRIC_LABELS: Text = text(
        "azureMonitorProfile.metrics.kubeStateMetrics.metricLabelsAllowlist",
        "Labels to keep",
        &format::ANY,
    ).when(PROMETHEUS, "true").since("2023-01-01");
    /// Kubernetes annotations to add to metrics, as pods=[owner].
    METRIC_ANNOTATIONS: Text = text(
        "azureMonitorProfile.metrics.kubeStateMetrics.metricAnnotationsAllowList",
        "Annotations to keep",
        &format::ANY,
    ).when(PROMETHEUS, "true").since("2023-01-01");
    /// Also scrapes the API server and etcd.
    CONTROL_PLANE_METRICS: bool =
        switch("azureMonitorProfile.metrics.controlPlane.enabled", "Control plane metrics")
            .default("false")
            .when(PROMETHEUS, "true")
            .since("2026-04-01")
            .docs("aks/control-plane-metrics-monitor");
    /// Adds Application Insights to pods with no change to their code.
    APP_MONITORING: bool = switch(
        "azureMonitorProfile.appMonitoring.autoInstrumentation.enabled",
        "Instrument applications",
    ).default("false").since("2026-02-01");
    /// Breaks the bill down by namespace. Needs the Standard or Premium tier.
    COST_ANALYSIS: bool = switch("metricsProfile.costAnalysis.enabled", "Cost analysis")
        .default("false").essential().since("2024-02-01").docs("aks/cost-analysis");
}
