//! The `${name.property[0]["key"]}` of Pulumi YAML.

use aks_formats::tree::Tree;

#[derive(Debug, PartialEq)]
pub enum Part<'a> {
    Text(&'a str),
    /// A name, and the keys and positions after it.
    Access(Vec<&'a str>),
}

/// `None` if an expression is not closed.
pub fn parse(mut text: &str) -> Option<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    while let Some((before, after)) = text.split_once('$') {
        parts.extend((!before.is_empty()).then_some(Part::Text(before)));
        text = match after.strip_prefix('{') {
            Some(inside) => {
                let (path, rest) = access(inside)?;
                parts.push(Part::Access(path));
                rest
            }
            None => {
                parts.push(Part::Text("$"));
                after.strip_prefix('$').unwrap_or(after)
            }
        };
    }
    parts.extend((!text.is_empty()).then_some(Part::Text(text)));
    Some(parts)
}

fn access(mut text: &str) -> Option<(Vec<&str>, &str)> {
    let mut path = Vec::new();
    loop {
        let step;
        (step, text) = if let Some(rest) = text.strip_prefix('}') {
            return (!path.is_empty()).then_some((path, rest));
        } else if let Some(rest) = text.strip_prefix("[\"") {
            rest.split_once("\"]")?
        } else if let Some(rest) = text.strip_prefix('[') {
            rest.split_once(']')?
        } else {
            let rest = text.strip_prefix('.').unwrap_or(text);
            rest.split_at(rest.find(['.', '[', '}'])?)
        };
        path.push(step);
    }
}

/// The value under some keys and positions, unless it is null.
pub fn descend<'a>(start: &'a Tree, path: &[&str]) -> Option<&'a Tree> {
    let step = |value: &'a Tree, step: &&str| match value.as_list() {
        Some(items) => items.get(step.parse::<usize>().ok()?),
        None => value
            .entries()
            .iter()
            .find(|(key, _)| **key == **step)
            .map(|(_, child)| child),
    };
    path.iter()
        .try_fold(start, step)
        .filter(|value| !value.is_null())
}
