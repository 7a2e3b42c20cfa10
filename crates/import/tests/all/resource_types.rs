//! What must hold for every resource type, including one that is added tomorrow.

use aks_export::targets::{self, Options};
use aks_spec::resource_type::Held;
use aks_spec::{Kind, ResourceType, sample};

use super::read;

/// The targets whose main file imports as it is, one for each provider's tables.
const TARGETS: [&str; 3] = ["arm", "pulumi-yaml", "pulumi-classic-yaml"];

#[test]
fn an_item_of_each_type_and_each_reference_to_one_come_back_from_an_export() {
    let owned = ResourceType::all().filter(|kind| {
        kind.is_standalone() || matches!(kind.definition().held, Held::Rows | Held::Inline)
    });
    let names: Vec<_> = owned
        .map(|kind| kind.first_item().unwrap().key("name"))
        .collect();
    let mut samples = sample::one_field_each();
    samples.retain(|sample| {
        let takes_owned = |kind: ResourceType| matches!(sample.field.kind, Kind::Link(target) if kind.is_standalone() && target.names(kind));
        names.contains(&sample.path) || ResourceType::all().any(takes_owned)
    });
    assert!(samples.len() > names.len());
    let mut lost = Vec::new();
    for sample in &samples {
        for id in TARGETS {
            let export = targets::find(id)
                .unwrap()
                .export(&sample.spec, &Options::default());
            // A provider may lack a field, but not a type.
            let is_gap = !names.contains(&sample.path)
                && export
                    .gaps
                    .iter()
                    .any(|gap| sample.path.starts_with(&gap.path));
            let imported = read(&export.main.text).spec;
            if !is_gap && imported.tree().at(&sample.path) != sample.spec.tree().at(&sample.path) {
                lost.push(format!("{id}: {}", sample.spec.show(&sample.path)));
            }
        }
    }
    assert_eq!(lost, [""; 0]);
}
