//! Input variables: their values, and the parameters that stand for the missing and the secret ones.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use aks_formats::expression::Expr;
use aks_formats::span::FileId;
use aks_formats::text::{ReadError, decode};
use aks_formats::tree::Tree;
use aks_providers::name::Names;
use aks_spec::secret::redact;

use super::evaluator::{Evaluator, Scope};
use super::modules::Module;
use super::syntax::{Block, Body, read_json_values, read_native};
use super::types::arm_type;
use super::unknown::{Presence, digest};
use super::value::{Kind, Outcome, Stop, Value, invalid};
use crate::address::Address;
use crate::inventory::Parameter;
use crate::sources::{Sources, Unavailable, path};

const SECRET: &str = "securestring";

#[derive(Default)]
pub struct Parameters {
    pub declared: Vec<Parameter>,
    names: Names,
    named: HashSet<Expr>,
    /// One secret is one parameter, so that what is named with it can still be matched.
    secrets: HashMap<Rc<str>, Value>,
}

impl Parameters {
    pub fn declare(&mut self, name: &str, parameter: Parameter, presence: Presence) -> Value {
        let name = self.names.claim(name, "value").camel();
        let value = Value::unknown(Expr::parameter(&name), presence);
        self.declared.push(Parameter { name, ..parameter });
        value
    }

    /// Names each unknown value after what it reads, so that another source shows as another parameter.
    pub fn name_unknowns(&mut self, tree: &Tree) {
        let children = tree.entries().iter().map(|(_, child)| child);
        children
            .chain(tree.items())
            .for_each(|it| self.name_unknowns(it));
        let Some(unknown) = tree.as_unknown() else {
            return;
        };
        unknown.likely.iter().for_each(|it| self.name_unknowns(it));
        let whole = std::slice::from_ref(&unknown.expr);
        for part in unknown.expr.as_call("concat").unwrap_or(whole) {
            if let Some(name) = name_for(part).filter(|_| self.named.insert(part.clone())) {
                let parameter = Parameter {
                    expression: Some(part.clone()),
                    description: part
                        .text_passed_to("opaque")
                        .map(|it| redact(&format!("From {it}."))),
                    ..Parameter::default()
                };
                self.declare(&name, parameter, Presence::Nullable);
            }
        }
    }

    /// The value with a parameter for each of its strings, so that nothing made from one can show it. A switch or a
    /// number decides what the cluster is, and tells nothing worth hiding.
    fn withhold(&mut self, name: &str, value: &Value) -> Outcome {
        let text = match &value.kind {
            Kind::Text(text) if !text.is_empty() => text.clone(),
            Kind::Unknown(unknown) if has_text(value) || unknown.likely.is_some() => {
                value.to_key()?
            }
            Kind::Map(object) => {
                let entry = |(key, inner): (&Rc<str>, _)| {
                    Ok((key.clone(), self.withhold(&format!("{name}_{key}"), inner)?))
                };
                let entries: Outcome<_> = object.entries.iter().map(entry).collect();
                let withheld = Value::from_parts(entries?, object.is_map, object.rest.clone());
                return Ok(withheld.placed(value.at));
            }
            _ => return value.map_children(|child| self.withhold(name, child)),
        };
        if !self.secrets.contains_key(&text) {
            let parameter = Parameter {
                kind: SECRET.to_owned(),
                withheld: value.as_text().map(str::to_owned),
                ..Parameter::default()
            };
            let secret = self.declare(name, parameter, value.presence());
            self.secrets.insert(text.clone(), secret);
        }
        Ok(self.secrets[&text].clone().placed(value.at))
    }
}

/// `None` for what a design can keep as an expression, or takes for a link.
fn name_for(expr: &Expr) -> Option<String> {
    let is_link = Address::attribute_in(expr).is_some();
    if is_link || expr.to_safe().is_ok() || expr.text_passed_to("invalid").is_some() {
        return None;
    }
    let source = expr
        .text_passed_to("opaque")
        .or(expr.parameters().first().copied());
    let source = source
        .unwrap_or("computed")
        .trim_start_matches("the variable ");
    // A key is the user's own text, and may be a secret.
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "_-.".contains(it);
    let plain = match source.split_once(|it| !is_plain(it)) {
        Some((start, _)) if source[start.len()..].starts_with(['[', '(']) => start,
        Some((start, _)) => start.rsplit_once('.').map_or(start, |(names, _)| names),
        None => source,
    };
    let steps: Vec<_> = plain.split('.').collect();
    let words = steps[steps.len().saturating_sub(3)..]
        .join("_")
        .replace("azurerm_", "");
    Some(match expr.as_call("opaque") {
        Some([Expr::Text(_)]) if plain == source => words,
        _ => format!("{words}_{:04}", digest(expr) % 10_000),
    })
}

