//! The catalogue, held against itself and against the API's own lists.

use std::collections::{BTreeSet, HashMap};

use aks_spec::{
    Field, Kind, Path, Spec, Step,
    catalog::{
        self, Design, api_version,
        outside::{self, Outside},
    },
    check::{Severity, check, rules},
    field::{INT32, Scope, Scoped},
    kind::options,
    sample,
};
use proptest::proptest;

use crate::support::{TODAY, context, seeded, shared};

type Row = HashMap<String, String>;

fn table(file: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(shared(&format!("reference/{file}"))).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn scopes(scope: &'static Scope) -> Vec<&'static Scope> {
    let inner = scope.fields().filter_map(|field| field.kind.scope());
    [scope].into_iter().chain(inner.flat_map(scopes)).collect()
}

/// Where a spec keeps what the reference tables call `properties.agentPoolProfiles[].count`.
fn home(resource: &str, path: &str) -> Path {
    let path = path.trim_start_matches("properties.");
    let written = match (resource, path.strip_prefix("agentPoolProfiles[].")) {
        (_, Some(rest)) => format!("nodePools[].{rest}"),
        ("agentPools", _) => format!("nodePools[].{path}"),
        _ if resource.starts_with("maintenanceConfigurations") => {
            format!("maintenanceConfigurations[].{path}")
        }
        _ if path == "location" => path.into(),
        _ => format!("cluster.{path}"),
    };
    let written = written
        .replace("addonProfiles{}", "addonProfiles.omsagent")
        .replace("identityProfile{}", "identityProfile.kubeletidentity")
        .replace("{}", ".any")
        .replace('{', ".")
        .replace('}', "");
    written
        .split('.')
        .fold(Path::default(), |path, key| match key.strip_suffix("[]") {
            Some(list) => path.key(list).index(0),
            None => path.key(key),
        })
}

/// A field, or a holder of fields such as an add-on's `config`.
fn has_home(path: &Path) -> bool {
    let branch = path
        .iter()
        .try_fold(catalog::tree::root(), |branch, step| match step {
            Step::Key(key) => branch.child(key),
            Step::Index(_) => Some(branch),
        });
    branch.is_some() || catalog::locate(path).is_some()
}

fn type_name(kind: Kind) -> String {
    match kind {
        Kind::Bool => "boolean".into(),
        Kind::Int { .. } => "integer".into(),
        Kind::Decimal => "number".into(),
        Kind::List(element) => format!("list<{}>", type_name(*element)),
        Kind::Map(element) => format!("map<{}>", type_name(*element)),
        _ => "string".into(),
    }
}

/// The latest first version of the field and of the rows that hold it.
fn since(path: &Path) -> &'static str {
    let holders = (1..=path.len()).filter_map(|depth| catalog::locate(&path[..depth]));
    holders.map(|found| found.field.since).max().unwrap()
}

fn assert_agrees(row: &Row, field: &Field) {
    let name = field.path;
    // A spec lists these identities, where ARM makes them the keys of a map.
    if row["type"] != "map<empty object>" {
        assert_eq!(type_name(field.kind), row["type"], "{name}");
    }
    assert_eq!(
        matches!(field.kind, Kind::Secret),
        row["secret"] == "yes",
        "{name}"
    );
    if row["required"] == "yes" {
        assert!(field.required || !field.required_in.is_empty(), "{name}");
    }
    if let Ok(most) = row["max_items"].parse::<usize>() {
        assert_eq!(field.most, most, "{name}");
    }
    // Azure's responses and docs contradict the first two, and the third follows its parent.
    let other_defaults = [
        "scan-interval",
        "skip-nodes-with-local-storage",
        "Networking.security.enabled",
    ];
    if !row["default"].is_empty() && !other_defaults.iter().any(|it| name.ends_with(it)) {
        assert_eq!(field.default, row["default"], "{name}");
    }
    let element = if let Kind::List(element) = field.kind {
        *element
    } else {
        field.kind
    };
    match element {
        Kind::Int { min, max } => {
            // The service refuses a drain timeout under 5, which the schema allows.
            let least = if name.ends_with("drainTimeoutInMinutes") {
                "5"
            } else {
                &row["min"]
            };
            assert_eq!(least.parse().unwrap_or(min), min, "{name}");
            assert_eq!(row["max"].parse().unwrap_or(max), max, "{name}");
            assert!(max <= INT32, "{name}");
        }
        Kind::Choice { options: list, .. } if !row["enum"].is_empty() => {
            let ours: BTreeSet<_> = options(list).map(|(value, _)| value).collect();
            assert_eq!(ours, row["enum"].split('|').collect(), "{name}");
        }
        _ => assert_eq!(row["enum"], "", "{name}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_writable_field_of_the_api_is_catalogued_as_the_api_has_it_or_is_status() {
    let mut homes = BTreeSet::new();
    for row in table("fields.csv") {
        let path = home(&row["resource"], &row["path"]);
        homes.insert(path.clone());
        let Some(found) = catalog::locate(&path) else {
            let is_status = matches!(outside::property(&path), Some(Outside::Status(_)));
            assert!(is_status || has_home(&path), "{} has no home", row["path"]);
            continue;
        };
        assert_agrees(&row, found.field);
        let first_of_resource = match &*row["resource"] {
            "managedClusters" => "2018-03-31",
            "agentPools" => "2019-02-01",
            _ => "2020-12-01",
        };
        assert_eq!(
            since(&path).max(first_of_resource),
            row["since_api"],
            "{}",
            row["path"]
        );
    }
    assert_eq!(homes.len(), 329);
}

#[test]
#[ignore = "needs ../shared"]
fn the_catalogue_invents_no_field() {
    let mut known: BTreeSet<_> = table("fields.csv")
        .iter()
        .map(|row| home(&row["resource"], &row["path"]))
        .collect();
    for row in table("addons.csv") {
        let addon = Path::of("cluster.addonProfiles").key(&row["addon"]);
        let setting = addon.clone().key("config").key(&row["config_key"]);
        let is_output = outside::property(&setting) == Some(Outside::ReadOnly);
        assert!(
            catalog::locate(&addon.clone().key("enabled")).is_some(),
            "{row:?}"
        );
        assert!(
            row["config_key"].is_empty() || is_output || catalog::locate(&setting).is_some(),
            "{row:?}"
        );
        known.extend([addon.key("enabled"), setting]);
    }
    let known: Vec<_> = known
        .iter()
        .filter_map(|path| catalog::locate(path))
        .map(|it| it.field)
        .collect();
    for sample in sample::one_field_each() {
        let owners = ["cluster", "nodePools", "maintenanceConfigurations"];
        let is_aks = owners
            .iter()
            .any(|owner| sample.path.starts_with(&Path::of(owner)));
        assert!(
            !is_aks || known.contains(&sample.field),
            "{}",
            sample.field.path
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_input_of_terraform_and_gyro_has_a_home() {
    let inputs = table("seed-fields.csv")
        .into_iter()
        .filter(|row| row["output_only"] == "no");
    let homeless: Vec<_> = inputs
        .flat_map(|row| {
            let paths = row["arm_path"].split_terminator('|');
            paths
                .map(|path| home(&row["arm_resource"], path))
                .collect::<Vec<_>>()
        })
        .filter(|path| !has_home(path) && outside::property(path).is_none())
        .collect();
    assert_eq!(homeless, []);
}

#[test]
#[ignore = "needs ../shared"]
fn what_the_api_has_besides_is_known_for_what_it_is() {
    let why = |row: &Row| outside::property(&home(&row["resource"], &row["path"]));
    for row in table("read-only-fields.csv") {
        // A spec lists identities by ID alone, and has no envelope around a pool's own `type`.
        let has_no_place = row["path"].starts_with("identity.userAssignedIdentities")
            || row["resource"] == "agentPools" && row["path"] == "type";
        assert!(has_no_place || why(&row).is_some(), "{row:?}");
    }
    for row in table("newer-fields.csv")
        .iter()
        .chain(&table("retired-fields.csv"))
    {
        let field = || {
            catalog::locate(&home(&row["resource"], &row["path"]))
                .unwrap()
                .field
        };
        match (
            &*row["kind"],
            row.get("first_api_without").map(String::as_str),
        ) {
            ("field", _) => assert_eq!(why(row), Some(Outside::Newer), "{row:?}"),
            ("enum value", None) => assert!(outside::is_preview_value(field(), &row["enum"])),
            ("enum value", Some(version)) => {
                let renamed = outside::renamed_value(field(), &row["value"]).unwrap();
                assert_eq!(
                    (renamed.gone_in, renamed.new),
                    (version, &*row["replacement"])
                );
            }
            (_, Some("")) => assert!(!field().label.is_empty()),
            (_, version) => assert!(
                matches!(why(row), Some(Outside::Retired { gone_in, .. }) if Some(gone_in) == version),
                "{row:?}"
            ),
        }
    }
    for row in table("api-versions.csv") {
        assert_ne!(
            api_version::standing(&row["version"]),
            api_version::Standing::Unpublished,
            "{row:?}"
        );
    }
}

#[test]
fn each_declaration_is_whole_and_agrees_with_itself() {
    for scope in scopes(Design::SCOPE) {
        assert!(
            scope.groups.iter().all(|group| !group.docs.is_empty()),
            "{}",
            scope.noun
        );
        for field in scope.fields() {
            let name = field.path;
            assert_eq!(
                scope.fields().filter(|other| other.path == name).count(),
                1,
                "{name}"
            );
            assert!(
                !field.label.is_empty() && field.help.ends_with('.'),
                "{name}"
            );
            assert!(
                field.default.is_empty() || field.kind.accepts(field.default),
                "{name}"
            );
            assert!(name.starts_with(field.required_in), "{name}");
            if let Some(when) = field.when {
                assert!(scope.fields().any(|other| other == when.field), "{name}");
                assert!(
                    when.values.split('|').all(|it| when.field.kind.accepts(it)),
                    "{name}"
                );
            }
        }
    }
}

/// The single-field errors of a spec.
fn faults(spec: &Spec) -> Vec<String> {
    let (_, field_rules) = rules::TOPICS[0];
    let findings = check(spec, &context(spec, TODAY)).findings.into_iter();
    let is_of_field =
        |rule: &aks_spec::check::Rule| field_rules.contains(rule) || rule.id == "literal-secret";
    let faults = findings.filter(|it| it.severity == Severity::Error && is_of_field(it.rule));
    faults
        .map(|it| format!("{}: {}", spec.show(&it.path), it.message))
        .collect()
}

#[test]
fn samples_set_their_field_to_a_sound_value() {
    let full = sample::every_field();
    assert_eq!(faults(&full), [""; 0]);
    let samples = sample::one_field_each();
    for sample in &samples {
        assert!(
            sample.spec.tree().at(&sample.path).is_some(),
            "{}",
            sample.field.path
        );
        assert_eq!(faults(&sample.spec), [""; 0], "{}", sample.field.path);
    }
    let unset = samples
        .iter()
        .filter(|sample| full.tree().at(&sample.path).is_none());
    assert_eq!(
        unset.map(|it| it.field.path).collect::<Vec<_>>(),
        ["default", "expression", "id"]
    );
}

#[test]
fn every_field_refuses_a_value_of_the_wrong_shape() {
    for sample in sample::one_field_each()
        .iter()
        .filter(|it| !matches!(it.field.kind, Kind::Any))
    {
        let nested = vec![vec![true.into()].into()].into();
        let spec = sample
            .spec
            .with(&[aks_spec::Edit::Set(sample.path.clone(), nested)]);
        let at = spec.show(&sample.path);
        assert!(
            faults(&spec).iter().any(|fault| fault.starts_with(&at)),
            "{at}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn sound_specs_draw_no_single_field_error(spec in sample::sound()) {
        assert_eq!(faults(&spec), [""; 0]);
    }

    #[test]
    fn a_fix_of_a_single_field_finding_changes_the_spec_whatever_it_holds(spec in sample::arbitrary()) {
        let (_, field_rules) = rules::TOPICS[0];
        let findings = check(&spec, &aks_spec::check::Context::on(TODAY)).findings;
        for finding in findings.iter().filter(|it| field_rules.contains(it.rule)) {
            for fix in &finding.fixes {
                assert_ne!(spec.with(&fix.edits), spec, "{finding:?}");
            }
        }
    }
}
