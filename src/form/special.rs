//! Controls for values with a shape of their own: taints, VM sizes and schedules.

use std::rc::Rc;

use aks_spec::{
    additions::{CADENCES, repeat},
    field::Group,
    node::Place,
};
use web_sys::Event;

use super::{Form, control::Slot, row::labelled};
use crate::{browser::page, state::element_id, ui::*};

const EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

impl Slot {
    /// `key=value:effect`, a control for each part.
    pub fn taint(self: &Rc<Self>) -> View {
        let text = self.text();
        let (pair, effect) = text
            .rsplit_once(':')
            .unwrap_or((&text, if text.is_empty() { EFFECTS[0] } else { "" }));
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        let mut effects = el("select", "").label(&[&self.label, ": effect"].concat());
        EFFECTS
            .iter()
            .for_each(|effect| effects.push(option(effect, effect)));
        effects.push(option(effect, effect).when(!EFFECTS.contains(&effect)));

        let controls = [
            self.own(text_input("")).attr("placeholder", "key"),
            text_input(&[&self.label, ": value"].concat())
                .id(&self.taint_part_id(1))
                .attr("placeholder", "value"),
            effects.id(&self.taint_part_id(2)),
        ];
        let parts = [key, value, effect].map(String::from);
        let mut line = div("line taint");
        for (index, control) in controls.into_iter().enumerate() {
            let (slot, parts) = (self.clone(), parts.clone());
            let control = control.class("mono").value(&parts[index]);
            line.push(control.on("input", move |event| {
                slot.type_in_taint(parts.clone(), index, event)
            }));
        }
        line
    }

    fn taint_part_id(&self, part: usize) -> String {
        format!("{}/part{part}", self.id)
    }

    /// People type and paste a taint whole, so a separator passes the rest on to the next control.
    fn type_in_taint(&self, mut parts: [String; 3], index: usize, event: &Event) {
        let (mut typed, mut reached) = (page::typed(event), index);
        for (separator, part) in [(':', 2), ('=', 1)] {
            if let Some((before, after)) = typed.split_once(separator).filter(|_| index < part) {
                if !after.is_empty() {
                    parts[part] = after.into();
                }
                (typed, reached) = (before.into(), reached.max(part));
            }
        }
        if reached > index {
            page::control(event).set_value(&typed);
        }
        parts[index] = typed;
        let [key, value, effect] = &parts;
        self.type_text(
            &[
                key.as_str(),
                if value.is_empty() { "" } else { "=" },
                value,
                ":",
                effect,
            ]
            .concat(),
        );
        if reached > index {
            page::focus(&self.taint_part_id(reached));
        }
    }

    pub fn vm_size(self: &Rc<Self>) -> View {
        let slot = self.clone();
        let choose = button("", "Choose…").label("Choose a VM size");
        div("line")
            .child(self.text_box())
            .child(choose.click(move || slot.app.open_panel("sizes", Some(slot.path.clone()))))
    }
}

pub fn is_in_use(place: &Place, group: &Group) -> bool {
    group
        .fields
        .iter()
        .any(|field| place.raw(field) != Ok(None))
}

impl Form<'_> {
    /// Chooses the one way in which a maintenance window repeats.
    pub(super) fn cadence_row(&self, window: &Place) -> View {
        let (app, path) = (self.app, window.path());
        let id = [&element_id(&path), "/repeats"].concat();
        let chosen = CADENCES
            .iter()
            .find(|(group, _)| is_in_use(window, group))
            .map_or("", |(group, _)| group.title);
        let mut select = el("select", "")
            .id(&id)
            .child(option("", "Not set").flag("disabled", true));
        CADENCES
            .iter()
            .for_each(|(group, _)| select.push(option(group.title, group.title)));
        let select = select.value(chosen).on("change", move |event| {
            if let Some((_, schedule)) = CADENCES
                .iter()
                .find(|(group, _)| group.title == page::typed(event))
            {
                app.edit(&[repeat(path.clone(), schedule)]);
            }
        });
        let name = el("label", "").attr("for", &id).text("Repeats");
        labelled(
            name,
            "schedule",
            div("field-body").child(div("controls").child(select)),
        )
        .class_if(!chosen.is_empty(), "set")
    }
}
