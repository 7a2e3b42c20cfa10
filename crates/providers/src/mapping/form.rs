//! Single values on their way from a provider to ARM.

use aks_formats::expression::Expr;
use aks_formats::text::is_number;
use aks_formats::tree::{Tree, TreeKind};

use super::{Form, spelling};

impl Form {
    /// The provider's value as ARM's. One that the provider would refuse stays as it is, for the checks to report.
    pub fn read(self, value: &Tree) -> Tree {
        let text = match value.kind() {
            TreeKind::Bool(_) | TreeKind::Number(_) | TreeKind::Text(_) => spelling(value),
            TreeKind::Unknown(unknown) if matches!(self, Self::Not) => {
                return Tree::unknown(Expr::call("not", [unknown.expr.clone()]));
            }
            _ => return value.clone(),
        };
        let text = text.as_str();
        let switch = parse_switch(text);
        let converted = match self {
            Self::Text | Self::Choice(_) | Self::NumberText | Self::BoolText => {
                Some(Tree::text(text))
            }
            Self::Id(words) => {
                find_word(words, text).map(|word| Tree::text(word.to_ascii_lowercase()))
            }
            Self::Renamed(words) => words
                .iter()
                .find(|(_, own)| own.eq_ignore_ascii_case(text))
                .map(|(arm, _)| Tree::text(*arm)),
            Self::Date => text.split('T').next().map(Tree::text),
            Self::Number | Self::NonZero => is_number(text).then(|| Tree::number(text)),
            Self::Bool => switch.map(Tree::bool),
            Self::Not => switch.map(|on| Tree::bool(!on)),
            Self::Toggle(on, off) => switch.map(|is_on| Tree::text(if is_on { on } else { off })),
        };
        converted.unwrap_or_else(|| value.clone())
    }
}

pub fn parse_switch(text: &str) -> Option<bool> {
    find_word(&["true", "false"], text).map(|word| word == "true")
}

pub fn find_word<'a>(words: &[&'a str], text: &str) -> Option<&'a str> {
    words
        .iter()
        .copied()
        .find(|word| word.eq_ignore_ascii_case(text))
}
