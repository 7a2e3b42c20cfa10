//! Imports run in a worker of their own, which can be stopped without disturbing the panels.

use std::rc::Rc;

use aks_protocol::{Import, Request, Response, View};
use aks_spec::limits;
use web_sys::FileList;

use super::{Dialog, State, Tab};
use crate::browser::{
    files,
    worker::{Reply, Worker},
};

pub enum ImportStep {
    /// With the reason why the last try failed, if it did.
    Pick(String),
    Working(String),
    /// The report, or the clusters to choose from.
    Answered(View),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Design,
    Baseline,
}

#[derive(Default)]
pub struct Importer {
    purpose: Purpose,
    /// Kept while the dialog is open, for the choice of a cluster.
    files: Vec<(String, Vec<u8>)>,
    worker: Option<Worker>,
    busy: bool,
}

impl State {
    pub fn start_import(&'static self, purpose: Purpose) {
        self.cancel_import();
        self.importer.borrow_mut().purpose = purpose;
        self.load_importer();
        self.show_step(ImportStep::Pick(String::new()));
    }

    pub fn import_purpose(&self) -> Purpose {
        self.importer.borrow().purpose
    }

    pub fn import_files(&'static self, list: &FileList) {
        files::read(list, limits::FILE_BYTES, |files| match files {
            Some(files) => self.import(files),
            None => self.show_step(ImportStep::Pick(
                "The browser could not read that. Choose files, not a folder.".into(),
            )),
        });
    }

    pub fn import_text(&'static self, text: String) {
        self.import(vec![(String::new(), text.into_bytes())]);
    }

    fn import(&'static self, files: Vec<(String, Vec<u8>)>) {
        self.importer.borrow_mut().files = files;
        self.send_import(None);
    }

    pub(super) fn import_cluster(&'static self, cluster: &str) {
        self.send_import(Some(cluster.into()));
    }

    pub(super) fn cancel_import(&self) {
        let idle = self.importer.take();
        if !idle.busy {
            self.importer.borrow_mut().worker = idle.worker;
        }
    }

    fn load_importer(&'static self) {
        let importer = &mut *self.importer.borrow_mut();
        if importer.busy || importer.worker.is_none() {
            importer.worker = Worker::start(Rc::new(|reply| self.receive_import(reply)));
        }
    }

    fn send_import(&'static self, cluster: Option<String>) {
        self.load_importer();
        self.show_step(ImportStep::Working("Reading…".into()));
        let mut importer = self.importer.borrow_mut();
        importer.busy = true;
        let names = importer
            .files
            .iter()
            .map(|(name, _)| name.clone())
            .collect();
        if let Some(worker) = &importer.worker {
            return worker.send(
                &Request::Import(
                    self.scene(),
                    Import {
                        names,
                        cluster,
                        ..Import::default()
                    },
                ),
                &importer.files,
            );
        }
        drop(importer);
        self.receive_import(None);
    }

    fn receive_import(&'static self, reply: Reply) {
        let was_busy = std::mem::take(&mut self.importer.borrow_mut().busy);
        let step = match reply.map(|(response, _)| response) {
            Some(Response::Progress(text)) => {
                self.importer.borrow_mut().busy = true;
                return self.change_screen().dialog =
                    Some(Dialog::Import(ImportStep::Working(text)));
            }
            Some(Response::Amended(spec, baseline, report)) => {
                if self.import_purpose() == Purpose::Baseline {
                    self.set_baseline(Some(spec));
                    self.show_tab(Tab::Changes);
                } else {
                    self.replace(spec, baseline);
                }
                ImportStep::Answered(report)
            }
            Some(Response::Choice(view)) => ImportStep::Answered(view),
            Some(Response::Failed(message)) => ImportStep::Pick(message),
            _ => {
                self.importer.borrow_mut().worker = None;
                ImportStep::Pick("The importer stopped, or could not be loaded. Check the connection and try again.".into())
            }
        };
        if was_busy {
            self.show_step(step);
        }
    }

    pub(super) fn show_step(&'static self, step: ImportStep) {
        self.open_dialog(Dialog::Import(step));
    }
}
