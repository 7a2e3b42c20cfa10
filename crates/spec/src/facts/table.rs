//! Lookup in sorted text, so that a table needs no parsing before its first use.

use std::cmp::Ordering;

/// The lines whose first word is `key`, in any letter case. The lines of `table` must be sorted by
/// their first word in lower case.
pub(super) fn rows<'t>(table: &'t str, key: &str) -> impl Iterator<Item = &'t str> {
    let rest = table.get(first_not_below(table, key)..).unwrap_or_default();
    rest.lines()
        .take_while(move |line| compare(line.as_bytes(), key).is_eq())
}

/// A binary search over bytes, which steps back to the start of the line that it lands in.
fn first_not_below(table: &str, key: &str) -> usize {
    let bytes = table.as_bytes();
    let (mut low, mut high) = (0, bytes.len());
    while low < high {
        let middle = low + (high - low) / 2;
        let newline = bytes[low..middle].iter().rposition(|&byte| byte == b'\n');
        let start = newline.map_or(low, |at| low + at + 1);
        if compare(&bytes[start..], key).is_lt() {
            let newline = bytes[middle..high].iter().position(|&byte| byte == b'\n');
            low = newline.map_or(high, |at| middle + at + 1);
        } else {
            high = start;
        }
    }
    low
}

fn compare(line: &[u8], key: &str) -> Ordering {
    let key = key.as_bytes();
    let mut at = 0;
    loop {
        // The end of either word counts as 0, which sorts before any letter.
        let own = if at < line.len() && line[at] > b' ' {
            line[at].to_ascii_lowercase()
        } else {
            0
        };
        let wanted = if at < key.len() {
            key[at].to_ascii_lowercase().max(1)
        } else {
            0
        };
        if own != wanted || own == 0 {
            return own.cmp(&wanted);
        }
        at += 1;
    }
}

/// A plain decimal in millionths: `0.25` is 250,000. Further digits are cut off.
pub fn millionths(decimal: &str) -> Option<u64> {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    if whole.is_empty() {
        return None;
    }
    let six_places = fraction.bytes().chain(std::iter::repeat(b'0')).take(6);
    let is_decimal = fraction.bytes().all(|byte| byte.is_ascii_digit());
    let number = whole
        .bytes()
        .chain(six_places)
        .try_fold(0_u64, |sum, byte| {
            let digit = char::from(byte).to_digit(10)?;
            sum.checked_mul(10)?.checked_add(digit.into())
        });
    number.filter(|_| is_decimal)
}
