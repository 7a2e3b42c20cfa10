//! Values that are chosen from a few.

use aks_spec::{
    Value,
    kind::{option_named, options},
};
use leptos::prelude::*;

use crate::{
    browser::page,
    form::binding::{Binding, option_label},
    state::design,
    ui::*,
};

/// Options whose labels come to no more letters than this fit side by side.
const SEGMENTED_LETTERS: usize = 32;
const USUAL_ZONES: usize = 3;

#[component]
pub fn ChoiceControl(binding: Binding, list: &'static str) -> impl IntoView {
    // As Azure spells it, or as it stands if Azure would not take it.
    let chosen = Memo::new(move |_| {
        let text = binding.text();
        let known = option_named(list, &text).filter(|_| binding.kind.accepts(&text));
        known.map_or(text, String::from)
    });
    let default = Memo::new(move |_| binding.default_text());
    let is_strange = move || !chosen.read().is_empty() && !binding.kind.accepts(&chosen.read());
    let letters: usize = options(list).map(|(_, label)| label.len()).sum();
    let is_short = letters <= SEGMENTED_LETTERS && (2..=3).contains(&options(list).count());

    let segment = move |(value, label): (&'static str, &'static str)| {
        let checked = Signal::derive(move || *chosen.read() == value);
        view! {
            <Segment sort="radio" name=binding.id() value=value.into() checked>
                {label}
                <span class="default">{move || binding.policy_mark(value)}</span>
                <When is=move || chosen.read().is_empty() && *default.read() == value>
                    <span class="default">" (default)"</span>
                </When>
            </Segment>
        }
    };
    let all_options = Memo::new(move |_| {
        let unset = match default.read().as_str() {
            "" => "Not set".into(),
            default => [
                option_label(binding.kind, default),
                " (default)",
                binding.policy_mark(default),
            ]
            .concat(),
        };
        let mut all = vec![(String::new(), unset)];
        let marked = |(value, label): (&str, &str)| {
            (value.into(), [label, binding.policy_mark(value)].concat())
        };
        all.extend(options(list).map(marked));
        all.extend(is_strange().then(|| (chosen.get(), chosen.get())));
        all
    });
    let choose = move |event: web_sys::Event| binding.choose(&page::typed(&event));
    let draw = move |is_segmented| match is_segmented {
        true => view! {
            <div class="segmented" role="radiogroup" on:change={choose} {..binding.control()}>
                {options(list).map(segment).collect_view()}
            </div>
        }
        .into_any(),
        false => {
            view! { <Select options=all_options chosen on:change={choose} {..binding.control()} /> }
                .into_any()
        }
    };
    view! { <Afresh on=Memo::new(move |_| is_short && !is_strange()) children=draw /> }
}

#[component]
pub fn Zones(binding: Binding) -> impl IntoView {
    let chosen = Memo::new(move |_| {
        let zones = binding
            .items()
            .into_iter()
            .filter_map(|zone| zone.scalar()?.parse().ok());
        zones.collect::<Vec<usize>>()
    });
    let offered = Memo::new(move |_| {
        let in_region = design().shown().region().and_then(|region| region.zones);
        let count = USUAL_ZONES.max(in_region.unwrap_or_default() as usize);
        let mut offered: Vec<_> = (1..=count).collect();
        for zone in chosen.get() {
            if !offered.contains(&zone) {
                offered.push(zone);
            }
        }
        offered
    });
    let toggle = move |event: web_sys::Event| {
        let toggled = page::typed(&event).parse().ok();
        let stays = |zone: &usize| chosen.read().contains(zone) != (Some(*zone) == toggled);
        let kept = offered.get().into_iter().filter(stays);
        match kept
            .map(|zone| zone.to_string().into())
            .collect::<Vec<Value>>()
        {
            none if none.is_empty() => binding.choose(""),
            zones => binding.set(zones.into()),
        }
    };
    let segment = move |zone: usize| {
        let checked = Signal::derive(move || chosen.read().contains(&zone));
        view! { <Segment sort="checkbox" name=binding.id() value=zone.to_string() checked>{format!("Zone {zone}")}<span class="default">{move || binding.policy_mark(&zone.to_string())}</span></Segment> }
    };
    view! {
        <div class="segmented" role="group" on:change={toggle} {..binding.group()}>
            <Each keys=offered children=segment />
        </div>
    }
}
