//! The generated references and schema.

use std::{fs, path::Path, process::Command};

use aks_spec::{Spec, check::rules, sample};

fn xtask(arguments: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

fn generate(root: &Path, flags: &[&str]) -> Result<String, String> {
    xtask(&[&["generate", "--root", root.to_str().unwrap()], flags].concat())
}

#[test]
fn every_field_and_rule_is_written_and_a_stale_file_is_noticed() {
    let root = tempfile::tempdir().unwrap();
    generate(root.path(), &[]).unwrap();
    generate(root.path(), &["--check"]).unwrap();
    let read = |file| fs::read_to_string(root.path().join(file)).unwrap();
    let (fields, rule_page) = (read("docs/fields.md"), read("docs/rules.md"));
    for one in sample::one_field_each() {
        assert!(
            fields.contains(&format!("| `{}` |", one.field.path)),
            "{}",
            one.field.path
        );
    }
    for rule in rules::all() {
        assert!(
            !rule.why.is_empty() && rule_page.contains(&format!("[`{}`]", rule.id)),
            "{rule:?}"
        );
    }
    fs::write(root.path().join("docs/rules.md"), rule_page + "edited\n").unwrap();
    assert!(
        generate(root.path(), &["--check"])
            .unwrap_err()
            .contains("docs/rules.md is out of date")
    );
}

#[test]
fn samples_are_printed_as_specs() {
    assert_eq!(
        Spec::from_json(&xtask(&["sample"]).unwrap()),
        Ok(sample::every_field())
    );
    assert_eq!(
        xtask(&["sample", "--each"]).unwrap().lines().count(),
        sample::one_field_each().len()
    );
}
