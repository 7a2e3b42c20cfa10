//! Small pieces of markup that every part of the page uses.

use super::{View, el};

#[inline(never)]
pub fn div(class: &'static str) -> View {
    el("div", class)
}

#[inline(never)]
pub fn span(class: &'static str, text: &str) -> View {
    el("span", class).text(text)
}

#[inline(never)]
pub fn paragraph(class: &'static str, text: &str) -> View {
    el("p", class).text(text)
}

#[inline(never)]
pub fn button(class: &'static str, text: &str) -> View {
    el("button", class).attr("type", "button").text(text)
}

/// A button that shows a symbol, and says what it does when pointed at or read out.
#[inline(never)]
pub fn icon_button(symbol: &str, meaning: &str) -> View {
    button("icon", symbol).label(meaning).attr("title", meaning)
}

#[inline(never)]
pub fn outside_link(text: &str, address: &str) -> View {
    let link = el("a", "").attr("href", address);
    link.attr("target", "_blank")
        .attr("rel", "noreferrer")
        .text(text)
}

#[inline(never)]
pub fn text_input(label: &str) -> View {
    for_typing(el("input", ""), label)
}

/// Names and IDs are not prose: nothing may correct or complete them.
#[inline(never)]
pub fn for_typing(control: View, label: &str) -> View {
    let control = control.label(label).attr("autocomplete", "off");
    control
        .attr("autocapitalize", "off")
        .attr("spellcheck", "false")
}

#[inline(never)]
pub fn option(value: &str, label: &str) -> View {
    el("option", "").attr("value", value).text(label)
}

/// Ends a list that shows only its first items.
pub fn left_out(count: usize, shown: usize) -> View {
    paragraph(
        "muted",
        &format!("And {} more.", count.saturating_sub(shown)),
    )
    .when(count > shown)
}
