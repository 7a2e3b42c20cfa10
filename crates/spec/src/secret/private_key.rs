//! Private keys, as text and as the bytes that base64 wraps.

/// Where the key starts: PEM of any kind, PGP, SSH2 or PuTTY.
pub(super) fn start(text: &str) -> Option<usize> {
    let armour = text.match_indices("PRIVATE KEY").find_map(|(at, words)| {
        let rest = &text[at + words.len()..];
        let rest = rest.strip_prefix(" BLOCK").unwrap_or(rest);
        // Where only the closing line was pasted, the key comes before it.
        let opening = || text[..at].rfind("BEGIN ").unwrap_or(0);
        rest.trim_start_matches(' ')
            .starts_with(['-', '–', '—'])
            .then(opening)
    });
    armour.or_else(|| text.find("PuTTY-User-Key-File-"))
}

/// OpenSSH's format, or DER that opens with a version number, as PKCS #1, #8 and #12 and SEC 1 do.
/// A certificate or a public key opens with a sequence or a long number.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    match bytes {
        [0x30, 0x82, _, _, rest @ ..] | [0x30, 0x81, _, rest @ ..] | [0x30, _, rest @ ..] => {
            matches!(rest, [2, 1, 0..=3, 2 | 4 | 0x30, ..])
        }
        _ => bytes.starts_with(b"openssh-key-v1\0"),
    }
}
