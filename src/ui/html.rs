//! Writes a [`View`] as HTML, so that the first screen shows before the app has loaded.

use maud::Render;

use super::view::{Content, VALUE, View};

const VOID: [&str; 4] = ["input", "br", "hr", "img"];

impl View {
    pub fn to_html(&self) -> String {
        let mut html = String::new();
        self.write(None, &mut html);
        html
    }

    /// `chosen` is the value of the select that this view is in.
    fn write(&self, chosen: Option<&str>, html: &mut String) {
        let Some(markup) = &self.0 else { return };
        match &markup.content {
            Content::Text(text) => return text.render_to(html),
            Content::Live(draw) => return draw().write(chosen, html),
            Content::Html(_) | Content::Children => {}
        }
        let attribute = |wanted| {
            markup
                .attributes
                .iter()
                .find(|(name, _)| *name == wanted)
                .map(|(_, value)| &**value)
        };
        html.extend(["<", markup.tag]);
        for (name, value) in &markup.attributes {
            if *name != VALUE || markup.tag == "input" {
                html.extend([" ", name.trim_start_matches('.'), "=\""]);
                value.render_to(html);
                html.push('"');
            }
        }
        if markup.tag == "option"
            && chosen.is_some()
            && chosen == attribute("value").or(attribute(VALUE))
        {
            html.push_str(" selected");
        }
        html.push('>');
        if let Content::Html(escaped) = &markup.content {
            html.push_str(escaped);
        }
        if markup.tag == "textarea" {
            attribute(VALUE).unwrap_or_default().render_to(html);
        }
        for child in &markup.children {
            child.write(attribute(VALUE).or(chosen), html);
        }
        if !VOID.contains(&markup.tag) {
            html.extend(["</", markup.tag, ">"]);
        }
    }
}