/// Whether a design could keep text of this unknown as a parameter's expression.
fn has_text(unknown: &Value) -> bool {
    let expr = unknown.to_expr();
    expr.as_parameter().is_none() && expr.to_safe().is_ok()
}

impl Evaluator<'_> {
    pub fn withhold(&self, name: &str, value: &Value) -> Outcome {
        self.spend_on([value])?;
        self.parameters.borrow_mut().withhold(name, value)
    }

    pub fn variable(&self, module: &Rc<Module>, name: &str, block: &Block) -> Outcome {
        let (body, scope) = (&block.body, Scope::of(module));
        let is_secret = body.is_on("sensitive") || body.is_on("ephemeral");
        let given = match &module.call {
            Some(call) => call.block.body.get(name).map(|code| {
                let outer = Scope::of(&call.caller);
                outer.with(call.repetition.names(), |outer| self.code(code, outer))
            }),
            None => self.given.get(name).map(|code| self.literal(code, scope)),
        };
        let takes_null = body.get("nullable").and_then(|it| it.as_bool()) != Some(false);
        let given = given.transpose()?.filter(|it| takes_null || !it.is_null());
        let value = match (given, body.get("default")) {
            (Some(given), _) if takes_null || given.presence() >= Presence::NotNull => given,
            (Some(given), _) => given.with_presence(Presence::NotNull),
            (None, Some(default)) => self.literal(default, scope)?,
            (None, None) if module.call.is_none() => {
                return Ok(self.missing(name, block, is_secret));
            }
            (None, None) => return invalid(format!("the module is not given its variable {name}")),
        };
        let at = value.at;
        let value = match body
            .get("type")
            .map(|it| self.convert(value.clone(), it, scope))
        {
            Some(Err(Stop::Invalid(reason))) => {
                Value::failed(&format!("in the variable {name}, {reason}")).placed(at)
            }
            converted => converted.unwrap_or(Ok(value))?,
        };
        if is_secret {
            return self.withhold(name, &value);
        }
        Ok(value)
    }

    fn missing(&self, name: &str, block: &Block, is_secret: bool) -> Value {
        let kind = match block.body.get("type").map_or("", arm_type) {
            "string" | "" if is_secret => SECRET,
            "object" if is_secret => "secureobject",
            kind => kind,
        };
        let description = block.body.get("description").and_then(|it| it.as_text());
        let parameter = Parameter {
            kind: kind.to_owned(),
            description: description.filter(|it| !it.is_empty()).map(str::to_owned),
            ..Parameter::default()
        };
        let mut parameters = self.parameters.borrow_mut();
        let value = parameters.declare(name, parameter, Presence::NotNull);
        value.placed(block.at)
    }
}

fn is_first(file: &str) -> bool {
    ["terraform.tfvars", "terraform.tfvars.json"].contains(&path::name(file))
}

pub fn is_automatic(file: &str) -> bool {
    is_first(file) || path::ends_in(file, &[".auto.tfvars", ".auto.tfvars.json"])
}

/// The files of values that Terraform reads unasked, in its order.
pub fn automatic_files(sources: &Sources, folder: &str) -> Result<Vec<FileId>, Unavailable> {
    let mut paths = sources.list(folder)?;
    paths.retain(|it| is_automatic(it));
    paths.sort_by_key(|it| !is_first(it));
    paths.iter().map(|path| sources.open(path)).collect()
}

/// What a `.tfvars` or `.tfvars.json` file gives.
pub fn values_in(sources: &Sources, file: FileId) -> Result<Body, ReadError> {
    let blame = |error: ReadError| match error.at {
        Some(_) => error,
        None => sources[file].blame(error),
    };
    let text = decode(&sources[file].bytes).map_err(blame)?;
    let body = if text.trim_start().starts_with('{') {
        read_json_values(file, &text)
    } else {
        read_native(file, &text)
    };
    let body = body.map_err(blame)?;
    match body.blocks.first() {
        Some(block) => Err(ReadError::at(
            block.at,
            "A file of values holds only lines such as name = value, and this is a block.",
        )),
        None => Ok(body),
    }
}
