//! Functions on arrays and objects, and those that take a string as an array of characters.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use aks_formats::expression::Expr;
use aks_formats::tree::{Tree, TreeKind};

use super::arguments::{Arguments, Function, Outcome, Stop, size};
use crate::arm::unknown::{access, element, invalid};

pub fn named(name: &str) -> Option<Function> {
    Some(match name {
        "array" => array,
        "coalesce" => coalesce,
        "concat" => concat,
        "contains" => contains,
        "createarray" => |arguments| Ok(Tree::list(arguments.0.iter().cloned())),
        "createobject" => create_object,
        "distinct" => |arguments| Ok(distinct(arguments.list(0)?)),
        "empty" => |arguments| Ok(Tree::bool(known(arguments.get(0)?)?.is_empty())),
        "equals" => |arguments| equals(arguments.get(0)?, arguments.get(1)?).map(Tree::bool),
        "first" => |arguments| end(arguments, false),
        "last" => |arguments| end(arguments, true),
        "flatten" => |arguments| combine("concat", arguments.list(0)?, concatenated),
        "indexof" => |arguments| index_of(arguments, false),
        "lastindexof" => |arguments| index_of(arguments, true),
        "indexfromend" => |arguments| {
            from_end(arguments)?.ok_or(Stop::invalid("reads past the start of its array"))
        },
        "tryindexfromend" => |arguments| Ok(from_end(arguments)?.unwrap_or_else(Tree::null)),
        "intersection" => intersection,
        "items" => |arguments| {
            Ok(Tree::list(sorted(arguments)?.map(|(key, value)| {
                Tree::map([("key", key), ("value", value)])
            })))
        },
        "objectkeys" => |arguments| Ok(Tree::list(sorted(arguments)?.map(|(key, _)| key))),
        "length" => length,
        "null" => |_| Ok(Tree::null()),
        "shallowmerge" => |arguments| {
            combine("union", arguments.list(0)?, |objects| {
                merged(objects, false)
            })
        },
        "skip" => |arguments| slice(arguments, arguments.count(1)?, usize::MAX),
        "take" => |arguments| slice(arguments, 0, arguments.count(1)?),
        "tryget" => try_get,
        "union" => |arguments| combine("union", arguments.0, union),
        _ => return None,
    })
}

fn known(value: &Tree) -> Result<&Tree, Stop> {
    value.as_unknown().map_or(Ok(value), |_| Err(Stop::Unknown))
}

fn array(arguments: Arguments) -> Outcome {
    let value = arguments.get(0)?;
    match value.as_unknown() {
        Some(_) if value.or_likely().as_list().is_some() => Ok(value.clone()),
        // Text with an unknown stretch is still text.
        Some(_) if value.pieces().len() == 1 => Err(Stop::Unknown),
        _ => Ok(if value.as_list().is_some() {
            value.clone()
        } else {
            Tree::list([value.clone()])
        }),
    }
}

fn coalesce(arguments: Arguments) -> Outcome {
    let Some(first) = arguments.0.iter().find(|value| !value.is_null()) else {
        return Ok(Tree::null());
    };
    // An input that must be given is not null, and neither is text built from one.
    let may_be_null = |expr: &Expr| {
        ["if", "tryGet", "coalesce"]
            .iter()
            .any(|function| expr.as_call(function).is_some())
    };
    match first.as_unknown() {
        Some(unknown) if may_be_null(&unknown.expr) => Ok(Tree::uncertain(
            Expr::call("coalesce", arguments.0.iter().map(Tree::to_expr)),
            unknown.likely.clone(),
        )),
        _ => Ok(first.clone()),
    }
}

fn concat(arguments: Arguments) -> Outcome {
    if arguments
        .0
        .iter()
        .any(|value| value.or_likely().as_list().is_some())
    {
        return combine("concat", arguments.0, concatenated);
    }
    Ok(Tree::concat(arguments.0))
}

/// Combines what is known of `values`. If some are unknown, so is the result, but it keeps that known part.
fn combine(function: &str, values: &[Tree], combine: fn(&[Tree]) -> Tree) -> Outcome {
    let given: Vec<_> = values.iter().filter(|value| !value.is_null()).collect();
    let likely = given
        .iter()
        .map(|value| value.or_likely())
        .filter(|value| value.as_unknown().is_none());
    let likely: Vec<_> = likely.cloned().collect();
    if given.iter().all(|value| value.as_unknown().is_none()) {
        return Ok(combine(&likely));
    }
    let mut filled = given.iter().filter(|value| !value.is_empty());
    if let (Some(only), None) = (filled.next(), filled.next()) {
        return Ok((*only).clone());
    }
    let expr = Expr::call(function, given.iter().map(|value| value.to_expr()));
    Ok(Tree::uncertain(
        expr,
        (!likely.is_empty()).then(|| combine(&likely)),
    ))
}

