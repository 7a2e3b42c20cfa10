//! Text in a parameters file that a tool or a person replaces before the deployment.

use aks_formats::tree::Tree;

const OF_AZD: (&str, &str) = ("${", "}");

/// What opens and closes one inside a text: azd, envsubst and GitHub Actions; Azure Pipelines and azd's commands;
/// Octopus and token replacement; Jinja and Mustache.
const MARKS: [(&str, &str); 5] = [OF_AZD, ("$(", ")"), ("#{", "}"), ("__", "__"), ("{{", "}}")];

/// Whether the value is a text with a placeholder in it.
pub fn is_in(value: &Tree) -> bool {
    let text = value.as_text().unwrap_or_default();
    let is_variable = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && name
                .chars()
                .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
    };
    MARKS.iter().any(|marks| holds(text, *marks))
        || text.strip_prefix('$').is_some_and(is_variable)
        || text.starts_with('<') && text.ends_with('>')
        || is_of_gallery(value)
}

pub fn is_of_azd(text: &str) -> bool {
    holds(text, OF_AZD)
}

/// The quickstart gallery's stand-ins, which its test pipeline replaces.
pub fn is_of_gallery(value: &Tree) -> bool {
    let text = value.as_text().unwrap_or_default();
    ["GEN-", "GET-PREREQ-"]
        .iter()
        .any(|start| text.starts_with(start))
}

fn holds(text: &str, (open, close): (&str, &str)) -> bool {
    let inside = text
        .split_once(open)
        .and_then(|(_, rest)| rest.split_once(close));
    inside.is_some_and(|(name, _)| !name.is_empty())
}

/// The value at `path` with each placeholder in it unknown. Its text is not kept, since its default may be a secret.
pub fn as_unknowns(value: &Tree, path: &str) -> Tree {
    if is_in(value) {
        return Tree::opaque(&format!("a placeholder in the parameters file, at {path}"));
    }
    let mut keys = value.entries().iter().map(|(key, _)| key);
    let mut positions = 0..;
    value.map_children(|child| match keys.next() {
        Some(key) => as_unknowns(child, &format!("{path}.{key}")),
        None => as_unknowns(child, &format!("{path}[{}]", positions.next().unwrap_or(0))),
    })
}
