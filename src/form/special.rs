//! Controls for values with a shape of their own: taints, VM sizes and schedules.

use std::rc::Rc;

use aks_spec::{
    additions::{CADENCES, repeat},
    field::Group,
    node::Place,
};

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
            text_input(&[&self.label, ": value"].concat()).attr("placeholder", "value"),
            effects,
        ];
        let parts = [key, value, effect].map(String::from);
        let mut line = div("line taint");
        for (index, control) in controls.into_iter().enumerate() {
            let (slot, parts) = (self.clone(), parts.clone());
            line.push(
                control
                    .class("mono")
                    .value(&parts[index])
                    .on("input", move |event| {
                        let mut parts = parts.clone();
                        parts[index] = page::typed(event);
                        let [key, value, effect] = &parts;
                        slot.type_text(
                            &[
                                key.as_str(),
                                if value.is_empty() { "" } else { "=" },
                                value,
                                ":",
                                effect,
                            ]
                            .concat(),
                        );
                    }),
            );
        }
        line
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
