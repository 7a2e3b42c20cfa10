//! Which resources an expression of a plan reads, through variables, module outputs and `for_each`.

use std::collections::{HashMap, HashSet};

use super::list;
use crate::tree::Tree;

/// How many references one expression may lead through.
const MOST_STEPS: usize = 512;

pub(super) struct Configuration<'a> {
    root: Option<&'a Tree>,
    /// The instances of each resource, by its module's address and its own address there.
    instances: HashMap<(&'a str, String), Vec<&'a Tree>>,
    /// Each resource's block, by the names of the calls that lead to its module and its own address there.
    blocks: HashMap<(Vec<&'a str>, &'a str), &'a Tree>,
}

/// Where an expression stands.
pub(super) struct Site<'a> {
    module: String,
    /// The resource or module call.
    block: Option<&'a Tree>,
    /// Its key in `for_each` or `count`, as JSON.
    key: Option<String>,
}

/// A result of a resource. The label is empty for a source that the plan does not show, such as a local value.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Target<'a> {
    pub label: &'a str,
    pub type_name: &'a str,
    pub path: String,
}

impl<'a> Site<'a> {
    pub fn expressions(&self) -> Option<&'a Tree> {
        self.block?.get("expressions")
    }
}

impl<'a> Configuration<'a> {
    pub fn new(root: Option<&'a Tree>, planned: &[(&'a str, &'a Tree)]) -> Self {
        let mut instances: HashMap<_, Vec<_>> = HashMap::new();
        for (module, resource) in planned {
            instances
                .entry((*module, local_address(resource)))
                .or_default()
                .push(*resource);
        }
        let mut blocks = HashMap::new();
        let mut modules: Vec<(Vec<&str>, &Tree)> =
            root.map(|root| (Vec::new(), root)).into_iter().collect();
        while let Some((calls, module)) = modules.pop() {
            blocks.extend(
                list(module, "resources")
                    .iter()
                    .filter_map(|block| Some(((calls.clone(), block.text_at("address")?), block))),
            );
            for (name, call) in module.get("module_calls").map_or(&[][..], Tree::entries) {
                modules.extend(
                    call.get("module")
                        .map(|inner| ([&calls[..], &[&**name]].concat(), inner)),
                );
            }
        }
        Self {
            root,
            instances,
            blocks,
        }
    }

    pub fn site(&self, module: &str, resource: &Tree) -> Site<'a> {
        let (calls, address) = (calls(module), local_address(resource));
        let names: Vec<&str> = calls.iter().map(|call| call.name).collect();
        let blocks: &HashMap<(Vec<&str>, &str), &'a Tree> = &self.blocks;
        Site {
            module: module.to_owned(),
            block: blocks.get(&(names, address.as_str())).copied(),
            key: key_of(resource),
        }
    }

    /// Each once, in the order in which the expression reads them.
    pub fn targets(&self, site: &Site<'a>, expression: &Tree) -> Vec<Target<'a>> {
        let mut search = Search {
            configuration: self,
            found: Vec::new(),
            steps: 0,
        };
        search.expression(site, expression, "", 0);
        let mut seen = HashSet::new();
        search
            .found
            .into_iter()
            .filter(|target| seen.insert(target.clone()))
            .collect()
    }

    /// The call that leads to a module.
    fn call(&self, calls: &[Call]) -> Option<&'a Tree> {
        let (last, outer) = calls.split_last()?;
        let module = if outer.is_empty() {
            self.root
        } else {
            self.call(outer)?.get("module")
        };
        module?.get("module_calls")?.property(last.name)
    }
}

struct Search<'a, 'b> {
    configuration: &'b Configuration<'a>,
    found: Vec<Target<'a>>,
    steps: usize,
}

