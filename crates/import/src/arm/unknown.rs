//! Keeps an unknown value from spreading further than it must.

use std::collections::HashMap;

use aks_formats::expression::Expr;
use aks_formats::text::ReadError;
use aks_formats::tree::{Tree, TreeKind, Unknown};

use crate::address::Address;
use crate::budget::Budget;

/// A value that Resource Manager could not work out either. It matters only if the design uses it.
pub fn invalid(reason: &str) -> Tree {
    Tree::unknown(Expr::call("invalid", [Expr::text(reason)]))
}

/// A call that must wait for the deployment.
pub fn residual(function: &str, arguments: &[Tree]) -> Tree {
    Tree::unknown(Expr::call(function, arguments.iter().map(Tree::to_expr)))
}

/// `object[key]`
pub fn access(object: &Tree, key: &Tree) -> Tree {
    if let Some(found) = element(object, key) {
        return found.clone();
    }
    let expr = || match key.as_text() {
        Some(name) => object.to_expr().member(name),
        None => Expr::Index(Box::new(object.to_expr()), Box::new(key.to_expr())),
    };
    match (object.kind(), key.kind()) {
        (TreeKind::Unknown(unknown), _) => inside_unknown(unknown, key, expr()),
        (_, TreeKind::Unknown(_)) => Tree::unknown(expr()),
        (_, TreeKind::Text(name)) => invalid(&format!(
            "an expression reads the property {name}, which is not there"
        )),
        _ => invalid("an expression reads past the end of a list"),
    }
}

pub fn element<'a>(object: &'a Tree, key: &Tree) -> Option<&'a Tree> {
    match key.kind() {
        TreeKind::Number(_) => object.items().get(usize::try_from(key.as_integer()?).ok()?),
        TreeKind::Text(_) | TreeKind::Unknown(_) if object.is_map() => {
            object.property(&key.to_key())
        }
        _ => None,
    }
}

fn inside_unknown(unknown: &Unknown, key: &Tree, expr: Expr) -> Tree {
    let likely = unknown
        .likely
        .as_ref()
        .and_then(|likely| element(likely.or_likely(), key));
    // A deployed resource has the plain values that its template gave it.
    let is_certain =
        |value: &Tree| !is_structured(value) && Address::attribute_in(&unknown.expr).is_some();
    match likely {
        Some(value) if !value.is_null() && is_certain(value) => value.clone(),
        _ => Tree::uncertain(expr, likely.filter(|value| is_structured(value)).cloned()),
    }
}

fn is_structured(value: &Tree) -> bool {
    matches!(
        value.or_likely().kind(),
        TreeKind::List(_) | TreeKind::Map(_)
    )
}

/// `if(condition, yes, no)` where the condition is unknown. What both sides agree on stays known.
pub fn choose(
    condition: &Tree,
    yes: &Tree,
    no: &Tree,
    budget: &mut Budget,
) -> Result<Tree, ReadError> {
    budget.spend_on([condition, yes, no])?;
    if yes == no {
        return Ok(yes.clone());
    }
    if yes.entries().is_empty() || no.entries().is_empty() {
        let likely = [yes, no]
            .into_iter()
            .map(Tree::or_likely)
            .find(|side| is_structured(side) && !side.is_empty());
        let expr = Expr::call("if", [condition, yes, no].map(Tree::to_expr));
        return Ok(Tree::uncertain(expr, likely.cloned()));
    }
    let null = Tree::null();
    let mut others: HashMap<_, _> = no
        .entries()
        .iter()
        .map(|(key, value)| (key, value))
        .collect();
    let mut entries = Vec::new();
    for (key, value) in yes.entries() {
        entries.push((
            key.clone(),
            choose(
                condition,
                value,
                others.remove(key).unwrap_or(&null),
                budget,
            )?,
        ));
    }
    for (key, value) in no
        .entries()
        .iter()
        .filter(|(key, _)| others.contains_key(key))
    {
        entries.push((key.clone(), choose(condition, &null, value, budget)?));
    }
    Ok(Tree::map(entries))
}