fn concatenated(lists: &[Tree]) -> Tree {
    Tree::list(lists.iter().flat_map(Tree::items).cloned())
}

fn union(values: &[Tree]) -> Tree {
    if values.iter().any(Tree::is_map) {
        merged(values, true)
    } else {
        distinct(concatenated(values).items())
    }
}

fn distinct(items: &[Tree]) -> Tree {
    let mut seen = HashSet::new();
    Tree::list(
        items
            .iter()
            .filter(|item| seen.insert(fingerprint(item)))
            .cloned(),
    )
}

/// The same for equal values, whatever the order of their keys.
fn fingerprint(value: &Tree) -> String {
    match value.kind() {
        TreeKind::List(items) => format!(
            "[{}]",
            items.iter().map(fingerprint).collect::<Vec<_>>().join(",")
        ),
        TreeKind::Map(entries) => {
            let entry = |(key, value): &(Rc<str>, Tree)| {
                format!("{}:{}", Expr::text(key.to_lowercase()), fingerprint(value))
            };
            let mut entries: Vec<_> = entries.iter().map(entry).collect();
            entries.sort();
            format!("{{{}}}", entries.join(","))
        }
        _ => value.to_expr().to_string(),
    }
}

/// Later objects win. `union` merges the objects inside them too, but never the arrays.
fn merged(objects: &[Tree], is_deep: bool) -> Tree {
    let mut layers: Vec<(Rc<str>, Vec<Tree>)> = Vec::new();
    let mut places = HashMap::new();
    for (key, value) in objects.iter().flat_map(Tree::entries) {
        let place = *places.entry(key.to_lowercase()).or_insert(layers.len());
        let Some((_, values)) = layers.get_mut(place) else {
            layers.push((key.clone(), vec![value.clone()]));
            continue;
        };
        if !(is_deep && value.is_map() && values.last().is_some_and(Tree::is_map)) {
            values.clear();
        }
        values.push(value.clone());
    }
    Tree::map(
        layers
            .into_iter()
            .map(|(key, values)| match values.as_slice() {
                [only] => (key, only.clone()),
                several => (key, merged(several, true)),
            }),
    )
}

fn intersection(arguments: Arguments) -> Outcome {
    let members = |value: &Tree| -> Vec<Tree> {
        value
            .entries()
            .iter()
            .map(|entry| Tree::map([entry.clone()]))
            .chain(value.items().iter().cloned())
            .collect()
    };
    if arguments.0.iter().any(|value| value.to_value().is_none()) {
        return Err(Stop::Unknown);
    }
    let first = arguments.get(0)?;
    let mut common = members(first);
    for other in arguments.0 {
        let others: HashSet<_> = members(other).iter().map(fingerprint).collect();
        common.retain(|member| others.contains(&fingerprint(member)));
    }
    Ok(if first.is_map() {
        merged(&common, false)
    } else {
        distinct(&common)
    })
}

fn equals(left: &Tree, right: &Tree) -> Result<bool, Stop> {
    let is_same = fingerprint(left) == fingerprint(right);
    let is_settled = |value: &Tree| value.to_value().is_some();
    // An input that must be given is not null.
    let is_input = |value: &Tree| {
        value
            .as_unknown()
            .is_some_and(|unknown| unknown.expr.as_parameter().is_some())
    };
    let is_given = |value: &Tree| value.as_unknown().is_none() || is_input(value);
    let against_null = left.is_null() && is_given(right) || right.is_null() && is_given(left);
    if is_same || against_null || is_settled(left) && is_settled(right) {
        Ok(is_same)
    } else {
        Err(Stop::Unknown)
    }
}

fn contains(arguments: Arguments) -> Outcome {
    let (container, item) = (known(arguments.get(0)?)?, arguments.get(1)?);
    Ok(Tree::bool(match container.kind() {
        TreeKind::Map(_) => container.property(&known(item)?.to_key()).is_some(),
        TreeKind::List(items) => position(items.iter().enumerate(), item)?.is_some(),
        _ => arguments
            .text(0)?
            .contains(Tree::concat([item]).as_text().ok_or(Stop::Unknown)?),
    }))
}

