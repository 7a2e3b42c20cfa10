//! Moves or widens the pod and service ranges, where they are in the way or too small.

use super::{Draft, Line, Load, Refusal, Request};
use crate::{
    catalog::cluster,
    cidr,
    plan::{Holds, Layout, Purpose, Ranges, Stage, capacities},
};

pub fn place(draft: &mut Draft, request: &Request) -> Result<(), Refusal> {
    for purpose in [Purpose::Pods, Purpose::Services] {
        for is_ipv4 in [true, false] {
            place_one(draft, request, purpose, is_ipv4)?;
        }
    }
    Ok(())
}

fn place_one(
    draft: &mut Draft,
    request: &Request,
    purpose: Purpose,
    is_ipv4: bool,
) -> Result<(), Refusal> {
    let spec = draft.spec.clone();
    let layout = Layout::of(&spec)?;
    let ranges = Ranges::of(&layout);
    let Some(range) = ranges
        .of_purpose(purpose)
        .find(|range| cidr::is_ipv4(range.cidr) == is_ipv4)
    else {
        return Ok(());
    };
    let capacities = capacities(&layout, &ranges)?;
    let blocks = capacities.iter().find(|capacity| {
        capacity.holds == Holds::NodeBlocks && purpose == Purpose::Pods && is_ipv4
    });

    let current = range.cidr.prefix_len();
    // The length to try first, and the smallest range that would still do.
    let (length, least) = match (purpose, is_ipv4, blocks) {
        (_, _, Some(blocks)) => {
            let least = Holds::NodeBlocks.length_for(draft.wanted(blocks, request));
            (
                current.min(least),
                if blocks.skipped.result().is_ok() {
                    least
                } else {
                    current.min(least)
                },
            )
        }
        (Purpose::Services, true, _) => (
            if (13..=28).contains(&current) {
                current
            } else {
                16
            },
            22,
        ),
        (Purpose::Services, false, _) => (current.max(108), current.max(108)),
        _ => (current, current),
    };
    let is_clear = ranges
        .clashes()
        .iter()
        .all(|(at_fault, _)| !std::ptr::eq(*at_fault, range));
    let to = if is_clear && length == current {
        range.cidr
    } else {
        let free =
            (length..=least.max(length)).find_map(|length| ranges.free_for(range, length, &[]));
        free.ok_or(Refusal::NoRoom {
            title: range.title(),
            length: least,
        })?
    };

    let default = if range.is_default { " (default)" } else { "" };
    let before = format!("{}{default}", range.cidr);
    let load = blocks.map(|blocks| Load {
        holds: blocks.holds,
        needed: blocks.needed(Stage::Upgrade),
        available: blocks.holds.room(to.prefix_len()),
    });
    let title = if purpose == Purpose::Pods {
        "Pod range"
    } else {
        "Service range"
    }
    .into();
    draft.plan.lines.push(Line {
        title,
        after: if to == range.cidr {
            before.clone()
        } else {
            to.to_string()
        },
        before,
        load,
    });

    let dns = [spec.cluster().at(cluster::DNS_SERVICE_IP)];
    let before = draft.shown(&dns);
    // A range that stays is not written out, but its DNS address may still need mending.
    draft.apply(
        range
            .moved_to(to)
            .into_iter()
            .filter(|edit| to != range.cidr || *edit.path() == dns[0]),
    );
    let after = draft.shown(&dns);
    if after != before {
        draft.plan.lines.push(Line {
            title: "DNS address".into(),
            before,
            after,
            load: None,
        });
    }
    Ok(())
}
