//! What a script does not show, as one character of its text.
//!
//! A shell cuts text up, joins it and parses it again. With a character from Unicode's last private plane for each
//! unknown stretch, all of that is plain work on strings. They become parameters at the very end.

use std::collections::HashMap;

use aks_formats::expression::Expr;
use aks_formats::tree::{Piece, Tree, TreeKind};
use aks_providers::name::words;
use aks_spec::words::capitalised;

use super::value::is_guess;
use crate::address::Address;
use crate::inventory::Parameter;

/// Stands for anything, so two of these need not be equal. It gets a hole of its own once it is stored.
pub const UNKNOWN: &str = "\u{100000}";
const FIRST: u32 = 0x10_0001;
pub const MOST: usize = 65_000;

pub fn is_hole(character: char) -> bool {
    character as u32 >= FIRST - 1
}

pub fn has_holes(text: &str) -> bool {
    text.contains(is_hole)
}

#[derive(Clone)]
pub enum Hole {
    Input(Input),
    Computed(Expr),
    /// What lies at a path of a deployed resource.
    Attribute(Address, String),
}

#[derive(Clone)]
pub struct Input {
    /// What to name its parameter after.
    pub label: String,
    pub description: String,
    pub secret: Option<String>,
    name: Option<String>,
}

#[derive(Default)]
pub struct Holes {
    all: Vec<Hole>,
    /// Those that are the same wherever they are asked for.
    shared: HashMap<String, char>,
    /// In lower case, with how many have each.
    names: HashMap<String, usize>,
    pub parameters: Vec<Parameter>,
    /// Stands for the commands whose output is being taken, so that a diff shows when they change. They may hold a
    /// secret, so it is too short to tell much of them.
    pub mark: u16,
}

fn camel(label: &str) -> String {
    let words = words(label);
    let mut words = words.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    let name = words.fold(first, |name, word| name + &capitalised(word));
    match name.starts_with(|it: char| it.is_ascii_alphabetic()) {
        true => name,
        false => format!("value{name}"),
    }
}

fn input(label: &str, description: &str) -> Input {
    Input {
        label: camel(label),
        description: description.to_owned(),
        secret: None,
        name: None,
    }
}

impl Holes {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    fn add(&mut self, hole: Hole) -> char {
        self.all.push(hole);
        // The script is refused as soon as there are too many.
        char::from_u32(FIRST + self.all.len().min(MOST) as u32 - 1).unwrap_or_default()
    }

    fn share(&mut self, key: String, hole: Hole) -> String {
        let known = self.shared.get(&key).copied();
        let character = known.unwrap_or_else(|| self.add(hole));
        self.shared.insert(key, character);
        character.into()
    }

    pub fn fresh(&mut self, label: &str, description: &str) -> String {
        self.add(Hole::Input(input(label, description))).into()
    }

    /// `$CLUSTER_NAME` and `<cluster-name>` are one.
    pub fn named(&mut self, label: &str, description: &str) -> String {
        let input = input(label, description);
        self.share(input.label.to_lowercase(), Hole::Input(input))
    }

    pub fn placeholder(&mut self, label: &str) -> String {
        self.named(label, "The script has a placeholder for it.")
    }

    pub fn secret(&mut self, label: &str, value: &str) -> String {
        let input = Input {
            secret: Some(value.to_owned()),
            ..input(label, "The script holds it as a secret.")
        };
        self.add(Hole::Input(input)).into()
    }

    pub fn computed(&mut self, expr: Expr) -> String {
        self.share(format!("={expr}"), Hole::Computed(expr))
    }

    pub fn piece(&mut self, piece: Piece) -> String {
        match piece {
            Piece::Text(text) => text,
            Piece::Hole(expr) => self.computed(expr),
        }
    }

    pub fn attribute(&mut self, address: &Address, path: &str) -> String {
        let key = format!("{} {path}", address.id().name_key());
        self.share(key, Hole::Attribute(address.clone(), path.to_owned()))
    }

    /// Gives each [`UNKNOWN`] in the text a hole of its own.
    pub fn fix(&mut self, text: &str, label: &str) -> String {
        let label = match text {
            UNKNOWN => label.to_owned(),
            _ => format!("{label} part"),
        };
        let description = format!(
            "The script works it out as it runs (mark {:04x}).",
            self.mark
        );
        let mut stretches = text.split(UNKNOWN);
        let first = stretches.next().unwrap_or_default().to_owned();
        stretches.fold(first, |all, next| {
            all + &self.fresh(&label, &description) + next
        })
    }

