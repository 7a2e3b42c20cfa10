//! The defaults that depend on other fields. A field names its own with `.default_by`, and
//! everything reads them through [`Place::default_of`].
//!
//! None of them reads the field that it serves. Where Azure refuses a field even at its usual
//! value, the field has no default, so that the diff tells the two spellings apart.

pub(super) mod cluster;
mod mode;
pub(super) mod network;
pub(super) mod pool;

pub use cluster::{TOKEN_EXCHANGE, is_automatic, node_group_name};
pub use mode::{Mode, is_dual_stack};
pub use network::has_own_network;
pub use pool::{first_system_pool, os_disk};

use crate::{Key, Node, Read, field::DefaultValue, node::Place};

type Answer<'a> = Read<DefaultValue<'a>>;

/// What another field holds, be it a parameter, or else its default.
fn same_as<'a, S, T>(node: Node<'a, S>, key: Key<S, T>) -> Answer<'a> {
    let place: Place = node.place;
    place.raw(key.field)?.map_or_else(
        || place.default_of(key.field),
        |value| Ok(DefaultValue::Copy(value)),
    )
}

fn text_or_usual(text: &'static str, holds: bool) -> Answer<'static> {
    Ok(if holds {
        DefaultValue::Text(text)
    } else {
        DefaultValue::Usual
    })
}

fn usual_if(applies: bool) -> Answer<'static> {
    Ok(if applies {
        DefaultValue::Usual
    } else {
        DefaultValue::Absent
    })
}
