//! The table of resource types agrees with itself and with the catalogue.

use std::collections::HashSet;

use aks_spec::catalog;
use aks_spec::resource_type::Held;
use aks_spec::{Kind, ResourceType};

#[test]
fn each_type_is_declared_once_and_below_its_parent() {
    let mut seen = HashSet::new();
    for kind in ResourceType::all() {
        assert!(seen.insert(kind.arm_type().to_lowercase()), "{kind:?}");
        let (above, _) = kind.arm_type().rsplit_once('/').unwrap();
        let parent = kind.definition().parent.map(ResourceType::arm_type);
        assert_eq!(parent, above.contains('/').then_some(above), "{kind:?}");
    }
}

#[test]
fn each_deployed_type_has_an_api_version() {
    for kind in ResourceType::all().filter(|kind| kind.is_deployed()) {
        let is_aks = kind
            .arm_type()
            .starts_with(ResourceType::Cluster.arm_type());
        assert_eq!(kind.definition().api_version.is_none(), is_aks, "{kind:?}");
    }
}

#[test]
fn each_type_that_a_design_holds_has_its_fields_in_the_catalogue() {
    for kind in ResourceType::all() {
        let Some(item) = kind.first_item() else {
            continue;
        };
        let Some((list, Kind::Object(scope))) =
            catalog::locate(&item).map(|it| (it.field, it.kind))
        else {
            panic!("{kind:?} has no field `{}`", kind.key());
        };
        assert_eq!(
            list.enveloped,
            kind.definition().held == Held::Inline,
            "{kind:?}"
        );
        for path in kind.definition().always_sent {
            let has_default = scope
                .fields()
                .any(|it| it.path == *path && !it.default.is_empty());
            assert!(has_default, "{kind:?} has no default to send for `{path}`");
        }
    }
}

#[test]
fn each_link_names_declared_types() {
    for (_, field) in catalog::fields_by_path() {
        let Some(target) = field.kind.target() else {
            continue;
        };
        let named = ResourceType::all().filter(|kind| target.names(*kind));
        assert_eq!(
            named.count(),
            target.resource_type.split_terminator('|').count(),
            "{}",
            field.path
        );
    }
}
