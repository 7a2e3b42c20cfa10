//! The open draft: its edits, its findings, and saving it.

use std::cell::RefCell;

use aks_client::{
    drafts::{Event, Saving, Workspace},
    findings::Findings,
    pages::{Page, pools},
};
use aks_protocol::{Origin, environment_in};
use aks_spec::{
    Date, Draft, Edit, Editor, Kind, Path, Policy, Spec, catalog::Section, check::Context,
    environment::Resolved, link, secret,
};
use leptos::prelude::*;

use super::{Screen, Tab, last_key::LastKey, screen::Notice};
use crate::browser::{
    clock, files, location, page,
    storage::{self, WebStorage},
};

const SAVE_DELAY_MS: u32 = 400;

thread_local! {
    /// The design as of the last finished edit. It can be read after a panic, when a signal may not.
    static LAST_EDITED: RefCell<Spec> = RefCell::default();
}

/// The open design as a file. It needs neither the worker nor the storage.
pub fn rescued() -> String {
    LAST_EDITED.with_borrow(|spec| secret::withhold(spec).spec.to_json())
}

#[derive(Clone, Copy)]
pub struct Design {
    pub workspace: RwSignal<Workspace<WebStorage>>,
    /// As it is written.
    pub spec: Memo<Spec>,
    /// The position of the environment that is shown, and the design with its values. `None` where it has none.
    pub environment: Memo<Option<usize>>,
    pub resolved: Memo<Option<Resolved>>,
    pub policy: Memo<Option<Policy>>,
    pub findings: Memo<Findings>,
    pub context: RwSignal<Context>,
    /// The last design that was imported, and where its findings stand in the source.
    pub imported: RwSignal<(Spec, Vec<Origin>)>,
    save_is_due: StoredValue<bool>,
    pub last_key: LastKey,
    pub(super) screen: Screen,
}

impl Design {
    pub(super) fn new(screen: Screen, today: Date) -> Self {
        let starter = include_str!(concat!(env!("OUT_DIR"), "/starter.json"));
        let starter = Spec::from_json(starter).unwrap_or_default();
        let workspace = RwSignal::new(Workspace::new(WebStorage, starter));
        let context = RwSignal::new(Context::on(today));
        let spec = Memo::new(move |_| workspace.read().editor().spec().clone());
        let environment = Memo::new(move |_| environment_in(&screen.options.read(), &spec.read()));
        let resolved = Memo::new(move |_| environment.get().map(|it| spec.read().resolve(it)));
        let policy = Memo::new(move |_| workspace.read().editor().policy().cloned());
        let with_policy = move || Context {
            policy: policy.get(),
            ..context.get()
        };
        let check = move |_: Option<&Findings>| {
            Findings::on(&spec.read(), &with_policy(), environment.get())
        };
        // Each reader keeps a memo of the few findings that it shows.
        let findings = Memo::new_with_compare(check, |_, _| true);
        Self {
            workspace,
            spec,
            environment,
            resolved,
            policy,
            findings,
            context,
            imported: RwSignal::default(),
            save_is_due: StoredValue::new(false),
            last_key: LastKey::default(),
            screen,
        }
    }

    pub(super) fn start(self) {
        self.change(Workspace::restore);
        self.follow_address();
        Effect::new(move |asked: Option<bool>| {
            // Firefox puts the question to the user, so it waits until there is something to keep.
            let has_work = asked == Some(true) || self.workspace.read().saving() == Saving::Saved;
            if has_work && asked != Some(true) {
                storage::ask_to_persist();
            }
            has_work
        });
    }

    /// Every change to the drafts goes through here, to be saved and to be told of.
    pub fn change<R>(self, change: impl FnOnce(&mut Workspace<WebStorage>) -> R) -> R {
        self.last_key.take();
        let result = change(&mut self.workspace.write());
        self.after_change();
        result
    }

    fn after_change(self) {
        let (events, is_unsaved) = {
            let mut workspace = self.workspace.write_untracked();
            let spec = workspace.editor().spec();
            self.screen
                .follow_rows(&LAST_EDITED.replace(spec.clone()), spec);
            (workspace.take_events(), workspace.has_changes())
        };
        events.into_iter().for_each(|event| self.tell(event));
        // Not put off by further edits, or steady typing would never be saved.
        if is_unsaved && !self.save_is_due.get_value() {
            self.save_is_due.set_value(true);
            let save = move || {
                self.save();
                self.save_is_due.set_value(false);
            };
            clock::after(SAVE_DELAY_MS, save).forget();
        }
    }

