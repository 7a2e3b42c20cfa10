//! What the app knows. Views read it, and change it only through the methods of [`State`].

mod actions;
mod drafts;
mod editing;
mod importing;
mod keeping;
mod navigation;
mod notes;
mod remote;
mod screen;

use std::{cell::RefCell, ops::Deref};

use aks_spec::{Date, Editor, Spec, check::Context};
pub use drafts::{Draft, Listed};
pub use importing::{ImportStep, Purpose};
pub use keeping::{Kept, Saving};
use leptos::prelude::*;
pub use navigation::{element_id, route};
pub use notes::{Home, Notes, section_of};
pub use remote::Answers;
pub use screen::{Dialog, Filter, Notice, Pane, Screen, Tab};

/// There is one state, for as long as the page lives, so a handler captures only this pointer.
pub type App = &'static State;

pub struct State {
    editor: ArcRwSignal<Editor>,
    context: ArcRwSignal<Context>,
    notes: ArcMemo<Notes>,
    kept: ArcRwSignal<Kept>,
    screen: ArcRwSignal<Screen>,
    answers: ArcRwSignal<Answers>,
    /// The design as of the last finished edit. It can be read after a panic, when a signal may not.
    rescued: RefCell<Spec>,
    baselines: RefCell<Vec<editing::BaselineStep>>,
    keeper: RefCell<keeping::Keeper>,
    remote: RefCell<remote::Remote>,
    importer: RefCell<importing::Importer>,
}

impl State {
    /// Makes no call into the browser.
    pub fn new(today: Date) -> App {
        let editor = ArcRwSignal::new(Editor::new(starter()));
        let context = ArcRwSignal::new(Context::on(today));
        let notes = ArcMemo::new_with_compare(
            {
                let (editor, context) = (editor.clone(), context.clone());
                move |_| Notes::on(editor.read().spec(), &context.read())
            },
            // Whatever shows findings also reads the design, so comparing would save no drawing.
            |_, _| true,
        );
        Box::leak(Box::new(Self {
            editor,
            context,
            notes,
            kept: ArcRwSignal::default(),
            screen: ArcRwSignal::default(),
            answers: ArcRwSignal::default(),
            rescued: RefCell::default(),
            baselines: RefCell::default(),
            keeper: RefCell::default(),
            remote: RefCell::default(),
            importer: RefCell::default(),
        }))
    }

    #[inline(never)]
    pub fn spec(&self) -> Spec {
        self.editor.read().spec().clone()
    }

    #[inline(never)]
    pub fn editor(&self) -> impl Deref<Target = Editor> {
        self.editor.read()
    }

    #[inline(never)]
    pub fn notes(&self) -> impl Deref<Target = Notes> {
        self.notes.read()
    }

    #[inline(never)]
    pub fn kept(&self) -> impl Deref<Target = Kept> {
        self.kept.read()
    }

    #[inline(never)]
    pub fn screen(&self) -> impl Deref<Target = Screen> {
        self.screen.read()
    }

    #[inline(never)]
    pub fn answers(&self) -> impl Deref<Target = Answers> {
        self.answers.read()
    }

    /// Changes what is shown. Nothing may be reading the screen meanwhile.
    #[inline(never)]
    pub fn change_screen(&self) -> impl std::ops::DerefMut<Target = Screen> {
        self.screen.write()
    }

    pub fn rescued(&self) -> String {
        self.rescued.borrow().to_json()
    }
}

/// `examples/starter.yaml`, which the build script has turned into JSON.
fn starter() -> Spec {
    Spec::from_json(include_str!(concat!(env!("OUT_DIR"), "/starter.json"))).unwrap_or_default()
}
