//! Share links: `#v1.` + base64url(deflate(JSON)). A review link adds `&base=v1.…`.
//!
//! An Adler-32 of the JSON follows the deflate stream. Without it, one damaged character
//! could open a different design. Inflaters pass over it, and a link without one still opens.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::inflate::{
    TINFLStatus,
    core::{
        DecompressorOxide, decompress, inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
    },
};

use crate::{LoadError, Spec, limits};

const VERSION: &str = "v1.";
const BASELINE: &str = "&base=";

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    pub spec: Spec,
    pub baseline: Option<Spec>,
}

/// The fragment, with its `#`. Refuses a design that the link could not give back.
pub fn encode(spec: &Spec, baseline: Option<&Spec>) -> Result<String, LoadError> {
    let mut fragment = format!("#{}", pack(spec)?);
    if let Some(baseline) = baseline {
        fragment += BASELINE;
        fragment += &pack(baseline)?;
    }
    Ok(fragment)
}

/// Whether a URL or fragment claims to hold a design, sound or not.
pub fn is_link(text: &str) -> bool {
    let (url, fragment) = text.trim().split_once('#').unwrap_or(("", text.trim()));
    let version = fragment
        .strip_prefix('v')
        .and_then(|rest| rest.split_once('.'));
    let is_url = url.is_empty() || url.contains("://") && !url.contains(char::is_whitespace);
    is_url && version.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

/// Opens a URL or a bare fragment.
pub fn decode(link: &str) -> Result<Shared, LoadError> {
    // Mail and terminals wrap long links.
    let fragment: String = link
        .rsplit('#')
        .next()
        .unwrap_or_default()
        .split_ascii_whitespace()
        .collect();
    let (spec, baseline) = match fragment.split_once(BASELINE) {
        Some((spec, baseline)) => (spec, Some(unpack(baseline)?)),
        None => (fragment.as_str(), None),
    };
    Ok(Shared {
        spec: unpack(spec)?,
        baseline,
    })
}

fn pack(spec: &Spec) -> Result<String, LoadError> {
    if let Some(path) = spec.secret_defaults().first() {
        return Err(LoadError(format!(
            "A link would give away the secret in {}. Remove it first.",
            spec.show(path)
        )));
    }
    let json = spec.to_json();
    if json.len() > limits::LINK_BYTES {
        return Err(too_large());
    }
    let mut bytes = miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 9);
    bytes.extend(checksum(json.as_bytes()));
    Ok(format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(bytes)))
}

fn unpack(packed: &str) -> Result<Spec, LoadError> {
    let damaged = || {
        LoadError(
            "This link is cut short or damaged. Ask for it again, or for the spec as a file."
                .into(),
        )
    };
    let Some(encoded) = packed.strip_prefix(VERSION) else {
        let newer = "This link was made by a newer AKS Designer. Open it with a newer release.";
        return Err(if is_link(packed) {
            LoadError(newer.into())
        } else {
            damaged()
        });
    };
    let bytes = URL_SAFE_NO_PAD
        .decode(encoded.trim_end_matches('='))
        .map_err(|_| damaged())?;
    // Deflate cannot expand more than 1,032 times.
    let mut json = vec![0; bytes.len().saturating_mul(1_032).min(limits::LINK_BYTES)];
    let mut inflater = Box::<DecompressorOxide>::default();
    let (status, read, written) = decompress(
        &mut inflater,
        &bytes,
        &mut json,
        0,
        TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
    );
    json.truncate(written);
    match status {
        TINFLStatus::Done if checksum(&json).starts_with(&bytes[read..]) => {
            Spec::from_json(str::from_utf8(&json).map_err(|_| damaged())?)
        }
        TINFLStatus::HasMoreOutput if written == limits::LINK_BYTES => Err(too_large()),
        _ => Err(damaged()),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    adler2::adler32_slice(bytes).to_be_bytes()
}

fn too_large() -> LoadError {
    LoadError("This design is over 2 MB, the limit for a link. Share it as a file.".into())
}
