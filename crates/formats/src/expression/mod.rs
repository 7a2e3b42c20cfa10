//! ARM template expressions: the syntax tree, its parser and printer, and the subset that a design may hold.

mod parse;
mod safe;

use std::fmt;

pub use parse::{ExpressionError, parse};
pub use safe::parse_safe;

/// An expression, without the square brackets that mark it in a template.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Text(String),
    Integer(i64),
    /// A function and its arguments. A user's function is named `namespace.name`.
    Call(String, Vec<Expr>),
    /// `object.name`
    Member(Box<Expr>, String),
    /// `object[key]`
    Index(Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(function.to_owned(), arguments.into_iter().collect())
    }

    /// `parameters('name')`
    pub fn parameter(name: &str) -> Self {
        Self::call("parameters", [Self::text(name)])
    }

    #[must_use]
    pub fn member(self, name: &str) -> Self {
        if parse::is_identifier(name) {
            Self::Member(Box::new(self), name.to_owned())
        } else {
            Self::Index(Box::new(self), Box::new(Self::text(name)))
        }
    }

    /// The arguments, if this calls `function`. ARM ignores letter case in function names.
    pub fn as_call(&self, function: &str) -> Option<&[Self]> {
        match self {
            Self::Call(name, arguments) if name.eq_ignore_ascii_case(function) => Some(arguments),
            _ => None,
        }
    }

    /// The name, if this is `parameters('name')`.
    pub fn as_parameter(&self) -> Option<&str> {
        match self.as_call("parameters")? {
            [Self::Text(name)] => Some(name),
            _ => None,
        }
    }

    /// Calls `visitor` on this expression and on every one inside it, outermost first.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Self)) {
        visitor(self);
        match self {
            Self::Text(_) | Self::Integer(_) => {}
            Self::Call(_, arguments) => arguments
                .iter()
                .for_each(|argument| argument.visit(visitor)),
            Self::Member(object, _) => object.visit(visitor),
            Self::Index(object, key) => {
                object.visit(visitor);
                key.visit(visitor);
            }
        }
    }

    /// The argument of the first call of `function` with one string, anywhere in this expression.
    pub fn text_passed_to(&self, function: &str) -> Option<&str> {
        let mut found = None;
        self.visit(&mut |expr| {
            if let (None, Some([Self::Text(text)])) = (found, expr.as_call(function)) {
                found = Some(text.as_str());
            }
        });
        found
    }

    /// The names of the parameters that this reads, in order and with repeats.
    pub fn parameters(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.visit(&mut |expr| names.extend(expr.as_parameter()));
        names
    }
}

/// ARM's own syntax, which [`parse`] reads back.
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "'{}'", text.replace('\'', "''")),
            Self::Integer(number) => write!(f, "{number}"),
            Self::Call(name, arguments) => {
                write!(f, "{name}(")?;
                for (index, argument) in arguments.iter().enumerate() {
                    write!(f, "{}{argument}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str(")")
            }
            Self::Member(object, name) => write!(f, "{object}.{name}"),
            Self::Index(object, key) => write!(f, "{object}[{key}]"),
        }
    }
}

/// What a string in a template stands for.
#[derive(Debug, PartialEq, Eq)]
pub enum TemplateString<'a> {
    Literal(&'a str),
    /// The text between the brackets.
    Expression(&'a str),
}

impl<'a> TemplateString<'a> {
    /// `[x]` is an expression, `[[x]` is the text `[x]`, and anything else is itself.
    pub fn of(text: &'a str) -> Self {
        match text
            .strip_prefix('[')
            .and_then(|rest| Some((rest, rest.strip_suffix(']')?)))
        {
            Some((rest, _)) if rest.starts_with('[') => Self::Literal(rest),
            Some((_, inner)) => Self::Expression(inner),
            None => Self::Literal(text),
        }
    }
}