    fn tell(self, event: Event) {
        match event {
            Event::Followed => self.screen.toast("Updated from another tab"),
            Event::Forked => self.screen.warn(
                "Another tab changed this draft at the same time. Both are kept: this tab now edits a copy.",
            ),
            Event::DeletedElsewhere => self.screen.warn(
                "This draft was deleted in another tab. An edit here would save it as a new one.",
            ),
            Event::Damaged(text) => self.screen.notice.set(Some(Notice {
                text: "A saved draft is damaged, or was made by a newer release. It has been left as it is.".into(),
                rescue: Some(text),
            })),
        }
    }

    /// False if there is work that could not be saved.
    pub fn save(self) -> bool {
        self.change(Workspace::save)
    }

    pub fn with_editor(self, change: impl FnOnce(&mut Editor)) {
        self.change(|workspace| change(workspace.editor_mut()));
    }

    /// Makes the edits as one undo step.
    pub fn edit(self, edits: &[Edit]) {
        let edits = self.as_written(edits);
        self.with_editor(|editor| editor.apply(&edits));
    }

    /// A keystroke. Those in one field are one undo step.
    pub fn type_in(self, edit: Edit) {
        match self.as_written(&[edit]).as_slice() {
            [edit] => self.with_editor(|editor| editor.type_in(edit.clone())),
            edits => self.with_editor(|editor| editor.apply(edits)),
        }
    }

    pub fn end_typing(self) {
        self.workspace.write_untracked().editor_mut().end_typing();
    }

    pub fn toggle_parameter(self, path: &Path, kind: Kind) {
        if let Some(name) = self.change(|it| it.editor_mut().toggle_parameter(path, kind)) {
            self.screen.warn(&format!(
                "The parameter {name} had no value to give back, so the field is now empty. Undo brings the parameter back."
            ));
        }
    }

    /// Opens a preset or an import as a new draft. The policy is the organisation's, so it stays.
    pub fn open_under_policy(self, mut draft: Draft) {
        draft.policy = draft.policy.or(self.policy.get_untracked());
        self.open_new(draft, Page::FIRST);
    }

    /// Opens a whole design as a new draft.
    fn open_new(self, draft: Draft, at: Page) {
        let is_review = draft.tool.is_some();
        self.change(|workspace| workspace.open_new(draft));
        // Until its design is saved, a link in the address is the only copy.
        let is_saved = self.workspace.read_untracked().saving() == Saving::Saved;
        if is_saved || !link::is_link(&location::fragment()) {
            location::set_fragment(&at.fragment(), false);
        }
        self.screen.turn_to(at);
        page::scroll_to_top("problems");
        if is_review {
            self.screen.show_tab(Tab::Changes);
        }
        page::focus_soon("page-title".into());
    }

    pub fn open_link(self, link: &str) {
        self.screen.close_dialog();
        // A link that was made by hand may hold a secret.
        match link::decode(link).map(|draft| draft.without_secrets()) {
            Ok((draft, secrets)) => {
                self.open_new(draft, Page::Overview);
                if !secrets.is_empty() {
                    let told: Vec<_> = secrets.iter().map(ToString::to_string).collect();
                    self.screen.warn(&format!(
                        "The link held a secret, which was not kept. {}",
                        told.join(" ")
                    ));
                }
            }
            Err(error) => self.screen.warn(&error.0),
        }
    }

    /// Shows whatever the address now names: a page, or a design in a link.
    pub fn follow_address(self) {
        match location::fragment() {
            link if !link.is_empty() && !link.starts_with('/') => self.open_link(&link),
            _ if self.screen.dialog.read_untracked().is_some() => self.screen.back_out_of_dialog(),
            fragment => {
                let page = untrack(|| self.existing(Page::named(&fragment)));
                if !fragment.is_empty() && fragment != page.fragment() {
                    location::set_fragment(&page.fragment(), false);
                }
                self.screen.turn_to(page);
            }
        }
    }

    pub fn shown_page(self) -> Page {
        self.existing(self.screen.page.get())
    }

    /// The list of pools, in place of one that is gone.
    fn existing(self, page: Page) -> Page {
        match page {
            Page::Pool(pool) if pool >= self.spec.read().elements(&pools()).len() => {
                Page::Section(Section::Pools)
            }
            page => page,
        }
    }

    /// Where the finding stands in the source, while the open draft is the one that came from it.
    pub fn origin(self, rule: &str, path: &str) -> Option<String> {
        let (spec, origins) = &*self.imported.read();
        let origin = origins
            .iter()
            .find(|it| it.rule == rule && it.path == path)?;
        let is_open = self.workspace.read().editor().baseline() == Some(spec);
        is_open.then(|| origin.place.clone())
    }

    pub fn download(self) {
        files::download("design.aks.json", rescued().as_bytes());
    }
}
