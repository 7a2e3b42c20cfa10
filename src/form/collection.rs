//! Lists and maps of plain values.

use std::{ptr, rc::Rc};

use aks_spec::{Edit, Kind, Map, Step, Value, field, kind::options};

use super::control::{Slot, toggle};
use crate::{browser::page, ui::*};

/// Far more than Azure takes. A link could hold enough to stall the page.
const MOST_LINES: usize = 1_000;

impl Slot {
    pub fn list(self: &Rc<Self>, element: &'static Kind) -> View {
        let items = self.spec.elements(&self.path);
        let is_plain = items
            .iter()
            .all(|item| item.scalar().is_some_and(|text| element.accepts(text)));
        if ptr::eq(element, &field::ZONE) && is_plain {
            return self.zones(items);
        }
        let mut lines = div("lines");
        for index in 0..items.len().min(MOST_LINES) {
            let item = self.element(
                Step::Index(index),
                *element,
                format!("{} {}", self.label, index + 1),
            );
            lines.push(self.line(NOTHING, &item));
        }
        self.with_add(lines, items.len(), Step::Index(items.len()))
    }

    pub fn map(self: &Rc<Self>, element: &'static Kind) -> View {
        let mut lines = div("lines");
        for (index, (key, _)) in self.entries().iter().enumerate().take(MOST_LINES) {
            let entry = self.element(
                Step::Key(key.into()),
                *element,
                [&self.label, ": value of ", key].concat(),
            );
            lines.push(self.line(self.key_box(index, key), &entry));
        }
        self.with_add(lines, self.entries().len(), Step::Key("".into()))
    }

    pub fn entries(&self) -> Map {
        self.value
            .as_ref()
            .and_then(Value::as_map)
            .cloned()
            .unwrap_or_default()
    }

    fn line(self: &Rc<Self>, key: View, item: &Rc<Self>) -> View {
        let remove = icon_button("×", &["Remove ", &item.label].concat());
        div("line")
            .child(key)
            .child(item.control())
            .child(item.parameter_button())
            .child(self.edit_button(remove, Edit::Remove(item.path.clone())))
    }

    fn with_add(self: &Rc<Self>, lines: View, count: usize, next: Step) -> View {
        let slot = self.clone();
        let add = button("link", "Add")
            .label(&["Add to ", &self.label].concat())
            .click(move || {
                let new = slot.element(next.clone(), slot.kind, String::new());
                if new.value.is_none() {
                    new.set("".into());
                }
                match next {
                    Step::Index(_) => page::focus_soon(new.id.clone()),
                    Step::Key(_) => page::focus_soon([&new.id, "/key"].concat()),
                }
            });
        self.group("collection")
            .child(lines.unless_empty())
            .child(left_out(count, MOST_LINES))
            .child(add.when(count < MOST_LINES))
    }

    /// Renames an entry of a map and keeps its place. It never takes another entry's key.
    pub fn key_box(self: &Rc<Self>, index: usize, key: &str) -> View {
        let (app, slot, kept) = (self.app, self.clone(), key.to_owned());
        let input = text_input(&format!("{}: name {}", self.label, index + 1)).class("mono");
        let input = input
            .id(&[&self.id, "/", key, "/key"].concat())
            .attr("placeholder", "name")
            .value(key);
        input
            .on("input", move |event| {
                let (typed, entries) = (page::typed(event), slot.entries());
                let is_taken = entries
                    .iter()
                    .enumerate()
                    .any(|(other, (key, _))| other != index && key == typed);
                page::complain(
                    event,
                    if is_taken {
                        "Another entry has this name."
                    } else {
                        ""
                    },
                );
                if !is_taken {
                    let renamed = entries.iter().enumerate().map(|(other, (key, value))| {
                        (
                            if other == index { &typed } else { key }.into(),
                            value.clone(),
                        )
                    });
                    slot.app.type_in(Edit::Set(
                        slot.path.clone(),
                        Map::from_unique(renamed.collect()).into(),
                    ));
                }
            })
            .on("blur", move |event| {
                page::complain(event, "");
                let typed = page::typed(event);
                if typed != kept {
                    app.warn(&format!("Another entry is called \"{typed}\", so this one is called \"{kept}\". Rename or remove it."), None);
                    page::control(event).set_value(&kept);
                }
            })
    }

    fn zones(self: &Rc<Self>, chosen: &[Value]) -> View {
        let chosen: Vec<String> = chosen
            .iter()
            .filter_map(Value::scalar)
            .map(String::from)
            .collect();
        let mut offered: Vec<String> = options("1|2|3").map(|(zone, _)| zone.into()).collect();
        let in_region = self
            .spec
            .region()
            .and_then(|region| region.zones)
            .unwrap_or_default();
        for zone in (4..=in_region as usize)
            .map(|zone| zone.to_string())
            .chain(chosen.iter().cloned())
        {
            if !offered.contains(&zone) {
                offered.push(zone);
            }
        }
        let mut group = self.group("segmented");
        for zone in &offered {
            group.push(toggle(
                "checkbox",
                zone,
                &["Zone ", zone].concat(),
                chosen.contains(zone),
                &self.id,
            ));
        }
        let slot = self.clone();
        group.on("change", move |event| {
            let toggled = page::typed(event);
            let kept = offered
                .iter()
                .filter(|zone| chosen.contains(zone) != (**zone == toggled));
            match kept
                .map(|zone| zone.as_str().into())
                .collect::<Vec<Value>>()
            {
                none if none.is_empty() => slot.choose(""),
                zones => slot.set(zones.into()),
            }
        })
    }
}
