//! The resources that a script's `az` commands make, as they stand after each command.

mod arguments;
mod cluster;
mod fields;
mod finish;
mod pools;
mod query;
mod resources;
mod surroundings;

use std::collections::{HashMap, HashSet};

use aks_formats::span::Span;
use aks_formats::text::ReadError;
use aks_formats::tree::{Piece, Tree};
use aks_providers::az::{Action, COMMANDS, Command, Form};
use aks_spec::ResourceType;

use super::files::Files;
use super::holes::{Holes, has_holes};
use super::value::{Truth, is_guess, settled, text, unknown};
use super::{Mode, mentions};
use crate::address::{Address, Place};
use crate::report::{Note, NoteKind};
use arguments::Call;
use fields::Item;

const MOST_RESOURCES: usize = 5_000;
const MOST_NOTES: usize = 5_000;
/// The verbs of commands that change something in Azure.
const CHANGES: &str = "create add update set enable disable attach assign join remove";
/// What such commands may change without a bearing on any resource.
const OF_THE_TOOL: &str = "account extension config configure cloud provider feature bicep";

const MAYBE_MADE: &str =
    "Whether the script makes it depends on a value that is not known. It was read.";

/// A choice that the text does not decide, and one of its ways.
pub type Branch = (usize, usize);

struct Made {
    address: Address,
    item: Item,
    /// The ways that the script took to make it.
    branches: Vec<Branch>,
    /// Those of them that do more than look whether it exists.
    conditions: Vec<Branch>,
    /// A pool that is sent inside its cluster.
    is_inline: bool,
    is_gone: bool,
}

pub struct Azure<'a> {
    pub files: Files<'a>,
    pub holes: Holes,
    /// The ways that lead to the running command.
    pub branches: Vec<Branch>,
    /// Whether the running command is one that the script does not run by default.
    pub is_muted: bool,
    mode: Mode,
    made: Vec<Made>,
    /// Positions in `made` by [`key`], in order.
    index: HashMap<String, Vec<usize>>,
    /// What the script looked for before it made it, and on which ways.
    sought: HashMap<String, Vec<Branch>>,
    /// The ID of each resource that is locked against deletion.
    locks: Vec<Tree>,
    clusters: usize,
    has_namesakes: bool,
    has_deployments: bool,
    attaches_zones: bool,
    default_group: Option<Tree>,
    default_location: Option<Tree>,
    notes: Vec<Note>,
    noted: HashSet<(String, Option<Span>)>,
    /// The first syntax error that keeps an `az aks` command from being read.
    error: Option<ReadError>,
}

fn key(address: &Address) -> String {
    address.id().name_key()
}

impl<'a> Azure<'a> {
    pub(super) fn new(files: Files<'a>, mode: Mode) -> Self {
        Self {
            files,
            holes: Holes::default(),
            branches: Vec::new(),
            is_muted: false,
            mode,
            made: Vec::new(),
            index: HashMap::new(),
            sought: HashMap::new(),
            locks: Vec::new(),
            clusters: 0,
            has_namesakes: false,
            has_deployments: false,
            attaches_zones: false,
            default_group: None,
            default_location: None,
            notes: Vec::new(),
            noted: HashSet::new(),
            error: None,
        }
    }

    pub fn count(&self) -> usize {
        self.made.len()
    }

    pub fn has_cluster(&self) -> bool {
        self.clusters > 0
    }

    pub fn has_namesakes(&self) -> bool {
        self.has_namesakes
    }

    /// A loop gives each note once.
    pub fn note(&mut self, kind: NoteKind, path: &str, message: &str, at: Option<Span>) {
        if self.notes.len() < MOST_NOTES && self.noted.insert((format!("{path} {message}"), at)) {
            self.notes.push(Note::new(kind, path, message).placed(at));
        }
    }

    pub fn leave_out(&mut self, path: &str, message: &str, at: Option<Span>) {
        self.note(NoteKind::NotCarried, path, message, at);
    }

    /// No error may rest on the resources from this position on.
    pub fn doubt_since(&mut self, position: usize) {
        for made in self.made.iter_mut().skip(position) {
            made.item.is_doubted = true;
        }
    }

    pub fn syntax_error(&mut self, error: ReadError, unread: &str) {
        if unread.split_whitespace().any(|it| it.ends_with("az")) {
            let message = format!("{} The commands after it were not read.", error.message);
            self.note(NoteKind::NotRead, "the script", &message, error.at);
        }
        if ["create", "update", "nodepool add", "enable-addons"]
            .iter()
            .any(|it| mentions(unread, it))
        {
            self.error.get_or_insert(error);
        }
    }

    pub fn stray_flag(&mut self, flag: &str, at: Span) {
        let message =
            "It starts a line, and the line before does not go on, so no command gets it.";
        self.leave_out(flag, message, Some(at));
        let line = at.start.line;
        for made in self.made.iter_mut().rev().take(2) {
            made.item.is_doubted |= made
                .item
                .body
                .at()
                .is_some_and(|it| it.end.line + 20 > line);
        }
    }

    /// Takes up a setting of `az` itself.
    pub fn configure(&mut self, name: &str, value: &Tree) {
        match name {
            "AZURE_DEFAULTS_GROUP" | "defaults.group" => self.default_group = Some(value.clone()),
            "AZURE_DEFAULTS_LOCATION" | "defaults.location" => {
                self.default_location = Some(value.clone())
            }
            _ => {}
        }
    }

