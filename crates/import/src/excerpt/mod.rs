//! The source line of a finding, without anything that might be a secret.
//!
//! No search of a line could tell a password from a name. So a line shows only what the design shows anyway, once it has
//! passed the gate for secrets. All else, comments too, becomes an ellipsis.

mod line;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use aks_formats::span::{FileId, Span};
use aks_formats::text::decode_within;
use aks_spec::limits::STATE_BYTES;

pub use line::Excerpt;
use line::Line;

use crate::imported::Imported;
use crate::sources::Sources;

/// In bytes. A longer line, as of a minified file, is not for reading.
const LONGEST_LINE: usize = 240;

/// Keeps each file's lines, so that a file of many clusters is read once.
pub struct Excerpts<'a> {
    sources: &'a Sources<'a>,
    texts: HashMap<FileId, Text<'a>>,
}

impl<'a> Excerpts<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        Self {
            sources,
            texts: HashMap::new(),
        }
    }

    /// For each of the `spans` whose own value may be shown.
    pub fn of(&mut self, design: &Imported, spans: &HashSet<Span>) -> HashMap<Span, Excerpt> {
        for span in spans {
            let read = || Text::new(&self.sources[span.file].bytes);
            self.texts.entry(span.file).or_insert_with(read);
        }
        let key = |span: &Span| (span.file, span.start.line);
        let mut lines = HashMap::new();
        for span in spans {
            if let Some(text) = self.texts[&span.file].line(span.start.line) {
                let line = lines.entry(key(span)).or_insert_with(|| Line::new(text));
                line.reveal(span, None);
            }
        }
        for (path, span) in &design.spans {
            if let Some(line) = lines.get_mut(&key(span)) {
                line.reveal(span, design.as_written.tree().at(path));
            }
        }
        let excerpt = |span: &Span| Some((*span, lines.get(&key(span))?.excerpt(span)?));
        spans.iter().filter_map(excerpt).collect()
    }
}

struct Text<'a> {
    text: Cow<'a, str>,
    /// Where each line starts. No file is too large for 32 bits.
    starts: Vec<u32>,
}

impl<'a> Text<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let mut text = decode_within(bytes, STATE_BYTES).unwrap_or_default();
        // Readers differ on whether a carriage return alone ends a line, so its spans could point at anything.
        if text.split('\r').skip(1).any(|rest| !rest.starts_with('\n')) {
            text = Cow::default();
        }
        let later = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let starts = [0].into_iter().chain(later).collect();
        Self { text, starts }
    }

    fn line(&self, number: u32) -> Option<&str> {
        let start = |index: u32| self.starts.get(index as usize).map(|at| *at as usize);
        let line =
            &self.text[start(number.checked_sub(1)?)?..start(number).unwrap_or(self.text.len())];
        (line.len() <= LONGEST_LINE).then(|| line.trim_end())
    }
}
