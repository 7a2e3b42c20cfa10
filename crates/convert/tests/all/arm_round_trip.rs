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

fn lost(name: &str, spec: &Spec) -> Vec<String> {
    let export = targets::find("arm").unwrap().export(spec, &targets::Options::default());
    let back = import(export.main.text.as_bytes(), &Options::default()).unwrap().spec;
    let mut paths = Vec::new();
    differences(Some(spec.tree()), Some(back.tree()), Path::default(), &mut paths);
    let show = |spec: &Spec, path: &Path| spec.tree().at(path).map_or("nothing".to_owned(), Value::to_string);
    paths.iter().map(|path| format!("{name}: {}: {} became {}", spec.show(path), show(spec, path), show(&back, path))).collect()
}

#[test]
fn each_design_is_the_same_after_export_and_import() {
    let mut all = designs::all();
    all.push(("every field".into(), sample::every_field()));
    let late_primary = "cluster: {name: a}\nnodePools: [{name: apps, mode: User}, {name: system, mode: System}]";
    all.push(("no region, and the primary pool last".into(), design(late_primary)));
    let lost: Vec<String> = all.iter().flat_map(|(name, spec)| lost(name.rsplit('/').next().unwrap(), spec)).collect();
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}
