//! Names that repeat, and names that are nearly right.

use super::*;
use crate::{Field, Kind, Value, catalog::cluster};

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
        // Buckets keep a long list linear, without the weight of a hash map in the app.
        let mut buckets: Vec<Vec<(&str, usize)>> = vec![Vec::new(); rows.len()];
        for (row, item) in rows.iter().enumerate() {
            let Some(name) = item
                .get("name")
                .and_then(Value::scalar)
                .filter(|name| !name.is_empty())
            else {
                continue;
            };
            let mix = |hash: usize, byte: u8| {
                hash.wrapping_mul(31)
                    .wrapping_add(byte.to_ascii_lowercase().into())
            };
            let bucket = &mut buckets[name.bytes().fold(0, mix) % rows.len()];
            let at = |row| self.path.clone().index(row).key("name");
            match bucket
                .iter()
                .find(|(seen, _)| seen.eq_ignore_ascii_case(name))
            {
                Some(&(_, first)) => {
                    let message = format!("Another {} is already named {name}.", scope.noun);
                    self.report
                        .under(DUPLICATE_NAME, at(row), &message)
                        .related(at(first));
                }
                None => bucket.push((name, row)),
            }
        }
    }
}

/// The candidate that the text is most likely a slip for.
pub fn nearest<'a>(text: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 128;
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
