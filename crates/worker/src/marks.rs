//! What to say beside fields: gaps in the chosen export, and the impact of changes.

use aks_convert::targets::{Export, Target};
use aks_protocol::{Mark, Scene};

pub fn marks(_scene: &Scene, target: &Target, export: &Export) -> Vec<Mark> {
    let gaps = export.gaps.iter().map(|gap| Mark {
        path: gap.path.clone(),
        tone: "warning".into(),
        label: format!("Not in {}", target.title),
        reason: gap.reason.clone(),
    });
    gaps.collect()
}
