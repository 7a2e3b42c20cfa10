//! A [`Value`] as JSON text.
//!
//! Going through `serde_json::Value` would add its map, its hashing and its floats to the app's
//! download, so values are built straight from a parser's events.

use std::{collections::HashSet, fmt, sync::Arc};

use json_event_parser::{JsonEvent, SliceJsonParser};

use crate::{Map, Value, limits};

impl Value {
    /// `None` unless the text is a number as JSON writes it.
    pub fn number(text: &str) -> Option<Self> {
        let first = next(&mut SliceJsonParser::new(text.as_bytes()));
        matches!(first, Ok(JsonEvent::Number(number)) if number == text)
            .then(|| Self::Number(text.into()))
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let events = &mut SliceJsonParser::new(text.as_bytes());
        let value = read(next(events)?, events, 1)?;
        match events.next() {
            None => Ok(value),
            Some(_) => Err("more text follows its end".into()),
        }
    }
}

fn next<'a>(events: &mut SliceJsonParser<'a>) -> Result<JsonEvent<'a>, String> {
    events
        .next()
        .ok_or("it ends too soon")?
        .map_err(|error| error.message().into())
}

fn read(first: JsonEvent, events: &mut SliceJsonParser, depth: usize) -> Result<Value, String> {
    Ok(match first {
        JsonEvent::Boolean(on) => on.into(),
        JsonEvent::Number(text) => Value::Number(Arc::from(&*text)),
        JsonEvent::String(text) => Value::from(&*text),
        JsonEvent::StartArray | JsonEvent::StartObject if depth > limits::NESTING => {
            return Err(format!(
                "it nests deeper than the limit of {}",
                limits::NESTING
            ));
        }
        JsonEvent::StartArray => {
            let mut items = Vec::new();
            loop {
                match next(events)? {
                    JsonEvent::EndArray => break items.into(),
                    event => items.push(read(event, events, depth + 1)?),
                }
            }
        }
        JsonEvent::StartObject => {
            let (mut entries, mut keys) = (Vec::new(), HashSet::new());
            while let JsonEvent::ObjectKey(key) = next(events)? {
                let key = Arc::<str>::from(&*key);
                if !keys.insert(key.clone()) {
                    let key = crate::secret::redact(&key);
                    return Err(format!("it gives the key {key} twice"));
                }
                entries.push((key, read(next(events)?, events, depth + 1)?));
            }
            Map::from_unique(entries).into()
        }
        _ => Value::Null,
    })
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quoted = |text: &str| serde_json::to_string(text).unwrap_or_default();
        let comma = |index| if index == 0 { "" } else { "," };
        match self {
            Self::Text(text) => out.write_str(&quoted(text)),
            Self::List(items) => {
                out.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", comma(index))?;
                }
                out.write_str("]")
            }
            Self::Map(map) => {
                out.write_str("{")?;
                for (index, (key, value)) in map.iter().enumerate() {
                    write!(out, "{}{}:{value}", comma(index), quoted(key))?;
                }
                out.write_str("}")
            }
            plain => out.write_str(plain.scalar().unwrap_or("null")),
        }
    }
}
