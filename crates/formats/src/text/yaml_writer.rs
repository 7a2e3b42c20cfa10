//! Block-style YAML that YAML 1.1 and 1.2 readers both take to mean the same.
//!
//! The emitters at hand rewrite the text of numbers, or leave dates and words such as `no` unquoted.

use std::borrow::Cow;

use aks_spec::Value;

use aks_spec::invisible::is_hidden;

/// YAML limits a key that is written without `?` to 1024 characters.
const LONGEST_SIMPLE_KEY: usize = 1000;

pub fn write_yaml(value: &Value) -> String {
    let mut out = String::new();
    write_block(&mut out, value, 0);
    out
}

/// Writes `value` from the current column, with its later lines at `indent`.
fn write_block(out: &mut String, value: &Value, indent: usize) {
    let start_line = |out: &mut String| {
        if out.ends_with('\n') {
            out.push_str(&" ".repeat(indent));
        }
    };
    match value {
        Value::List(items) if !items.is_empty() => {
            for item in items.iter() {
                start_line(out);
                out.push_str("- ");
                write_block(out, item, indent + 2);
            }
        }
        Value::Map(map) if !map.is_empty() => {
            for (key, item) in map.iter() {
                start_line(out);
                let key = yaml_text(key);
                if key.len() > LONGEST_SIMPLE_KEY {
                    out.push_str(&format!("? {key}\n"));
                    start_line(out);
                } else {
                    out.push_str(&key);
                }
                out.push_str(if is_block(item) { ":\n" } else { ": " });
                write_block(out, item, indent + 2);
            }
        }
        Value::Text(text) => out.extend([&*yaml_text(text), "\n"]),
        other => out.push_str(&format!("{other}\n")),
    }
}

fn is_block(value: &Value) -> bool {
    value.as_list().is_some_and(|items| !items.is_empty())
        || value.as_map().is_some_and(|map| !map.is_empty())
}

/// `text` as a YAML scalar on one line, quoted unless it can only be read as that text.
pub fn yaml_text(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            hidden if is_hidden(hidden) || hidden == '\u{a0}' => {
                quoted.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            _ => quoted.push(c),
        }
    }
    (quoted + "\"").into()
}

fn is_plain(text: &str) -> bool {
    const WORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_range = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains('/');
    (is_range || text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/'))
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_./= ".contains(c))
        && !text.ends_with(' ')
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}
