use aks_client::pages::{Page, follow};
use aks_spec::{Path, Spec, catalog::Section};

#[test]
fn every_page_is_found_by_its_address() {
    let sections = Section::ALL.map(Page::Section);
    for page in sections.into_iter().chain([Page::Overview, Page::Pool(12)]) {
        assert_eq!(Page::named(&page.fragment()), page);
    }
    assert_eq!(Page::Pool(2).fragment(), "/node-pools/2");
    assert_eq!(Page::named("/network/2"), Page::FIRST);
}

#[test]
fn a_place_in_the_design_has_its_page() {
    for (path, page) in [
        (Path::of("nodePools").index(1).key("maxPods"), Page::Pool(1)),
        (Path::of("nodePools"), Page::Section(Section::Pools)),
        (
            Path::of("subnets").index(1),
            Page::Section(Section::Network),
        ),
        (Path::of("cluster.sku"), Page::FIRST),
    ] {
        assert_eq!(Page::of(&path), page);
    }
}

#[test]
fn a_place_stays_with_its_item_as_others_come_and_go() {
    let pools = |names: &str| {
        let rows: Vec<_> = names
            .chars()
            .map(|name| format!(r#"{{"name":"{name}"}}"#))
            .collect();
        Spec::from_json(&format!(
            r#"{{"format":1,"nodePools":[{}]}}"#,
            rows.join(",")
        ))
        .unwrap()
    };
    let count = |pool| Path::of("nodePools").index(pool).key("count");
    for (after, expected) in [
        ("bc", Some(0)),
        ("xabc", Some(2)),
        ("ac", None),
        ("axc", Some(1)),
    ] {
        assert_eq!(
            follow(&count(1), &pools("abc"), &pools(after)),
            expected.map(count),
            "{after}"
        );
    }
}
