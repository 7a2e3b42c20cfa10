//! What is being shown, as opposed to what is being designed.

use aks_protocol::{Ask, TARGET};
use aks_spec::{Map, Path, catalog::Section, check::Finding};

use super::{ImportStep, Listed};

/// The code pane is drawn from a multiple of this many lines, so that most scrolling asks for nothing.
const CODE_STRIDE: usize = 40;

pub struct Screen {
    /// `None` for the overview.
    pub section: Option<Section>,
    /// The row whose form is open, inside the rows that hold it.
    pub open: Path,
    pub filter: Filter,
    /// Fields visited on this page. They stay in view even when emptied, the last being in use.
    pub visited: Vec<Path>,
    pub tab: Tab,
    pub pane: Pane,
    pub dialog: Option<Dialog>,
    /// Choices made in the worker's panels. Those made in a dialog last only as long as it does.
    pub options: Map,
    pub dialog_options: Map,
    pub code_line: usize,
    pub notice: Option<Notice>,
    pub toast: &'static str,
    /// A link is being opened, and the design behind it is not the one asked for.
    pub opening: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    Essentials,
    Set,
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Code,
    Problems,
    Changes,
}

/// The pane in front, where there is no room for all three.
#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Outline,
    Form,
    Side,
}

pub enum Dialog {
    /// One of the worker's panels, and the field that it is for.
    Panel(String, Option<Path>),
    Drafts(Vec<Listed>),
    Import(ImportStep),
    Dismiss(Finding),
}

pub struct Notice {
    pub text: String,
    /// Something to offer as a file, lest it be lost.
    pub rescue: Option<String>,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            section: Some(Section::Basics),
            open: Path::default(),
            filter: Filter::Essentials,
            visited: Vec::new(),
            tab: Tab::Code,
            pane: Pane::Form,
            dialog: None,
            options: Map::from([(TARGET, "bicep".into())]),
            dialog_options: Map::default(),
            code_line: 0,
            notice: None,
            toast: "",
            opening: false,
        }
    }
}

impl Screen {
    pub fn code_start(line: usize) -> usize {
        (line / CODE_STRIDE).saturating_sub(1) * CODE_STRIDE
    }

    /// The worker's panel that belongs to the open page.
    pub fn page_panel(&self) -> Option<&'static str> {
        match self.section {
            None => Some("overview"),
            Some(Section::Network) => Some("addresses"),
            Some(Section::Pools) if self.open.len() < 2 => Some("cost"),
            _ => None,
        }
    }

    /// The panels in view.
    pub fn panels(&self) -> Vec<&str> {
        let mut panels = vec!["totals"];
        panels.extend(self.page_panel());
        panels.extend_from_slice(match self.tab {
            Tab::Code => &["code-tools", "code"],
            Tab::Changes => &["changes"],
            Tab::Problems => &[],
        });
        if let Some(Dialog::Panel(name, _)) = &self.dialog
            && !panels.contains(&name.as_str())
        {
            panels.push(name);
        }
        panels
    }

    /// What the worker needs to know to draw a panel.
    pub fn ask(&self, name: &str) -> Ask {
        let mut ask = Ask {
            name: name.into(),
            subject: None,
            options: self.options.clone(),
        };
        match &self.dialog {
            Some(Dialog::Panel(open, subject)) if open == name => {
                ask.subject = subject.clone();
                for (option, value) in self.dialog_options.iter() {
                    ask.options.insert(option, value.clone());
                }
            }
            _ if name == "code" => {
                ask.subject = self.visited.last().cloned();
                ask.options.insert("start", (self.code_line as i64).into());
            }
            _ => {}
        }
        ask
    }
}
