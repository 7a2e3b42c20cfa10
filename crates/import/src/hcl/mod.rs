//! Terraform and OpenTofu source, evaluated as far as that can be done without a provider, a state or a network.
//!
//! `syntax` parses a file, and `folder` joins a module's files. The `Evaluator` works each value out when it is first
//! read. `inventory` asks it for the resources that a design can hold, and reads them as it would a plan's.

mod arguments;
mod evaluator;
mod expression;
mod folder;
mod functions;
mod inventory;
mod modules;
mod moves;
mod operators;
mod repetition;
mod resources;
mod syntax;
mod template;
mod traversal;
mod types;
mod unknown;
mod value;
mod variables;
mod versions;

use std::rc::Rc;
pub use variables::is_automatic;

use aks_formats::span::FileId;
use aks_formats::text::ReadError;
use aks_formats::tree::Tree;

use evaluator::{Evaluator, Scope};
use folder::{ENDINGS, Folder};
use modules::{Module, is_local};
use syntax::Body;
use value::Stop;

use crate::outline::Outline;
use crate::reader::{Attempt, Contents, Input};
use crate::sources::{Sources, Unavailable, path};

/// The blocks that a file may start with.
const OPENINGS: [&str; 8] = [
    "resource",
    "data",
    "module",
    "variable",
    "output",
    "provider",
    "locals",
    "terraform",
];

/// A file with Terraform's ending brings its whole folder. Other text is known by how it starts, and comes alone.
pub fn read(input: &Input) -> Attempt {
    let is_whole_folder = folder::is_configuration(&input.sources[input.file].name);
    (is_whole_folder || starts_as_terraform(input.text)).then(|| contents(input, is_whole_folder))
}

fn contents(input: &Input, is_whole_folder: bool) -> Result<Contents, ReadError> {
    let sources = input.sources;
    let path = path::folder(&sources[input.file].name);
    let refusal = |reason| match reason {
        Unavailable::PastLimit(error) => error,
        reason => ReadError::new(format!("A file in its folder {reason}.")),
    };
    let (root, mut files) = if is_whole_folder {
        let root = Folder::open(sources, path).map_err(refusal)?;
        (
            root,
            variables::automatic_files(sources, path).map_err(refusal)?,
        )
    } else {
        (Folder::of_files(sources, path, &[input.file]), Vec::new())
    };
    files.extend(sources.values());
    let mut given = Body::default();
    for file in files {
        given
            .attributes
            .extend(variables::values_in(sources, file)?.attributes);
    }
    let evaluator = Evaluator {
        // The app may be given one file of many.
        is_whole_folder: is_whole_folder && root.file_count > 1,
        installed: modules::installed(sources, path),
        ..Evaluator::new(sources, root, given)
    };
    Ok(evaluator.inventory().map_err(refusal_of)?.into())
}

fn refusal_of(stop: Stop) -> ReadError {
    match stop {
        Stop::Refused(error) => *error,
        Stop::Invalid(reason) => {
            ReadError::new(format!("It cannot be evaluated, because {reason}."))
        }
        Stop::Unknown => ReadError::new("It depends on a value that is not known."),
    }
}

fn starts_as_terraform(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(end) = [("#", "\n"), ("//", "\n"), ("/*", "*/")]
        .iter()
        .find_map(|(start, end)| rest.starts_with(start).then_some(end))
    {
        rest = rest
            .split_once(end)
            .map_or("", |(_, after)| after)
            .trim_start();
    }
    if let Some(json) = rest.strip_prefix('{') {
        let key = json
            .trim_start()
            .strip_prefix('"')
            .and_then(|it| it.split('"').next());
        let declares = ["\"azurerm_kubernetes_", "\"azapi_resource\"", "\"source\""];
        return key.is_some_and(|key| key == "//" || OPENINGS.contains(&key))
            && declares.iter().any(|it| text.contains(it));
    }
    let line = rest.lines().next().unwrap_or_default();
    let Some((header, _)) = line.split_once('{') else {
        return false;
    };
    let first = header.split([' ', '\t', '"']).next().unwrap_or_default();
    // Bicep has some of the same words.
    OPENINGS.contains(&first) && !header.contains(['=', '\'', ':'])
}

/// The values of a `.tfvars` file, by name.
pub fn values(sources: &Sources, file: FileId) -> Result<Tree, ReadError> {
    let given = variables::values_in(sources, file)?;
    let evaluator = Evaluator::new(sources, Folder::default(), Body::default());
    let module = Module::root(Rc::default());
    let entries = given.attributes.iter().map(|(name, code)| {
        let value = evaluator
            .literal(code, Scope::of(&module))
            .map_err(refusal_of)?;
        match value.to_tree() {
            tree if tree.to_value().is_some() => Ok((name.clone(), tree)),
            _ => Err(ReadError::at(
                code.at(),
                "A file of values may hold only literals.",
            )),
        }
    });
    Ok(Tree::map(entries.collect::<Result<Vec<_>, _>>()?))
}

/// Only a file with a telling word in it is parsed.
pub fn outline(path: &str, text: &str) -> Outline {
    let mut outline = Outline::default();
    let has = |word| text.contains(word);
    let is_telling = has("azurerm_kubernetes_") || has("anagedClusters@") || has("anagedclusters@");
    if !path::ends_in(path, &ENDINGS) || !(is_telling || has("module") && has("source")) {
        return outline;
    }
    let Ok(body) = folder::parse(FileId::default(), text) else {
        outline.has_cluster = is_telling;
        return outline;
    };
    for block in &body.blocks {
        let source = block.body.get("source").and_then(|it| it.as_text());
        match (
            block.kind.as_str(),
            block.labels.first().map(String::as_str),
            source,
        ) {
            (
                "resource",
                Some("azurerm_kubernetes_cluster" | "azurerm_kubernetes_automatic_cluster"),
                _,
            ) => {
                outline.has_cluster = true;
            }
            ("resource", Some("azapi_resource"), _) => {
                let kind = block.body.get("type").and_then(|it| it.as_text());
                let kind = kind.unwrap_or(text).to_ascii_lowercase();
                outline.has_cluster |= kind.contains("/managedclusters@");
            }
            ("module", _, Some(source)) if is_local(source) => {
                outline.uses.push(path::join(path::folder(path), source));
            }
            ("module", _, Some(source)) => outline.has_cluster |= suggests_cluster(source),
            _ => {}
        }
    }
    outline
}

/// Whether a remote module's name does.
fn suggests_cluster(source: &str) -> bool {
    let source = source.to_ascii_lowercase();
    let mut words = source.split(|it: char| !it.is_ascii_alphanumeric());
    words.any(|word| {
        ["aks", "managedcluster"].contains(&word)
            || word == "kubernetes" && source.contains("azure")
    })
}
