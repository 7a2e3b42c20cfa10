//! Turns what cannot be known, and what must not be kept, into parameters of the design.

use std::collections::{HashMap, HashSet};

use aks_formats::expression::Expr;
use aks_formats::tree::Tree;
use aks_spec::catalog::{design, parameter};
use aks_spec::check::Finding;
use aks_spec::secret::is_in_expression;
use aks_spec::{Field, Kind, Map, Path, Value};

use super::parameter_names::{name_for, subject_of};
use super::walk::Walk;
use crate::faults;
use crate::inventory::{Fault, Parameter};
use crate::report::NoteKind;

pub const SECRET_TYPE: &str = "securestring";

pub struct Parameters {
    /// What the file declares, and what was made up since.
    pub known: HashMap<String, Parameter>,
    /// The parameter that stands for an expression. An opaque value is its own in each place.
    by_expression: HashMap<(Expr, Option<Path>), String>,
    /// In lower case, with the last number that made each unique.
    taken: HashMap<String, usize>,
    /// The words for each item that has some, by its path.
    subjects: HashMap<Path, String>,
    /// What the design's own template cannot evaluate as the file did, such as `resourceGroup()` of another group.
    pub is_misplaced: fn(&Expr) -> bool,
}

fn names_in(value: &Value, names: &mut Vec<String>) {
    names.extend(value.as_parameter().map(str::to_owned));
    let entries = value
        .as_map()
        .into_iter()
        .flat_map(Map::iter)
        .map(|(_, inner)| inner);
    entries
        .chain(value.as_list().unwrap_or_default())
        .for_each(|inner| names_in(inner, names));
}

impl Parameters {
    pub fn new(declared: Vec<Parameter>, existing: &Value) -> Self {
        let own = existing
            .get(design::PARAMETERS.field.path)
            .and_then(Value::as_list)
            .unwrap_or_default();
        let own = own
            .iter()
            .filter_map(|row| row.get(parameter::NAME.field.path)?.scalar());
        let taken = own
            .chain(declared.iter().map(|it| it.name.as_str()))
            .map(|name| (name.to_lowercase(), 1))
            .collect();
        let by_expression = declared
            .iter()
            .rev()
            .filter_map(|it| Some(((it.expression.clone()?, None), it.name.clone())))
            .collect();
        Self {
            known: declared
                .into_iter()
                .map(|it| (it.name.clone(), it))
                .collect(),
            by_expression,
            taken,
            subjects: HashMap::new(),
            is_misplaced: |_| false,
        }
    }

    /// Notes what an item of one of the design's lists is called, for the parameters that it turns out to need.
    pub fn meet(&mut self, item: &Tree, path: &Path) {
        self.subjects
            .extend(subject_of(item, path).map(|subject| (path.clone(), subject)));
    }

    pub fn invent(&mut self, path: &Path, expression: Option<Expr>) -> String {
        let subject = path
            .get(..2)
            .and_then(|item| self.subjects.get(&Path::from(item)));
        let is_taken = |name: &str| self.taken.contains_key(&name.to_lowercase());
        let mut name = name_for(path, subject.map(String::as_str), is_taken);
        while let Some(count) = self.taken.get_mut(&name.to_lowercase()) {
            *count += 1;
            name += &count.to_string();
        }
        self.taken.insert(name.to_lowercase(), 1);
        self.known.insert(
            name.clone(),
            Parameter {
                name: name.clone(),
                expression,
                ..Parameter::default()
            },
        );
        name
    }

    /// The name of the parameter that stands for `expr`.
    pub fn name_of(&mut self, expr: &Expr, path: &Path) -> String {
        if let Some(name) = expr.as_parameter() {
            return name.to_owned();
        }
        // The reader may have named it, or the unknown stretches of a string.
        let named = |expr: &Expr| self.by_expression.get(&(expr.clone(), None));
        if let Some(name) = named(expr) {
            return name.clone();
        }
        let stretch = |part: &Expr| match named(part).filter(|_| part.to_safe().is_err()) {
            Some(name) => Expr::parameter(name),
            None => part.clone(),
        };
        let expr = &match expr.as_call("concat") {
            Some(parts) => Expr::call("concat", parts.iter().map(stretch)),
            None => expr.clone(),
        };
        let is_opaque = ["opaque", "invalid"]
            .iter()
            .any(|function| expr.text_passed_to(function).is_some());
        let key = (expr.clone(), is_opaque.then(|| path.clone()));
        if let Some(name) = self.by_expression.get(&key) {
            return name.clone();
        }
        let name = self.invent(path, Some(expr.clone()));
        self.by_expression.insert(key, name.clone());
        name
    }

    pub fn entry(&mut self, name: &str) -> &mut Parameter {
        self.known
            .entry(name.to_owned())
            .or_insert_with(|| Parameter {
                name: name.to_owned(),
                ..Parameter::default()
            })
    }

