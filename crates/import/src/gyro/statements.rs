//! Gyro's resources, blocks and directives.

use std::collections::HashMap;

use aks_formats::span::Span;
use aks_formats::text::ReadError;
use aks_formats::tree::Tree;

use super::cursor::Cursor;
use super::values::{Parser, last_of_each};
use crate::provider::{Instance, Origin};
use crate::report::{Note, NoteKind};

/// Directives that say how Gyro runs, and nothing about what it builds.
const OPERATIONAL: &str = "depends-on uses-credentials plugin repository state-backend lock-backend file-backend wait timeout log print description highlander metadata auditor";

#[derive(Default)]
pub(super) struct File {
    pub instances: Vec<Instance>,
    /// From the credentials.
    pub region: Option<Tree>,
    pub notes: Vec<Note>,
}

pub(super) fn parse(start: Cursor) -> Result<File, ReadError> {
    // A variable may be used above the line that sets it, so a first pass collects them.
    let mut first = Parser::new(start.clone(), HashMap::new());
    File::default().body(&mut first, Closer::EndOfFile)?;
    let mut file = File::default();
    file.body(&mut Parser::new(start, first.variables), Closer::EndOfFile)?;
    Ok(file)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Closer {
    EndOfFile,
    Block(Span),
    Directive(Span),
}

impl File {
    /// The pairs, and for each name a list of the blocks that have it.
    fn body(&mut self, parser: &mut Parser, closer: Closer) -> Result<Tree, ReadError> {
        let mut entries = Vec::new();
        let mut blocks: HashMap<String, Vec<Tree>> = HashMap::new();
        while !is_closed(parser, closer)? {
            let at = parser.cursor.here();
            if parser.cursor.take("@") {
                parser.nested(|parser| self.directive(parser, at))?;
            } else if matches!(closer, Closer::Directive(_)) && parser.cursor.take("-") {
                arguments(parser)?;
            } else {
                let key = parser.key()?;
                if parser.cursor.take(":") {
                    let value = parser.value()?;
                    if closer == Closer::EndOfFile {
                        parser.variables.insert(key.clone(), value.clone());
                    }
                    entries.push((key, value));
                } else if let Some(block) = parser.nested(|parser| self.block(parser, &key, at))? {
                    entries.push((key.clone(), Tree::null()));
                    blocks.entry(key).or_default().push(block);
                }
            }
            if !parser.cursor.at_line_end() {
                return Err(parser.cursor.error("the end of the line"));
            }
        }
        for (key, value) in entries.iter_mut().rev() {
            blocks
                .remove(key)
                .into_iter()
                .for_each(|blocks| *value = Tree::list(blocks));
        }
        Ok(last_of_each(entries))
    }

    /// `None` for a resource.
    fn block(
        &mut self,
        parser: &mut Parser,
        key: &str,
        at: Span,
    ) -> Result<Option<Tree>, ReadError> {
        let is_resource = key.contains("::");
        let name = if parser.cursor.at_line_end() && !is_resource {
            String::new()
        } else {
            parser.key()?
        };
        if !parser.cursor.at_line_end() {
            return Err(parser.cursor.error(if is_resource {
                "the end of the line"
            } else {
                "a colon after the name"
            }));
        }
        let values = self.body(parser, Closer::Block(at))?;
        let values = values.placed(Some(at.to(parser.cursor.here())));
        if !is_resource {
            return Ok(Some(values));
        }
        self.instances.push(Instance {
            type_name: key.to_owned(),
            label: format!("{key} {name}"),
            values,
            origin: Origin::Written,
        });
        Ok(None)
    }

    fn directive(&mut self, parser: &mut Parser, at: Span) -> Result<(), ReadError> {
        let name = parser
            .cursor
            .identifier()
            .ok_or_else(|| parser.cursor.error("the name of a directive"))?;
        let has_body = !parser.cursor.take(":");
        let arguments = arguments(parser)?;
        let body = if has_body {
            Self::default().body(parser, Closer::Directive(at))?
        } else {
            Tree::null()
        };
        if name == "credentials" {
            if arguments.first().and_then(Tree::as_text) == Some("azure::credentials")
                && (self.region.is_none() || arguments.len() == 1)
            {
                self.region = body.get("region").cloned();
            }
        } else if !OPERATIONAL.split(' ').any(|known| known == name) {
            let message = "Directives are not run, so whatever this one would add or change is missing from the design.";
            self.notes.push(
                Note::new(NoteKind::NotCarried, format!("@{name}"), message).placed(Some(at)),
            );
        }
        Ok(())
    }
}

fn is_closed(parser: &mut Parser, closer: Closer) -> Result<bool, ReadError> {
    parser.cursor.skip_lines();
    let unclosed = |at, word| Err(ReadError::at(at, format!("This block has no {word}.")));
    match (closer, parser.cursor.peek()) {
        (Closer::EndOfFile, next) => Ok(next.is_none()),
        (Closer::Block(at), None) => unclosed(at, "end"),
        (Closer::Directive(at), None) => unclosed(at, "@end"),
        (Closer::Block(_), _) => Ok(parser.cursor.take_word("end")),
        (Closer::Directive(_), _) => Ok(parser.cursor.take("@end")),
    }
}

/// The rest of a directive's line, options included.
fn arguments(parser: &mut Parser) -> Result<Vec<Tree>, ReadError> {
    let mut arguments = Vec::new();
    while !parser.cursor.at_line_end() {
        if !parser.cursor.take(",") && !parser.cursor.take("-") {
            arguments.push(parser.value()?);
        }
    }
    Ok(arguments)
}
