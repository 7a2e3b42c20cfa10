//! The expressions that a parameter of a design may have as its default.
//!
//! A design arrives by link, so its expressions are a stranger's code. These functions only compute names and
//! IDs: none reads a resource or a key, and ARM allows each of them in a default value.

use super::{Expr, ExpressionError, parse};

const ANY: usize = usize::MAX;

/// Each function as ARM spells it, with its fewest and most arguments.
const FUNCTIONS: &[(&str, usize, usize)] = &[
    ("base64", 1, 1),
    ("concat", 1, ANY),
    ("empty", 1, 1),
    ("equals", 2, 2),
    ("first", 1, 1),
    ("format", 1, ANY),
    ("guid", 1, ANY),
    ("if", 3, 3),
    ("int", 1, 1),
    ("last", 1, 1),
    ("length", 1, 1),
    ("max", 1, ANY),
    ("min", 1, ANY),
    ("newGuid", 0, 0),
    ("not", 1, 1),
    ("replace", 3, 3),
    ("resourceId", 2, ANY),
    ("skip", 2, 2),
    ("split", 2, 2),
    ("string", 1, 1),
    ("subscriptionResourceId", 2, ANY),
    ("substring", 2, 3),
    ("take", 2, 2),
    ("toLower", 1, 1),
    ("toUpper", 1, 1),
    ("trim", 1, 1),
    ("uniqueString", 1, ANY),
    ("utcNow", 0, 1),
];

/// What may be read from the deployment's surroundings.
const SURROUNDINGS: &[(&str, &[&str])] = &[
    ("resourceGroup", &["id", "name", "location"]),
    (
        "subscription",
        &["id", "subscriptionId", "tenantId", "displayName"],
    ),
    ("tenant", &["tenantId"]),
    ("deployment", &["name", "location"]),
    ("environment", &["name"]),
];

/// Reads a parameter's `expression`, and refuses one outside the safe subset.
pub fn parse_safe(text: &str) -> Result<Expr, ExpressionError> {
    parse(text)?.to_safe()
}

impl Expr {
    /// The same expression with every function and property spelt as ARM spells it, if it is in the safe subset.
    pub fn to_safe(&self) -> Result<Self, ExpressionError> {
        match self {
            Self::Text(_) | Self::Integer(_) => Ok(self.clone()),
            Self::Call(name, arguments) => match self.as_parameter() {
                Some(parameter) => Ok(Self::parameter(parameter)),
                None => safe_call(name, arguments),
            },
            Self::Member(object, name) => surrounding(object, name).ok_or_else(|| {
                ExpressionError(format!("the property {name} cannot be read in a design"))
            }),
            Self::Index(list, index) => match **index {
                Self::Integer(0..) if list.as_call("split").is_some() => {
                    Ok(Self::Index(Box::new(list.to_safe()?), index.clone()))
                }
                _ => Err(ExpressionError(
                    "only the result of split() can be indexed, by a number".to_owned(),
                )),
            },
        }
    }
}

fn safe_call(name: &str, arguments: &[Expr]) -> Result<Expr, ExpressionError> {
    let &(spelling, fewest, most) = FUNCTIONS
        .iter()
        .find(|(known, ..)| known.eq_ignore_ascii_case(name))
        .ok_or_else(|| ExpressionError(format!("{name}() cannot be used this way in a design")))?;
    if !(fewest..=most).contains(&arguments.len()) {
        return Err(ExpressionError(format!(
            "{spelling}() does not take {} arguments",
            arguments.len()
        )));
    }
    let arguments: Result<_, _> = arguments.iter().map(Expr::to_safe).collect();
    Ok(Expr::Call(spelling.to_owned(), arguments?))
}

fn surrounding(object: &Expr, name: &str) -> Option<Expr> {
    let (function, properties) = SURROUNDINGS
        .iter()
        .find(|(function, _)| object.as_call(function).is_some_and(<[_]>::is_empty))?;
    let property = properties
        .iter()
        .find(|property| property.eq_ignore_ascii_case(name))?;
    Some(Expr::call(function, []).member(property))
}
