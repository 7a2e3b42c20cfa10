//! Recognising secrets outside the fields that the catalogue marks as such.

/// Whether a property that we do not know is, by its name, a secret.
pub fn names_secret(key: &str) -> bool {
    ["password", "secret"]
        .iter()
        .any(|word| key.to_ascii_lowercase().ends_with(word))
}

/// Whether this is a URL with a password in it, as a proxy's may be.
pub fn holds_password(text: &str) -> bool {
    let authority = text
        .split_once("://")
        .and_then(|(_, rest)| rest.split('/').next());
    authority
        .and_then(|it| it.rsplit_once('@'))
        .is_some_and(|(user, _)| user.contains(':'))
}
