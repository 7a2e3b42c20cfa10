//! Connects the worker to the design and to the panels in view.

use std::{rc::Rc, sync::Arc};

use aks_client::worker::Client;
use aks_protocol::{
    Action, Ask, CODE_START, DRAFT_NAME, GOAL, Job, Panel, Request, Response, Scene, TARGET, TOOL,
};
use aks_spec::{Map, Path, Spec, facts::RegionData};
use leptos::prelude::*;

use super::{
    Design, Dialog, Screen, Tab,
    yaml::{YAML_TARGET, Yaml},
};
use crate::browser::{
    clipboard, clock, files, location,
    worker::{Reply, Worker},
};

/// Long enough for an edit to be painted before the design is sent off.
const PAUSE_MS: u32 = 25;
const FIRST_RETRY_MS: u32 = 1000;
const LONGEST_RETRY_MS: u32 = 30_000;

/// The code pane of the first screen, and what the build drew it from.
struct FirstCode {
    html: Arc<str>,
    spec: Spec,
    options: Map,
}

#[derive(Clone, Copy)]
pub struct Remote {
    pub client: RwSignal<Client>,
    pub yaml: Yaml,
    pub(super) scene: Memo<Scene>,
    /// The options that every panel gets.
    options: Memo<Map>,
    site: RwSignal<String>,
    first_code: StoredValue<Option<FirstCode>>,
    worker: StoredValue<Option<Worker>, LocalStorage>,
    screen: Screen,
    design: Design,
}

impl Remote {
    pub(super) fn new(screen: Screen, design: Design) -> Self {
        let site = RwSignal::<String>::default();
        let scene = Memo::new(move |_| Scene {
            spec: design.spec.get(),
            baseline: design.workspace.read().editor().baseline().cloned(),
            policy: design.policy.get(),
            today: design.context.read().today,
            site: site.get(),
            region_file: None,
        });
        let options = Memo::new(move |_| {
            let (mut options, draft) = (screen.options.get(), design.workspace.read().draft());
            options.insert(DRAFT_NAME, draft.name.into());
            if let Some(tool) = draft.tool {
                options.insert(TOOL, tool.name().into());
            }
            options
        });
        Self {
            client: RwSignal::default(),
            yaml: Yaml::new(screen, design),
            scene,
            options,
            site,
            first_code: StoredValue::new(None),
            worker: StoredValue::new_local(None),
            screen,
            design,
        }
    }

