//! A text box shows a key by itself. Following it takes longer than a frame, so that waits until the key is painted.

use leptos::prelude::*;

use crate::browser::clock;

type Task = Box<dyn FnOnce() + Send + Sync>;

#[derive(Clone, Copy, Default)]
pub struct LastKey(RwSignal<Option<Task>>);

impl LastKey {
    /// Runs the task after the next paint, or sooner if anything else is about to happen.
    pub fn defer(self, task: impl FnOnce() + Send + Sync + 'static) {
        self.take();
        let owner = Owner::current().unwrap_or_default();
        self.0
            .set(Some(Box::new(move || owner.with(|| untrack(task)))));
        clock::after_paint(move || self.take());
    }

    pub fn take(self) {
        if untrack(|| self.is_waiting()) {
            let task = self.0.write().take();
            task.into_iter().for_each(|task| task());
        }
    }

    pub fn is_waiting(self) -> bool {
        self.0.read().is_some()
    }
}
