//! A finding points at its file and line, and shows what it safely can of that line.

use std::fs;

use crate::support::{Ran, run_on};

const SECRET: &str = "hunter2leak";

/// Checks `text`, with `values` as the file values.json.
fn check_with(text: &str, values: &str, format: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("values.json");
    fs::write(&file, values).unwrap();
    let file = file.to_str().unwrap();
    run_on(
        text,
        &["check", "-", "--parameters", file, "--format", format],
    )
}

/// The source line under the error on `path`, if any.
fn shown(ran: &Ran, path: &str) -> Option<String> {
    assert!(!ran.out.contains(SECRET), "{}", ran.out);
    let is_it = |line: &&str| line.contains("error[") && line.contains(&format!("{path}: "));
    let mut lines = ran.out.lines().skip_while(|line| !is_it(line));
    lines
        .next()
        .unwrap_or_else(|| panic!("{}{}", ran.out, ran.err));
    lines.next().filter(|gutter| gutter.trim() == "|")?;
    Some(lines.next()?.split_once("| ")?.1.trim().to_owned())
}

fn shown_count(text: &str) -> Option<String> {
    shown(&run_on(text, &["check", "-"]), "count")
}

fn template(count: &str) -> String {
    format!(
        r#"{{"contentVersion": "1", "parameters": {{"count": {{"type": "int", "defaultValue": -1}}, "pw": {{"type": "securestring", "defaultValue": "{SECRET}"}}}},
"resources": [{{"type": "Microsoft.ContainerService/managedClusters", "apiVersion": "2026-05-01", "name": "a", "properties": {{
"windowsProfile": {{"adminUsername": "azureuser", "adminPassword": "[parameters('pw')]"}},
"agentPoolProfiles": [{{"name": "a", "mode": "System",
"count": {count}
}}]}}}}]}}"#
    )
}

#[test]
fn the_line_follows_the_finding_with_its_value_marked() {
    let text = "format: 1\nnodePools:\n  - name: a\n    count: many\n";
    for text in [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ] {
        let out = run_on(&text, &["check", "-"]).out;
        let (_, finding) = out.split_once("stdin:4:12: error[").unwrap();
        let below: Vec<_> = finding.lines().skip(1).take(3).collect();
        assert_eq!(below, ["  |", "4 |     count: many", "  |            ^^^^"]);
    }
}

#[test]
fn a_line_shows_only_what_the_design_shows() {
    for (text, line) in [
        (
            "format: 1\nnodePools: [{ name: é, count: -1 }]",
            "nodePools: [{ name: é, count: -1 }]",
        ),
        (
            "format: 1\nnodePools:\n- count: -1 # SECRET",
            "- count: -1 …",
        ),
        (
            "format: 1\nnodePools:\n- { password: SECRET, count: -1 }",
            "- { … count: -1 }",
        ),
        (
            "format: 1\nnodePools:\n- { count: -1, password: 'SECRET: {' }",
            "- { count: -1, …",
        ),
        (
            "format: 1\nnodePools:\n- { <<: { count: SECRET }, count: -1 }",
            "- { … count: -1 }",
        ),
        (
            r#"{"format": 1, "nodePools": [{"count": /* SECRET: */ -1}]}"#,
            r#"{"format": 1, "nodePools": [{… -1}]}"#,
        ),
        (
            &template(r#""[parameters('count')]""#),
            r#""count": "[parameters('count')]""#,
        ),
        (
            "azure::kubernetes-cluster a\nagent-pool\ncount: -1 # SECRET\nend\nend",
            "count: -1 …",
        ),
    ] {
        assert_eq!(
            shown_count(&text.replace("SECRET", SECRET)).as_deref(),
            Some(line)
        );
    }
}

#[test]
fn a_doubtful_line_is_not_shown() {
    for text in [
        &template("-1").replace('\n', ""),
        &template(r#""[if(true(), -1, 'SECRET')]""#),
        "format: 1\nnodePools:\n- count: 'http://user:SECRET@proxy'\n- count: -1\r# SECRET",
        "format: 1\nnodePools:\n- { name: 'a\u{202e}b', count: -1 }",
    ] {
        assert_eq!(shown_count(&text.replace("SECRET", SECRET)), None, "{text}");
    }
    let literal =
        format!("format: 1\ncluster: {{ windowsProfile: {{ adminPassword: {SECRET} }} }}");
    assert_eq!(
        shown(&run_on(&literal, &["check", "-"]), "adminPassword"),
        None
    );
}

#[test]
fn a_value_of_the_parameters_file_is_found_there_in_every_format() {
    let text = template(r#""[parameters('count')]""#);
    let values = format!(
        "{{\n\"count\": {{\"value\": -2}}, \"stray\": {{\"value\": \"{SECRET}\"}},\n\"pw\": {{\"value\": \"{SECRET}\"}}}}"
    );
    let ran = check_with(&text, &values, "text");
    assert!(ran.out.contains("values.json:2:20: error["), "{}", ran.out);
    assert!(
        ran.out.contains("values.json:3:17: error[secret-value]"),
        "{}",
        ran.out
    );
    assert_eq!(
        shown(&ran, "count").unwrap(),
        r#""count": {"value": -2}, "stray": {…"#
    );
    assert_eq!(shown(&ran, "adminPassword"), None);

    let json = check_with(&text, &values, "json").json();
    let mut findings = json["findings"].as_array().unwrap().iter();
    let found = findings
        .find(|it| it["severity"] == "error" && it["path"] == "nodePools[a].count")
        .unwrap();
    assert!(found["file"].as_str().unwrap().ends_with("values.json"));
    assert_eq!([&found["line"], &found["column"]], [2, 20]);

    let sarif = check_with(&text, &values, "sarif").json();
    let mut results = sarif["runs"][0]["results"].as_array().unwrap().iter();
    let found = results
        .find(|it| it["ruleId"] == "undeclared-value")
        .unwrap();
    let place = &found["locations"][0]["physicalLocation"];
    assert!(
        place["artifactLocation"]["uri"]
            .as_str()
            .unwrap()
            .ends_with("values.json")
    );
    assert_eq!(place["region"]["startLine"], 2);
}
