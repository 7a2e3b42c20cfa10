//! `key=value:effect`, a control for each part.

use leptos::prelude::*;
use web_sys::Event;

use super::pair;
use crate::{browser::page, form::binding::Binding, ui::*};

const EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

#[component]
pub fn Taint(binding: Binding) -> impl IntoView {
    let [key, value, effect] =
        [0, 1, 2].map(|index| Memo::new(move |_| parts(binding)[index].clone()));
    let effects = Signal::derive(move || {
        let effect = effect.get();
        let strange = Some(effect.as_str()).filter(|effect| !EFFECTS.contains(effect));
        EFFECTS
            .into_iter()
            .chain(strange)
            .map(|it| pair((it, it)))
            .collect()
    });
    let part = move |index| view! { <{..} class="mono" on:input=move |event| type_in(binding, index, &event) /> };
    view! {
        <div class="line taint">
            <TextInput text=key attr:placeholder="key" {..binding.control()} {..part(0)} />
            <TextInput text=value attr:placeholder="value" attr:id=part_id(binding, 1) attr:aria-label=binding.label() + ": value" {..part(1)} />
            <Select options=effects chosen=effect attr:id=part_id(binding, 2) attr:aria-label=binding.label() + ": effect" {..part(2)} />
        </div>
    }
}

fn parts(binding: Binding) -> [String; 3] {
    let text = binding.text();
    let unfinished = (text.as_str(), if text.is_empty() { EFFECTS[0] } else { "" });
    let (pair, effect) = text.rsplit_once(':').unwrap_or(unfinished);
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    [key, value, effect].map(String::from)
}

fn part_id(binding: Binding, part: usize) -> String {
    format!("{}/part{part}", binding.id())
}

/// People type and paste a taint whole, so a separator passes the rest on to the next control.
fn type_in(binding: Binding, index: usize, event: &Event) {
    let (mut parts, mut typed, mut reached) = (parts(binding), page::typed(event), index);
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
    let equals = if value.is_empty() { "" } else { "=" };
    binding.type_text(&format!("{key}{equals}{value}:{effect}"));
    if reached > index {
        page::focus(&part_id(binding, reached));
    }
}
