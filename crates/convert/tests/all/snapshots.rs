//! Output that a reviewer reads: one design in every target, and each reader's report.

use std::fs;
use std::path::Path;

use aks_convert::import::{self, import};
use aks_convert::targets::{Export, Options, TARGETS, find};

use crate::designs::example;

/// One target of each sort of project. The other Pulumi projects differ only in their language's build files.
const FAMILIES: [&str; 5] = ["arm", "bicep", "terraform", "gyro", "pulumi-typescript"];

pub fn assert_snapshot(folder: &str, name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => format!("../snapshots/{folder}"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}

fn export(target: &str) -> Export {
    let options = Options {
        workflow: true,
        ..Options::default()
    };
    find(target)
        .unwrap()
        .export(&example("production"), &options)
}

#[test]
fn main_files() {
    for target in TARGETS {
        assert_snapshot("exports", target.id, &export(target.id).main.text);
    }
}

#[test]
fn other_project_files() {
    let design = export("yaml").main.text;
    for target in FAMILIES {
        let mut text = String::new();
        for file in export(target).others {
            let contents = match file.name.as_str() {
                _ if file.text == design => "(the design)\n",
                "aks-designer.sum" => "(a checksum of each file)\n",
                _ => &file.text,
            };
            text += &format!("===== {} =====\n{contents}\n", file.name);
        }
        assert_snapshot("projects", target, &text);
    }
}

#[test]
fn import_reports() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let stored = |file: &str| fs::read_to_string(fixtures.join(file)).unwrap();
    for (reader, text) in [
        ("spec", stored("reports/spec.yaml")),
        ("arm", stored("reports/template.json")),
        ("az", stored("reports/az-aks-show.json")),
        ("powershell", stored("reports/get-azakscluster.json")),
        ("terraform-plan", stored("reports/terraform-plan.json")),
        ("terraform-state", stored("reports/terraform-state.json")),
        ("pulumi-preview", stored("pulumi/preview.json")),
        ("pulumi-stack", stored("pulumi/stack-export.json")),
        ("pulumi-program", export("pulumi-yaml").main.text),
        ("gyro", export("gyro").main.text),
    ] {
        let imported = import(text.as_bytes(), &import::Options::default()).unwrap();
        let notes: String = imported
            .notes
            .iter()
            .map(|note| format!("{note}\n"))
            .collect();
        assert_snapshot(
            "reports",
            reader,
            &format!("Format: {}\n\n{notes}", imported.format),
        );
    }
}
