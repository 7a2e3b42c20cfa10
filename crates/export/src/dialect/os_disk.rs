//! The OS disk that Azure gives a pool whose design leaves it open, for providers that must be told.

use aks_spec::facts::{self, OsDisk};

use super::mapping::known;
use crate::graph::Node;

/// `None` if that depends on a parameter or on a size that we do not know.
pub fn default_os_disk(pool: &Node) -> Option<OsDisk> {
    let size = facts::vm_size(pool.get("vmSize")?.as_text()?)?;
    let asked_gib = match pool.get("osDiskSizeGB") {
        Some(node) => Some(known(node.term()?)?.parse().ok()?).filter(|gib| *gib > 0),
        None => None,
    };
    let ephemeral = pool
        .get("osDiskType")
        .and_then(Node::as_text)
        .map(|kind| kind == "Ephemeral");
    size.os_disk(ephemeral, asked_gib)
}
