//! Keeps the worker's panels in step with the design, with one request under way at a time.

use std::rc::Rc;

use aks_protocol::{Action, Ask, Mark, Request, Response, Scene};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use aks_spec::{Field, Path, catalog::Design, field::Scoped};

use super::{Dialog, Draft, Home, ImportStep, State, route};
use crate::browser::{
    clock, files, location, page,
    worker::{Reply, Worker},
};

/// Long enough for a keystroke to be painted before the design is sent off.
const PAUSE_MS: u32 = 25;

#[derive(Default)]
pub struct Answers {
    panels: Vec<Answer>,
    /// Each with the path of the field or row that it shows at.
    pub marks: Vec<(Mark, Path)>,
    /// Empty until it has come.
    help: Vec<(&'static Field, String)>,
    /// Counts changes to the design, its baseline and the region's data.
    revision: u32,
    /// The worker did not load, or has died.
    pub failed: bool,
}

pub struct Answer {
    ask: Ask,
    revision: u32,
    pub html: Rc<str>,
    pub actions: Vec<Action>,
}

#[derive(Default)]
pub struct Remote {
    worker: Option<Worker>,
    /// Jobs and links. They go before panels.
    queue: Vec<Request>,
    /// The panels asked for, and at which revision, while an answer is awaited.
    awaited: Option<(Vec<Ask>, u32)>,
    timer: Option<Timeout>,
    /// Enter was pressed in the search box before its matches had come.
    wants_first_match: bool,
    /// The region whose data was last fetched, and whether this worker has that data.
    region: &'static str,
    has_region: bool,
}

impl Answers {
    pub fn help(&self, field: &'static Field) -> &str {
        let sent = self.help.iter().find(|(known, _)| *known == field);
        sent.map_or(field.help, |(_, help)| help)
    }

    pub fn panel(&self, name: &str) -> Option<&Answer> {
        self.panels.iter().find(|answer| answer.ask.name == name)
    }

    /// Whether a panel shows the design as it is now. Only then may its edits be made.
    pub fn is_fresh(&self, ask: &Ask) -> bool {
        self.panel(&ask.name)
            .is_some_and(|answer| answer.revision == self.revision && answer.ask == *ask)
    }
}

impl State {
    /// Asks for panels whenever the design or the screen changes.
    pub fn start_rendering(&'static self) {
        std::mem::forget(RenderEffect::new(move |_| {
            self.screen.track();
            self.answers.track();
            self.remote
                .borrow_mut()
                .timer
                .get_or_insert_with(|| clock::after(PAUSE_MS, Box::new(|| self.send_next())));
        }));
    }

    pub(super) fn scene_changed(&'static self) {
        self.rescued.replace(self.spec());
        self.answers.write().revision += 1;
    }

    pub(super) fn scene(&self) -> Scene {
        Scene {
            spec: self.spec(),
            baseline: self.kept().baseline.clone(),
            today: self.context.read().today.to_string(),
            site: location::base(),
            region_file: None,
        }
    }

    /// A panel that the user asks for is also worth another try at starting the worker.
    pub(super) fn forget_answer(&self, name: &str) {
        let answers = &mut *self.answers.write();
        answers.panels.retain(|answer| answer.ask.name != name);
        answers.failed = false;
    }

    pub fn take_first_match(&'static self) {
        let is_open =
            matches!(&self.screen().dialog, Some(Dialog::Panel(name, _)) if name == "search");
        let is_fresh = self.answers().is_fresh(&self.screen().ask("search"));
        self.remote.borrow_mut().wants_first_match = is_open && !is_fresh;
        if is_open {
            self.activate("search", 0);
        }
    }

    pub(super) fn run_job(&'static self, job: Ask) {
        self.enqueue(Request::Run(self.scene(), job));
    }

    pub(super) fn open_link(&'static self, fragment: String) {
        self.close_dialog();
        self.change_screen().opening = true;
        self.enqueue(Request::OpenLink(fragment));
    }

    fn enqueue(&'static self, request: Request) {
        self.answers.write().failed = false;
        self.remote.borrow_mut().queue.push(request);
        self.send_next();
    }

    pub fn restart_worker(&'static self) {
        self.answers.write().failed = false;
        // A link that could not be opened is still in the address.
        if aks_spec::link::is_link(&location::fragment()) {
            self.follow_address();
        }
    }

