//! Shows a panel's new HTML in place. Setting `innerHTML` would lose the focus, typed text and scrolling.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, HtmlTemplateElement, Node};

use super::page;

pub fn show(host: &Element, html: &str) {
    let Ok(template) = document().create_element("template") else {
        return;
    };
    template.set_inner_html(html);
    let focused = document()
        .active_element()
        .filter(|focused| host.contains(Some(focused)));
    merge_children(
        host,
        &template.unchecked_into::<HtmlTemplateElement>().content(),
    );
    for sized in page::select_all(host, "[data-size]") {
        set_size(
            &sized,
            &sized.get_attribute("data-size").unwrap_or_default(),
        );
    }
    if let Some(lost) = focused.filter(|focused| !focused.is_connected()) {
        let successor = document().get_element_by_id(&lost.id());
        page::focus_element(successor.as_ref().unwrap_or(host));
    }
}

fn merge_children(parent: &Node, wanted: &Node) {
    let mut old = parent.first_child();
    let mut new = wanted.first_child();
    while let Some(node) = new {
        new = node.next_sibling();
        let Some(current) = old else {
            let _ = parent.append_child(&node);
            continue;
        };
        old = current.next_sibling();
        match (current.dyn_ref::<Element>(), node.dyn_ref::<Element>()) {
            _ if current.is_equal_node(Some(&node)) => {}
            (Some(have), Some(want))
                if have.tag_name() == want.tag_name() && have.id() == want.id() =>
            {
                merge(have, want);
            }
            _ => drop(parent.replace_child(&node, &current)),
        }
    }
    while let Some(extra) = old {
        old = extra.next_sibling();
        let _ = parent.remove_child(&extra);
    }
}

fn merge(have: &Element, want: &Element) {
    // The worker answers a moment late, so the control in use is ahead of its markup.
    let in_use = document().active_element().as_ref() == Some(have)
        && have.get_attribute("name") == want.get_attribute("name");
    let is_set_here = !in_use && matches!(want.local_name().as_str(), "input" | "select");
    // Read before its options are moved out of it.
    let value = is_set_here.then(|| want.unchecked_ref::<HtmlInputElement>().value());
    for name in have
        .get_attribute_names()
        .concat(&want.get_attribute_names())
    {
        let name = name.as_string().unwrap_or_default();
        let _ = match want.get_attribute(&name) {
            Some(value) => have.set_attribute(&name, &value),
            // Whether a disclosure is open is the user's choice.
            None if name == "open" => Ok(()),
            None => have.remove_attribute(&name),
        };
    }
    merge_children(have, want);
    if let Some(value) = value {
        have.unchecked_ref::<HtmlInputElement>()
            .set_checked(want.has_attribute("checked"));
        page::set_value(have, &value);
    }
}

/// The content security policy forbids `style` attributes, but not the CSS object model.
fn set_size(element: &Element, size: &str) {
    let _ = element
        .unchecked_ref::<HtmlElement>()
        .style()
        .set_property("--size", size);
}
