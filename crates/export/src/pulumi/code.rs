//! Bracketed code that stays on one line where it fits, and the string syntax that the five languages share.

use aks_spec::Path;

use super::stack::SdkValue;
use crate::print::{Writer, is_hidden};

#[derive(Clone, Debug)]
pub struct Code {
    origin: Option<Path>,
    open: String,
    items: Vec<Code>,
    close: String,
    layout: Layout,
}

/// Where the items go when they do not stay on one line. Each then starts a line of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each ends in a comma, and the closing text starts a line.
    Fit,
    /// As `Fit`, even where one line would do.
    Tall,
    /// As `Fit`, with no comma after the last.
    Bare,
    /// Commas go between them, and the closing text follows the last.
    Arguments,
    /// Method calls, without commas, even where one line would do.
    Chain,
}

/// How wide a language's lines are, and how many columns each level of indentation takes.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    pub width: usize,
    pub indent: usize,
}

impl Margin {
    /// What is left one level further in.
    pub fn inner(self) -> Self {
        Self {
            width: self.width.saturating_sub(self.indent),
            ..self
        }
    }

    pub fn holds(self, line: &str) -> bool {
        line.chars().count() <= self.width
    }
}

impl Code {
    pub fn text(text: impl Into<String>) -> Self {
        Self::group(Layout::Fit, text, [], "")
    }

    /// Spaces at the end of `open` and the start of `close` are only kept on one line. A line break in `open` is a
    /// space there.
    pub fn group(
        layout: Layout,
        open: impl Into<String>,
        items: impl IntoIterator<Item = Code>,
        close: impl Into<String>,
    ) -> Self {
        Self {
            origin: None,
            open: open.into(),
            items: items.into_iter().collect(),
            close: close.into(),
            layout,
        }
    }

    pub fn after(mut self, prefix: &str) -> Self {
        self.open.insert_str(0, prefix);
        self
    }

    pub fn within(mut self, prefix: &str, suffix: &str) -> Self {
        self.close.push_str(suffix);
        self.after(prefix)
    }

    /// Notes that this is the code for `value`.
    pub fn of(mut self, value: &SdkValue) -> Self {
        self.origin.clone_from(&value.origin);
        self
    }

    pub fn is_tall(&self) -> bool {
        let always = matches!(self.layout, Layout::Tall | Layout::Chain) && !self.items.is_empty();
        always || self.items.iter().any(Self::is_tall)
    }

    /// All of it on one line.
    pub fn flat(&self) -> String {
        let items: Vec<_> = self.items.iter().map(Self::flat).collect();
        let separator = if self.layout == Layout::Chain {
            ""
        } else {
            ", "
        };
        format!(
            "{}{}{}",
            self.open.replace('\n', " "),
            items.join(separator),
            self.close
        )
    }

    /// Writes it from the start of a line, and leaves the last line open.
    pub fn write(&self, writer: &mut Writer, margin: Margin) {
        if self.items.is_empty() || (!self.is_tall() && margin.holds(&self.flat())) {
            self.mark(writer);
            return writer.push(&self.flat());
        }
        writer.mark(self.origin.as_ref());
        writer.push(self.open.trim_end());
        writer.indented(|writer| {
            for (index, item) in self.items.iter().enumerate() {
                let is_last = index + 1 == self.items.len();
                let suffix = match self.layout {
                    Layout::Arguments | Layout::Chain if is_last => self.close.as_str(),
                    Layout::Bare if is_last => "",
                    Layout::Chain => "",
                    _ => ",",
                };
                writer.push("\n");
                item.clone()
                    .within("", suffix)
                    .write(writer, margin.inner());
            }
        });
        if !matches!(self.layout, Layout::Arguments | Layout::Chain) {
            writer.push("\n");
            writer.push(self.close.trim_start());
        }
    }

    pub fn write_line(&self, writer: &mut Writer, margin: Margin) {
        self.write(writer, margin);
        writer.push("\n");
    }

    fn mark(&self, writer: &mut Writer) {
        writer.mark(self.origin.as_ref());
        self.items.iter().for_each(|item| item.mark(writer));
    }
}

/// The inside of a string literal that `delimiter` encloses.
pub fn escape(text: &str, delimiter: char) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            // Java turns `\u000a` into a line break before it reads the literal.
            '\n' => escaped.push_str("\\n"),
            '\r' => escaped.push_str("\\r"),
            '\t' => escaped.push_str("\\t"),
            _ if character == '\\' || character == delimiter => escaped.extend(['\\', character]),
            _ if is_hidden(character) => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(character)))
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text, '"'))
}

/// In whichever quotes need fewer escapes, as Prettier and Ruff have it.
pub fn quote_either(text: &str) -> String {
    if text.matches('"').count() > text.matches('\'').count() {
        format!("'{}'", escape(text, '\''))
    } else {
        quote(text)
    }
}

/// A format with `placeholder` for each part that is not text, and those parts.
pub fn format_string<'a>(
    parts: &'a [SdkValue],
    placeholder: &str,
    protect: fn(&str) -> String,
) -> (String, impl Iterator<Item = &'a SdkValue> + use<'a>) {
    let piece = |part: &SdkValue| {
        part.as_text()
            .map_or_else(|| placeholder.to_owned(), protect)
    };
    (
        parts.iter().map(piece).collect(),
        parts.iter().filter(|part| part.as_text().is_none()),
    )
}

pub fn double_percents(text: &str) -> String {
    text.replace('%', "%%")
}

pub fn double_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}
