use aks_convert::targets::{Options, TARGETS, find};
use aks_protocol::{Action, Request, Response};
use aks_spec::{Edit, Path};
use aks_views::export::COPY_FILE;

use crate::support::{answer, ask, panel, scene, starter};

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

#[test]
fn the_export_dialog_copies_the_main_file_whichever_the_code_pane_shows() {
    let options = [("target", "bicep"), ("file", "README.md")];
    let copied = |job| {
        answer(
            &Request::Run(scene(starter()), ask(job, None, &options)),
            &[],
        )
        .0
    };
    let main = find("bicep")
        .unwrap()
        .export(&starter(), &Options::default())
        .main;
    assert_eq!(copied(COPY_FILE), Response::Act(Action::Copy(main.text)));
    assert_ne!(copied("copy-shown"), copied(COPY_FILE));
}