    /// Whether the parameter is a secret, or its expression reads or spells out one.
    fn gives_secret(&self, name: &str) -> bool {
        let is_secret = |name: &str| self.known.get(name).is_some_and(Parameter::is_secret);
        let expression = self.known.get(name).and_then(|it| it.expression.as_ref());
        is_secret(name)
            || expression.is_some_and(|expr| {
                expr.parameters().into_iter().any(is_secret) || is_in_expression(&expr.to_string())
            })
    }

    /// The parameter's expression, if a design may keep it.
    fn default_of(&self, name: &str) -> Option<Expr> {
        let expr = self.known.get(name)?.expression.as_ref()?.to_safe().ok()?;
        let mut is_sound = !self.gives_secret(name);
        expr.visit(&mut |inner| is_sound &= !(self.is_misplaced)(inner));
        is_sound.then_some(expr)
    }

    /// The declarations of the parameters that `design` uses, and of those that their defaults read.
    fn rows(&mut self, design: &Value) -> Vec<Value> {
        let mut waiting = Vec::new();
        names_in(design, &mut waiting);
        let mut waiting = std::collections::VecDeque::from(waiting);
        let (mut rows, mut done) = (Vec::new(), HashSet::new());
        while let Some(name) = waiting.pop_front() {
            if !self.known.contains_key(&name) || !done.insert(name.clone()) {
                continue;
            }
            let expression = self.default_of(&name);
            waiting.extend(
                expression
                    .iter()
                    .flat_map(Expr::parameters)
                    .map(|read| self.entry(read).name.clone()),
            );
            let declared = self.entry(&name);
            let kind = match declared.kind.as_str() {
                "" => "string",
                kind => kind,
            };
            let mut row = Map::from([
                (parameter::NAME.field.path, name.as_str().into()),
                (parameter::TYPE.field.path, kind.into()),
            ]);
            let texts = [
                (parameter::DESCRIPTION, declared.description.clone()),
                (parameter::EXPRESSION, expression.map(|it| it.to_string())),
            ];
            texts
                .into_iter()
                .filter_map(|(key, text)| Some((key, text?)))
                .for_each(|(key, text)| row.insert(key.field.path, text.into()));
            rows.push(row.into());
        }
        rows
    }
}

impl Walk {
    pub fn parameter_for(&mut self, unknown: &Tree, kind: Kind, path: &Path) -> Value {
        let mut expr = unknown.to_expr();
        // ARM writes a set of identities as the keys of an object, where a design has a list.
        let declared = expr
            .as_parameter()
            .and_then(|name| self.parameters.known.get(name));
        if matches!(kind, Kind::List(Kind::Link(_)))
            && declared.is_some_and(|it| it.kind == "object")
        {
            expr = Expr::call("objectKeys", [expr]);
        }
        let name = self.parameters.name_of(&expr, path);
        let gives_secret = self.parameters.gives_secret(&name);
        let declared = self.parameters.entry(&name);
        if declared.kind.is_empty() {
            declared.kind = aks_spec::check::parameter_type(kind).into();
        }
        if gives_secret && declared.kind == "string" {
            declared.kind = SECRET_TYPE.into();
        }
        let (is_secret, computed) = (declared.is_secret(), declared.expression.clone());
        let reason = match &computed {
            _ if is_secret => "It is a secret, so its value is given at deployment.".to_owned(),
            None => "The file gives it no value.".to_owned(),
            Some(_) if self.parameters.default_of(&name).is_some() => {
                "ARM and Bicep work it out as the file did; other targets ask for it.".to_owned()
            }
            Some(expr) => match expr.text_passed_to("opaque") {
                Some(source) => format!("It comes from {source}, so it is given at deployment."),
                None => "Only the file's own deployment could work it out, so it must be given."
                    .to_owned(),
            },
        };
        if let Some(reason) = computed.as_ref().unwrap_or(&expr).text_passed_to("invalid") {
            let finding = Finding::new(
                &faults::TEMPLATE_EXPRESSION,
                path.clone(),
                &format!("This has no value, because {reason}."),
            );
            self.faults.push(Fault {
                finding,
                at: self.span(path),
            });
        }
        self.note(
            NoteKind::Parameter,
            path,
            &format!("It is the parameter {name}. {reason}"),
        );
        Value::parameter(&name)
    }

    /// Adds the declarations that the design lacks.
    pub fn declare_parameters(&mut self, design: &mut Value) {
        let list = Path::of(design::PARAMETERS.field.path);
        let mut rows = design
            .at(&list)
            .and_then(Value::as_list)
            .unwrap_or_default()
            .to_vec();
        let text = |row: &Value, field: &Field| {
            row.get(field.path)
                .and_then(Value::scalar)
                .unwrap_or_default()
                .to_owned()
        };
        let declared: HashSet<_> = rows
            .iter()
            .map(|row| text(row, parameter::NAME.field))
            .collect();
        rows.extend(
            self.parameters
                .rows(design)
                .into_iter()
                .filter(|row| !declared.contains(&text(row, parameter::NAME.field))),
        );
        if !rows.is_empty() {
            *design.entry(&list) = rows.into();
        }
    }
}
