use aks_protocol::{Import, Request, Response};
use aks_spec::Path;

use crate::support::{answer, scene, starter};

const CLUSTER: &str = include_str!("../../../../tests/browser/files/az-aks-show.json");
const POOL: &str =
    r#"{ "name": "extra", "mode": "User", "count": 1, "vmSize": "Standard_D8ds_v5" }"#;

fn import(files: &[(&str, &str)]) -> Response {
    let names = files.iter().map(|(name, _)| name.to_string()).collect();
    let contents: Vec<_> = files
        .iter()
        .map(|(_, text)| text.as_bytes().to_vec())
        .collect();
    answer(
        &Request::Import(
            scene(starter()),
            Import {
                names,
                ..Import::default()
            },
        ),
        &contents,
    )
    .0
}

#[test]
fn a_pool_joins_the_cluster_that_came_with_it_in_either_order() {
    let (cluster, pool) = (("show.json", CLUSTER), ("pool.json", POOL));
    for files in [[cluster, pool], [pool, cluster]] {
        let Response::Amended(spec, baseline, _) = import(&files) else {
            panic!("not opened")
        };
        assert_eq!(spec.cluster().name(), "aks-live");
        assert_eq!(spec.elements(&Path::of("nodePools")).len(), 3);
        assert_eq!(baseline, Some(spec));
    }
}

#[test]
fn a_pool_alone_joins_the_open_design_and_starts_no_comparison() {
    let Response::Amended(spec, baseline, _) = import(&[("pool.json", POOL)]) else {
        panic!("not opened")
    };
    assert_eq!((spec.cluster().name(), baseline), ("aks-shop", None));
}

#[test]
fn no_file_is_passed_over_in_silence() {
    for other in [CLUSTER, "{ broken"] {
        let response = import(&[("show.json", CLUSTER), ("other.json", other)]);
        assert!(
            matches!(&response, Response::Failed(message) if message.contains("other.json")),
            "{response:?}"
        );
    }
}
