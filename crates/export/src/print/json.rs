//! JSON, laid out as a person would: short lists and one-line objects stay on their line.

use aks_formats::expression::Expr;

use super::{File, Writer, is_hidden};
use crate::arm_program::{ArmValue, Shape};

const LONGEST_INLINE: usize = 80;

/// An expression is written in square brackets, and text as it is.
pub fn file(name: &str, item: &ArmValue) -> File {
    let mut out = Writer::new("  ");
    write(&mut out, item);
    out.line("");
    out.finish(name)
}

fn write(out: &mut Writer, item: &ArmValue) {
    out.mark(item.origin.as_ref());
    let (open, close, children): (_, _, Vec<(Option<&Expr>, &ArmValue)>) = match &item.shape {
        Shape::List(items) => ("[", "]", items.iter().map(|item| (None, item)).collect()),
        Shape::Object(entries) => (
            "{",
            "}",
            entries
                .iter()
                .map(|(key, item)| (Some(key), item))
                .collect(),
        ),
        _ => return out.push(&scalar(item).unwrap_or_default()),
    };
    let label = |key: Option<&Expr>| key.map(|key| string(key) + ": ").unwrap_or_default();
    if open == "[" || children.len() <= 1 {
        let pieces: Option<Vec<_>> = children
            .iter()
            .map(|(key, item)| Some(label(*key) + &scalar(item)?))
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
            write(out, child);
            out.line(if index + 1 < children.len() { "," } else { "" });
        }
    });
}

fn scalar(item: &ArmValue) -> Option<String> {
    match &item.shape {
        Shape::Null => Some("null".to_owned()),
        Shape::Bool(on) => Some(on.to_string()),
        Shape::Number(digits) => Some(digits.clone()),
        Shape::Expr(expr) => Some(string(expr)),
        Shape::List(_) | Shape::Object(_) => None,
    }
}

fn string(expr: &Expr) -> String {
    match expr {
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