    /// What the build asks of the worker, for the code pane of the first screen.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn first_code_request(self) -> Request {
        Request::Render(self.scene.get(), vec![self.ask(Panel::Code)])
    }

    /// To be called while the design and the options are still those of the first screen.
    pub(super) fn keep_first_code(self, html: &str) {
        self.first_code.set_value(Some(FirstCode {
            html: html.into(),
            spec: self.design.spec.get_untracked(),
            options: self.screen.options.get_untracked(),
        }));
    }

    /// The panel as last drawn. Until the worker has loaded, the first screen's code serves while it is true.
    pub fn html(self, panel: Panel) -> Option<Arc<str>> {
        let client = self.client.read();
        if panel != Panel::Code || client.has_drawn() {
            return client.html(panel);
        }
        let (spec, options) = (self.design.spec.read(), self.screen.options.read());
        let first = self.first_code.read_value();
        let is_true = |it: &&FirstCode| it.spec == *spec && it.options == *options;
        Some(first.as_ref().filter(is_true)?.html.clone())
    }

    pub(super) fn start(self) {
        self.site.set(location::base());
        let is_due = StoredValue::new(false);
        Effect::new(move || {
            self.scene.track();
            self.client.track();
            drop(self.yaml.file.read());
            // Reading them is what follows the screen.
            self.in_view();
            if !std::mem::replace(&mut *is_due.write_value(), true) {
                let send = move || {
                    is_due.set_value(false);
                    self.send_next();
                };
                clock::after(PAUSE_MS, send).forget();
            }
        });
        let region = Memo::new(move |_| self.design.shown().region().map_or("", |it| it.name));
        Effect::new(move || self.fetch_region(region, region.get(), FIRST_RETRY_MS));
    }

    /// Without the file, the checks that need it stay quiet. It is asked for until it comes, or the region changes.
    fn fetch_region(self, region: Memo<&'static str>, name: &'static str, retry_ms: u32) {
        let is_wanted = move || !name.is_empty() && region.get_untracked() == name;
        if !is_wanted() {
            return;
        }
        files::fetch(&["regions/", name, ".txt"].concat(), move |text| {
            // A portal or a proxy may answer with a page of its own.
            match text.filter(|text| RegionData::new(text).describes(name)) {
                Some(text) if is_wanted() => {
                    let text: Arc<str> = text.into();
                    self.design.context.write().region_file = text.clone();
                    self.client.write().set_region_file(text);
                }
                _ => {
                    let next_ms = (2 * retry_ms).min(LONGEST_RETRY_MS);
                    clock::after(retry_ms, move || self.fetch_region(region, name, next_ms))
                        .forget();
                }
            }
        });
    }

    fn in_view(self) -> Vec<Ask> {
        let mut panels = vec![Panel::Totals];
        panels.extend(Screen::panel_of(self.design.shown_page()));
        panels.extend_from_slice(match self.screen.tab.get() {
            Tab::Code if self.yaml.is_in_view.get() => &[Panel::CodeTools],
            Tab::Code => &[Panel::CodeTools, Panel::Code],
            Tab::Changes => &[Panel::Changes],
            Tab::Problems => &[],
        });
        if let Some(Dialog::Panel(panel, _)) = &*self.screen.dialog.read()
            && !panels.contains(panel)
        {
            panels.push(*panel);
        }
        panels.into_iter().map(|panel| self.ask(panel)).collect()
    }

    /// What the worker needs to know to draw a panel.
    fn ask(self, panel: Panel) -> Ask {
        let (mut subject, mut options) = (None, self.options.get());
        match &*self.screen.dialog.read() {
            Some(Dialog::Panel(open, about)) if *open == panel => {
                subject = about.clone();
                for (option, value) in self.screen.dialog_options.read().iter() {
                    options.insert(option, value.clone());
                }
            }
            _ if panel == Panel::Changes => {
                if let Some(goal) = self.design.workspace.read().editor().wanted() {
                    options.insert(GOAL, goal.tree().clone());
                }
            }
            _ if panel == Panel::Code => {
                subject = self.screen.visited.read().last().cloned();
                options.insert(CODE_START, (self.screen.code_start.get() as i64).into());
            }
            _ => {}
        }
        Ask {
            panel,
            subject,
            options,
        }
    }

    pub fn is_fresh(self, panel: Panel) -> bool {
        !self.design.last_key.is_waiting()
            && self
                .client
                .read()
                .is_fresh(&self.scene.read(), &self.ask(panel))
    }

    fn send_next(self) {
        let (scene, in_view) = untrack(|| (self.scene.get(), self.in_view()));
        if !self.client.read_untracked().has_failed() {
            self.yaml.next_request().inspect(|it| self.send(it));
        }
        let request = self.client.write_untracked().next_request(&scene, &in_view);
        request.inspect(|it| self.send(it));
    }

    fn send(self, request: &Request) {
        if self.worker.read_value().is_none() {
            self.worker.set_value(Worker::start(
                "worker",
                Rc::new(move |reply| self.receive(reply)),
            ));
        }
        let sent = self
            .worker
            .read_value()
            .as_ref()
            .map(|it| it.send(request, &[]));
        if sent.is_none() {
            self.receive(None);
        }
    }

    fn receive(self, reply: Reply) {
        let Some((response, file)) = reply else {
            self.worker.set_value(None);
            self.client.write().fail();
            self.yaml.exchange.write().fail();
            if matches!(self.screen.dialog.get_untracked(), Some(Dialog::Panel(..))) {
                self.screen.close_dialog();
            }
            return;
        };
        if let Response::Yaml(answer) = response {
            self.yaml.receive(answer);
            return self.send_next();
        }
        let result = self.client.write().receive(response);
        match result {
            Some(Response::Copy(text)) => self.copy(&text),
            Some(Response::File(name)) => files::download(&name, &file),
            Some(Response::Failed(message)) => {
                self.screen.close_dialog();
                self.screen.warn(&message);
            }
            _ => {}
        }
        self.send_next();
    }

    /// Opens a panel in the dialog. That is also worth another try at starting the worker.
    pub fn show(self, panel: Panel, subject: Option<Path>) {
        self.client.update(|client| {
            client.forget(panel);
            client.try_again();
        });
        self.screen.open_dialog(Dialog::Panel(panel, subject));
    }

    pub fn choose(self, option: &str, value: &str) {
        self.screen.choose(option, value);
        if option == TARGET {
            self.design.change(|workspace| workspace.forget_tool());
        }
    }

    /// Runs the action of a panel that an element's `data-action` names.
    pub fn activate(self, panel: Panel, index: usize) {
        let (scene, ask) = untrack(|| (self.scene.get(), self.ask(panel)));
        let action = self
            .client
            .read_untracked()
            .action(&scene, &ask, index)
            .cloned();
        if let Some(action) = action {
            self.act(action, ask.options);
        }
    }

    pub(super) fn act(self, action: Action, options: Map) {
        match action {
            Action::Edit(edits) => {
                self.screen.close_dialog();
                self.design.edit(&edits);
            }
            Action::Step(step) => self.design.with_editor(|editor| editor.take_step(step)),
            Action::Add { edits, item } => {
                self.design.edit(&edits);
                self.screen.go(&item);
            }
            Action::Go(path) => self.screen.go(&path),
            Action::Open(draft) => {
                self.screen.close_dialog();
                self.design.open_under_policy(*draft);
            }
            Action::Choose { option, value } => self.choose(&option, &value),
            Action::Copy(text) => self.copy(&text),
            Action::Download { file_name, text } => files::download(&file_name, text.as_bytes()),
            Action::Run(job) => {
                let options = self.yaml.with_text(options);
                self.client
                    .write()
                    .run(self.scene.get_untracked(), job, options);
                self.send_next();
            }
            Action::Show(panel) => self.show(panel, None),
        }
    }

    /// As YAML, which is the user's own where there is one. JSON needs no worker.
    pub fn download_design(self) {
        if self.client.read_untracked().has_failed() {
            return self.design.download();
        }
        let options = Map::from([(TARGET, YAML_TARGET.into())]);
        self.act(Action::Run(Job::DownloadShown), options);
    }

    fn copy(self, text: &str) {
        clipboard::write(text, move |copied| {
            self.screen.toast(if copied {
                "Copied"
            } else {
                "The browser did not allow copying"
            });
        });
    }
}
