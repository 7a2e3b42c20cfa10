//! What the name of a property or a type says about its value.

use crate::{ResourceId, kind::listed};

/// `token` and `key` alone are left out: a `resourceToken` and a taint's `key` are no secrets.
const SECRET_ENDINGS: &str = "password|passwd|passphrase|secret|secretkey|privatekey|accountkey\
    |accesskey|sharedkey|apikey|accesstoken|authtoken|apitoken|bearertoken|refreshtoken|sastoken\
    |sharedaccesssignature";
/// These name a Kubernetes secret, and do not hold it.
const POINTER_ENDINGS: &str = "pullsecret|existingsecret|tlssecret";

/// Whether the name ends in one of the words, whatever its letter case and punctuation.
pub(super) fn ends_in(name: &str, words: &str) -> bool {
    words.as_bytes().split(|byte| *byte == b'|').any(|word| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        word.iter()
            .rev()
            .all(|&wanted| letters.next().map(|it| it.to_ascii_lowercase()) == Some(wanted))
    })
}

/// Whether a property that the catalogue does not know is, by its name, a secret.
pub fn is_secret_name(name: &str) -> bool {
    ends_in(name, SECRET_ENDINGS) && !ends_in(name, POINTER_ENDINGS)
}

/// Whether this is one of ARM's two types for secrets.
pub fn is_secure_type(name: &str) -> bool {
    listed("securestring|secureobject", name.trim()).is_some()
}

/// Under a secret's name, a switch or the place where the secret is kept gives nothing away.
pub(super) fn could_be_secret(text: &str) -> bool {
    !is_placeholder(text)
        && listed("true|false|enabled|disabled|none", text).is_none()
        && !(text.starts_with("https://") && text.contains("/secrets/"))
        && ResourceId::parse(text).is_none()
}

/// Whether it has digits and letters of both cases, as few names do.
pub(super) fn is_mixed(text: &str) -> bool {
    [
        u8::is_ascii_digit,
        u8::is_ascii_uppercase,
        u8::is_ascii_lowercase,
    ]
    .iter()
    .all(|sort| text.as_bytes().iter().any(sort))
}

/// Whether it is a long run of letters and digits, where a name would have hyphens.
pub(super) fn is_long_word(text: &str) -> bool {
    text.len() >= 16
        && crate::format::made_of(text, "")
        && text.bytes().any(|it| it.is_ascii_digit())
}

/// Stands for what an expression reads at deployment.
pub(super) const HOLE: &str = "\u{1}";

/// Such as `***`, `<password>` or `${PASSWORD}`.
pub(super) fn is_placeholder(text: &str) -> bool {
    let is_variable = |(open, close): (&str, &str)| {
        let name = text
            .strip_prefix(open)
            .and_then(|it| it.strip_suffix(close));
        name.is_some_and(|it| {
            it.bytes()
                .all(|c| c.is_ascii_alphabetic() || b"_-. ".contains(&c))
        })
    };
    text.bytes()
        .all(|byte| byte == b'*' || byte == HOLE.as_bytes()[0])
        || [("<", ">"), ("${", "}"), ("$(", ")"), ("{{", "}}")]
            .into_iter()
            .any(is_variable)
}
