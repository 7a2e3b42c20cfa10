//! Finds a link's fragment in what mail and chat programs make of the link.

use percent_encoding::percent_decode_str;

/// A link that is forwarded gains a redirector each time.
const MOST_REDIRECTS: usize = 8;

/// The fragment without its `#`, where the text is a link and nothing else.
pub fn fragment(text: &str) -> Option<String> {
    let mut link = text.trim_matches(is_around);
    // Markdown's `[words](link)`.
    if let Some((words, target)) = link.split_once("](")
        && !words.contains('\n')
        && text.trim_start().starts_with('[')
    {
        link = target;
    }
    let first_word = link.split_whitespace().next()?;
    let is_bare = has_version(first_word);
    if !is_bare && !is_address(first_word) {
        return None;
    }
    // A YAML or JSON file may open with a comment that looks like a link.
    if [": ", ":\n", ":\r", "\":"]
        .iter()
        .any(|key| link.contains(key))
    {
        return None;
    }
    // Mail breaks a long link into lines, and a reply puts `>` before each.
    let lines = link.lines().map(|line| line.trim_start_matches(['>', ' ']));
    let mut link: String = lines.flat_map(str::split_whitespace).collect();
    if !is_bare {
        link = after_address(link)?;
    }
    let link = unescape(&link).replace("&amp;", "&");
    // Slack's `<link|words>`, Outlook's `link<link>` and Proofpoint's `link__;…`.
    let end = [link.find(['|', '<']), link.find("__;")];
    let end = end.into_iter().flatten().min().unwrap_or(link.len());
    let fragment = link[..end].trim_matches(is_around);
    has_version(fragment).then(|| fragment.into())
}

/// Brackets, quotes and punctuation. No fragment starts or ends with one.
fn is_around(letter: char) -> bool {
    !letter.is_alphanumeric() && !"-_%".contains(letter)
}

fn has_version(fragment: &str) -> bool {
    let version = fragment
        .strip_prefix('v')
        .and_then(|rest| rest.split_once('.'));
    version.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

fn is_address(word: &str) -> bool {
    let is_host = |text: &str| {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ".-:".contains(letter);
        text.contains(['.', ':']) && text.chars().all(is_plain)
    };
    word.split_once('/')
        .is_some_and(|(start, _)| is_host(start))
}

/// A redirector, such as Outlook's Safe Links, holds the whole link in a parameter of its own.
fn after_address(mut link: String) -> Option<String> {
    for _ in 0..MOST_REDIRECTS {
        // Proofpoint writes `*` for `#`.
        let mut starts = link
            .match_indices(['#', '*'])
            .map(|(at, _)| &link[at + 1..]);
        if let Some(fragment) = starts.find(|rest| has_version(rest)) {
            return Some(fragment.into());
        }
        let is_redirect = link.split_once("23v")?.0.contains('?');
        let parameter = link.split('&').find(|part| part.contains("23v"));
        link = unescape(parameter.filter(|_| is_redirect).unwrap_or(&link));
    }
    None
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}
