//! One field: its label, control, help and findings.

use aks_spec::{
    Edit, Field, Kind, Path, Skip, Value,
    additions::parameter_kind,
    catalog::{design, parameter},
    field::{Group, docs_url},
    kind::options,
    node::Place,
};

use super::{Form, control::Slot, fields::scope_groups};
use crate::{
    browser::page,
    panels::finding,
    state::{Home, element_id},
    ui::*,
};

impl<'a> Form<'a> {
    pub(super) fn field(
        &self,
        place: Place<'a>,
        group: &Group,
        field: &'static Field,
        path: Path,
    ) -> View {
        let kind = match field.kind {
            Kind::Any => parameter_kind(
                place
                    .effective_text(parameter::TYPE.field)
                    .ok()
                    .flatten()
                    .unwrap_or_default(),
            ),
            kind => kind,
        };
        let slot = Slot::new(self, field, kind, path, field.label);
        let about = [&slot.id, "/about"].concat();
        let docs = docs_url(if field.docs.is_empty() {
            group.docs
        } else {
            field.docs
        });
        let help = paragraph("help", self.answers.help(field))
            .text(&condition(&place, field))
            .text(" ")
            .child(outside_link("Docs", &docs).label(&["Docs on ", field.label].concat()));
        let notes = div("about")
            .id(&about)
            .child(help)
            .child(self.notes_at(&slot.path));

        if kind.scope().is_some() && slot.parameter().is_none() {
            let content = match kind {
                Kind::Object(_) => self.groups(&scope_groups(place.object(field), field), false),
                _ if field == design::POOLS.field => self.pool_table(&slot),
                _ => self.rows(place, &slot),
            };
            let heading = paragraph("label", field.label).when(field.label != group.title);
            return slot
                .identify(div("block"))
                .child(heading)
                .child(notes)
                .child(content);
        }

        let is_set = slot.value.is_some();
        let reset = slot.edit_button(
            icon_button("↺", &["Reset ", field.label].concat()),
            Edit::Remove(slot.path.clone()),
        );
        let controls = div("controls")
            .child(slot.control().attr("aria-describedby", &about))
            .child(
                field
                    .lands
                    .badge()
                    .map_or(NOTHING, |badge| span("badge", badge)),
            )
            .child(
                div("tools")
                    .child(slot.parameter_button())
                    .child(reset.when(is_set)),
            );
        let name = el("label", "").attr("for", &slot.id).text(field.label);
        let body = div("field-body")
            .child(controls)
            .child(slot.hint())
            .child(notes);
        labelled(name, arm_name(field), body)
            .class_if(is_set, "set")
            .on("focusin", move |_| slot.app.visit(&slot.path))
    }

    /// The findings and marks whose home is a path. Advice shows only where a link has led to it.
    pub(super) fn notes_at(&self, path: &Path) -> View {
        let mut notes = div("notes");
        for (found, _) in self.notes.problems().filter(|(_, home)| home.path == *path) {
            notes.push(finding(self.app, self.spec, found));
        }
        if self.screen.visited.contains(path) && self.screen.open == *path {
            for found in self
                .notes
                .advice()
                .iter()
                .filter(|found| Home::of(&found.path).path == *path)
            {
                notes.push(finding(self.app, self.spec, found));
            }
        }
        for (mark, home) in &self.answers.marks {
            if home == path {
                let note = el("p", "mark")
                    .attr("class", &mark.tone)
                    .child(span("badge", &mark.label));
                notes.push(note.text(" ").text(&mark.reason));
            }
        }
        notes.unless_empty()
    }

    /// How many problems lie at or below a path.
    pub(super) fn problem_count(&self, path: &Path) -> View {
        crate::panels::count_badge(self.notes.tally(&|home| home.path.starts_with(path)))
    }

    /// A button that adds a row to a list and opens it.
    pub(super) fn add_button(
        &self,
        button: View,
        list: &Path,
        row: Box<dyn Fn(&aks_spec::Spec) -> Value>,
    ) -> View {
        let (app, list) = (self.app, list.clone());
        button.click(move || {
            let spec = app.spec();
            if spec.elements(&list).len() >= aks_spec::limits::ITEMS {
                return app.warn("A list can hold 1,000 items at most.", None);
            }
            app.edit(&[Edit::Append(list.clone(), row(&spec))]);
            app.enter_row(list.clone().index(spec.elements(&list).len()));
        })
    }

    pub(super) fn duplicate_button(&self, row: Place) -> View {
        let (mut list, value) = (row.path(), row.value.clone());
        list.pop();
        let button = button("small", "Duplicate").label(&["Duplicate ", row.name()].concat());
        self.add_button(
            button,
            &list.clone(),
            Box::new(move |spec| spec.duplicate(&list, &value)),
        )
    }

    pub(super) fn remove_button(&self, mut row: Path, name: &str) -> View {
        let (app, remove) = (self.app, Edit::Remove(row.clone()));
        row.pop();
        button("small", "Remove")
            .label(&["Remove ", name].concat())
            .click(move || {
                app.edit(std::slice::from_ref(&remove));
                app.change_screen().open = row.clone();
                page::focus_soon([&element_id(&row), "/add"].concat());
            })
    }
}

pub fn labelled(name: View, code: &str, body: View) -> View {
    div("field")
        .child(
            div("field-name")
                .child(name)
                .child(el("code", "").text(code)),
        )
        .child(body)
}

/// The last key, or the last two where it would say little alone.
fn arm_name(field: &Field) -> &'static str {
    let (holder, last) = field.path.rsplit_once('.').unwrap_or(("", field.path));
    if last.len() > "enabled".len() || last.contains(|letter: char| letter.is_ascii_uppercase()) {
        return last;
    }
    &field.path[holder.rfind('.').map_or(0, |dot| dot + 1)..]
}

/// Why a field that shows has no effect at present.
fn condition(place: &Place, field: &Field) -> String {
    if place.raw(field) == Err(Skip::Parameter) {
        return " A parameter gives the whole object that holds this.".into();
    }
    let Some(when) = field.when.filter(|_| place.applies(field) == Ok(false)) else {
        return String::new();
    };
    let mut text = [" Applies when “", when.field.label, "” is "].concat();
    for (index, (value, _)) in options(when.values).enumerate() {
        text.extend([
            if index == 0 { "" } else { " or " },
            super::control::option_label(when.field.kind, value),
        ]);
    }
    text + "."
}
