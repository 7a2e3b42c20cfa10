//! Chooses the one way in which a maintenance window repeats.

use aks_spec::{
    Edit, Path,
    additions::{CADENCES, repeat},
    field::Group,
    node::Place,
};
use leptos::prelude::*;

use super::pair;
use crate::{
    browser::page,
    form::field::Labelled,
    state::{design, element_id},
    ui::*,
};

pub fn is_in_use(place: &Place, group: &Group) -> bool {
    group
        .fields
        .iter()
        .any(|field| place.raw(field) != Ok(None))
}

#[component]
pub fn CadenceRow(window: Path) -> impl IntoView {
    let id = element_id(&window) + "/repeats";
    let window = StoredValue::new(window);
    let chosen = Memo::new(move |_| {
        let spec = design().spec.get();
        let place = spec.design().place.below(&window.read_value());
        let in_use = CADENCES
            .iter()
            .find(|(group, _)| place.is_some_and(|it| is_in_use(&it, group)));
        in_use.map_or("", |(group, _)| group.title).to_owned()
    });
    let options = Signal::derive(move || {
        let unset = chosen.read().is_empty().then_some(("", "Not set"));
        let cadences = CADENCES.iter().map(|(group, _)| (group.title, group.title));
        unset.into_iter().chain(cadences).map(pair).collect()
    });
    // Arrow keys choose each option that they pass, and coming back must not cost the schedule.
    let passed = StoredValue::new(Vec::<(String, Edit)>::new());
    let choose = move |event: web_sys::Event| {
        let title = page::typed(&event);
        let Some((_, schedule)) = CADENCES.iter().find(|(group, _)| group.title == title) else {
            return;
        };
        let fresh = repeat(window.get_value(), schedule);
        if let Some(left) = design().spec.read().tree().at(fresh.path()) {
            passed
                .write_value()
                .push((chosen.get(), Edit::Set(fresh.path().clone(), left.clone())));
        }
        let earlier = passed.get_value().into_iter().rfind(|(it, _)| *it == title);
        design().edit(&[earlier.map_or(fresh, |(_, edit)| edit)]);
    };
    view! {
        <Labelled label="Repeats" control=id.clone() code="schedule" class:set=move || !chosen.read().is_empty()>
            <div class="controls"><Select options chosen attr:id=id on:change=choose /></div>
        </Labelled>
    }
}
