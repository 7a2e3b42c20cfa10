//! What a template function takes and gives.

use std::rc::Rc;

use aks_formats::text::ReadError;
use aks_formats::tree::{Tree, TreeKind};

use crate::budget;

/// Why a call gives no value.
pub enum Stop {
    /// It needs something that only the deployment knows.
    Unknown,
    /// Resource Manager would refuse it. Completes a sentence that starts with the function's name.
    Invalid(&'static str),
    Limit(ReadError),
}

impl Stop {
    pub const fn invalid(reason: &'static str) -> Self {
        Self::Invalid(reason)
    }
}

impl From<ReadError> for Stop {
    fn from(error: ReadError) -> Self {
        Self::Limit(error)
    }
}

pub type Outcome = Result<Tree, Stop>;
pub type Function = fn(Arguments) -> Outcome;

#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a [Tree]);

impl<'a> Arguments<'a> {
    pub fn get(self, index: usize) -> Result<&'a Tree, Stop> {
        self.0
            .get(index)
            .ok_or(Stop::invalid("needs more arguments"))
    }

    fn typed<T>(
        self,
        index: usize,
        read: fn(&'a Tree) -> Option<T>,
        reason: &'static str,
    ) -> Result<T, Stop> {
        let argument = self.get(index)?;
        read(argument).ok_or(if argument.as_unknown().is_some() {
            Stop::Unknown
        } else {
            Stop::Invalid(reason)
        })
    }

    pub fn text(self, index: usize) -> Result<&'a str, Stop> {
        self.typed(index, Tree::as_text, "needs a string")
    }

    pub fn integer(self, index: usize) -> Result<i64, Stop> {
        self.typed(index, Tree::as_integer, "needs a whole number")
    }

    /// A whole number, of which one below zero counts as zero.
    pub fn count(self, index: usize) -> Result<usize, Stop> {
        Ok(usize::try_from(self.integer(index)?.max(0)).unwrap_or(usize::MAX))
    }

    pub fn list(self, index: usize) -> Result<&'a [Tree], Stop> {
        self.typed(index, Tree::as_list, "needs an array")
    }

    pub fn object(self, index: usize) -> Result<&'a [(Rc<str>, Tree)], Stop> {
        self.typed(
            index,
            |argument| argument.is_map().then(|| argument.entries()),
            "needs an object",
        )
    }
}

/// A condition. Resource Manager also takes the words, and numbers.
pub fn truth(value: &Tree) -> Result<bool, Stop> {
    match value.kind() {
        TreeKind::Bool(on) => Some(*on),
        TreeKind::Text(text) => aks_spec::kind::parse_bool(text),
        TreeKind::Number(_) => value.as_integer().map(|number| number != 0),
        TreeKind::Unknown(_) => return Err(Stop::Unknown),
        _ => None,
    }
    .ok_or(Stop::invalid("needs true or false"))
}

pub fn size(count: usize) -> Tree {
    Tree::number(&count.to_string())
}

/// Refuses to build a string of `count` parts of `each` bytes, if that is past the limit.
pub fn reserve(count: usize, each: usize) -> Result<(), Stop> {
    if count.saturating_mul(each) > budget::VALUE_BYTES {
        return Err(budget::too_large().into());
    }
    Ok(())
}
