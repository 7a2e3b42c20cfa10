//! Lists of objects, such as subnets. Each shows as one line until it is opened.

use std::rc::Rc;

use aks_spec::{Edit, Field, Kind, Map, Path, Step, field::Scope, limits, node::Place};

use super::{
    Form,
    control::{Slot, brief},
    fields::scope_groups,
    row::labelled,
};
use crate::{state::element_id, ui::*};

/// How many of a closed row's values its line shows.
const SUMMARY_VALUES: usize = 3;

impl<'a> Form<'a> {
    pub(super) fn rows(&self, holder: Place<'a>, slot: &Rc<Slot>) -> View {
        let Some(scope) = slot.kind.scope() else {
            return NOTHING;
        };
        let mut list = div("rows");
        let rows = holder.rows(slot.field).unwrap_or_default();
        for (index, row) in rows.iter().enumerate().take(limits::ITEMS) {
            list.push(self.row(slot, scope, index, *row));
        }
        let add = button("small", &["Add ", scope.noun].concat()).id(&[&slot.id, "/add"].concat());
        let owner = slot.clone();
        let add = match slot.kind {
            Kind::NamedRows(_) => add.click(move || {
                let row = owner.path.clone().key("");
                if owner.entries().get("").is_none() {
                    owner
                        .app
                        .edit(&[Edit::Set(row.clone(), Map::default().into())]);
                }
                owner.app.enter_row(row);
            }),
            _ => self.add_button(
                add,
                &slot.path,
                Box::new(move |spec| spec.new_row(&owner.path, scope)),
            ),
        };
        div("stack tight")
            .child(list.unless_empty())
            .child(left_out(rows.len(), limits::ITEMS))
            .child(div("").child(add))
    }

    fn row(&self, slot: &Rc<Slot>, scope: &Scope, index: usize, row: Place<'a>) -> View {
        let (app, path) = (self.app, row.path());
        let key = match path.last() {
            Some(Step::Key(key)) => Some(&**key),
            _ => None,
        };
        // Rows under keys of the user's own are few, and their paths change as the keys are typed.
        let is_open = key.is_some() || self.screen.open.starts_with(&path);
        // A number or a switch would say nothing without its label.
        let speaks = |field: &&Field| {
            matches!(
                field.kind,
                Kind::Text(_) | Kind::Choice { .. } | Kind::Link(_) | Kind::List(_)
            )
        };
        let mut values = scope
            .fields()
            .filter(speaks)
            .filter_map(|field| Some(brief(field.kind, row.raw(field).ok()??)));
        let name = key
            .map(String::from)
            .or_else(|| values.next())
            .filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("{} {}", scope.noun, index + 1));
        let summary = values
            .filter(|text| !text.is_empty())
            .take(SUMMARY_VALUES)
            .collect::<Vec<_>>()
            .join(" · ");

        let next: Path = if is_open {
            slot.path.clone()
        } else {
            path.clone()
        };
        let id = element_id(&path);
        let opener = button("opener", "")
            .id(&id)
            .state("aria-expanded", is_open)
            .child(el("strong", "").text(&name))
            .child(span("mono muted", &summary))
            .child(self.problem_count(&path))
            .click(move || app.change_screen().open = next.clone());
        let head = div("row-head")
            .child(opener)
            .child(self.duplicate_button(row).when(key.is_none()))
            .child(self.remove_button(path.clone(), &name));
        let mut view = div("row").child(head);
        if is_open {
            let key_row = key.map_or(NOTHING, |key| {
                labelled(
                    span("", "Name"),
                    "",
                    div("field-body").child(slot.key_box(index, key)),
                )
            });
            let form = div("row-form")
                .id(&[&id, "/form"].concat())
                .child(key_row)
                .child(self.notes_at(&path));
            view.push(form.child(self.groups(&scope_groups(row, slot.field), false)));
        }
        view
    }
}
