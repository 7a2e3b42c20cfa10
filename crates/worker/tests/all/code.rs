use aks_convert::targets::{Options, TARGETS};
use aks_spec::{Edit, Path};

use crate::support::{ask, panel, starter};

/// The text that a browser would show.
fn shown(html: &str) -> String {
    let text: String = html
        .split('<')
        .filter_map(|piece| Some(piece.split_once('>')?.1))
        .collect();
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&")
}

#[test]
fn highlighting_keeps_every_character_of_every_file() {
    let awkward = "<b>\"é'\\ // # `日本 &amp;";
    let spec = starter().with(&[Edit::Set(Path::of("cluster.tags.note"), awkward.into())]);
    for target in TARGETS {
        for file in target.export(&spec, &Options::default()).files() {
            let options = [("target", target.id), ("file", &file.name)];
            let text = shown(&panel(&spec, ask("code", None, &options)).html);
            let expected: Vec<_> = file.text.lines().take(200).collect();
            assert_eq!(
                text.lines().collect::<Vec<_>>(),
                expected,
                "{} {}",
                target.id,
                file.name
            );
        }
    }
}

#[test]
fn the_line_of_the_field_in_use_is_marked_in_every_target() {
    let spec = starter().with(&[Edit::Set(Path::of("cluster.dnsPrefix"), "needle".into())]);
    for target in TARGETS {
        let html = panel(
            &spec,
            ask(
                "code",
                Some(Path::of("cluster.dnsPrefix")),
                &[("target", target.id)],
            ),
        )
        .html;
        let marked = html
            .split_once("id=\"code-mark\" data-size=\"")
            .and_then(|(_, rest)| rest.split_once('"'));
        let line: usize = marked
            .unwrap_or_else(|| panic!("no mark in {}", target.id))
            .0
            .parse()
            .unwrap();
        let main = target.export(&spec, &Options::default()).main;
        assert!(
            main.text.lines().nth(line).unwrap().contains("needle"),
            "{}",
            target.id
        );
    }
}
