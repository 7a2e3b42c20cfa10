//! Names that repeat, and names that are nearly right.

use std::collections::HashMap;

use super::*;
use crate::{Field, Kind, Value, catalog::cluster};

/// Longer candidates are passed over, so that many faults times many names stay cheap.
const LONGEST: usize = 128;

impl Walk<'_, '_> {
    pub(super) fn duplicate_names(&mut self, field: &Field, rows: &[Value]) {
        // These are told apart by their namespace as well.
        let namespaced = [
            cluster::POD_IDENTITIES.field,
            cluster::POD_IDENTITY_EXCEPTIONS.field,
            cluster::ISTIO_EGRESS.field,
        ];
        let Kind::Rows(scope) = field.kind else {
            return;
        };
        if namespaced.contains(&field) {
            return;
        }
        let mut firsts = HashMap::new();
        for (row, item) in rows.iter().enumerate() {
            let Some(name) = item
                .get("name")
                .and_then(Value::scalar)
                .filter(|name| !name.is_empty())
            else {
                continue;
            };
            let first = *firsts.entry(name.to_ascii_lowercase()).or_insert(row);
            if first != row {
                let at = |row| self.path.clone().index(row).key("name");
                let message = format!("Another {} is already named {name}.", scope.noun);
                self.report
                    .under(DUPLICATE_NAME, at(row), &message)
                    .related(at(first));
            }
        }
    }
}

/// The one candidate that the text can only be a slip for, which is what a fix may offer. Two letters already lie
/// between `min` and `max` or `east` and `west`, and another digit is another thing.
pub fn misspelt<'a>(text: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let letters = |text: &str| -> Vec<u8> {
        let kept = text.bytes().filter(|byte| !b" -_".contains(byte));
        kept.map(|byte| byte.to_ascii_lowercase()).collect()
    };
    let written = letters(text);
    let (mut same, mut near) = (Vec::new(), Vec::new());
    for candidate in candidates.filter(|it| it.len() <= LONGEST) {
        let meant = letters(candidate);
        if meant == written {
            same.push(candidate);
        } else if written.len() >= 3 && is_one_slip(&written, &meant) {
            near.push(candidate);
        }
    }
    match (&same[..], &near[..]) {
        ([only], _) | ([], [only]) => Some(only),
        _ => None,
    }
}

/// Whether one letter was dropped, added or mistyped, or two were swapped.
fn is_one_slip(mut a: &[u8], mut b: &[u8]) -> bool {
    while !a.is_empty() && a.first() == b.first() {
        (a, b) = (&a[1..], &b[1..]);
    }
    while !a.is_empty() && a.last() == b.last() {
        (a, b) = (&a[..a.len() - 1], &b[..b.len() - 1]);
    }
    let is_small = match (a, b) {
        ([first, second], [third, fourth]) => first == fourth && second == third,
        _ => a.len() <= 1 && b.len() <= 1,
    };
    is_small && a.iter().chain(b).all(u8::is_ascii_alphabetic)
}

/// The candidate that is most like the text, for a message to ask about.
pub fn nearest<'a>(text: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = (1 + text.len().min(LONGEST).div_ceil(4), None);
    for candidate in candidates {
        if candidate.len() <= LONGEST && candidate.len().abs_diff(text.len()) < best.0 {
            let edits = distance(text.as_bytes(), candidate.as_bytes());
            if edits < best.0 {
                best = (edits, Some(candidate));
            }
        }
    }
    best.1
}

/// Levenshtein's, blind to letter case.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut row: Vec<usize> = (0..=b.len()).collect();
    for (index, left) in a.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (column, right) in b.iter().enumerate() {
            let swapped = diagonal + usize::from(!left.eq_ignore_ascii_case(right));
            diagonal = row[column + 1];
            row[column + 1] = swapped.min(diagonal + 1).min(row[column] + 1);
        }
    }
    row[b.len()]
}
