//! A file of `data/regions/`, opened for editing.

use std::collections::BTreeMap;

const UNKNOWN: &str = "-";

/// Each line's words after the first, under its first word in lower case, which is the order that
/// the lookup in `aks_spec::facts` needs.
pub struct RegionFile {
    lines: BTreeMap<String, (String, Vec<String>)>,
}

impl RegionFile {
    pub fn parse(text: &str) -> Self {
        let line = |line: &str| {
            let mut words = line.split(' ').map(String::from);
            let key = words.next()?;
            Some((key.to_lowercase(), (key, words.collect())))
        };
        Self {
            lines: text.lines().filter_map(line).collect(),
        }
    }

    pub fn set(&mut self, key: &str, column: usize, value: &str) {
        let entry = self.lines.entry(key.to_lowercase());
        let (_, words) = entry.or_insert_with(|| (key.to_owned(), Vec::new()));
        words.resize(words.len().max(column + 1), UNKNOWN.to_owned());
        words[column] = value.to_owned();
    }

    /// Forgets these columns of every size, so that nothing old passes under a new date.
    pub fn forget(&mut self, columns: std::ops::Range<usize>) {
        let sizes = self
            .lines
            .values_mut()
            .filter(|(key, _)| !key.starts_with('@'));
        for (_, words) in sizes {
            for word in words.iter_mut().take(columns.end).skip(columns.start) {
                UNKNOWN.clone_into(word);
            }
        }
    }

    pub fn print(&self) -> String {
        let line = |(key, words): &(String, Vec<String>)| {
            let last = words.iter().rposition(|word| word != UNKNOWN)?;
            Some(format!("{key} {}\n", words[..=last].join(" ")))
        };
        self.lines.values().filter_map(line).collect()
    }
}
