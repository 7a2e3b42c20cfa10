//! Automatic and forced upgrades.

use crate::catalog::{Cluster, prelude::*};

fields! { Cluster, CHANNELS, Some(Section::Upgrades), "Automatic upgrades",
    "aks/auto-upgrade-cluster";
    /// Stable stays one minor version behind the newest, and rapid takes the newest.
    UPGRADE_CHANNEL: Text = choice(
        "autoUpgradeProfile.upgradeChannel",
        "Kubernetes channel",
        "none=None|patch=Patches only|stable=Stable|rapid=Rapid\
        |node-image=Node image (legacy)",
    ).default("none").essential().since("2020-11-01")
    .in_automatic("stable");
    /// How the nodes' operating system gets its fixes.
    NODE_OS_CHANNEL: Text = choice(
        "autoUpgradeProfile.nodeOSUpgradeChannel",
        "Node OS channel",
        "NodeImage=Node image|SecurityPatch=Security patches|Unmanaged=Left to the OS|None",
    ).default("NodeImage").essential().since("2023-06-01").docs("aks/auto-upgrade-node-os-image");
}

fields! { Cluster, OVERRIDE, Some(Section::Upgrades), "Forced upgrade",
    "aks/stop-cluster-upgrade-api-breaking-changes";
    /// Upgrades despite removed APIs in use and disruption budgets.
    FORCE_UPGRADE: bool = switch("upgradeSettings.overrideSettings.forceUpgrade", "Force upgrades")
        .default("false").since("2023-07-01");
    /// Upgrades that start after this moment are checked again.
    FORCE_UPGRADE_UNTIL: Text =
        text("upgradeSettings.overrideSettings.until", "Force until", &format::DATE_TIME)
            .since("2023-07-01");
}
