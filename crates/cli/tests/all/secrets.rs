//! No command gives away a secret that its input holds.

use std::{fs, path::Path};

use aks_spec::link;

use crate::support::{files, run};

const SECRET: &str = "hunter2leak";

fn text_under(folder: &Path) -> String {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let text =
        |path: std::path::PathBuf| fs::read_to_string(&path).unwrap_or_else(|_| text_under(&path));
    entries.map(|entry| text(entry.unwrap().path())).collect()
}

fn with_links_opened(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || "()<>".contains(c));
    let opened = words
        .filter(|word| word.contains("#v1."))
        .map(|word| format!("{:?}", link::decode(word).unwrap()));
    opened.chain([text.to_owned()]).collect()
}

#[test]
fn no_command_gives_away_the_secret_of_a_file() {
    let mut inputs = files("crates/cli/tests/faults", "");
    inputs.retain(|file| {
        file.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("secret-")
    });
    assert_eq!(inputs.len(), 9);
    for file in inputs {
        assert!(
            fs::read_to_string(&file)
                .unwrap()
                .to_lowercase()
                .contains(SECRET)
        );
        let (file, folder) = (file.to_str().unwrap(), tempfile::tempdir().unwrap());
        let mut commands = vec![
            vec!["import", file],
            vec!["link", file],
            vec!["estimate", file],
        ];
        commands.extend(["text", "json", "sarif"].map(|it| vec!["check", file, "--format", it]));
        commands.extend(
            ["text", "json", "markdown"]
                .map(|it| vec!["diff", "examples/starter.yaml", file, "--format", it]),
        );
        let projects = ["yaml", "arm", "terraform"].map(|it| (it, folder.path().join(it)));
        commands.extend(projects.iter().map(|(target, out)| {
            let out = out.to_str().unwrap();
            vec![
                "export",
                file,
                "--to",
                target,
                "--out",
                out,
                "--base",
                "https://example.test/",
                "--allow-gaps",
                "--allow-errors",
            ]
        }));
        for command in commands {
            let ran = run(&command);
            assert_eq!(
                ran.status == 2,
                file.ends_with("yaml-tag.yaml"),
                "{command:?}: {}",
                ran.err
            );
            let everything =
                with_links_opened(&[ran.out, ran.err, text_under(folder.path())].join("\n"));
            assert!(!everything.to_lowercase().contains(SECRET), "{command:?}");
        }
    }
}

#[test]
fn check_says_where_a_spec_holds_a_secret() {
    for (file, status, severity, path) in [
        (
            "secret-arm-spelling.yaml",
            1,
            "error",
            "parameters[pw].defaultValue",
        ),
        (
            "secret-default.yaml",
            0,
            "warning",
            "parameters[proxy].default",
        ),
        (
            "secret-private-key.yaml",
            1,
            "error",
            "cluster.linuxProfile.ssh.publicKeys[0].keyData",
        ),
    ] {
        let ran = run(&[
            "check",
            &format!("crates/cli/tests/faults/{file}"),
            "--format",
            "json",
        ]);
        let report = ran.json();
        let mut findings = report["findings"].as_array().unwrap().iter();
        let found = findings.find(|it| it["path"] == path).expect(file);
        assert_eq!((ran.status, &found["severity"]), (status, &severity.into()));
    }
}
