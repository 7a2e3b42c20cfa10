//! Characters that cannot be seen: the spaces that come along with a paste, and those that steer a display.

use std::borrow::Cow;

use crate::{Kind, Value, format};

/// Whether a character must be escaped wherever it is printed: some language ends a line at it, or it hides or
/// reorders the text around it.
pub fn is_hidden(character: char) -> bool {
    character.is_control()
        || has_no_width(character)
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line, with each hidden character named, as in `<U+202E>`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_hidden(character) {
            shown += &format!("<U+{:04X}>", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The joiners U+200C and U+200D are not among these: inside a word they are spelling.
fn has_no_width(character: char) -> bool {
    is_direction_mark(character) || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || is_hidden(character)
        || matches!(character, '\u{ad}' | '\u{200c}' | '\u{200d}')
}

/// Where a text has a character that cannot be seen and cannot be meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    Before(char),
    After(char),
    Inside(char),
}

impl Stray {
    /// Completes "This …", as in "ends with a no-break space (U+00A0)".
    pub fn describe(self) -> String {
        let (place, character) = match self {
            Self::Before(character) => ("starts with", character),
            Self::After(character) => ("ends with", character),
            Self::Inside(character) => ("holds", character),
        };
        let name = match character {
            ' ' => "a space",
            '\t' => "a tab",
            '\n' | '\r' => "a line end",
            '\u{a0}' | '\u{202f}' => "a no-break space",
            '\u{200b}' | '\u{2060}' | '\u{feff}' => "a zero-width space",
            _ if is_direction_mark(character) => "a direction mark",
            _ if character.is_whitespace() => "a space",
            _ => "an invisible character",
        };
        if character.is_ascii_whitespace() {
            format!("{place} {name}")
        } else {
            format!("{place} {name} (U+{:04X})", u32::from(character))
        }
    }
}

impl Kind {
    /// The first such character, unless this kind is free text.
    pub fn stray(&self, text: &str) -> Option<Stray> {
        // Every read of a field comes here.
        if text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return None;
        }
        let is_stray = self.stray_at_ends()?;
        let first = |text: &str| text.chars().next().filter(|it| is_stray(*it));
        let last = |text: &str| text.chars().next_back().filter(|it| is_stray(*it));
        let inside = |part: &str| {
            let hidden = || part.chars().find(|it| self.is_stray_inside(*it));
            first(part).or(last(part)).or_else(hidden)
        };
        (first(text).map(Stray::Before))
            .or(last(text).map(Stray::After))
            .or_else(|| self.parts(text).find_map(inside).map(Stray::Inside))
    }

    /// The text without what [`Kind::stray`] finds.
    pub fn trimmed<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some(is_stray) = self.stray(text).and(self.stray_at_ends()) else {
            return text.into();
        };
        let trim = |part: &str| {
            part.trim_matches(is_stray)
                .replace(|it| self.is_stray_inside(it), "")
        };
        self.parts(text)
            .map(trim)
            .collect::<Vec<_>>()
            .join("/")
            .into()
    }

    /// What text that is typed or pasted into a field of this kind becomes.
    pub fn typed(&self, text: &str) -> Value {
        self.parse(&self.trimmed(text))
    }

    /// An ID is put together from names, each of which may have been pasted.
    fn parts<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let is_id = matches!(self, Self::Link(_));
        text.split(move |character| is_id && character == '/')
    }

    /// An ID is long enough to be wrapped in a mail.
    fn is_stray_inside(&self, character: char) -> bool {
        has_no_width(character) || matches!(self, Self::Link(_)) && is_hidden(character)
    }

    /// `None` for free text.
    fn stray_at_ends(&self) -> Option<fn(char) -> bool> {
        let has = |wanted| matches!(self, Self::Text(format) if std::ptr::eq(*format, wanted));
        if matches!(self, Self::Secret | Self::Any)
            || has(&format::FREE_TEXT)
            || has(&format::TAG_VALUE)
        {
            None
        } else if has(&format::SSH_KEY) || has(&format::BASE64) {
            // These are the contents of a file. Azure keeps their line end, and to drop it would be a change.
            Some(|character| is_padding(character) && !character.is_ascii_whitespace())
        } else {
            Some(is_padding)
        }
    }
}
