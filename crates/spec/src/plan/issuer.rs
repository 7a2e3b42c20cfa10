//! Whether a cluster has an OIDC issuer.

use crate::{
    Node, Read,
    catalog::{
        Cluster,
        cluster::{OIDC_ISSUER, SKU_NAME, VERSION},
    },
    facts::Version,
};

/// Left unset, the issuer is on in Automatic, and in new clusters from Kubernetes 1.34.
pub fn lacks_issuer(cluster: Node<Cluster>) -> Read<bool> {
    Ok(match cluster.get(OIDC_ISSUER)? {
        Some(on) => !on,
        None => {
            let version = cluster.get(VERSION)?.and_then(Version::parse);
            version.is_some_and(|it| it.minor < 34) && !cluster.is(SKU_NAME, "Automatic")?
        }
    })
}
