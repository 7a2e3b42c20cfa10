//! The values that environments give, and what two environments must not have in common.

use super::prelude::*;
use crate::{
    Step,
    additions::parameter_kind,
    check::{Fix, fields::misspelt},
    environment::{Resolved, list, parameters, values_path},
    secret::secure_parameters,
};

const VALUES: &str = "azure-resource-manager/templates/parameter-files";

const UNKNOWN_VALUE: &Rule = &Rule::error("environment-value-undeclared", VALUES)
    .why("An environment gives values only to the parameters that the design declares.")
    .design(given_values);
const WRONG_TYPE: &Rule = &Rule::error("environment-value-type", VALUES).why(
    "A value is of its parameter's type, and is plain data: no reference and no other parameter.",
);
pub const SHARED_RESOURCE: &Rule = &Rule::warning(
    "environments-share-resource",
    "azure-resource-manager/management/resource-name-rules",
)
.why(
    "Two environments that deploy one resource overwrite each other's settings, and removing \
     either deletes it. The design cannot tell whether they go to different subscriptions.",
)
.design(between_environments);
const OVERLAP: &Rule = &Rule::advice(
    "environments-overlap",
    "virtual-network/virtual-network-manage-peering",
)
.why("Networks whose addresses overlap can be peered neither with each other nor with one hub.");

pub static RULES: &[Rule] = &[
    *UNKNOWN_VALUE,
    *WRONG_TYPE,
    Rule::error("environment-value-missing", VALUES)
        .why(
            "A parameter without a default that one environment gives, all must give. One that \
             none gives is asked for at deployment.",
        )
        .design(missing_values),
    Rule::error("environments-share-state", VALUES)
        .why("A tool replaces what a state holds with what it is given, so each environment needs its own.")
        .design(shared_states),
    *SHARED_RESOURCE,
    *OVERLAP,
];

/// The lists of resources whose names are one of a kind in all of Azure.
const GLOBAL_NAMES: [&str; 3] = ["registries", "keyVaults", "grafanas"];

/// A fix that renames is worked out at every key, and copies the design for each name.
const MOST_RENAMES: usize = 24;
const MOST_RENAMED_ENVIRONMENTS: usize = 3;

const IN_OTHER_GROUPS: &str = ", unless they go to different resource groups";
const IN_OTHER_SUBSCRIPTIONS: &str = ", unless they go to different subscriptions";

fn declared_names(spec: &Spec) -> impl Iterator<Item = &str> {
    let rows = spec.elements(&parameters()).iter();
    rows.filter_map(|row| row.get("name")?.scalar())
}

fn given_values(design: Node<Design>, report: &mut Report) -> Read<()> {
    let spec = design.place.spec;
    for environment in 0..spec.environments().len() {
        let values = spec.values_in(environment);
        for (name, value) in values.iter() {
            let path = values_path(environment).key(name);
            let Some(declared) = spec.parameter(name) else {
                let meant = misspelt(name, &mut declared_names(spec));
                let message = format!("The design declares no parameter {name}.");
                let (finding, removal) = (report.at(path.clone(), &message), Edit::Remove(path));
                match meant.filter(|it| values.get(it).is_none()) {
                    Some(meant) => {
                        let moved = Edit::Set(values_path(environment).key(meant), value.clone());
                        finding.fix(&format!("Use {meant}"), moved).and(removal)
                    }
                    None => finding.fix("Remove it", removal),
                };
                continue;
            };
            let Ok(Some(kind)) = declared.effective(parameter::TYPE) else {
                continue;
            };
            let fits = match (parameter_kind(kind), value.scalar()) {
                (Kind::List(_), _) => value.as_list().is_some(),
                (Kind::Map(_), _) => value.as_map().is_some(),
                (Kind::Text(_), text) => text.is_some(),
                (kind, text) => text.is_some_and(|text| kind.accepts(text)),
            };
            if !value.is_blank() && (!fits || !value.is_plain()) {
                let message = format!("Parameter {name} takes a plain value of type {kind}.");
                let finding = report.under(WRONG_TYPE, path, &message);
                if let Some((field, _)) = spec.parameter_uses().iter().find(|it| it.1 == name) {
                    finding.related(field.clone());
                }
            }
        }
    }
    Ok(())
}

