//! Output that a reviewer reads: one design in every target.

use aks_export::targets::{Export, Options, TARGETS, find};

use crate::designs::example;

/// One target of each sort of project. The other Pulumi projects differ only in their language's build files.
const FAMILIES: [&str; 5] = ["arm", "bicep", "terraform", "gyro", "pulumi-typescript"];

fn assert_snapshot(folder: &str, name: &str, text: &str) {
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
