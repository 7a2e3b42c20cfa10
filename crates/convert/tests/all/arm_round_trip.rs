//! A design comes back from its own ARM template.

use aks_convert::import::{Options, import};
use aks_convert::targets;
use aks_spec::{Path, Spec, Value, sample};

use crate::designs::{self, design};

/// The paths at which two trees differ.
fn differences(sent: Option<&Value>, back: Option<&Value>, path: Path, found: &mut Vec<Path>) {
    match (sent, back) {
        (Some(Value::Map(left)), Some(Value::Map(right))) => {
            let added = right.iter().filter(|(key, _)| left.get(key).is_none());
            left.iter().chain(added).for_each(|(key, _)| differences(left.get(key), right.get(key), path.clone().key(key), found));
        }
        (Some(Value::List(left)), Some(Value::List(right))) => {
            (0..left.len().max(right.len())).for_each(|index| differences(left.get(index), right.get(index), path.clone().index(index), found));
        }
        _ if sent != back => found.push(path),
        _ => {}
    }
}

/// What the export must write where the design says nothing, and the import then reads.
fn is_spelt_out(spec: &Spec, path: &Path) -> bool {
    let filled = ["sku", "publicIPAllocationMethod", "registrationEnabled", "audiences"];
    let is_filled = filled.iter().any(|key| path.ends_with(&Path::of(key))) && !path.starts_with(&Path::of("cluster"));
    is_filled && spec.tree().at(path).is_none()
}

fn lost(name: &str, spec: &Spec) -> Vec<String> {
    let export = targets::find("arm").unwrap().export(spec, &targets::Options::default());
    let back = import(export.main.text.as_bytes(), &Options::default()).unwrap().spec;
    let mut paths = Vec::new();
    differences(Some(spec.tree()), Some(back.tree()), Path::default(), &mut paths);
    paths.retain(|path| !is_spelt_out(spec, path));
    let show = |spec: &Spec, path: &Path| spec.tree().at(path).map_or("nothing".to_owned(), Value::to_string);
    paths.iter().map(|path| format!("{name}: {}: {} became {}", spec.show(path), show(spec, path), show(&back, path))).collect()
}

#[test]
fn each_design_is_the_same_after_export_and_import() {
    let mut all = designs::all();
    let mut every_field = sample::every_field().tree().clone();
    // In the design's own region, the network's would say nothing.
    *every_field.entry(&Path::of("network.location")) = "northeurope".into();
    all.push(("every field".into(), Spec::load(every_field).unwrap()));
    all.push(("no region".into(), design("apiVersion: '2026-05-01'
cluster: {name: a}
nodePools: [{name: system, mode: System}]")));
    let lost: Vec<String> = all.iter().flat_map(|(name, spec)| lost(name.rsplit('/').next().unwrap(), spec)).collect();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}
