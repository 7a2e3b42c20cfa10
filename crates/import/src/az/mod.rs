//! Reads `az` commands: pasted, in a bash or PowerShell script, or on a Markdown page. Nothing is run.
//!
//! `syntax` parses, `shell` follows variables and branches, and `azure` makes resources of the commands that it meets.

mod azure;
mod files;
mod holes;
mod page;
mod shell;
mod syntax;
mod value;

use std::collections::HashMap;

use aks_formats::text::{ReadError, read_yaml};

use crate::inventory::Inventory;
use crate::outline::Outline;
use crate::reader::{Attempt, Input};
use crate::sources::path;
use page::Code;
use shell::Shell;
use syntax::Dialect;

pub const BASH: &[&str] = &[".sh", ".bash", ".zsh", ".azcli"];
pub const POWERSHELL: &[&str] = &[".ps1", ".psm1"];
pub const PAGES: &[&str] = &[".md", ".markdown", ".mdx"];
const OTHER_READERS: &[&str] = &[
    ".json",
    ".yaml",
    ".yml",
    ".tf",
    ".bicep",
    ".bicepparam",
    ".tfvars",
    ".gyro",
];

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Script(Dialect),
    Pasted,
    Page,
}

/// How one reading of the script goes.
#[derive(Clone, Copy, Default)]
struct Mode {
    is_page: bool,
    /// Reads what the script does not do by default too, since that gave no cluster.
    is_exploring: bool,
    /// Keeps clusters of one name apart.
    has_namesakes: bool,
}

pub fn read(input: &Input) -> Attempt {
    let form = form_of(&input.sources[input.file].name, input.text)?;
    Some(inventory(input, form).map(Into::into))
}

fn inventory(input: &Input, form: Form) -> Result<Inventory, ReadError> {
    let text = files::prepared(input.text).ok_or_else(|| {
        ReadError::new("The script holds a character from U+100000 on. Remove it.")
    })?;
    let (format, codes) = match form {
        Form::Page => ("a page of az commands", page::blocks(&text)),
        Form::Pasted => {
            let code = page::code(text.lines(), 1, Dialect::Bash);
            ("az commands", vec![code])
        }
        Form::Script(dialect) => ("an az script", vec![Code::script(text, dialect)]),
    };
    let mut mode = Mode {
        is_page: form == Form::Page,
        ..Mode::default()
    };
    loop {
        let azure = Shell::new(input, mode).run(&codes)?;
        if !azure.has_cluster() && !mode.is_exploring && mentions(input.text, "create") {
            mode.is_exploring = true;
        } else if azure.has_namesakes() && !mode.has_namesakes {
            mode.has_namesakes = true;
        } else {
            let mut inventory = azure.into_inventory(format)?;
            describe(&mut inventory, input.text);
            return Ok(inventory);
        }
    }
}

/// Our own export has each parameter's description in a comment above `name=${AKS_NAME:?}`.
fn describe(inventory: &mut Inventory, text: &str) {
    let described = text
        .lines()
        .zip(text.lines().skip(1))
        .filter_map(|(above, line)| {
            let (name, outer) = line.strip_suffix(":?}")?.split_once("=${")?;
            let comment = above
                .strip_prefix("# ")
                .and_then(|it| it.strip_prefix(outer)?.strip_prefix(": "));
            outer.starts_with("AKS_").then_some((name, comment))
        });
    let described: HashMap<_, _> = described.collect();
    for parameter in &mut inventory.parameters {
        if let Some(comment) = described.get(&*parameter.name) {
            parameter.description = comment.map(str::to_owned);
        }
    }
}

/// Whether `aks` stands before a word that starts so. An array or a function may stand between `az` and them.
fn mentions(text: &str, verb: &str) -> bool {
    text.match_indices("aks").any(|(at, _)| {
        let after = &text[at + "aks".len()..];
        let next = after.trim_start_matches([' ', '\t', '\r', '\n', '\\', '`', '"', '\'', ',']);
        let is_word = !text[..at].ends_with(|it: char| it.is_alphanumeric() || "-_/".contains(it));
        is_word && next.len() < after.len() && next.starts_with(verb)
    })
}

fn form_of(name: &str, text: &str) -> Option<Form> {
    let first_line = text.lines().next().unwrap_or_default();
    let program = first_line.strip_prefix("#!").unwrap_or_default();
    if path::ends_in(name, POWERSHELL) || program.contains("pwsh") {
        Some(Form::Script(Dialect::PowerShell))
    } else if path::ends_in(name, &[".azcli"]) {
        Some(Form::Pasted)
    } else if path::ends_in(name, BASH) || program.split([' ', '/']).any(|it| it.ends_with("sh")) {
        Some(Form::Script(Dialect::Bash))
    } else if path::ends_in(name, OTHER_READERS) || !mentions(text, "") {
        None
    } else if path::ends_in(name, PAGES) && !text.starts_with('{') {
        Some(Form::Page)
    } else {
        form_by_content(text)
    }
}

/// A spec, a template or a pipeline may quote commands, but starts as no script does.
fn form_by_content(text: &str) -> Option<Form> {
    const OPENINGS: &str = "az set if for while echo source . function param sudo cd read readonly declare \
        export printf write-host try <# [cmdletbinding";
    let has_command = || {
        let verbs = [
            "create",
            "nodepool",
            "maintenanceconfiguration",
            "update",
            "enable-addons",
        ];
        verbs.iter().any(|verb| mentions(text, verb))
    };
    let mut lines = text.lines().map(str::trim);
    let first = lines.find(|it| !it.is_empty() && !it.starts_with('#'))?;
    let word = page::without_prompt(first)
        .split([' ', '('])
        .next()?
        .to_ascii_lowercase();
    let is_data = || {
        first.starts_with(['{', '/', '@'])
            || first.ends_with(['{', '['])
            || first.contains(" = ")
            || first.starts_with("[{")
            || read_yaml(text).is_ok_and(|it| it.root.is_map())
    };
    // Bicep's `param` has a name after it.
    let is_opening = OPENINGS.split(' ').any(|it| it == word)
        && (word != "param"
            || page::without_prompt(first)[word.len()..]
                .trim_start()
                .chars()
                .next()
                .is_none_or(|it| it == '('));
    if !has_command() {
        None
    } else if text.lines().any(|line| page::opening(line).is_some()) && !is_data() {
        Some(Form::Page)
    } else {
        (is_opening || page::starts_command(first) || first.ends_with("() {"))
            .then_some(Form::Pasted)
    }
}

pub fn outline(path: &str, text: &str) -> Outline {
    let sourced = text.lines().filter_map(|line| {
        let line = line.rsplit("&&").next()?.trim();
        let name = line.strip_prefix("source ").or(line.strip_prefix(". "))?;
        // What stands before the last variable or substitution is taken for the script's own folder.
        let name = match name.rfind(['$', ')']) {
            Some(at) => name[at..].split_once(['/', '\\'])?.1,
            None => name,
        };
        let name = name.split_whitespace().next()?.trim_matches(['"', '\'']);
        files::places(path, name).into_iter().next()
    });
    let creates = |code: &str| {
        let mut parts = code
            .split('\n')
            .filter(|it| !it.trim_start().starts_with('#'));
        parts.any(|line| mentions(line, "create"))
    };
    Outline {
        has_cluster: match path::ends_in(path, PAGES) {
            true => {
                mentions(text, "create") && page::blocks(text).iter().any(|it| creates(&it.text))
            }
            false => creates(text),
        },
        uses: sourced.collect(),
    }
}
