//! Has the worker keep the design and its YAML in step, with one request under way at a time.

use aks_protocol::{Request, YamlAnswer};
use aks_spec::{Editor, Path, Spec, YamlFile};

use crate::drafts::{Browser, Workspace};

type State = (Spec, Option<YamlFile>);

#[derive(Default)]
pub struct YamlExchange {
    awaited: Option<State>,
    /// The state that `answer` is about.
    answered: Option<State>,
    answer: YamlAnswer,
}

fn state_of(editor: &Editor) -> State {
    (editor.spec().clone(), editor.yaml().cloned())
}

impl YamlExchange {
    /// A draft that has a text of its own is followed even out of view, so that each edit is found in it alone.
    pub fn next_request(&mut self, editor: &Editor, is_in_view: bool) -> Option<Request> {
        let is_wanted = is_in_view || editor.yaml().is_some();
        if !is_wanted || self.awaited.is_some() || self.is_fresh(editor) {
            return None;
        }
        let (spec, file) = self.awaited.insert(state_of(editor)).clone();
        Some(Request::Yaml(spec, file))
    }

    /// False for an answer that an edit has overtaken, which is dropped.
    pub fn receive(&mut self, answer: YamlAnswer, workspace: &mut Workspace<impl Browser>) -> bool {
        if self.awaited.take() != Some(state_of(workspace.editor())) {
            return false;
        }
        let editor = workspace.editor();
        // A step towards a goal leaves out items that come back, and their comments must come back with them.
        let follows = |file: &YamlFile| file.typed.is_some() || editor.goal().is_none();
        if editor.yaml().is_some_and(follows) {
            workspace.catch_up(answer.spec.clone(), answer.file.clone());
        }
        (self.answered, self.answer) = (Some(state_of(workspace.editor())), answer);
        true
    }

    /// The worker has died.
    pub fn fail(&mut self) {
        self.awaited = None;
    }

    pub fn is_fresh(&self, editor: &Editor) -> bool {
        self.answered == Some(state_of(editor))
    }

    /// The last one, fresh or not.
    pub fn answer(&self) -> &YamlAnswer {
        &self.answer
    }

    /// With the line ends of a text area.
    pub fn shown_text(&self, editor: &Editor) -> String {
        let typed = editor.yaml().and_then(|it| it.typed.as_deref());
        let file = &self.answer.file;
        let text = typed.or(file.typed.as_deref()).unwrap_or(&file.text);
        text.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// Not while the text on the screen is of another version of the design.
    pub fn takes_typing(&self, editor: &Editor) -> bool {
        self.is_fresh(editor) || editor.yaml().is_some_and(|it| it.typed.is_some())
    }

    /// The whole text after a keystroke.
    pub fn type_in(&self, editor: &mut Editor, text: &str) {
        let before = self.shown_text(editor);
        let pending = editor.yaml().filter(|it| it.typed.is_some());
        let file = pending.unwrap_or(&self.answer.file).clone();
        editor.type_yaml(
            YamlFile {
                typed: Some(text.into()),
                ..file
            },
            &before,
        );
    }

    /// The line of the value at the path, or of the nearest that holds it.
    pub fn line_of(&self, path: &Path) -> Option<usize> {
        let mut holders = self.answer.lines.iter();
        let nearest = holders.rfind(|(at, _)| !at.is_empty() && path.starts_with(at));
        nearest.map(|(_, line)| *line)
    }
}