    fn send_next(&'static self) {
        self.fetch_region();
        let mut remote = self.remote.borrow_mut();
        remote.timer = None;
        let (screen, answers) = (self.screen(), self.answers());
        if remote.awaited.is_some() || answers.failed {
            return;
        }
        let mut asks = Vec::new();
        let request = if answers.help.is_empty() && !screen.opening {
            Request::Help
        } else if remote.queue.is_empty() {
            asks.extend(
                screen
                    .panels()
                    .iter()
                    .map(|name| screen.ask(name))
                    .filter(|ask| !answers.is_fresh(ask)),
            );
            if asks.is_empty() {
                return;
            }
            let region_file =
                (!remote.has_region).then(|| self.context.read().region_file.to_string());
            remote.has_region = true;
            Request::Render(
                Scene {
                    region_file,
                    ..self.scene()
                },
                asks.clone(),
            )
        } else {
            remote.queue.remove(0)
        };
        remote.awaited = Some((asks, answers.revision));
        if remote.worker.is_none() {
            remote.worker = Worker::start(Rc::new(|reply| self.receive(reply)));
        }
        if let Some(worker) = &remote.worker {
            return worker.send(&request, &[]);
        }
        drop((remote, screen, answers));
        self.receive(None);
    }

    fn receive(&'static self, reply: Reply) {
        let (asks, revision) = self.remote.borrow_mut().awaited.take().unwrap_or_default();
        match reply {
            Some((Response::Rendered(views, marks), _)) => {
                self.answers.write().marks = marks
                    .into_iter()
                    .map(|mark| (mark.clone(), Home::of(&mark.path).path))
                    .collect();
                for (ask, view) in asks.into_iter().zip(views) {
                    self.show_answer(Answer {
                        ask,
                        revision,
                        html: view.html.into(),
                        actions: view.actions,
                    });
                }
            }
            Some((Response::Help(texts), _)) => {
                self.answers.write().help = Design::SCOPE
                    .fields_at_any_depth()
                    .into_iter()
                    .zip(texts)
                    .collect();
            }
            Some((Response::Act(action), _)) => self.act("", action),
            Some((Response::File(name), bytes)) => files::download(&name, &bytes),
            Some((Response::Opened(aks_spec::link::Shared { spec, baseline, .. }, report), _)) => {
                // Until the design is saved, the link in the address is its only copy.
                if self.open_new(Draft {
                    name: String::new(),
                    spec,
                    baseline,
                }) {
                    location::set_fragment(&route(None, &[]), false);
                }
                if self.kept().baseline.is_some() {
                    self.change_screen().tab = super::Tab::Changes;
                }
                self.turn_to(None, Path::default());
                if !report.html.is_empty() {
                    self.show_step(ImportStep::Answered(report));
                }
            }
            Some((Response::Failed(message), _)) => {
                self.close_dialog();
                self.warn(&message, None);
            }
            _ => {
                self.remote.take();
                // What it drew last would fall behind the design unnoticed.
                let answers = &mut *self.answers.write();
                (answers.panels, answers.marks, answers.failed) = (Vec::new(), Vec::new(), true);
                if matches!(self.screen().dialog, Some(Dialog::Panel(..))) {
                    self.close_dialog();
                }
            }
        }
        if self.remote.borrow().wants_first_match {
            self.take_first_match();
        }
        let is_opening = self
            .remote
            .borrow()
            .queue
            .iter()
            .any(|request| matches!(request, Request::OpenLink(_)));
        if self.screen().opening != is_opening {
            self.change_screen().opening = is_opening;
        }
        self.send_next();
    }

    fn show_answer(&self, answer: Answer) {
        let name = answer.ask.name.as_str();
        let earlier = self
            .answers()
            .panel(name)
            .map(|it| (it.revision, it.ask.subject.clone()));
        let is_first_in_dialog = earlier.is_none() && self.screen().dialog.is_some();
        let has_moved =
            name == "code" && earlier != Some((answer.revision, answer.ask.subject.clone()));
        self.forget_answer(name);
        self.answers.write().panels.push(answer);
        page::after_drawing(Box::new(move || {
            if has_moved {
                page::scroll_within("panel-code", "code-mark");
            }
            if is_first_in_dialog && page::is_focused("dialog-body") {
                page::focus("dialog-body");
            }
        }));
    }

    fn fetch_region(&'static self) {
        let name = self.spec().region().map_or("", |region| region.name);
        if std::mem::replace(&mut self.remote.borrow_mut().region, name) == name || name.is_empty()
        {
            return;
        }
        // Without the file, the checks that need it stay quiet.
        files::fetch(&["regions/", name, ".txt"].concat(), move |text| {
            if let Some(text) = text.filter(|_| self.remote.borrow().region == name) {
                self.context.write().region_file = text.into();
                self.remote.borrow_mut().has_region = false;
                self.scene_changed();
            }
        });
    }
}
