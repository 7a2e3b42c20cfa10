//! Passwords in URLs. People do not encode them, so a URL parser would miss many.

use std::ops::Range;

use super::{
    names::{HOLE, is_mixed, is_placeholder},
    text::range_in,
};
use crate::{format::made_of, kind::listed};

/// `expects_url` says that the text stands where a URL belongs, so it is no address for mail.
pub(super) fn password(text: &str, expects_url: bool) -> Option<Range<usize>> {
    if !text.contains('@') {
        let found = expects_url.then(|| after_address(text))??;
        return Some(range_in(text, found));
    }
    let found = text
        .split("//")
        .skip(1)
        .find_map(|rest| after_scheme(&text[range_in(text, rest).start..], rest.len()))
        .or_else(|| {
            let whole = expects_url.then(|| without_scheme(past_scheme(text), true));
            whole.flatten()
        })
        .or_else(|| {
            text.split_ascii_whitespace()
                .find_map(|word| without_scheme(word, false))
        })?;
    Some(range_in(text, found))
}

fn past_scheme(text: &str) -> &str {
    let scheme = text
        .split_once("://")
        .filter(|(it, _)| !it.contains([':', '@']));
    scheme.map_or(text, |(_, rest)| rest)
}

/// `host:port:user:password`, as lists of proxies have it.
fn after_address(text: &str) -> Option<&str> {
    let address = past_scheme(text);
    let login = after_port(address.split_once(':')?.1)?.strip_prefix(':')?;
    let (_, password) = login.split_once(':').filter(|_| has_port(address))?;
    (!is_placeholder(password)).then_some(password)
}

/// The user name is within the first `length` bytes. The password may hold anything, `//` included.
fn after_scheme(rest: &str, length: usize) -> Option<&str> {
    const LONGEST_PASSWORD: usize = 1024;
    let (user, _) = rest[..length].split_once(':')?;
    if user.starts_with('[') || user.contains(['?', '#', ' ', '\n', '"']) {
        return None;
    }
    let rest = &rest[user.len() + 1..];
    let rest = &rest[..rest.floor_char_boundary(length + LONGEST_PASSWORD)];
    let (first, after) = rest.lines().next()?.split_once('@')?;
    let word = after.split([' ', '"']).next()?;
    let host = word.rsplit('@').next()?;
    let password = &rest[..first.len() + word.len() - host.len()];
    // `host:8080/a@b` and `host/a:b@c` read as a user and a password too.
    let is_path = match after_port(password).map(str::as_bytes) {
        _ if has_port(host) => false,
        _ if user.contains('/') => true,
        Some([b'/' | b'?' | b'#', ..]) => {
            let is_host = user.contains('.') || user == "localhost";
            is_host || password.ends_with('/')
        }
        // The URL ends at its port, and other text follows.
        Some([b' ' | b'"', ..] | [_, b' ', ..]) => true,
        _ => false,
    };
    (!is_path && !password.starts_with(' ') && could_sign_in(user, password, host))
        .then_some(password)
}

/// `owner:ann@example.com` and `nginx:1.27@sha256:…` have this shape too, so it takes a second sign.
fn without_scheme(word: &str, expects_url: bool) -> Option<&str> {
    let (credentials, host) = word.rsplit_once('@')?;
    let (user, password) = credentials.split_once(':')?;
    let is_mail = listed("mailto|smtp|sip|sips", user).is_some() && !has_port(host);
    if is_mail || password.starts_with("//") || !could_sign_in(user, password, host) {
        return None;
    }
    let is_no_mailbox = (is_mixed(password) || password.contains(['!', '$', '^', '*']))
        && !password.contains([':', '/']);
    let is_address = host.parse::<std::net::Ipv4Addr>().is_ok();
    let is_server = has_port(host) || is_address || is_no_mailbox && !host.contains(':');
    (expects_url || is_server && !host.is_empty()).then_some(password)
}

/// Rules out what else is written `a:b@c`: an image and its digest, a Git revision, a time of day.
fn could_sign_in(user: &str, password: &str, host: &str) -> bool {
    let is_time = password.len() == 2
        && after_port(password) == Some("")
        && user.ends_with(|c: char| c.is_ascii_digit());
    let is_image = host.starts_with("sha256:") || host.starts_with("sha512:");
    let is_revision = user.starts_with("git@") && password.contains('/');
    !(is_placeholder(password) || is_time || is_image || is_revision)
}

/// Whether this starts as `proxy:3128` does, and a time of day does not.
fn has_port(text: &str) -> bool {
    text.split_once(':').is_some_and(|(host, rest)| {
        host.bytes().any(|byte| !byte.is_ascii_digit())
            && made_of(host, ".-_\u{1}")
            && after_port(rest).is_some_and(|tail| !tail.starts_with(char::is_alphanumeric))
    })
}

fn after_port(text: &str) -> Option<&str> {
    let tail = text.trim_start_matches(|c: char| c.is_ascii_digit());
    match text.len() - tail.len() {
        1..=5 => Some(tail),
        _ => text.strip_prefix(HOLE),
    }
}
