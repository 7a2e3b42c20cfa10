//! Changes to the design and to its baseline.

use aks_spec::{Edit, Editor, Spec};
use leptos::prelude::*;

use super::State;

/// An undo step that changed the baseline too: the design and its baseline, before and after.
pub struct BaselineStep([(Spec, Option<Spec>); 2]);

impl State {
    /// Makes the edits as one undo step.
    #[inline(never)]
    pub fn edit(&'static self, edits: &[Edit]) {
        self.editor.write().apply(edits);
        self.edited();
    }

    /// A keystroke. Those in one field are one undo step.
    #[inline(never)]
    pub fn type_in(&'static self, edit: Edit) {
        self.editor.write().type_in(edit);
        self.edited();
    }

    pub fn end_typing(&self) {
        self.editor.write_untracked().end_typing();
    }

    /// Puts another design and its baseline in place, as one undo step.
    pub fn replace(&'static self, spec: Spec, baseline: Option<Spec>) {
        let before = (self.spec(), self.kept().baseline.clone());
        if before.1 != baseline {
            self.baselines
                .borrow_mut()
                .push(BaselineStep([before, (spec.clone(), baseline.clone())]));
        }
        self.editor.write().replace(spec);
        self.set_baseline(baseline);
    }

    /// Starts on another design, with no history.
    pub(super) fn begin(&'static self, spec: Spec) {
        self.baselines.take();
        *self.editor.write() = Editor::new(spec);
    }

    pub fn undo(&'static self) {
        self.travel(Editor::undo, 0);
    }

    pub fn redo(&'static self) {
        self.travel(Editor::redo, 1);
    }

    /// `towards` is the side of a [`BaselineStep`] that the move arrives at.
    fn travel(&'static self, step: fn(&mut Editor), towards: usize) {
        let from = self.spec();
        step(&mut self.editor.write());
        let to = self.spec();
        for BaselineStep(sides) in self.baselines.borrow().iter() {
            if from != to && sides[1 - towards].0 == from && sides[towards].0 == to {
                self.kept.write().baseline = sides[towards].1.clone();
            }
        }
        self.edited();
    }

    pub fn set_baseline(&'static self, baseline: Option<Spec>) {
        self.kept.write().baseline = baseline;
        self.edited();
    }

    fn edited(&'static self) {
        self.scene_changed();
        self.save_soon();
    }
}
