//! The one view type of the app.
//!
//! `view!` gives every piece of markup a type of its own, and each type its own copy of the
//! renderer. That does not fit the download budget, so markup is built from this single type.

use std::{borrow::Cow, rc::Rc};

use web_sys::Event;

pub(super) type Handler = Rc<dyn Fn(&Event)>;

/// Stands among the attributes for what a control shows, which is a property.
pub(super) const VALUE: &str = ".value";

/// An element, a text or nothing. Boxed, so that a chain of builder calls only moves a pointer.
#[derive(Default)]
pub struct View(pub(super) Option<Box<Markup>>);

#[derive(Default)]
pub(super) struct Markup {
    /// Empty for a text node.
    pub tag: &'static str,
    /// Tells siblings apart, so that one keeps its DOM node when others come and go.
    /// Siblings with keys should not be mixed with [`NOTHING`], which is matched by its place.
    pub key: String,
    pub attributes: Vec<(&'static str, Cow<'static, str>)>,
    pub handlers: Vec<(&'static str, Handler)>,
    pub children: Vec<View>,
    pub content: Content,
}

#[derive(Default)]
pub(super) enum Content {
    #[default]
    Children,
    Text(String),
    /// Escaped markup from the worker.
    Html(Rc<str>),
    Live(Rc<dyn Fn() -> View>),
}

/// Holds a place among its siblings and draws nothing.
pub const NOTHING: View = View(None);

#[inline(never)]
pub fn el(tag: &'static str, class: &'static str) -> View {
    let markup = Markup {
        tag,
        ..Markup::default()
    };
    View(Some(Box::new(markup))).class(class)
}

#[inline(never)]
fn text(text: &str) -> View {
    el("", "").content(Content::Text(text.to_owned()))
}

/// A region that is drawn again when a signal that it read changes. Its root keeps one tag.
pub fn live(draw: impl Fn() -> View + 'static) -> View {
    el("live", "").content(Content::Live(Rc::new(draw)))
}

impl View {
    pub fn is_nothing(&self) -> bool {
        self.0.is_none()
    }

    #[inline(never)]
    fn content(mut self, content: Content) -> Self {
        if let Some(markup) = &mut self.0 {
            markup.content = content;
        }
        self
    }

    #[inline(never)]
    fn set(mut self, name: &'static str, value: Cow<'static, str>) -> Self {
        if let Some(markup) = &mut self.0 {
            match markup
                .attributes
                .iter_mut()
                .find(|(known, _)| *known == name)
            {
                Some((_, old)) if name == "class" => old.to_mut().extend([" ", &value]),
                Some((_, old)) => *old = value,
                None => markup.attributes.push((name, value)),
            }
        }
        self
    }

    #[inline(never)]
    pub fn attr(self, name: &'static str, value: &str) -> Self {
        self.set(name, Cow::Owned(value.to_owned()))
    }

    #[inline(never)]
    pub fn attr_if(self, wanted: bool, name: &'static str, value: &str) -> Self {
        if wanted { self.attr(name, value) } else { self }
    }

    /// A boolean attribute, such as `checked`.
    #[inline(never)]
    pub fn flag(self, name: &'static str, on: bool) -> Self {
        self.attr_if(on, name, "")
    }

    /// An ARIA state, which is spelt out in both cases.
    #[inline(never)]
    pub fn state(self, name: &'static str, on: bool) -> Self {
        self.attr(name, if on { "true" } else { "false" })
    }

    #[inline(never)]
    pub fn class(self, class: &'static str) -> Self {
        if class.is_empty() {
            self
        } else {
            self.set("class", Cow::Borrowed(class))
        }
    }

    #[inline(never)]
    pub fn class_if(self, wanted: bool, class: &'static str) -> Self {
        if wanted { self.class(class) } else { self }
    }

    #[inline(never)]
    pub fn id(self, id: &str) -> Self {
        self.attr("id", id)
    }

    #[inline(never)]
    pub fn label(self, label: &str) -> Self {
        self.attr("aria-label", label)
    }

    #[inline(never)]
    pub fn value(self, value: &str) -> Self {
        self.attr(VALUE, value)
    }

    #[inline(never)]
    pub fn key(mut self, key: &str) -> Self {
        if let Some(markup) = &mut self.0 {
            markup.key = key.to_owned();
        }
        self
    }

    #[inline(never)]
    pub fn push(&mut self, child: View) {
        if let Some(markup) = &mut self.0 {
            markup.children.push(child);
        }
    }

    #[inline(never)]
    pub fn child(mut self, child: View) -> Self {
        self.push(child);
        self
    }

    #[inline(never)]
    pub fn text(self, content: &str) -> Self {
        self.child(text(content))
    }

    /// The view, or nothing in its place.
    #[inline(never)]
    pub fn when(self, wanted: bool) -> Self {
        if wanted { self } else { NOTHING }
    }

    /// The view, or nothing if it has no child to show.
    pub fn unless_empty(self) -> Self {
        let filled = |markup: &Markup| !markup.children.iter().all(View::is_nothing);
        let wanted = self.0.as_deref().is_some_and(filled);
        self.when(wanted)
    }

    pub fn html(self, html: Rc<str>) -> Self {
        self.content(Content::Html(html))
    }

    #[inline(always)]
    pub fn on(self, event: &'static str, handler: impl Fn(&Event) + 'static) -> Self {
        self.listen(event, Rc::new(handler))
    }

    #[inline(always)]
    pub fn click(self, handler: impl Fn() + 'static) -> Self {
        self.on("click", move |_| handler())
    }

    #[inline(never)]
    fn listen(mut self, event: &'static str, handler: Handler) -> Self {
        if let Some(markup) = &mut self.0 {
            markup.handlers.push((event, handler));
        }
        self
    }
}
