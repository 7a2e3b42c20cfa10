use leptos::{attr::Attribute, prelude::*};
use web_sys::Element;

use crate::browser::page;

/// Shows a symbol, and says what it does when pointed at or read out.
#[component]
pub fn IconButton(symbol: &'static str, #[prop(into)] meaning: Signal<String>) -> impl IntoView {
    view! { <button type="button" class="icon" aria-label=meaning title=meaning>{symbol}</button> }
}

#[component]
pub fn OutsideLink(text: &'static str, address: String) -> impl IntoView {
    view! { <a href=address target="_blank" rel="noreferrer">{text}</a> }
}

/// Its options are values with their labels.
#[component]
pub fn Select(
    #[prop(into)] options: Signal<Vec<(String, String)>>,
    #[prop(into)] chosen: Signal<String>,
) -> impl IntoView {
    let options = move || {
        let option = |(value, label): (String, String)| {
            // Once the user has touched a control, only its properties say what it shows.
            let is_chosen = value == *chosen.read();
            view! { <option value=value selected=is_chosen prop:selected=is_chosen>{label}</option> }
        };
        options.get().into_iter().map(option).collect_view()
    };
    view! { <select>{options}</select> }
}

/// A radio button or a checkbox that is drawn as one segment of a row.
#[component]
pub fn Segment(
    sort: &'static str,
    name: String,
    value: String,
    checked: Signal<bool>,
    children: Children,
) -> impl IntoView {
    view! {
        <label>
            <input type=sort name=name value=value checked=checked.get_untracked() prop:checked=checked />
            {children()}
        </label>
    }
}

/// One of a row of buttons, of which one is pressed.
#[component]
pub fn Choice(#[prop(into)] label: Signal<String>, pressed: Signal<bool>) -> impl IntoView {
    view! { <button type="button" aria-pressed=move || pressed.get().to_string()>{label}</button> }
}

#[component]
pub fn TextInput(#[prop(into)] text: Signal<String>) -> impl IntoView {
    view! { <input value=text.get_untracked() use:shows={text} {..not_prose()} /> }
}

/// Names and IDs are not prose: nothing may correct or complete them.
pub fn not_prose() -> impl Attribute {
    view! { <{..} autocomplete="off" autocapitalize="off" spellcheck="false" /> }
}

/// `prop:value`, but leaving a control alone that shows the text already.
pub fn shows(control: Element, text: Signal<String>) {
    Effect::new(move || page::set_value(&control, &text.read()));
}

/// Ends a list that shows only its first items.
#[component]
pub fn LeftOut(#[prop(into)] count: Signal<usize>, shown: usize) -> impl IntoView {
    move || {
        let more = count.get().saturating_sub(shown);
        (more > 0).then(|| view! { <p class="muted">{format!("And {more} more.")}</p> })
    }
}

/// The keys of a list's first items.
pub fn first(most: usize, count: Memo<usize>) -> Signal<Vec<usize>> {
    Signal::derive(move || (0..count.get().min(most)).collect())
}
