//! The few shapes that the diagram is made of.
//!
//! Colours are attributes, so that the file needs no style sheet. In the page, classes override them.

use aks_spec::Path;
use maud::{Markup, html};

use crate::{Action, Actions};

#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// A class for the page, and the light theme's colour for the file.
#[derive(Clone, Copy, PartialEq)]
pub struct Paint(&'static str, &'static str);

impl Paint {
    pub const PAGE: Self = Self("paper", "#ffffff");
    pub const PANEL: Self = Self("ground", "#f6f7f9");
    pub const BLUE: Self = Self("tint-1", "#d2e0fb");
    pub const GREEN: Self = Self("tint-2", "#d5eedf");
    pub const PURPLE: Self = Self("tint-3", "#e8dcf8");
    pub const AMBER: Self = Self("tint-4", "#fbe7c6");
    pub const TEAL: Self = Self("tint-5", "#cfedf2");
    pub const ROSE: Self = Self("tint-6", "#f9dce6");
    const TEXT: Self = Self("ink", "#1b2330");
    const QUIET: Self = Self("quiet", "#475161");
}

const EDGE: &str = "#c3cad4";

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Title,
    Plain,
    Quiet,
}

impl Type {
    fn size(self) -> i32 {
        if self == Self::Title { 13 } else { 11 }
    }

    /// A generous estimate, since fonts differ and nothing can be measured here.
    pub fn width(self, text: &str) -> i32 {
        (text.chars().map(|letter| self.advance(letter)).sum::<i32>() + 99) / 100
    }

    /// In hundredths of a pixel.
    fn advance(self, letter: char) -> i32 {
        let share = match letter {
            'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '/' | '-' | '·' | '('
            | ')' => 37,
            'm' | 'w' | 'M' | 'W' => 94,
            'A'..='Z' => 71,
            _ if letter.is_ascii() || letter == '–' => 62,
            _ => 105,
        };
        self.size()
            * if self == Self::Title {
                share * 112 / 100
            } else {
                share
            }
    }

    fn clip(self, text: &str, width: i32) -> String {
        let text = printable(text);
        if self.width(&text) <= width {
            return text;
        }
        let mut room = width * 100 - self.advance('…');
        let fitting = text.chars().take_while(|letter| {
            room -= self.advance(*letter);
            room >= 0
        });
        fitting.chain(['…']).collect()
    }
}

/// XML has no way to hold these, and one would spoil the whole file.
pub fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}

pub fn rectangle(area: Area, paint: Paint, has_edge: bool) -> Markup {
    html! {
        rect.(paint.0).edged[has_edge] x=(area.x) y=(area.y) width=(area.width) height=(area.height) rx="7"
            fill=(paint.1) stroke=[has_edge.then_some(EDGE)] {}
    }
}

/// One line from `x`, cut short at `width`. `y` is its baseline.
pub fn text(x: i32, y: i32, width: i32, style: Type, words: &str) -> Markup {
    anchored(x, y, None, style, &style.clip(words, width))
}

/// One line that ends at `x`.
pub fn text_before(x: i32, y: i32, width: i32, style: Type, words: &str) -> Markup {
    anchored(x, y, Some("end"), style, &style.clip(words, width))
}

fn anchored(x: i32, y: i32, anchor: Option<&str>, style: Type, words: &str) -> Markup {
    let paint = if style == Type::Quiet {
        Paint::QUIET
    } else {
        Paint::TEXT
    };
    html! {
        @if !words.is_empty() {
            text.(paint.0) x=(x) y=(y) fill=(paint.1) font-size=(style.size()) font-weight=[(style == Type::Title).then_some(600)] text-anchor=[anchor] { (words) }
        }
    }
}

/// A number in a small disc, centred on the point.
pub fn disc(x: i32, y: i32, number: &str) -> Markup {
    html! {
        circle.(Paint::PAGE.0) cx=(x) cy=(y) r="7" fill=(Paint::PAGE.1) {}
        (anchored(x, y + 4, Some("middle"), Type::Plain, number))
    }
}

/// A straight line, downwards or to the right, with a head if it is an arrow.
pub fn connector((x, y): (i32, i32), (to_x, to_y): (i32, i32), is_arrow: bool) -> Markup {
    let head = match (is_arrow, x == to_x) {
        (false, _) => "",
        (true, true) => "m-4 -5l4 5l4 -5",
        (true, false) => "m-5 -4l5 4l-5 4",
    };
    html! { path.flow d={ "M" (x) " " (y) "L" (to_x) " " (to_y) (head) } fill="none" stroke=(Paint::QUIET.1) stroke-width="1.25" {} }
}

/// A part that opens its form in the page. Its full text shows on hover, whatever was cut short.
pub fn part(actions: Option<&Actions>, path: &Path, label: &str, shapes: &Markup) -> Markup {
    let content = html! { title { (printable(label)) } (shapes) };
    html! {
        @if let Some(actions) = actions {
            a href="#" data-action=(actions.add(Action::Go(path.clone()))) { (content) }
        } @else {
            g { (content) }
        }
    }
}
