//! JSON, laid out as a person would: short lists and one-line objects stay on their line.

use super::{Writer, is_hidden};
use crate::expression::Expr;
use crate::project::File;
use crate::template::{Item, Shape};

const LONGEST_INLINE: usize = 80;

/// What square brackets mean in the file's strings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strings {
    Plain,
    /// They mark an expression, so text that only looks like one gains a second `[`.
    Template,
}

pub fn file(name: &str, item: &Item, strings: Strings) -> File {
    let mut out = Writer::new("  ");
    write(&mut out, item, strings);
    out.line("");
    out.finish(name)
}

fn write(out: &mut Writer, item: &Item, strings: Strings) {
    out.mark(item.origin.as_ref());
    let (open, close, children): (_, _, Vec<(Option<&Expr>, &Item)>) = match &item.shape {
        Shape::List(items) => ("[", "]", items.iter().map(|item| (None, item)).collect()),
        Shape::Object(entries) => (
            "{",
            "}",
            entries
                .iter()
                .map(|(key, item)| (Some(key), item))
                .collect(),
        ),
        _ => return out.push(&scalar(item, strings).unwrap_or_default()),
    };
    let label = |key: Option<&Expr>| {
        key.map(|key| string(key, strings) + ": ")
            .unwrap_or_default()
    };
    if open == "[" || children.len() <= 1 {
        let pieces: Option<Vec<_>> = children
            .iter()
            .map(|(key, item)| Some(label(*key) + &scalar(item, strings)?))
            .collect();
        if let Some(inline) = pieces
            .map(|pieces| pieces.join(", "))
            .filter(|inline| inline.len() <= LONGEST_INLINE)
        {
            children
                .iter()
                .for_each(|(_, child)| out.mark(child.origin.as_ref()));
            let pad = if open == "[" || inline.is_empty() {
                ""
            } else {
                " "
            };
            return out.push(&[open, pad, &inline, pad, close].concat());
        }
    }
    out.block(open, close, |out| {
        for (index, (key, child)) in children.iter().enumerate() {
            out.push(&label(*key));
            write(out, child, strings);
            out.line(if index + 1 < children.len() { "," } else { "" });
        }
    });
}

fn scalar(item: &Item, strings: Strings) -> Option<String> {
    match &item.shape {
        Shape::Null => Some("null".to_owned()),
        Shape::Bool(on) => Some(on.to_string()),
        Shape::Number(digits) => Some(digits.clone()),
        Shape::Expr(expr) => Some(string(expr, strings)),
        Shape::List(_) | Shape::Object(_) => None,
    }
}

fn string(expr: &Expr, strings: Strings) -> String {
    match expr {
        Expr::Text(text)
            if strings == Strings::Template && text.starts_with('[') && text.ends_with(']') =>
        {
            quote(&format!("[{text}"))
        }
        Expr::Text(text) => quote(text),
        expression => quote(&format!("[{expression}]")),
    }
}

/// A JSON string in which no character is invisible.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            hidden if is_hidden(hidden) => {
                quoted.push_str(&format!("\\u{:04x}", u32::from(hidden)))
            }
            other => quoted.push(other),
        }
    }
    quoted + "\""
}