fn missing_values(design: Node<Design>, report: &mut Report) -> Read<()> {
    let spec = design.place.spec;
    let names = spec.environments();
    if names.len() < 2 {
        return Ok(());
    }
    let values: Vec<_> = (0..names.len()).map(|it| spec.values_in(it)).collect();
    let keys = values.iter().map(|own| own.iter().map(|(key, _)| key));
    let undeclared: Vec<Vec<_>> = keys
        .map(|own| own.filter(|key| spec.parameter(key).is_none()).collect())
        .collect();
    for (declared, is_secret) in design
        .rows(design::PARAMETERS)?
        .zip(secure_parameters(spec))
    {
        let name = declared.name();
        let default = declared.place.value.get(parameter::DEFAULT.field.path);
        let has_own = default.is_some_and(|it| *it != Value::Null)
            || declared.has(parameter::EXPRESSION) != Ok(false);
        let giver = values.iter().position(|it| it.get(name).is_some());
        let Some(giver) = giver.filter(|_| !has_own && !is_secret) else {
            continue;
        };
        for (environment, own) in values.iter().enumerate() {
            // A slip in the name has its finding already.
            let is_slip = |key: &&str| misspelt(key, &mut [name].into_iter()).is_some();
            if own.get(name).is_none() && !undeclared[environment].iter().any(is_slip) {
                let message = format!(
                    "Parameter {name} has no default, and {} gives it no value as {} does.",
                    names[environment], names[giver]
                );
                let path = values_path(environment).key(name);
                report.at(path, &message).related(declared.path());
            }
        }
    }
    Ok(())
}

fn shared_states(design: Node<Design>, report: &mut Report) -> Read<()> {
    use crate::catalog::environment::STATE;
    let rows = design.rows(design::ENVIRONMENTS)?;
    for row in rows.clone() {
        let Some(state) = row.get(STATE)? else {
            continue;
        };
        let has_it = |it: &Node<Environment>| {
            let own = it.get(STATE).ok().flatten().unwrap_or(it.name());
            *it != row && own.eq_ignore_ascii_case(state)
        };
        if let Some(other) = rows.clone().find(has_it) {
            let message = format!("Environment {} has the state {state} too.", other.name());
            report.at(row.at(STATE), &message).related(other.path());
        }
    }
    Ok(())
}

fn between_environments(design: Node<Design>, report: &mut Report) -> Read<()> {
    let spec = design.place.spec;
    let (names, all) = (spec.environments(), spec.resolve_each().collect::<Vec<_>>());
    let mut offers = 0..MOST_RENAMED_ENVIRONMENTS;
    for (later, own) in all.iter().enumerate() {
        let earlier = || all[..later].iter();
        let mut tell = |rule, other: &Resolved, field: Path, rest: &str, fix: Option<Fix>| {
            let (a, b) = (&names[other.environment], &names[later]);
            let place = Some(own.source_of(&field)).filter(|it| it.starts_with(&list()));
            let place = place.unwrap_or_else(|| list().index(later));
            report
                .under(rule, place, &format!("Environments {a} and {b} {rest}"))
                .related(field)
                .related(list().index(other.environment))
                .fixes
                .extend(fix);
        };
        let mut clashes = earlier().map(|other| (other, shared(&other.spec, &own.spec)));
        if let Some((other, fields)) = clashes.find(|(_, fields)| !fields.is_empty()) {
            let fix = offers
                .next()
                .and_then(|_| renaming(spec, own, &fields, &names[later]));
            for Clash { field, rest, .. } in fields.into_iter().filter(|it| it.is_told) {
                let is_name = field.last() != Some(&Step::Key(grant::TO.field.path.into()));
                tell(
                    SHARED_RESOURCE,
                    other,
                    field,
                    &rest,
                    fix.clone().filter(|_| is_name),
                );
            }
        }
        if let Some((other, (field, a, b))) =
            earlier().find_map(|other| Some((other, overlap(&other.spec, &own.spec)?)))
        {
            let rest = format!("have networks that overlap, {a} and {b}, and so cannot be peered.");
            tell(OVERLAP, other, field, &rest, None);
        }
    }
    Ok(())
}

/// A field that makes two designs deploy one resource.
struct Clash {
    field: Path,
    /// The end of a sentence that says so.
    rest: String,
    /// Of those that another group or subscription would part, the first stands for all.
    is_told: bool,
}

/// Adds the environment's name to each name that clashes, in that environment alone.
fn renaming(spec: &Spec, own: &Resolved, clashes: &[Clash], environment: &str) -> Option<Fix> {
    let rename = |Clash { field, .. }: &Clash| {
        let (old, found) = (
            own.spec.tree().at(field)?.scalar()?,
            crate::catalog::locate(field)?,
        );
        let mut names = ["-", ""]
            .map(|joint| [old, joint, environment].concat())
            .into_iter();
        let new = names.find(|it| found.field != grant::TO.field && found.kind.accepts(it))?;
        Some(Edit::Set(field.clone(), new.into()))
    };
    let edits: Vec<_> = clashes
        .iter()
        .take(MOST_RENAMES)
        .filter_map(rename)
        .collect();
    (!edits.is_empty()).then(|| Fix {
        label: format!("Add {environment} to the shared names"),
        edits: spec.only_in(own.environment, &edits),
    })
}

