//! What the buttons of the worker's panels do.

use aks_protocol::{Action, Ask};
use aks_spec::catalog::Section;

use super::{Dialog, Draft, ImportStep, State};
use crate::browser::{clipboard, files};

impl State {
    /// Runs the action of a panel that an element's `data-action` names.
    pub fn activate(&'static self, panel: &str, index: usize) {
        let screen = self.screen();
        let answers = self.answers();
        let actions = match (&screen.dialog, answers.panel(panel)) {
            (Some(Dialog::Import(ImportStep::Answered(view))), _) => &view.actions,
            (_, Some(answer)) if answers.is_fresh(&screen.ask(panel)) => &answer.actions,
            // Its paths were worked out for an earlier design, and could now name other items.
            _ => return,
        };
        let action = actions.get(index).cloned();
        drop((screen, answers));
        if let Some(action) = action {
            self.act(panel, action);
        }
    }

    pub(super) fn act(&'static self, panel: &str, action: Action) {
        match action {
            Action::Edit(edits) => {
                self.close_dialog();
                self.edit(&edits);
            }
            Action::Go(path) => self.go(&path),
            Action::Open(spec) => {
                self.close_dialog();
                self.open_new(Draft {
                    name: String::new(),
                    spec,
                    baseline: None,
                });
                self.navigate(Some(Section::Basics), aks_spec::Path::default());
            }
            Action::Choose { option, value } => self.choose(&option, &value),
            Action::Copy(text) => clipboard::write(&text, |copied| {
                self.toast(if copied {
                    "Copied"
                } else {
                    "The browser did not allow copying"
                });
            }),
            Action::Download { file_name, text } => files::download(&file_name, text.as_bytes()),
            Action::Ask(name) => {
                let ask = self.screen().ask(panel);
                self.run_job(Ask { name, ..ask });
            }
            Action::Show(name) => self.open_panel(&name, None),
        }
    }
}
