//! Strategies for property tests. A failing spec shrinks to the few fields that matter.

use proptest::{collection::vec, prelude::*, sample::Index};

use super::{Builder, Spot, spots};
use crate::{
    Kind, Map, Spec, Step, Value,
    catalog::{design, network, parameter},
};

/// Designs of two to five pools whose every value is sound in its own field. They hold
/// parameters, references, resource IDs and text that is awkward to quote.
pub fn sound() -> impl Strategy<Value = Spec> {
    let spots = varied_spots();
    (0..4_usize, vec((any::<Index>(), 0..60_usize), 0..40)).prop_map(move |(extra_pools, picks)| {
        let mut builder = Builder::new();
        for _ in 0..extra_pools {
            builder.add_pool();
        }
        for (index, variant) in picks {
            let mut spot = index.get(&spots).clone();
            if let Some((field, row @ 1)) = spot.trail.first_mut()
                && *field == design::POOLS.field
            {
                *row += variant % (extra_pools + 1);
            }
            let path = builder.fill(&spot, variant);
            if let Some(kind) = parameter_type(&spot).filter(|_| variant >= 54) {
                *builder.tree.entry(&path) = builder.parameter(kind);
            }
        }
        builder.finish()
    })
}

/// As [`sound`], with some values then replaced by anything at all, and unknown keys added.
pub fn arbitrary() -> impl Strategy<Value = Spec> {
    let spots = varied_spots();
    let fault = (any::<Index>(), any::<Index>(), any::<bool>(), junk());
    (sound(), vec(fault, 0..6)).prop_map(move |(spec, faults)| {
        let mut tree = spec.tree().clone();
        for (spot, depth, is_misspelt, junk) in faults {
            let path = spot.get(&spots).path();
            let mut steps = path[..=depth.index(path.len())].to_vec();
            if let Some(Step::Key(key)) = steps.last_mut().filter(|_| is_misspelt) {
                *key = format!("{key}x").into();
            }
            *tree.entry(&steps) = junk;
        }
        Spec::load(tree).expect("the format is never among the faults")
    })
}

fn varied_spots() -> Vec<Spot> {
    // The first two say what the file is, and the others exclude a field beside them.
    let settled = [
        design::FORMAT.field,
        design::API_VERSION.field,
        network::ID.field,
        parameter::EXPRESSION.field,
    ];
    spots()
        .into_iter()
        .filter(|spot| !settled.contains(&spot.field))
        .collect()
}

/// `None` where a parameter makes no sense, or would relabel an item.
fn parameter_type(spot: &Spot) -> Option<&'static str> {
    let (owner, _) = spot.trail.first()?;
    let is_deployed = [design::CLUSTER.field, design::POOLS.field].contains(owner);
    match spot.field.kind {
        _ if !is_deployed || spot.field.path == "name" => None,
        Kind::Secret | Kind::Decimal => None,
        Kind::Bool => Some("bool"),
        Kind::Int { .. } => Some("int"),
        Kind::List(_) => Some("array"),
        Kind::Map(_) => Some("object"),
        _ => Some("string"),
    }
}

fn junk() -> impl Strategy<Value = Value> {
    let text = || vec(any::<char>(), 0..8).prop_map(String::from_iter);
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-2..300_i64).prop_map(Value::from),
        text().prop_map(Value::from),
        text().prop_map(|name| Value::parameter(&name)),
        text().prop_map(|name| Value::reference(&format!("subnets/{name}"))),
    ];
    leaf.prop_recursive(2, 6, 3, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            (text(), inner).prop_map(|(key, value)| Map::from([(key.as_str(), value)]).into()),
        ]
    })
}