fn shared(a: &Spec, b: &Spec) -> Vec<Clash> {
    let same = |path: &Path| {
        let [a, b] = [a, b].map(|it| it.tree().at(path).and_then(Value::scalar));
        a.filter(|a| !a.is_empty() && b.is_some_and(|b| a.eq_ignore_ascii_case(b)))
    };
    let group = b.design().at(design::RESOURCE_GROUP);
    let is_open = |it: &Spec| {
        matches!(
            it.design().get(design::RESOURCE_GROUP),
            Ok(None) | Err(Skip::Parameter)
        )
    };
    let is_open = is_open(a) || is_open(b);
    let may_share_group = is_open || same(&group).is_some();
    let elsewhere = if is_open {
        IN_OTHER_GROUPS
    } else {
        IN_OTHER_SUBSCRIPTIONS
    };
    let creates_group = b.design().on(design::CREATE_RESOURCE_GROUP) == Ok(true);
    let mut places = vec![(
        b.cluster().at(cluster::NODE_RESOURCE_GROUP),
        IN_OTHER_SUBSCRIPTIONS,
    )];
    if may_share_group {
        places.insert(0, (b.cluster().at(cluster::NAME), elsewhere));
        places.extend(creates_group.then_some((group, elsewhere)));
        let network = b.design().object(design::NETWORK);
        let is_owned = network.has(network::ID) == Ok(false);
        places.extend(is_owned.then(|| (network.at(network::NAME), elsewhere)));
    }
    for key in STANDALONE.iter().filter(|key| !key.is_empty()) {
        let is_global = GLOBAL_NAMES.contains(key);
        for row in (0..b.elements(&Path::of(key)).len()).filter(|_| may_share_group || is_global) {
            let name = Path::of(key).index(row).key("name");
            places.push((name, if is_global { "" } else { elsewhere }));
        }
    }
    // The other side of a peering is in the other network's group.
    for row in b.design().rows(design::PEERINGS).into_iter().flatten() {
        let remote = same(&row.at(peering::REMOTE));
        if remote.is_some_and(|id| !id.contains("{resourceGroup}")) {
            places.push((row.at(peering::OTHER_SIDE).key("name"), ""));
        }
    }
    let mut named = Vec::new();
    for (path, unless) in places {
        if let Some(name) = same(&path) {
            let rest = format!("both deploy {name}{unless}. Give each a name of its own.");
            let is_told = named.is_empty() || unless.is_empty();
            named.push(Clash {
                field: path,
                rest,
                is_told,
            });
        }
    }
    let assignment = || {
        let mut grants = b.design().rows(design::GRANTS).ok()?;
        let common = grants.find(|it| {
            let scope = same(&it.at(grant::SCOPE));
            same(&it.at(grant::TO)).is_some_and(format::GUID.accepts)
                && same(&it.at(grant::ROLE)).is_some()
                && scope.is_some_and(|id| may_share_group || !id.contains("{resourceGroup}"))
        })?;
        let rest = "both make one role assignment, which only one of them can own.";
        Some(Clash {
            field: common.at(grant::TO),
            rest: rest.into(),
            is_told: true,
        })
    };
    named.extend(assignment());
    named
}

/// The key of each list of resources that sit directly in the group, and an empty one for other types.
static STANDALONE: [&str; ResourceType::ALL.len()] = {
    let (mut keys, mut index) = ([""; _], 0);
    while index < keys.len() {
        if ResourceType::ALL[index].is_standalone() {
            keys[index] = ResourceType::ALL[index].key();
        }
        index += 1;
    }
    keys
};

/// A range of the second design's own network, and the first one's that it overlaps.
fn overlap(a: &Spec, b: &Spec) -> Option<(Path, Cidr, Cidr)> {
    let [first, second] = [a, b].map(|it| it.design().object(design::NETWORK));
    // One that exists may well be the same network.
    let ranges = |it: Node<Network>| {
        let is_owned = it.has(network::ID) == Ok(false);
        it.list(network::ADDRESS_SPACE).ok().filter(|_| is_owned)
    };
    let others = ranges(first)?;
    ranges(second)?.into_iter().find_map(|(index, own)| {
        let (_, other) = others.iter().find(|it| cidr::overlap(it.1, own))?;
        Some((second.at(network::ADDRESS_SPACE).index(index), *other, own))
    })
}
