//! What holds of the checks and of links, whatever the spec.

use std::sync::LazyLock;

use aks_spec::{Edit, Path, Spec, Step, Value, check::Severity, link, plan, sample};
use proptest::{prelude::*, sample::Index};

use crate::{
    rules::failing_specs,
    support::{checked, seeded},
};

/// Between them they set off every rule, which random values seldom do.
static FAILING: LazyLock<Vec<Spec>> = LazyLock::new(failing_specs);

const EXTREMES: [&str; 14] = [
    "0",
    "-1",
    "1000",
    "9223372036854775807",
    "99999999999999999999%",
    "",
    "é",
    "0.0.0.0/0",
    "255.255.255.255/32",
    "::/0",
    "ffff::/128",
    "1.4294967295",
    "Standard_",
    "9999-12-31",
];

fn verdicts(spec: &Spec) -> Vec<(&'static str, Severity)> {
    let mut verdicts: Vec<_> = checked(spec)
        .findings
        .iter()
        .map(|it| (it.rule.id, it.severity))
        .collect();
    verdicts.sort();
    verdicts
}

fn pools(spec: &Spec) -> Vec<Value> {
    spec.tree()
        .get("nodePools")
        .and_then(Value::as_list)
        .unwrap_or_default()
        .to_vec()
}

/// Order picks the primary pool only where the design does not.
fn with_primary_named(spec: &Spec) -> Spec {
    match plan::primary_pool(spec.design()) {
        Ok(Some(pool)) => {
            let reference = Value::reference(&format!("nodePools/{}", pool.name()));
            spec.with(&[Edit::Set(Path::of("primaryPool"), reference)])
        }
        _ => spec.clone(),
    }
}

/// Moves each lower-case letter along the alphabet, which keeps a name's length and form.
fn shifted(name: &str, by: u8) -> String {
    let shift = |c: char| char::from(b'a' + (c as u8 - b'a' + by) % 26);
    name.chars()
        .map(|c| if c.is_ascii_lowercase() { shift(c) } else { c })
        .collect()
}

fn leaves(value: &Value, path: Path, found: &mut Vec<Path>) {
    match value {
        Value::List(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, it)| leaves(it, path.clone().index(index), found)),
        Value::Map(map) => map
            .iter()
            .for_each(|(key, it)| leaves(it, path.clone().key(key), found)),
        _ if path[0] != Step::Key("format".into()) => found.push(path),
        _ => {}
    }
}

fn assert_pools_are_judged_alike(spec: &Spec, turn: usize, shift: u8) {
    let spec = with_primary_named(spec);
    let expected = verdicts(&spec);
    let mut turned = pools(&spec);
    let count = turned.len();
    if count == 0
        || expected
            .iter()
            .any(|(rule, _)| ["duplicate-name", "pool-name-reserved"].contains(rule))
    {
        return;
    }
    turned.rotate_left(turn % count);
    let mut other = spec.with(&[Edit::Set(Path::of("nodePools"), turned.clone().into())]);
    for (index, pool) in turned.iter().enumerate() {
        if let Some(Value::Text(name)) = pool.get("name") {
            other = other.with(&[Edit::Set(
                Path::of("nodePools").index(index).key("name"),
                shifted(name, shift).into(),
            )]);
        }
    }
    assert_eq!(verdicts(&other), expected, "{}", spec.to_json());
}

#[test]
fn findings_of_each_case_do_not_depend_on_the_order_or_names_of_pools() {
    for spec in FAILING.iter() {
        assert_pools_are_judged_alike(spec, 1, 7);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn findings_do_not_depend_on_the_order_or_names_of_pools(spec in sample::sound(), turn in 0..5usize, shift in 1..26u8) {
        assert_pools_are_judged_alike(&spec, turn, shift);
    }

    #[test]
    fn any_spec_survives_a_link(spec in sample::arbitrary()) {
        let opened = link::decode(&link::encode(&spec.clone().into()).unwrap()).unwrap();
        prop_assert_eq!(opened.spec.to_json(), aks_spec::secret::withhold(&spec).spec.to_json());
    }

    #[test]
    fn no_spec_makes_a_rule_panic(spec in sample::arbitrary()) {
        prop_assert!(checked(&spec).findings.iter().all(|finding| !finding.message.is_empty()));
    }
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn no_extreme_value_makes_a_rule_panic(case: Index, changes in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        let spec = case.get(&FAILING);
        let mut paths = Vec::new();
        leaves(spec.tree(), Path::default(), &mut paths);
        let edits: Vec<_> = changes.iter().map(|(path, text)| Edit::Set(path.get(&paths).clone(), (*text.get(&EXTREMES)).into())).collect();
        prop_assert!(checked(&spec.with(&edits)).findings.iter().all(|finding| !finding.message.is_empty()));
    }
}
