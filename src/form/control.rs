//! One control for each kind of value.

use std::{ptr, rc::Rc};

use aks_spec::{
    Edit, Field, Kind, Path, Spec, Step, Value,
    additions::suggestions,
    catalog::{design, parameter},
    check::Severity,
    format,
    kind::{option_named, options},
};

use super::Form;
use crate::{
    browser::page,
    state::{App, element_id},
    ui::*,
};

const SWITCH: &str = "true=On|false=Off";
/// Options whose labels come to no more letters than this fit side by side.
const SEGMENTED_LETTERS: usize = 32;

/// A place in the design that a control edits: a field, or an element of one.
pub struct Slot {
    pub app: App,
    pub spec: Spec,
    pub field: &'static Field,
    pub kind: Kind,
    pub path: Path,
    pub id: String,
    pub label: String,
    pub value: Option<Value>,
    /// The paths of the errors at or below this one.
    faults: Vec<Path>,
    /// Emptying an element of a list or map leaves it in place, for the next keystroke.
    is_element: bool,
}

pub fn option_label(kind: Kind, value: &str) -> &str {
    let list = match kind {
        Kind::Bool => SWITCH,
        Kind::Choice { options, .. } => options,
        Kind::Link(target) => target.words,
        _ => "",
    };
    options(list)
        .find(|(known, _)| *known == value)
        .map_or(value, |(_, label)| label)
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

impl Slot {
    pub(super) fn new(
        form: &Form,
        field: &'static Field,
        kind: Kind,
        path: Path,
        label: &str,
    ) -> Rc<Self> {
        let errors = form
            .notes
            .problems()
            .filter(|(found, home)| found.severity == Severity::Error && home.path == path);
        Rc::new(Self {
            app: form.app,
            spec: form.spec.clone(),
            field,
            kind,
            id: element_id(&path),
            label: label.into(),
            value: form.spec.tree().at(&path).cloned(),
            faults: errors.map(|(found, _)| found.path.clone()).collect(),
            path,
            is_element: false,
        })
    }

    pub fn element(&self, step: Step, kind: Kind, label: String) -> Rc<Self> {
        let mut path = self.path.clone();
        path.push(step);
        Rc::new(Self {
            app: self.app,
            spec: self.spec.clone(),
            field: self.field,
            kind,
            id: element_id(&path),
            label,
            value: self.spec.tree().at(&path).cloned(),
            faults: self
                .faults
                .iter()
                .filter(|fault| fault.starts_with(&path))
                .cloned()
                .collect(),
            path,
            is_element: true,
        })
    }

    /// What a text box shows. A list or object in a plain field shows as JSON, so that it can be seen.
    pub fn text(&self) -> String {
        match &self.value {
            None | Some(Value::Null) => String::new(),
            Some(value) => value
                .scalar()
                .map_or_else(|| value.to_string(), String::from),
        }
    }

    pub fn parameter(&self) -> Option<&str> {
        let name = self.spec.parameter_in(&self.kind, self.value.as_ref()?);
        name.filter(|_| self.field != parameter::DEFAULT.field)
    }

    pub fn has_format(&self, wanted: &format::Format) -> bool {
        matches!(self.kind, Kind::Text(format) if ptr::eq(format, wanted))
    }

    fn edit_for(&self, text: &str) -> Edit {
        if text.is_empty() && !self.is_element {
            return Edit::Remove(self.path.clone());
        }
        Edit::Set(self.path.clone(), self.kind.parse(text))
    }

    pub fn type_text(&self, text: &str) {
        self.app.type_in(self.edit_for(text));
    }

    pub fn choose(&self, text: &str) {
        self.app.edit(&[self.edit_for(text)]);
    }

    pub fn set(&self, value: Value) {
        self.app.edit(&[Edit::Set(self.path.clone(), value)]);
    }

    /// A button that makes an edit and hands the focus to the control, since it may itself vanish.
    pub fn edit_button(self: &Rc<Self>, button: View, edit: Edit) -> View {
        let slot = self.clone();
        button.click(move || {
            slot.app.edit(std::slice::from_ref(&edit));
            slot.app.focus(slot.path.clone());
        })
    }

    pub fn identify(&self, control: View) -> View {
        control
            .id(&self.id)
            .attr("data-path", &self.spec.show(&self.path))
    }

    /// Makes an input, select or radio group this slot's control.
    pub fn own(&self, control: View) -> View {
        self.identify(control).label(&self.label).attr_if(
            !self.faults.is_empty(),
            "aria-invalid",
            "true",
        )
    }

    /// Holds the controls of a value that takes several.
    pub fn group(&self, class: &'static str) -> View {
        self.identify(div(class))
            .attr("role", "group")
            .label(&self.label)
    }

    pub fn control(self: &Rc<Self>) -> View {
        match self.kind {
            _ if self.parameter().is_some() => self.parameter_select(),
            Kind::Secret if self.field == parameter::DEFAULT.field => span("muted", "None"),
            Kind::Secret => self.parameter_select(),
            Kind::Bool => self.choice(SWITCH),
            Kind::Choice { options, .. } => self.choice(options),
            Kind::Link(target) => self.link(target),
            Kind::List(element)
                if matches!(self.value, None | Some(Value::Null | Value::List(_))) =>
            {
                self.list(element)
            }
            Kind::Map(element)
                if matches!(self.value, None | Some(Value::Null | Value::Map(_))) =>
            {
                self.map(element)
            }
            _ if self.has_format(&format::TAINT) => self.taint(),
            _ if self.has_format(&format::VM_SIZE) => self.vm_size(),
            _ => self.text_box(),
        }
    }

    pub fn text_box(self: &Rc<Self>) -> View {
        let (slot, text) = (self.clone(), self.text());
        let is_long = self.has_format(&format::SSH_KEY) || self.has_format(&format::BASE64);
        // An input would drop the line breaks.
        let tag = if is_long || text.contains(['\n', '\r']) {
            "textarea"
        } else {
            "input"
        };
        let default =
            Some(self.field.default).filter(|default| !default.is_empty() && !self.is_element);
        let mut input = for_typing(self.own(el(tag, "mono")), &self.label)
            .attr(
                "placeholder",
                &default
                    .map(|default| [default, " (default)"].concat())
                    .unwrap_or_default(),
            )
            .attr_if(
                matches!(self.kind, Kind::Int { min: 0.., .. }),
                "inputmode",
                "numeric",
            )
            .class_if(
                matches!(self.kind, Kind::Int { .. } | Kind::Decimal),
                "short",
            )
            .attr_if(
                !suggestions(self.field).is_empty(),
                "list",
                &[&self.id, "/list"].concat(),
            );
        // A date or time box cannot show a value that is at fault.
        for (format, sort) in [(&format::DATE, "date"), (&format::TIME, "time")] {
            input = input.attr_if(
                self.has_format(format) && (text.is_empty() || self.kind.accepts(&text)),
                "type",
                sort,
            );
        }
        input
            .value(&text)
            .on("input", move |event| slot.type_text(&page::typed(event)))
    }

    /// What goes under the control: suggestions, or how to find an ID.
    pub fn hint(&self) -> View {
        if let Kind::Link(target) = self.kind {
            return self.find_command(target);
        }
        let mut list = el("datalist", "").id(&[&self.id, "/list"].concat());
        if self.app.screen().visited.last() == Some(&self.path) {
            suggestions(self.field)
                .iter()
                .for_each(|value| list.push(option(value, "")));
        }
        list.unless_empty()
    }

    fn choice(self: &Rc<Self>, list: &'static str) -> View {
        let (slot, text) = (self.clone(), self.text());
        let known = option_named(list, &text).filter(|_| self.kind.accepts(&text));
        let is_strange = known.is_none() && !text.is_empty();
        let default = if self.is_element {
            ""
        } else {
            self.field.default
        };
        let choose = move |event: &_| slot.choose(&page::typed(event));
        let letters: usize = options(list).map(|(_, label)| label.len()).sum();

        if letters <= SEGMENTED_LETTERS && (2..=3).contains(&options(list).count()) && !is_strange {
            let mut group = self.own(div("segmented")).attr("role", "radiogroup");
            for (value, label) in options(list) {
                let is_default = value == default && known.is_none();
                let radio = toggle("radio", value, label, known == Some(value), &self.id);
                group.push(radio.child(span("default", " (default)").when(is_default)));
            }
            return group.on("change", choose);
        }
        let unset = match default {
            "" => "Not set".into(),
            default => [option_label(self.kind, default), " (default)"].concat(),
        };
        let mut select = self.own(el("select", "")).child(option("", &unset));
        options(list).for_each(|(value, label)| select.push(option(value, label)));
        select
            .child(option(&text, &text).when(is_strange))
            .value(known.unwrap_or(&text))
            .on("change", choose)
    }

    fn parameter_select(self: &Rc<Self>) -> View {
        let (slot, chosen) = (self.clone(), self.parameter().unwrap_or_default());
        let mut select = self.own(el("select", "mono")).child(option("", "Not set"));
        let rows = self.spec.elements(&Path::of(design::PARAMETERS.field.path));
        let mut names: Vec<_> = rows
            .iter()
            .filter_map(|row| row.get("name")?.scalar())
            .collect();
        if !chosen.is_empty() && !names.contains(&chosen) {
            names.push(chosen);
        }
        names
            .iter()
            .for_each(|name| select.push(option(name, &["Parameter ", name].concat())));
        select
            .value(chosen)
            .on("change", move |event| match page::typed(event).as_str() {
                "" => slot.choose(""),
                name => slot.set(Value::parameter(name)),
            })
    }

    /// Hands the value over to a new parameter, or takes it back.
    pub fn parameter_button(self: &Rc<Self>) -> View {
        let is_about_the_file = [
            design::PARAMETERS.field,
            design::DISMISSED.field,
            design::API_VERSION.field,
            design::PRIMARY_POOL.field,
        ]
        .iter()
        .any(|field| self.path.starts_with(&Path::of(field.path)));
        let (slot, in_use) = (self.clone(), self.parameter().is_some());
        let meaning = ["Use a parameter for ", &self.label].concat();
        let button = match self.kind {
            Kind::Secret if !in_use => button("small always", "New parameter"),
            _ => icon_button("{ }", &meaning).state("aria-pressed", in_use),
        };
        button.when(in_use || !is_about_the_file).click(move || {
            match slot.parameter() {
                Some(name) => slot.app.edit(&[slot.spec.unparameterise(&slot.path, name)]),
                None => slot
                    .app
                    .edit(&slot.spec.parameterise(&slot.path, slot.kind)),
            }
            slot.app.focus(slot.path.clone());
        })
    }
}

/// A radio button or a checkbox that is drawn as one segment of a row.
pub fn toggle(sort: &str, value: &str, label: &str, checked: bool, name: &str) -> View {
    let input = el("input", "")
        .attr("type", sort)
        .attr("name", name)
        .attr("value", value);
    el("label", "")
        .child(input.flag("checked", checked))
        .text(label)
}