fn position<'a>(
    items: impl Iterator<Item = (usize, &'a Tree)>,
    wanted: &Tree,
) -> Result<Option<usize>, Stop> {
    let (print, mut is_settled) = (fingerprint(wanted), wanted.to_value().is_some());
    let mut is_empty = true;
    for (index, item) in items {
        if fingerprint(item) == print {
            return Ok(Some(index));
        }
        (is_empty, is_settled) = (false, is_settled && item.to_value().is_some());
    }
    if is_empty || is_settled {
        Ok(None)
    } else {
        Err(Stop::Unknown)
    }
}

fn index_of(arguments: Arguments, from_end: bool) -> Outcome {
    let found = match arguments.get(0)?.as_list() {
        Some(items) if from_end => position(items.iter().enumerate().rev(), arguments.get(1)?)?,
        Some(items) => position(items.iter().enumerate(), arguments.get(1)?)?,
        None => {
            let (text, wanted) = (
                arguments.text(0)?.to_lowercase(),
                arguments.text(1)?.to_lowercase(),
            );
            let split = if from_end {
                text.rsplit_once(&wanted)
            } else {
                text.split_once(&wanted)
            };
            split.map(|(before, _)| before.chars().count())
        }
    };
    Ok(found.map_or_else(|| Tree::integer(-1), size))
}

fn from_end(arguments: Arguments) -> Result<Option<Tree>, Stop> {
    let items = arguments.list(0)?;
    Ok(items
        .len()
        .checked_sub(arguments.count(1)?)
        .and_then(|index| items.get(index))
        .cloned())
}

fn create_object(arguments: Arguments) -> Outcome {
    let (pairs, odd) = arguments.0.as_chunks();
    let object = Tree::map_keeping_last(
        pairs
            .iter()
            .map(|[key, value]| (key.to_key(), value.clone())),
    );
    if odd.is_empty() {
        return Ok(object);
    }
    // Published templates have this fault, in an object that holds the whole cluster.
    Ok(Tree::uncertain(
        invalid("createObject() has a value with no key").to_expr(),
        Some(object),
    ))
}

fn end(arguments: Arguments, is_last: bool) -> Outcome {
    if let Some(items) = arguments.get(0)?.as_list() {
        return Ok(if is_last { items.last() } else { items.first() }
            .cloned()
            .unwrap_or_else(Tree::null));
    }
    let mut characters = arguments.text(0)?.chars();
    Ok(Tree::text(
        if is_last {
            characters.last()
        } else {
            characters.next()
        }
        .map(String::from)
        .unwrap_or_default(),
    ))
}

fn sorted(arguments: Arguments) -> Result<impl Iterator<Item = (Tree, Tree)>, Stop> {
    let mut entries = arguments.object(0)?.to_vec();
    entries.sort_by_cached_key(|(key, _)| key.to_lowercase());
    Ok(entries
        .into_iter()
        .map(|(key, value)| (Tree::from_key(&key), value)))
}

fn length(arguments: Arguments) -> Outcome {
    let value = known(arguments.get(0)?)?;
    Ok(size(
        value.items().len()
            + value.entries().len()
            + value.as_text().map_or(0, |text| text.chars().count()),
    ))
}

fn slice(arguments: Arguments, skip: usize, take: usize) -> Outcome {
    Ok(match arguments.get(0)?.as_list() {
        Some(items) => Tree::list(items.iter().skip(skip).take(take).cloned()),
        None => Tree::text(
            arguments
                .text(0)?
                .chars()
                .skip(skip)
                .take(take)
                .collect::<String>(),
        ),
    })
}

/// Bicep's `a.?b.c`: null as soon as a step is missing.
fn try_get(arguments: Arguments) -> Outcome {
    let mut value = arguments.get(0)?.clone();
    for key in arguments.0.iter().skip(1) {
        value = match value.as_unknown() {
            Some(unknown)
                if unknown.likely.is_none()
                    && crate::address::Address::attribute_in(&unknown.expr).is_none() =>
            {
                return Err(Stop::Unknown);
            }
            Some(_) => access(&value, key),
            None => element(&value, known(key)?)
                .cloned()
                .unwrap_or_else(Tree::null),
        };
    }
    Ok(value)
}
