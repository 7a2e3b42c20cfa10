//! Reads a file of values.

use aks_formats::span::FileId;
use aks_formats::text::{self, ReadError};
use aks_formats::tree::Tree;
use aks_spec::Path;
use aks_spec::check::{Finding, Severity};
use aks_spec::limits::FILE_VALUES;

use super::placeholders;
use crate::advice::advice;
use crate::inventory::Fault;
use crate::sources::{Sources, path};
use crate::{bicep, faults, hcl};

/// Marks an entry whose value is the empty text that stands in for a variable of the environment.
pub const BLANK_FALLBACK: &str = ":blank";

/// The `{ name: { value } }` entries of the parameters files, if there are any. A later file wins.
pub fn read(sources: &Sources) -> Result<Option<Tree>, ReadError> {
    let mut all = Vec::new();
    for &file in sources.values() {
        let values = read_one(sources, file).map_err(|error| {
            let name = match sources.values() {
                [_] => "the parameters file",
                _ => &sources[error.at.map_or(file, |it| it.file)].name,
            };
            ReadError::new(format!("In {name}: {error}"))
        })?;
        all.extend(values.entries().iter().cloned());
    }
    Ok(Some(Tree::map_keeping_last(all)).filter(|_| !sources.values().is_empty()))
}

fn read_one(sources: &Sources, file: FileId) -> Result<Tree, ReadError> {
    if path::ends_in(&sources[file].name, &[".tfvars", ".tfvars.json"]) {
        let entry = |value: &Tree| Tree::map([("value", value.clone())]).placed(value.at());
        return Ok(hcl::values(sources, file)?.map_children(entry));
    }
    let text = text::decode(&sources[file].bytes)?;
    if bicep::is_parameters(&sources[file].name, &text) {
        return bicep::parameter_values(sources, file, &text);
    }
    let document = text::read_json_file(file, &text, FILE_VALUES)
        .map_err(|error| advice(file, &text).unwrap_or(error))?;
    document.refuse_repeated_keys()?;
    let values = entries(&document.root).cloned();
    values.ok_or_else(|| ReadError::new("Expected \"parameters\", with a \"value\" for each."))
}

/// The `{ name: { value } }` entries of a parameters file, which may also be given bare.
pub fn entries(file: &Tree) -> Option<&Tree> {
    let is_entry =
        |entry: &Tree| entry.property("value").is_some() || entry.property("reference").is_some();
    let places = [
        file.get("parameters"),
        file.get("properties.parameters"),
        Some(file),
    ];
    places
        .into_iter()
        .flatten()
        .find(|values| values.is_map() && values.entries().iter().all(|(_, entry)| is_entry(entry)))
}

/// The fault of an entry below `path` for which the `owner`, a template or a design, has no parameter.
pub fn undeclared(path: &Path, name: &str, entry: &Tree, owner: &str) -> Fault {
    let message = format!(
        "A value is given for {name}, and the {owner} declares no such parameter. Correct the name, or remove the value."
    );
    let mut finding = Finding::new(&faults::UNDECLARED_VALUE, path.clone().key(name), &message);
    // azd sends only what the template declares.
    if entry.text_at("value").is_some_and(placeholders::is_of_azd) {
        finding.severity = Severity::Warning;
    }
    Fault {
        finding,
        at: entry.at(),
    }
}
