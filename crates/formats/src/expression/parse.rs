use std::fmt;

use super::Expr;
use aks_spec::limits::NESTING;

/// Why some text is not an expression, or not one that a design may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpressionError(pub(super) String);

impl ExpressionError {
    pub fn is_too_deep(&self) -> bool {
        within_limit(usize::MAX).is_err_and(|too_deep| too_deep == *self)
    }
}

impl fmt::Display for ExpressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ExpressionError {}

/// Reads an expression that is written without its square brackets.
pub fn parse(text: &str) -> Result<Expr, ExpressionError> {
    let mut parser = Parser { text, rest: text };
    let (expr, _) = parser.expression(1)?;
    if parser.peek().is_some() {
        return Err(parser.expected("the end of the expression"));
    }
    Ok(expr)
}

fn continues_identifier(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(continues_identifier)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

/// An expression and the height of its tree.
type Parsed = Result<(Expr, usize), ExpressionError>;

impl<'a> Parser<'a> {
    fn expression(&mut self, depth: usize) -> Parsed {
        within_limit(depth)?;
        let (mut expr, mut height) = match self.peek() {
            Some('\'') => return Ok((self.string()?, 1)),
            Some('-' | '0'..='9') => return Ok((self.integer()?, 1)),
            _ => self.call(depth)?,
        };
        loop {
            within_limit(height)?;
            if self.eat('.') {
                expr = Expr::Member(Box::new(expr), self.identifier()?.to_owned());
            } else if self.eat('[') {
                let (key, key_height) = self.expression(depth + 1)?;
                self.require(']')?;
                expr = Expr::Index(Box::new(expr), Box::new(key));
                height = height.max(key_height);
            } else {
                return Ok((expr, height));
            }
            height += 1;
        }
    }

    fn call(&mut self, depth: usize) -> Parsed {
        let mut name = self.identifier()?.to_owned();
        while self.eat('.') {
            name.push('.');
            name.push_str(self.identifier()?);
        }
        self.require('(')?;
        let (mut arguments, mut height) = (Vec::new(), 0);
        while !self.eat(')') {
            if !arguments.is_empty() && !self.eat(',') {
                return Err(self.expected("',' or ')'"));
            }
            let (argument, argument_height) = self.expression(depth + 1)?;
            arguments.push(argument);
            height = height.max(argument_height);
        }
        Ok((Expr::Call(name, arguments), height + 1))
    }

    fn string(&mut self) -> Result<Expr, ExpressionError> {
        let mut text = String::new();
        while let Some(inside) = self.rest.strip_prefix('\'') {
            let (piece, rest) = inside
                .split_once('\'')
                .ok_or_else(|| self.expected("a closing quote for the text"))?;
            text.push_str(piece);
            self.rest = rest;
            if rest.starts_with('\'') {
                text.push('\'');
            }
        }
        Ok(Expr::Text(text))
    }

    fn integer(&mut self) -> Result<Expr, ExpressionError> {
        let digits = self.take(|c| c == '-' || c.is_ascii_digit());
        digits
            .parse()
            .map(Expr::Integer)
            .map_err(|_| self.expected("a 64-bit whole number"))
    }

    fn identifier(&mut self) -> Result<&'a str, ExpressionError> {
        self.peek();
        match self.take(continues_identifier) {
            "" => Err(self.expected("a name")),
            name => Ok(name),
        }
    }

    fn take(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self
            .rest
            .split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest
            .trim_start()
            .strip_prefix(wanted)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn require(&mut self, wanted: char) -> Result<(), ExpressionError> {
        if self.eat(wanted) {
            Ok(())
        } else {
            Err(self.expected(&format!("'{wanted}'")))
        }
    }

    /// Quotes nothing from the text, which may hold a secret.
    fn expected(&self, what: &str) -> ExpressionError {
        let read = self.text.strip_suffix(self.rest).unwrap_or_default();
        ExpressionError(format!(
            "expected {what} at character {}",
            read.chars().count() + 1
        ))
    }
}

fn within_limit(depth: usize) -> Result<(), ExpressionError> {
    if depth > NESTING {
        return Err(ExpressionError(format!(
            "it is nested deeper than the limit of {NESTING} levels"
        )));
    }
    Ok(())
}