    /// Whether the command succeeds, and what it prints. `words` follow `az`.
    pub fn run(&mut self, words: &[Tree], at: Span) -> Result<(Truth, Tree), ReadError> {
        let texts: Vec<_> = words.iter().map(text).collect();
        let names: Vec<&str> = texts
            .iter()
            .map(|it| &**it)
            .take_while(|it| !it.starts_with('-'))
            .take(6)
            .collect();
        if names.len() == words.len() && names.len() < 4 && !names.iter().any(|it| has_holes(it))
            || texts.iter().any(|it| it == "--help" || it == "-h")
        {
            return Ok((Truth::Unknown, self.of_account(&names, words)));
        }
        for length in (1..names.len()).rev() {
            let (noun, verb, rest) = (
                names[..length].join(" "),
                names[length],
                &words[length + 1..],
            );
            if let Some(command) = Command::find(&noun, verb) {
                let output = self.change(command, rest, at)?;
                return Ok((Truth::Known(true), output));
            }
            let creating = COMMANDS
                .iter()
                .find(|it| it.noun == noun && it.action == Action::Create);
            if let Some(command) = creating.filter(|_| ["show", "exists"].contains(&verb)) {
                return Ok(self.show(*command, verb, rest, at));
            }
        }
        if names == ["lock", "create"]
            && let Some(id) = self.locked(words).filter(|_| !self.is_muted)
        {
            if !self.branches.is_empty() {
                self.note(NoteKind::Assumed, "az lock create", MAYBE_MADE, Some(at));
            }
            self.locks.push(id.placed(Some(at)));
            return Ok((Truth::Known(true), unknown()));
        }
        self.other_command(&names, words, at);
        Ok((Truth::Unknown, self.of_account(&names, words)))
    }

    fn other_command(&mut self, names: &[&str], words: &[Tree], at: Span) {
        let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word);
        let is_plain = |name: &&&str| {
            name.chars()
                .all(|it| it.is_ascii_lowercase() || "-8".contains(it))
        };
        let plain: Vec<_> = names.iter().take_while(is_plain).copied().collect();
        let verb = plain
            .iter()
            .position(|it| is_in(CHANGES, it.split('-').next().unwrap_or(it)));
        if let ["configure" | "config", ..] = names {
            for word in words {
                if let Some((name, value)) = text(word).split_once('=') {
                    let name = format!("defaults.{}", name.trim_start_matches("defaults."));
                    self.configure(&name, &super::value::reworded(word, value));
                }
            }
        } else if let Some(verb) = verb.filter(|_| !is_in(OF_THE_TOOL, names[0]) && !self.is_muted)
        {
            self.has_deployments |= is_in("deployment resource stack", names[0]);
            let title = format!("az {}", plain[..=verb].join(" "));
            self.leave_out(
                &title,
                "A design has no place for what this command does.",
                Some(at),
            );
        } else if names.first() == Some(&"aks") && names.iter().any(|it| has_holes(it)) {
            self.leave_out(
                "az aks",
                "Which command this is depends on a value that is not known.",
                Some(at),
            );
        }
    }

    fn change(&mut self, command: Command, words: &[Tree], at: Span) -> Result<Tree, ReadError> {
        if self.is_muted {
            let message = "The script does not run it by default, so it was not read.";
            self.leave_out(
                &format!("az {} {}", command.noun, command.verb()),
                message,
                Some(at),
            );
            return Ok(unknown());
        }
        if self.made.len() > MOST_RESOURCES {
            let message =
                format!("The script makes more than the limit of {MOST_RESOURCES} resources.");
            return Err(ReadError::at(at, message));
        }
        let call = self.parse(command, words, at);
        let addresses = self.addresses(&call);
        for address in &addresses {
            match command.action {
                Action::Create => self.create(&call, address.clone())?,
                _ => self.update(&call, address)?,
            }
        }
        Ok(self.answer(&call, &addresses[0]))
    }

    fn place(&mut self, call: &Call) -> Place {
        let group = call
            .of_form(Form::Group)
            .cloned()
            .or(self.default_group.clone());
        let group = group.unwrap_or_else(|| Tree::text(self.holes.piece(Piece::group())));
        Place {
            subscription: Tree::text(self.holes.piece(Piece::subscription())),
            group: Some(self.name(&group)),
        }
    }

    /// A name is what other resources find one by, so a default stands as it is.
    fn name(&mut self, value: &Tree) -> Tree {
        if is_guess(value) {
            let message = "This name is a default, or one of several that the script may use.";
            self.note(
                NoteKind::Assumed,
                &self.holes.show(&text(value)),
                message,
                value.at(),
            );
        }
        settled(value)
    }

    /// What the call is about: one resource, or a child of each cluster that its parent's name may mean.
    fn addresses(&mut self, call: &Call) -> Vec<Address> {
        let (place, kind) = (self.place(call), call.command.kind);
        let mut name = |form, label: &str| match call.of_form(form) {
            Some(name) => self.name(name),
            None if kind == ResourceType::RoleAssignment => {
                Tree::text(format!("grant {}", self.made.len()))
            }
            None => Tree::text(self.holes.named(label, "The script does not name it.")),
        };
        let own = name(Form::Name, &format!("{} name", call.command.noun));
        let Some(parent) = kind.definition().parent else {
            return vec![Address::new(place, kind.arm_type(), [own])];
        };
        let parent = Address::new(
            place,
            parent.arm_type(),
            [name(Form::Parent, "parent name")],
        );
        let mut parents: Vec<_> = self
            .standing(&parent)
            .iter()
            .map(|it| self.made[*it].address.clone())
            .collect();
        parents.dedup();
        parents.extend(parents.is_empty().then_some(parent));
        parents
            .iter()
            .map(|it| it.child(kind.segment(), own.clone()))
            .collect()
    }
}
