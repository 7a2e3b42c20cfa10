//! Teaches Leptos to draw a [`View`]. A rebuild compares in Rust and touches only what differs.

use std::{borrow::Cow, cell::RefCell, mem, rc::Rc};

use gloo_events::{EventListener, EventListenerOptions};
use leptos::{
    prelude::{Mountable, Render, RenderEffect},
    tachys::renderer::Rndr,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Node};

use super::{
    morph,
    view::{Content, Handler, Markup, VALUE, View, el},
};

/// A view as it stands in the page.
pub struct Drawn {
    node: Node,
    /// What was last drawn, without its children and handlers.
    markup: Box<Markup>,
    children: Vec<Option<Drawn>>,
    listeners: Vec<(Rc<RefCell<Handler>>, EventListener)>,
    _effect: Option<RenderEffect<Drawn>>,
}

impl Render for View {
    type State = Drawn;

    fn build(self) -> Drawn {
        let Some(markup) = self.0 else {
            return el("span", "").build();
        };
        let (node, effect): (Node, _) = match &markup.content {
            Content::Text(_) => (Rndr::create_text_node("").into(), None),
            Content::Live(draw) => follow(draw.clone()),
            _ => (Rndr::create_element(markup.tag, None).into(), None),
        };
        let mut drawn = Drawn {
            node,
            markup: Box::default(),
            children: Vec::new(),
            listeners: Vec::new(),
            _effect: effect,
        };
        drawn.update(markup);
        drawn
    }

    fn rebuild(self, drawn: &mut Drawn) {
        if let Some(markup) = self.0 {
            drawn.update(markup);
        }
    }
}

fn follow(draw: Rc<dyn Fn() -> View>) -> (Node, Option<RenderEffect<Drawn>>) {
    let effect = RenderEffect::new(move |last| match last {
        Some(mut drawn) => {
            draw().rebuild(&mut drawn);
            drawn
        }
        None => draw().build(),
    });
    let node = effect.with_value_mut(|drawn| drawn.node.clone());
    (
        node.unwrap_or_else(|| Rndr::create_text_node("").into()),
        Some(effect),
    )
}

impl Drawn {
    fn element(&self) -> &Element {
        self.node.unchecked_ref()
    }

    fn matches(&self, markup: &Markup) -> bool {
        self.markup.tag == markup.tag && self.markup.key == markup.key
    }

    fn update(&mut self, mut markup: Box<Markup>) {
        match (&markup.content, &self.markup.content) {
            (Content::Text(new), Content::Text(old)) if new == old => {}
            (Content::Text(new), _) => Rndr::set_text(self.node.unchecked_ref(), new),
            (Content::Html(new), Content::Html(old)) if new == old => {}
            (Content::Html(new), _) => morph::show(self.element(), new),
            (Content::Live(_), _) => {}
            (Content::Children, _) => self.update_children(mem::take(&mut markup.children)),
        }
        // After the children: a select takes its value only once it has the option.
        self.update_attributes(&markup.attributes);
        self.update_listeners(mem::take(&mut markup.handlers));
        self.markup = markup;
    }

    fn update_attributes(&self, new: &[(&'static str, Cow<'static, str>)]) {
        let old = &self.markup.attributes;
        for (name, _) in old {
            if !new.iter().any(|(kept, _)| kept == name) {
                write(self.element(), name, None);
            }
        }
        for attribute in new {
            // A select may have lost its choice along with an option.
            if !old.contains(attribute) || self.markup.tag == "select" && attribute.0 == VALUE {
                write(self.element(), attribute.0, Some(&attribute.1));
            }
        }
    }

    fn update_listeners(&mut self, handlers: Vec<(&'static str, Handler)>) {
        self.listeners.truncate(handlers.len());
        for (index, (event, handler)) in handlers.into_iter().enumerate() {
            match self.listeners.get(index) {
                Some((slot, listener)) if listener.event_type() == event => {
                    slot.replace(handler);
                }
                _ => {
                    self.listeners.truncate(index);
                    let slot = Rc::new(RefCell::new(handler));
                    let current = slot.clone();
                    let options = EventListenerOptions::enable_prevent_default();
                    let listener =
                        EventListener::new_with_options(&self.node, event, options, move |event| {
                            let handler = current.borrow().clone();
                            handler(event);
                        });
                    self.listeners.push((slot, listener));
                }
            }
        }
    }

    /// Children with a key are matched by it, the others by their place.
    fn update_children(&mut self, views: Vec<View>) {
        let mut old = mem::take(&mut self.children);
        let mut next = 0;
        for view in views {
            let key = view.0.as_ref().map_or("", |markup| &markup.key);
            let key_at = |index: usize| old[index].as_ref().map_or("", |drawn| &drawn.markup.key);
            let found = (next..old.len()).find(|&index| key_at(index) == key);
            let mut previous = None;
            if let Some(index) = found {
                old[next..index].iter_mut().for_each(remove);
                previous = old[index].take();
                next = index + 1;
            }
            self.children.push(match (previous, view.0) {
                (Some(mut drawn), Some(markup)) if drawn.matches(&markup) => {
                    drawn.update(markup);
                    Some(drawn)
                }
                (mut stale, markup) => {
                    remove(&mut stale);
                    markup.map(|markup| {
                        let mut drawn = View(Some(markup)).build();
                        let following = old[next..].iter().flatten().next();
                        drawn.mount(
                            self.node.unchecked_ref(),
                            following.map(|sibling| &sibling.node),
                        );
                        drawn
                    })
                }
            });
        }
        old.iter_mut().for_each(remove);
    }
}

fn remove(slot: &mut Option<Drawn>) {
    // The listeners go first, because removing a focused input fires its `change`.
    if let Some(node) = slot.take().map(|drawn| drawn.node) {
        Rndr::remove(&node);
    }
}

fn write(element: &Element, name: &str, value: Option<&str>) {
    match (name, value) {
        // Once the user has touched a control, only its properties say what it shows.
        (VALUE, _) => morph::set_value(element, value.unwrap_or_default()),
        ("checked", _) => Rndr::set_property(element, name, &JsValue::from_bool(value.is_some())),
        ("data-size", Some(size)) => morph::set_size(element, size),
        (_, Some(value)) => Rndr::set_attribute(element, name, value),
        (_, None) => Rndr::remove_attribute(element, name),
    }
}

impl Mountable for Drawn {
    fn unmount(&mut self) {
        Rndr::remove(&self.node);
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        Rndr::insert_node(parent, &self.node, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.node.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        vec![self.element().clone()]
    }
}