    pub fn add_to_mark(&mut self, word: &str) {
        let bytes = self.show(word).into_bytes();
        self.mark = bytes.iter().fold(self.mark, |mark, byte| {
            mark.wrapping_mul(31).wrapping_add(u16::from(*byte))
        });
    }

    fn index(text: &str) -> Option<usize> {
        let mut characters = text.chars();
        let only = characters.next().filter(|_| characters.next().is_none())?;
        (only as usize).checked_sub(FIRST as usize)
    }

    /// The hole that is the whole of the text.
    pub fn only(&self, text: &str) -> Option<&Hole> {
        self.all.get(Self::index(text)?)
    }

    /// Whether nothing at all is known of the text, not even that it is there.
    pub fn is_open(&self, text: &str) -> bool {
        text == UNKNOWN || matches!(self.only(text), Some(Hole::Input(it)) if it.secret.is_none())
    }

    /// Names the text's hole after its variable, unless it is one of the first `older`.
    pub fn rename(&mut self, text: &str, older: usize, label: &str) {
        let index = Self::index(text).filter(|index| *index >= older);
        if let Some(Hole::Input(input)) = index.and_then(|index| self.all.get_mut(index)) {
            input.label = camel(label);
        }
    }

    /// For a report: `rg-$suffix`.
    pub fn show(&self, text: &str) -> String {
        let shown = text.chars().map(|it| match self.only(&it.to_string()) {
            Some(Hole::Input(input)) => format!("${}", input.label),
            _ if is_hole(it) => "…".into(),
            _ => it.into(),
        });
        shown.collect()
    }

    fn expression(&mut self, character: char) -> Expr {
        let index = Self::index(&character.to_string());
        match index.and_then(|index| self.all.get_mut(index)) {
            Some(Hole::Input(input)) => Expr::parameter(input.name.get_or_insert_with(|| {
                let mut name = input.label.clone();
                while let Some(count) = self.names.get_mut(&name.to_lowercase()) {
                    *count += 1;
                    name += &count.to_string();
                }
                self.names.insert(name.to_lowercase(), 1);
                self.parameters.push(Parameter {
                    name: name.clone(),
                    kind: input.secret.iter().map(|_| "securestring").collect(),
                    description: Some(input.description.clone()),
                    expression: None,
                    withheld: input.secret.clone().filter(|it| !has_holes(it)),
                });
                name
            })),
            Some(Hole::Computed(expr)) => expr.clone(),
            Some(Hole::Attribute(address, path)) => {
                let (address, path) = (address.clone(), path.clone());
                // A name may itself be read from a resource. Following a chain of those could go on for ever.
                let is_read =
                    |it: char| matches!(self.only(&it.to_string()), Some(Hole::Attribute(..)));
                match address
                    .id()
                    .as_text()
                    .is_some_and(|id| id.contains(is_read))
                {
                    true => Tree::opaque("a resource that the script reads").to_expr(),
                    false => self.address(&address).attribute(&path).to_expr(),
                }
            }
            None => Tree::opaque("a command that the script runs").to_expr(),
        }
    }

    pub fn address(&mut self, address: &Address) -> Address {
        let mut address = address.clone();
        let place = &mut address.place;
        let parts = [&mut place.subscription]
            .into_iter()
            .chain(&mut place.group);
        for part in parts.chain(&mut address.names) {
            *part = self.resolve(part);
        }
        address
    }

    fn text(&mut self, text: &str) -> Tree {
        if !has_holes(text) {
            return Tree::text(text);
        }
        Tree::join(text.chars().map(|it| match is_hole(it) {
            true => Piece::Hole(self.expression(it)),
            false => Piece::Text(it.into()),
        }))
    }

    /// The value as an [`crate::inventory::Inventory`] holds it.
    pub fn resolve(&mut self, value: &Tree) -> Tree {
        let likely = value.or_likely();
        let resolved = match likely.kind() {
            TreeKind::Text(text) => self.text(text),
            TreeKind::Map(entries) => Tree::map_keeping_last(
                entries
                    .iter()
                    .map(|(key, value)| (self.text(key).to_key(), self.resolve(value))),
            ),
            _ => likely.map_children(|item| self.resolve(item)),
        };
        let resolved = resolved.placed(value.at());
        // An ID must match the resource's own, whose names are taken as they are.
        match is_guess(value) && Address::parse(&resolved).is_none() {
            true => Tree::uncertain(resolved.to_expr(), Some(resolved)).placed(value.at()),
            false => resolved,
        }
    }
}
