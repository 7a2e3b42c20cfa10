//! A place in the design that a control edits: a field, or an element of one.

use std::ptr;

use aks_spec::{
    Edit, Field, Kind, Map, Path, Step, Value,
    additions::parameter_kind,
    catalog::{
        design::{API_VERSION, DISMISSED, ENVIRONMENTS, PARAMETERS, PRIMARY_POOL},
        environment, parameter,
    },
    check::Severity,
    format::Format,
    kind::options,
};
use leptos::{attr::Attribute, prelude::*};
use web_sys::Event;

use crate::{
    browser::page,
    state::{design, element_id, screen},
};

pub const SWITCH: &str = "true=On|false=Off";

#[derive(Clone, Copy)]
pub struct Binding {
    pub field: &'static Field,
    pub kind: Kind,
    /// Where a parameter gives it, that of the environment that is shown. Quiet while other fields are edited.
    pub value: Memo<Option<Value>>,
    /// Emptying an element of a list or map leaves it in place, for the next keystroke.
    pub is_element: bool,
    path: StoredValue<Path>,
    label: StoredValue<String>,
}

pub fn option_label(kind: Kind, value: &str) -> &str {
    let list = match kind {
        Kind::Bool => SWITCH,
        Kind::Choice { options, .. } => options,
        Kind::Link(target) => target.words,
        _ => "",
    };
    let known = options(list).find(|(known, _)| *known == value);
    known.map_or(value, |(_, label)| label)
}

/// A value as one line of text.
pub fn brief(kind: Kind, value: &Value) -> String {
    match (value, value.as_reference(), value.as_parameter()) {
        (_, Some(reference), _) => reference
            .split_once('/')
            .map_or(reference, |(_, label)| label)
            .into(),
        (_, _, Some(name)) => ["{", name, "}"].concat(),
        (Value::List(items), ..) => items
            .iter()
            .map(|item| brief(kind, item))
            .collect::<Vec<_>>()
            .join(", "),
        _ => option_label(kind, value.scalar().unwrap_or_default()).into(),
    }
}

impl Binding {
    pub fn new(field: &'static Field, kind: Kind, path: Path, label: String) -> Self {
        let (design, path) = (design(), StoredValue::new(path));
        let value = Memo::new(move |_| {
            let (resolved, path) = (design.resolved.read(), path.read_value());
            match resolved.as_ref().filter(|it| it.use_at(&path).is_some()) {
                Some(resolved) => resolved.spec.tree().at(&path).cloned(),
                None => design.spec.read().tree().at(&path).cloned(),
            }
        });
        Self {
            field,
            kind,
            value,
            is_element: false,
            path,
            label: StoredValue::new(label),
        }
    }

    pub fn element(self, step: Step, kind: Kind, label: String) -> Self {
        let kind = self.parameter_kind(&step).unwrap_or(kind);
        let mut path = self.path();
        path.push(step);
        Self {
            is_element: true,
            ..Self::new(self.field, kind, path, label)
        }
    }

    /// An environment's value is of its parameter's type.
    fn parameter_kind(self, step: &Step) -> Option<Kind> {
        let Step::Key(name) = step else { return None };
        let spec = design().spec.read_untracked();
        let is_value = self.field == environment::VALUES.field && !self.is_element;
        let declared = spec.parameter(name).filter(|_| is_value)?;
        let kind = parameter_kind(declared.effective(parameter::TYPE).ok()??);
        Some(kind).filter(|it| !matches!(it, Kind::Secret))
    }

    /// Whether it shows an environment's value for a parameter, or a part of one.
    pub fn is_resolved(self) -> bool {
        let resolved = design().resolved.read();
        resolved
            .iter()
            .any(|it| it.use_at(&self.path.read_value()).is_some())
    }

    /// Whether it steers the checks or the export, so that no parameter can give it.
    pub fn is_about_the_file(self) -> bool {
        let fields = [
            PARAMETERS.field,
            ENVIRONMENTS.field,
            DISMISSED.field,
            API_VERSION.field,
            PRIMARY_POOL.field,
        ];
        fields
            .iter()
            .any(|field| self.path.read_value().starts_with(&Path::of(field.path)))
    }

    pub fn path(self) -> Path {
        self.path.get_value()
    }

    pub fn id(self) -> String {
        element_id(&self.path.read_value())
    }

    pub fn label(self) -> String {
        self.label.get_value()
    }

    /// What a text box shows. A list or object in a plain field shows as JSON, so that it can be seen.
    pub fn text(self) -> String {
        match &*self.value.read() {
            None | Some(Value::Null) => String::new(),
            Some(value) => value
                .scalar()
                .map_or_else(|| value.to_string(), String::from),
        }
    }

