//! Keeping the open design saved, whatever other tabs and the storage do.

use aks_protocol::TARGET;
use aks_spec::Spec;
use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use super::{
    Dialog, State,
    drafts::{self, Draft},
};
use crate::browser::{
    clock, files,
    storage::{Refusal, Store},
};

/// Holds the key of the draft that a tab, or else the browser, last had open.
const CURRENT: &str = "aks-designer.current";
const LAST_TARGET: &str = "aks-designer.target";
const SAVE_DELAY_MS: u32 = 400;

/// What is saved along with the design.
#[derive(Default)]
pub struct Kept {
    pub name: String,
    pub baseline: Option<Spec>,
    /// The design as it was when this tab opened it.
    pub opened: Spec,
    pub saving: Saving,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Saving {
    #[default]
    NothingYet,
    Saved,
    Refused(Refusal),
}

#[derive(Default)]
pub struct Keeper {
    /// Empty until the first save.
    key: String,
    /// The text as this tab last read or wrote it. Any other text there is another tab's work.
    stored: Option<String>,
    unsaved: bool,
    timer: Option<Timeout>,
}

pub fn remember_target(target: &str) {
    let _ = Store::Browser.write(LAST_TARGET, target);
}

fn remember_current(key: &str) {
    for store in [Store::Tab, Store::Browser] {
        let _ = store.write(CURRENT, key);
    }
}

impl State {
    /// Picks up where the last visit ended.
    pub fn restore(&'static self) {
        if let Some(target) = Store::Browser.read(LAST_TARGET) {
            self.change_screen().options.insert(TARGET, target.into());
        }
        self.kept.write().opened = self.spec();
        if let Some(key) = Store::Tab
            .read(CURRENT)
            .or_else(|| Store::Browser.read(CURRENT))
        {
            self.open_draft(&key);
        }
        self.scene_changed();
    }

    /// Lets the next visit start afresh. The drafts themselves stay.
    pub fn forget_current() {
        remember_current("");
    }

    pub fn draft(&self) -> Draft {
        let kept = self.kept();
        Draft {
            name: kept.name.clone(),
            spec: self.spec(),
            baseline: kept.baseline.clone(),
        }
    }

    pub fn is_open_draft(&self, key: &str) -> bool {
        self.keeper.borrow().key == key
    }

    pub(super) fn save_soon(&'static self) {
        let keeper = &mut *self.keeper.borrow_mut();
        keeper.unsaved = true;
        // Not put off by further edits, or steady typing would never be saved.
        if keeper.timer.is_none() {
            keeper.timer = Some(clock::after(SAVE_DELAY_MS, Box::new(|| _ = self.save())));
        }
    }

    /// False if there is work that could not be saved.
    pub fn save(&self) -> bool {
        let keeper = &mut *self.keeper.borrow_mut();
        keeper.timer = None;
        if !keeper.unsaved {
            return true;
        }
        let found = Store::Browser.read(&keeper.key);
        let is_taken = found.is_some() && found != keeper.stored;
        if is_taken {
            let name = self.draft().copy_name();
            self.kept.write().name = name;
            self.warn("Another tab changed this draft at the same time. Both are kept: this tab now edits a copy.", None);
        }
        if is_taken || keeper.key.is_empty() {
            keeper.key = drafts::new_key();
        }
        let text = self.draft().to_text();
        let written = Store::Browser.write(&keeper.key, &text);
        if written.is_ok() {
            (keeper.stored, keeper.unsaved) = (Some(text), false);
            remember_current(&keeper.key);
        }
        let saving = written.map_or_else(Saving::Refused, |()| Saving::Saved);
        if self.kept().saving != saving {
            self.kept.write().saving = saving;
        }
        written.is_ok()
    }

    /// Another tab has written to the storage. Its version of this draft becomes an undo step here.
    pub fn follow_other_tab(&'static self) {
        let keeper = self.keeper.borrow();
        let found = Store::Browser.read(&keeper.key);
        if keeper.unsaved || found == keeper.stored {
            return;
        }
        drop(keeper);
        match found.as_deref().and_then(Draft::from_text) {
            Some((draft, _)) => {
                self.replace(draft.spec, draft.baseline);
                self.kept.write().name = draft.name;
                let keeper = &mut *self.keeper.borrow_mut();
                (keeper.stored, keeper.unsaved) = (found, false);
                self.toast("Updated from another tab");
            }
            // Deleted or damaged, while this tab still shows it.
            None => self.save_soon(),
        }
    }

    pub fn open_draft(&'static self, key: &str) {
        self.save();
        let Some(text) = Store::Browser.read(key) else {
            return;
        };
        match Draft::from_text(&text) {
            Some((draft, _)) => self.switch_to(draft, Keeper { key: key.into(), stored: Some(text), ..Keeper::default() }),
            None => self.warn("A saved draft is damaged, or was made by a newer release. It has been left as it is.", Some(text)),
        }
    }

    /// Opens a design as a new draft, unless it is one already. False if it could not be saved.
    pub fn open_new(&'static self, draft: Draft) -> bool {
        self.save();
        match drafts::list()
            .into_iter()
            .find(|listed| listed.draft.as_ref() == Some(&draft))
        {
            Some(twin) => self.open_draft(&twin.key),
            None => self.switch_to(
                draft,
                Keeper {
                    unsaved: true,
                    ..Keeper::default()
                },
            ),
        }
        self.save()
    }

    fn switch_to(&'static self, draft: Draft, keeper: Keeper) {
        let Draft {
            name,
            spec,
            baseline,
        } = draft;
        if self.keeper.borrow().unsaved {
            self.replace(spec.clone(), baseline.clone());
            self.warn(
                "The design that was open could not be saved. Undo brings it back.",
                None,
            );
        } else {
            self.begin(spec.clone());
        }
        remember_current(&keeper.key);
        self.keeper.replace(keeper);
        *self.kept.write() = Kept {
            name,
            baseline,
            opened: spec,
            saving: Saving::Saved,
        };
        self.scene_changed();
    }

    pub fn rename_draft(&'static self, name: String) {
        self.kept.write().name = name;
        self.save_soon();
    }

    pub fn copy_draft(&'static self) {
        let draft = self.draft();
        self.open_new(Draft {
            name: draft.copy_name(),
            ..draft
        });
        self.show_drafts();
    }

    pub fn show_drafts(&'static self) {
        self.save();
        self.open_dialog(Dialog::Drafts(drafts::list()));
    }

    pub fn delete_draft(&'static self, key: &str) {
        Store::Browser.remove(key);
        self.show_drafts();
    }

    /// Needs neither the worker nor the storage.
    pub fn download_design(&self) {
        files::download("design.aks.json", self.rescued().as_bytes());
    }
}