impl<'a> Search<'a, '_> {
    /// `attribute` is what the reader takes from the expression's value, in case that is a whole resource.
    fn expression(&mut self, site: &Site<'a>, expression: &Tree, attribute: &str, depth: usize) {
        const DEEPEST: usize = 32;
        let references: Vec<&str> = list(expression, "references")
            .iter()
            .filter_map(Tree::as_text)
            .collect();
        self.steps += references.len();
        if self.steps > MOST_STEPS || depth > DEEPEST {
            return self.found.push(Target::default());
        }
        // Each reference is followed by its own prefixes, which say nothing more.
        let is_prefix = |short: &str, long: &str| {
            long.strip_prefix(short)
                .is_some_and(|rest| rest.starts_with(['.', '[']))
        };
        let is_keyed = references
            .iter()
            .any(|reference| ["each.key", "count.index"].contains(reference));
        for (position, reference) in references.iter().enumerate() {
            if position == 0 || !is_prefix(reference, references[position - 1]) {
                self.reference(site, &split(reference), is_keyed, attribute, depth + 1);
            }
        }
    }

    fn reference(
        &mut self,
        site: &Site<'a>,
        steps: &[&str],
        is_keyed: bool,
        attribute: &str,
        depth: usize,
    ) {
        let own_key = site.key.as_deref().filter(|_| is_keyed);
        match steps {
            ["each", "key", ..] | ["count" | "path" | "terraform", ..] => {}
            ["each", "value", rest @ ..] => {
                let Some(source) = site
                    .block
                    .and_then(|block| block.get("for_each_expression"))
                else {
                    return;
                };
                let start = self.found.len();
                self.expression(site, source, &path_of(rest), depth);
                let suffix = format!("[{}]", site.key.as_deref().unwrap_or_default());
                // The key picks one only if the resources themselves are the collection.
                let is_collection = list(source, "references").len() == 1;
                let keyed = self.found[start..]
                    .iter()
                    .find(|target| is_collection && target.label.ends_with(&suffix))
                    .cloned();
                if let Some(keyed) = keyed {
                    self.found.splice(start.., [keyed]);
                }
            }
            ["var", name, rest @ ..] => {
                let calls = calls(&site.module);
                let (Some(call), Some(last)) = (self.configuration.call(&calls), calls.last())
                else {
                    return;
                };
                let outer = Site {
                    module: site.module[..last.start].trim_end_matches('.').to_owned(),
                    block: Some(call),
                    key: last.key.map(str::to_owned),
                };
                if let Some(argument) = outer
                    .expressions()
                    .and_then(|arguments| arguments.property(name))
                {
                    self.expression(&outer, argument, or_else(&path_of(rest), attribute), depth);
                }
            }
            ["module", name, rest @ ..] => {
                let (key, rest) = take_key(rest);
                let key = key.map(|key| format!("[{key}]")).unwrap_or_default();
                let module = format!(
                    "{}{}module.{name}{key}",
                    site.module,
                    if site.module.is_empty() { "" } else { "." }
                );
                let outputs = self
                    .configuration
                    .call(&calls(&module))
                    .and_then(|call| call.get("module.outputs"));
                match rest.split_first().and_then(|(output, rest)| {
                    Some((outputs?.property(output)?.get("expression")?, rest))
                }) {
                    Some((output, rest)) => self.expression(
                        &Site {
                            module,
                            block: None,
                            key: None,
                        },
                        output,
                        or_else(&path_of(rest), attribute),
                        depth,
                    ),
                    None => self.found.push(Target::default()),
                }
            }
            ["local", ..] => self.found.push(Target::default()),
            ["data", type_name, name, rest @ ..] => self.resource(
                site,
                format!("data.{type_name}.{name}"),
                rest,
                own_key,
                attribute,
            ),
            [type_name, name, rest @ ..] => self.resource(
                site,
                format!("{type_name}.{name}"),
                rest,
                own_key,
                attribute,
            ),
            _ => self.found.push(Target::default()),
        }
    }

    fn resource(
        &mut self,
        site: &Site,
        address: String,
        steps: &[&str],
        own_key: Option<&str>,
        attribute: &str,
    ) {
        let instances: &HashMap<(&str, String), Vec<&'a Tree>> = &self.configuration.instances;
        let Some(instances) = instances.get(&(site.module.as_str(), address)) else {
            return;
        };
        let (key, rest) = take_key(steps);
        let has_key = |instance: &&Tree, key: &str| key_of(instance).as_deref() == Some(key);
        let key =
            key.or(own_key.filter(|key| instances.iter().any(|instance| has_key(instance, key))));
        let chosen = instances
            .iter()
            .filter(|instance| key.is_none_or(|key| has_key(instance, key)));
        let path = path_of(rest);
        self.found.extend(chosen.map(|instance| Target {
            label: instance.text_at("address").unwrap_or_default(),
            type_name: instance.text_at("type").unwrap_or_default(),
            path: or_else(&path, attribute).to_owned(),
        }));
    }
}

/// One `module.NAME[KEY]` of a module's address.
struct Call<'a> {
    name: &'a str,
    key: Option<&'a str>,
    /// Where it starts in the address.
    start: usize,
}

fn calls(module: &str) -> Vec<Call<'_>> {
    let steps = split(module);
    let (mut calls, mut rest, mut start) = (Vec::new(), steps.as_slice(), 0);
    while let ["module", name, deeper @ ..] = rest {
        let (key, deeper) = take_key(deeper);
        calls.push(Call { name, key, start });
        start = module.len().min(
            start
                + "module.".len()
                + name.len()
                + key.map_or(0, |key| key.len() + "[]".len())
                + ".".len(),
        );
        rest = deeper;
    }
    calls
}

/// `a.b["c.d"][0]` gives `a`, `b`, `["c.d"]` and `[0]`.
fn split(address: &str) -> Vec<&str> {
    let (mut steps, mut start, mut is_quoted, mut is_escaped) = (Vec::new(), 0, false, false);
    for (position, character) in address.char_indices() {
        match character {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '.' | '[' if !is_quoted => {
                steps.push(&address[start..position]);
                start = position + usize::from(character == '.');
            }
            _ => {}
        }
    }
    steps.push(&address[start..]);
    steps
}

fn take_key<'a, 'b>(steps: &'b [&'a str]) -> (Option<&'a str>, &'b [&'a str]) {
    let key = steps
        .first()
        .and_then(|step| step.strip_prefix('[')?.strip_suffix(']'));
    (key, &steps[usize::from(key.is_some())..])
}

/// `identity`, `[0]` and `principal_id` give `identity.0.principal_id`.
fn path_of(steps: &[&str]) -> String {
    steps
        .iter()
        .map(|step| step.trim_matches(['[', ']']))
        .collect::<Vec<_>>()
        .join(".")
}

fn or_else<'a>(path: &'a str, other: &'a str) -> &'a str {
    if path.is_empty() { other } else { path }
}

fn local_address(resource: &Tree) -> String {
    let mode = if resource.text_at("mode") == Some("data") {
        "data."
    } else {
        ""
    };
    format!(
        "{mode}{}.{}",
        resource.text_at("type").unwrap_or_default(),
        resource.text_at("name").unwrap_or_default()
    )
}

fn key_of(resource: &Tree) -> Option<String> {
    Some(resource.get("index")?.to_value()?.to_string())
}
