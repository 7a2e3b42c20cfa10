//! Arithmetic, comparison and logic.

use std::cmp::Ordering;

use aks_formats::text::is_number;
use aks_formats::tree::{Tree, TreeKind};

use super::arguments::{Arguments, Function, Outcome, Stop, truth};

/// Resource Manager's own limit on `range`.
const LONGEST_RANGE: i64 = 10_000;

pub fn named(name: &str) -> Option<Function> {
    Some(match name {
        "add" => |arguments| arithmetic(arguments, i64::checked_add),
        "sub" => |arguments| arithmetic(arguments, i64::checked_sub),
        "mul" => |arguments| arithmetic(arguments, i64::checked_mul),
        "div" => |arguments| arithmetic(arguments, i64::checked_div),
        "mod" => |arguments| arithmetic(arguments, i64::checked_rem),
        "min" => |arguments| extreme(arguments, i64::min),
        "max" => |arguments| extreme(arguments, i64::max),
        "int" => |arguments| number(arguments, |text| text.parse().ok().map(Tree::integer)),
        "float" => |arguments| {
            number(arguments, |text| {
                is_number(text).then(|| Tree::number(text))
            })
        },
        "range" => range,
        "less" => |arguments| compare(arguments, Ordering::is_lt),
        "lessorequals" => |arguments| compare(arguments, Ordering::is_le),
        "greater" => |arguments| compare(arguments, Ordering::is_gt),
        "greaterorequals" => |arguments| compare(arguments, Ordering::is_ge),
        "true" => |_| Ok(Tree::bool(true)),
        "false" => |_| Ok(Tree::bool(false)),
        "bool" => |arguments| truth(arguments.get(0)?).map(Tree::bool),
        "not" => |arguments| Ok(Tree::bool(!truth(arguments.get(0)?)?)),
        "and" => |arguments| decided_by(arguments, false),
        "or" => |arguments| decided_by(arguments, true),
        _ => return None,
    })
}

fn arithmetic(arguments: Arguments, operation: fn(i64, i64) -> Option<i64>) -> Outcome {
    let result = operation(arguments.integer(0)?, arguments.integer(1)?);
    result
        .map(Tree::integer)
        .ok_or(Stop::invalid("overflows or divides by zero"))
}

fn extreme(arguments: Arguments, pick: fn(i64, i64) -> i64) -> Outcome {
    let numbers = arguments.get(0)?.as_list().map_or(arguments, Arguments);
    let first = numbers.integer(0)?;
    (1..numbers.0.len())
        .try_fold(first, |best, index| Ok(pick(best, numbers.integer(index)?)))
        .map(Tree::integer)
}

fn number(arguments: Arguments, read: fn(&str) -> Option<Tree>) -> Outcome {
    let text = match arguments.get(0)?.kind() {
        TreeKind::Number(text) => text,
        _ => arguments.text(0)?,
    };
    read(text.trim()).ok_or(Stop::invalid("needs a number"))
}

fn range(arguments: Arguments) -> Outcome {
    let (start, count) = (arguments.integer(0)?, arguments.integer(1)?);
    let end = start
        .checked_add(count)
        .filter(|_| (0..=LONGEST_RANGE).contains(&count));
    Ok(Tree::list(
        (start..end.ok_or(Stop::invalid("makes 0 to 10,000 numbers"))?).map(Tree::integer),
    ))
}

fn compare(arguments: Arguments, holds: fn(Ordering) -> bool) -> Outcome {
    let order = if arguments
        .0
        .iter()
        .any(|argument| argument.as_text().is_some())
    {
        // As in a dictionary: by letter, and only then lower case before upper.
        let (left, right) = (arguments.text(0)?, arguments.text(1)?);
        left.to_lowercase()
            .cmp(&right.to_lowercase())
            .then(right.cmp(left))
    } else {
        arguments.integer(0)?.cmp(&arguments.integer(1)?)
    };
    Ok(Tree::bool(holds(order)))
}

/// One `decisive` argument settles `and` or `or`, whatever the others are.
fn decided_by(arguments: Arguments, decisive: bool) -> Outcome {
    let truths: Vec<_> = arguments.0.iter().map(truth).collect();
    if truths
        .iter()
        .any(|truth| matches!(truth, Ok(on) if *on == decisive))
    {
        return Ok(Tree::bool(decisive));
    }
    truths.into_iter().try_for_each(|truth| truth.map(drop))?;
    Ok(Tree::bool(!decisive))
}
