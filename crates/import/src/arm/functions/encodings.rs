use aks_formats::tree::Tree;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::arguments::{Function, Outcome, Stop};
use super::strings;

const RESERVED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

pub fn named(name: &str) -> Option<Function> {
    Some(match name {
        "base64" => |arguments| Ok(Tree::text(STANDARD.encode(arguments.text(0)?))),
        "base64tostring" => |arguments| from_base64(arguments.text(0)?).map(Tree::text),
        "base64tojson" => |arguments| strings::json(&from_base64(arguments.text(0)?)?),
        "datauri" => |arguments| {
            Ok(Tree::text(format!(
                "data:text/plain;charset=utf8;base64,{}",
                STANDARD.encode(arguments.text(0)?)
            )))
        },
        "datauritostring" => |arguments| from_data_uri(arguments.text(0)?),
        "uricomponent" => |arguments| {
            Ok(Tree::text(
                utf8_percent_encode(arguments.text(0)?, RESERVED_IN_URI).to_string(),
            ))
        },
        "uricomponenttostring" => |arguments| Ok(from_percents(arguments.text(0)?)),
        _ => return None,
    })
}

fn from_base64(text: &str) -> Result<String, Stop> {
    let bytes = STANDARD
        .decode(text)
        .map_err(|_| Stop::invalid("needs base64"))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn from_percents(text: &str) -> Tree {
    Tree::text(percent_decode_str(text).decode_utf8_lossy())
}

fn from_data_uri(uri: &str) -> Outcome {
    let (header, data) = uri
        .split_once(',')
        .ok_or(Stop::invalid("needs a data URI"))?;
    if header.ends_with(";base64") {
        from_base64(data).map(Tree::text)
    } else {
        Ok(from_percents(data))
    }
}
