//! The live code: its toolbar, and the lines that are in view.

use aks_export::project::File;
use aks_export::targets::{Export, TARGETS};
use aks_protocol::{CODE_START, Job, Panel, TARGET};
use aks_spec::{Map, Path, Value, words::counted};
use aks_views::{Action, Actions, Input};
use maud::{Markup, html};

use super::highlight::highlight;
use crate::target_in;

/// Fills a tall screen, with room to scroll either way before the app asks again.
const WINDOW_LINES: usize = 200;
const FILE: &str = "file";

pub fn shown_file<'a>(export: &'a Export, options: &Map) -> &'a File {
    let chosen = options.get(FILE).and_then(Value::scalar);
    export
        .files()
        .find(|file| Some(file.name.as_str()) == chosen)
        .unwrap_or(&export.main)
}

pub fn tools(input: &Input, export: &Export, actions: &Actions) -> Markup {
    let (chosen, shown) = (target_in(input.options), shown_file(export, input.options));
    // With gaps, errors or a destructive change, the way out is through the dialog that says so.
    let is_clear = !aks_views::export::needs_consent(input, chosen, export);
    let take = |job| {
        actions.add(if is_clear {
            Action::Run(job)
        } else {
            Action::Show(Panel::Export)
        })
    };
    html! {
        .code-tools {
            select #code-target name=(TARGET) aria-label="Target" {
                @for target in TARGETS {
                    option value=(target.id) selected[target.id == chosen.id] { (target.title) }
                }
            }
            select #code-file name=(FILE) aria-label="File" {
                @for file in export.files() {
                    option value=(file.name) selected[file.name == shown.name] { (file.name) }
                }
            }
            button #code-copy data-action=(take(Job::CopyShown)) { "Copy" }
            button #code-download data-action=(take(Job::DownloadShown)) { "Download" }
        }
        @if !export.gaps.is_empty() {
            p.note.warning.small {
                (chosen.title) " leaves out " (counted(export.gaps.len() as u64, "setting")) ". "
                button.link #code-gaps data-action=(actions.add(Action::Show(Panel::Export))) { "Review" }
            }
        }
    }
}

pub fn lines(input: &Input, export: &Export) -> Markup {
    let file = shown_file(export, input.options);
    let total = file.text.lines().count();
    let asked = input
        .option(CODE_START)
        .and_then(|start| start.parse().ok())
        .unwrap_or(0);
    let start = total.saturating_sub(WINDOW_LINES).min(asked);
    let extension = file.name.rsplit('.').next().unwrap_or_default();
    html! {
        pre.listing data-size=(total) {
            span #code-line {}
            span #code-mark data-size=[input.subject.and_then(|path| line_of(file, path))] {}
            code data-size=(start) {
                @for line in file.text.lines().skip(start).take(WINDOW_LINES) {
                    span { (highlight(line, extension)) "\n" }
                }
            }
        }
    }
}

/// Counted from 0: the line of the path itself, or else the first of anything below it.
fn line_of(file: &File, path: &Path) -> Option<usize> {
    let below = file
        .lines
        .iter()
        .filter(|(landed, _)| landed.starts_with(path));
    below
        .map(|(landed, line)| (landed != path, line.saturating_sub(1)))
        .min()
        .map(|(_, line)| line)
}
