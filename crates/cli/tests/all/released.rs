//! Files and links stored with a release open, whole, in every later one.
//!
//! The inputs in `tests/format-1` never change. What they export may, if it still deploys the same.

use std::fs;

use crate::support::{root, run};

const INPUTS: [&str; 4] = ["design.yaml", "design.json", "link.txt", "review-link.txt"];

fn frozen(name: &str) -> String {
    fs::read_to_string(root().join("tests/format-1").join(name)).unwrap()
}

#[test]
fn each_input_of_format_1_gives_the_same_design_and_exports() {
    for input in INPUTS.map(|name| format!("tests/format-1/{name}")) {
        assert_eq!(
            run(&["import", &input, "--format", "json"]).out,
            // The first release wrote a version as the number that it was typed as.
            frozen("design.json").replace(": 1.36,", r#": "1.36","#),
            "{input}"
        );
        for (target, expected) in [
            ("bicep", "exports/cluster.bicep"),
            ("terraform", "exports/main.tf"),
        ] {
            assert_eq!(
                run(&["export", &input, "--to", target]).out,
                frozen(expected),
                "{input}"
            );
        }
    }
}

#[test]
fn a_review_link_of_format_1_keeps_its_baseline() {
    let link = run(&["link", "tests/format-1/review-link.txt"]).out;
    let baseline = format!("#{}", link.trim().split_once("&base=").unwrap().1);
    let changes = run(&["diff", &baseline, "tests/format-1/design.json"]).out;
    assert!(
        changes.contains("nodePools[apps].maxCount: 8 -> 20"),
        "{changes}"
    );
}