    pub fn items(self) -> Vec<Value> {
        let value = self.value.read();
        value
            .as_ref()
            .and_then(Value::as_list)
            .unwrap_or_default()
            .to_vec()
    }

    pub fn entries(self) -> Map {
        let value = self.value.read();
        value
            .as_ref()
            .and_then(Value::as_map)
            .cloned()
            .unwrap_or_default()
    }

    pub fn key_at(self, index: usize) -> String {
        self.entries()
            .iter()
            .nth(index)
            .map_or("", |(key, _)| key)
            .into()
    }

    pub fn parameter(self) -> Option<String> {
        let value = self
            .value
            .get()
            .filter(|_| self.field != parameter::DEFAULT.field)?;
        value.as_parameter()?;
        design()
            .spec
            .read()
            .parameter_in(&self.kind, &value)
            .map(String::from)
    }

    /// What Azure uses when the field is left empty.
    pub fn default_text(self) -> String {
        if self.is_element {
            return String::new();
        }
        let (spec, path) = (design().shown(), self.path.read_value());
        let holder = &path[..path.len() - self.field.path.split('.').count()];
        let place = spec.design().place.below(holder);
        place
            .and_then(|place| place.default_text(self.field))
            .unwrap_or_default()
    }

    /// What to put after a choice that the policy objects to. It stays a choice.
    pub fn policy_mark(self, value: &str) -> &'static str {
        let objection = design().policy.read().as_ref().and_then(|policy| {
            policy.objection_to(&design().shown(), &self.path.read_value(), value)
        });
        objection.map_or("", |_| " (against policy)")
    }

    pub fn has_format(self, wanted: &Format) -> bool {
        matches!(self.kind, Kind::Text(format) if ptr::eq(format, wanted))
    }

    fn edit_for(self, text: &str) -> Edit {
        match self.kind.typed(text) {
            value if value.is_blank() && !self.is_element => Edit::Remove(self.path()),
            value => Edit::Set(self.path(), value),
        }
    }

    pub fn type_text(self, text: &str) {
        design().type_in(self.edit_for(text));
    }

    /// The text for a box, and what takes its keys. Stray spaces never reach the design, but they stay
    /// in the box until it is left: the next key may turn one into the space between two words.
    pub fn typing(self, type_text: fn(Self, &str)) -> (Memo<String>, impl Attribute) {
        let typed = RwSignal::<String>::default();
        let text = Memo::new(move |_| match (typed.get(), self.text()) {
            (typed, text) if self.kind.trimmed(&typed) == text => typed,
            (_, text) => text,
        });
        let take = move |event: Event| {
            let text = page::typed(&event);
            design().last_key.defer(move || {
                type_text(self, &text);
                typed.set(text);
            });
        };
        // A control that is taken off the page loses the focus too.
        let leave = move |_| _ = typed.try_set(String::new());
        (text, view! { <{..} on:input=take on:blur=leave /> })
    }

    pub fn choose(self, text: &str) {
        design().edit(&[self.edit_for(text)]);
    }

    pub fn set(self, value: Value) {
        design().edit(&[Edit::Set(self.path(), value)]);
    }

    /// For a button that may vanish with what it removes, and so hands the focus to this control.
    pub fn remove(self, what: Path) {
        design().edit(&[Edit::Remove(what)]);
        screen().focus(self.path());
    }

    /// Makes an element the one that stands for this binding.
    pub fn identity(self) -> impl Attribute {
        let spec = design().spec;
        let shown = Memo::new(move |_| spec.read().show(&self.path.read_value()));
        view! { <{..} id=self.id() data-path=shown /> }
    }

    /// For an element that holds the several controls of one value.
    pub fn group(self) -> impl Attribute {
        let about = (!self.is_element).then(|| self.id() + "/about");
        (
            self.identity(),
            view! { <{..} aria-label=self.label() aria-describedby=about /> },
        )
    }

    /// For the input, select or radio group that holds the value.
    pub fn control(self) -> impl Attribute {
        let findings = design().findings;
        let is_at_fault = Memo::new(move |_| {
            let path = self.path.read_value();
            findings.read().problems().any(|(finding, home)| {
                let is_here = if self.is_element {
                    finding.path.starts_with(&path)
                } else {
                    home.path == *path
                };
                is_here && finding.severity == Severity::Error
            })
        });
        (
            self.group(),
            view! { <{..} aria-invalid=move || is_at_fault.get().then_some("true") /> },
        )
    }
}
