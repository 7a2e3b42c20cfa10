//! Pulumi YAML programs, stack exports and previews as designs.

use aks_export::targets;
use aks_import::report::NoteKind;
use aks_import::{Imported, Options, import};
use aks_spec::diff::diff;
use aks_spec::{Path, Value, link};

use crate::designs;

// Printed by the real engine: see tests/verify/pulumi_checks/recordings.py.
const STACK_EXPORT: &str = include_str!("../fixtures/pulumi/stack-export.json");
const CLASSIC_STACK_EXPORT: &str = include_str!("../fixtures/pulumi/classic-stack-export.json");
/// With `--refresh`, of the stack in `STACK_EXPORT`, after its pool got an alias and another count.
const LATER_PREVIEW: &str = include_str!("../fixtures/pulumi/later-preview.json");
const PREVIEW: &str = include_str!("../fixtures/pulumi/preview.json");

fn read(text: &str) -> Imported {
    import(text.as_bytes(), &Options::default()).unwrap()
}

fn refusal(text: &str) -> String {
    import(text.as_bytes(), &Options::default())
        .unwrap_err()
        .to_string()
}

/// The value under keys and positions with dots between them, as JSON.
fn at(imported: &Imported, dotted: &str) -> String {
    let path = dotted
        .split('.')
        .fold(Path::default(), |path, step| match step.parse() {
            Ok(index) => path.index(index),
            Err(_) => path.key(step),
        });
    imported
        .spec
        .tree()
        .at(&path)
        .map_or("nothing".to_owned(), Value::to_string)
        .replace([' ', '"'], "")
}

/// A program with more sections, and more of its cluster's properties in YAML's flow style.
fn program(sections: &str, properties: &str) -> String {
    format!(
        "name: shop\nruntime: yaml\n{sections}\nresources:\n  group:\n    type: azure-native:resources:ResourceGroup\n  aks:\n    \
         type: azure-native:containerservice:ManagedCluster\n    properties: {{ resourceGroupName: '${{group.name}}', {properties} }}\n"
    )
}

fn assert_holds_no_secret(imported: &Imported) {
    let shared = link::decode(&link::encode(&imported.spec.clone().into()).unwrap()).unwrap();
    let specs =
        [&imported.spec, &imported.as_written, &shared.spec].map(|spec| spec.tree().to_string());
    let everything = format!("{specs:?} {:?} {:?}", imported.notes, imported.faults);
    // The engine's ciphertexts and salts start with the second.
    for secret in ["PLANTED", "v1:"] {
        assert!(!everything.contains(secret), "{everything}");
    }
}

#[test]
fn each_example_comes_back_with_no_difference_but_its_gaps() {
    let mut lost = Vec::new();
    for (name, spec) in designs::all()
        .iter()
        .filter(|(name, _)| name.contains("examples"))
    {
        for target in ["pulumi-yaml", "pulumi-classic-yaml"] {
            let export = targets::find(target)
                .unwrap()
                .export(spec, &targets::Options::default());
            let back = read(&export.main.text).spec;
            let gaps: Vec<_> = export.gaps.iter().map(|gap| spec.show(&gap.path)).collect();
            let mut changes = diff(spec, &back, targets::tool_of(target), aks_spec::facts::DATE);
            // These only steer the checks, and no program holds them.
            changes.retain(|change| !change.shown.starts_with("reservedRanges"));
            let changes = changes
                .iter()
                .filter(|change| !gaps.iter().any(|gap| change.shown.starts_with(gap)));
            let show = |value: &Option<Value>| {
                value
                    .as_ref()
                    .map_or("nothing".to_owned(), Value::to_string)
            };
            let name = name.rsplit('/').next().unwrap();
            lost.extend(changes.map(|it| {
                format!(
                    "{name} {target}: {}: {} became {}",
                    it.shown,
                    show(&it.old),
                    show(&it.new)
                )
            }));
        }
    }
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[test]
fn hostile_text_comes_back_as_it_was() {
    let (_, spec) = designs::all()
        .into_iter()
        .find(|(name, _)| name.contains("hostile-text"))
        .unwrap();
    for target in ["pulumi-yaml", "pulumi-classic-yaml"] {
        let back = read(
            &targets::find(target)
                .unwrap()
                .export(&spec, &targets::Options::default())
                .main
                .text,
        )
        .spec;
        for path in [Path::of("cluster.tags.note"), Path::of("network.tags")] {
            assert_eq!(back.tree().at(&path), spec.tree().at(&path), "{target}");
        }
    }
}

#[test]
fn config_variables_and_functions_are_evaluated() {
    let imported = read(&program(
        "config: { env: dev, nodes: { type: integer, default: 2 }, owner: { type: string }, 'azure-native:location': { value: uksouth } }\n\
         variables: { prefix: { 'fn::join': ['-', ['${pulumi.project}', '${env}']] }, sizes: { 'fn::split': [',', 'A,Standard_D2s_v5'] } }",
        "dnsPrefix: '${prefix}', tags: { owner: '${owner}', price: '$${5}' }, autoScalerProfile: { scanInterval: 20s }, \
         agentPoolProfiles: [{ name: sys, count: '${nodes}', vmSize: '${sizes[1]}' }]",
    ));
    assert_eq!(at(&imported, "cluster.dnsPrefix"), "shop-dev");
    assert_eq!(
        at(&imported, "cluster.tags"),
        "{owner:{param:owner},price:${5}}"
    );
    assert_eq!(
        at(&imported, "cluster.autoScalerProfile"),
        "{scan-interval:20s}"
    );
    assert_eq!(
        [
            at(&imported, "nodePools.0.count"),
            at(&imported, "nodePools.0.vmSize")
        ],
        ["2", "Standard_D2s_v5"]
    );
    assert_eq!(
        [
            at(&imported, "location"),
            at(&imported, "resourceGroup"),
            at(&imported, "cluster.name")
        ],
        ["uksouth", "group", "aks"]
    );
    assert!(
        imported
            .notes
            .iter()
            .any(|note| note.kind == NoteKind::Assumed && note.path == "resources.aks")
    );
}

#[test]
fn a_stacks_settings_override_defaults_and_its_secrets_stay_behind() {
    let text = program(
        "config: { nodes: { type: integer, default: 2 }, password: { type: string, secret: true, default: PLANTED-default } }",
        "agentPoolProfiles: [{ name: sys, count: '${nodes}' }], windowsProfile: { adminUsername: me, adminPassword: '${password}' }, \
         tags: { a: '${token}', b: { 'fn::secret': PLANTED-inline }, c: { 'fn::secret': 'PLANTED-${token}' } }",
    );
    let settings = "config:\n  shop:nodes: '5'\n  shop:token:\n    secure: PLANTED-cipher\n";
    let imported = super::read_with(&text, settings);
    assert_eq!(at(&imported, "nodePools.0.count"), "5");
    assert_eq!(
        at(&imported, "cluster.windowsProfile.adminPassword"),
        "{param:password}"
    );
    assert_holds_no_secret(&imported);
}

#[test]
fn a_stack_export_gives_references_and_no_secret() {
    for text in [STACK_EXPORT, CLASSIC_STACK_EXPORT] {
        let imported = read(text);
        assert_eq!(at(&imported, "cluster.name"), "aks1f2e3d4c");
        assert_eq!(
            at(&imported, "nodePools.0.vnetSubnetID"),
            "{ref:subnets/nodes}"
        );
        assert_eq!(at(&imported, "nodePools.1.name"), "batch");
        assert_eq!(
            at(&imported, "nodePools.2"),
            "nothing",
            "a pool that awaits deletion was read"
        );
        assert_eq!(
            [at(&imported, "grants.0.to"), at(&imported, "grants.0.role")],
            ["kubelet", "AcrPull"]
        );
        assert_eq!(at(&imported, "cluster.networkProfile.podCidr"), "nothing");
        assert!(at(&imported, "cluster.windowsProfile.adminPassword").starts_with("{param:"));
        assert_holds_no_secret(&imported);
    }
}

#[test]
fn a_preview_gives_references_where_its_dependencies_leave_one_reading() {
    let imported = read(PREVIEW);
    assert_eq!(at(&imported, "resourceGroup"), "rg-shop");
    assert_eq!(
        at(&imported, "nodePools.0.vnetSubnetID"),
        "{ref:subnets/nodes}"
    );
    assert_eq!(
        at(&imported, "cluster.identity.userAssignedIdentities"),
        "[{ref:identities/id-shop}]"
    );
    assert_eq!(at(&imported, "nodePools.1.name"), "batch");
    for unknown in ["cluster.dnsPrefix", "cluster.windowsProfile.adminPassword"] {
        assert!(at(&imported, unknown).starts_with("{param:"), "{unknown}");
    }
}

#[test]
fn a_preview_of_a_deployed_stack_gives_the_references_that_its_export_does() {
    let (preview, stack) = (read(LATER_PREVIEW), read(STACK_EXPORT));
    for path in ["grants", "cluster.identity", "nodePools.1.vnetSubnetID"] {
        assert_eq!(at(&preview, path), at(&stack, path));
    }
    assert_eq!(
        [
            at(&preview, "nodePools.1.count"),
            at(&preview, "nodePools.2")
        ],
        ["2", "nothing"]
    );
    assert_holds_no_secret(&preview);
}

#[test]
fn a_provider_is_reported_once_and_only_if_it_has_settings() {
    let count = |text: &str| {
        read(text)
            .notes
            .iter()
            .filter(|it| it.path.ends_with("options.provider"))
            .count()
    };
    assert_eq!(count(STACK_EXPORT), 1);
    assert_eq!(count(&STACK_EXPORT.replace("clientSecret", "version")), 0);
}

#[test]
fn a_preview_without_its_unchanged_resources_is_refused() {
    assert!(
        refusal(&LATER_PREVIEW.replace(r#""same": 9"#, r#""same": 12"#)).contains("--show-sames")
    );
}

#[test]
fn a_program_in_another_language_gets_the_command() {
    let spec = designs::example("starter");
    for language in ["typescript", "python", "go", "csharp", "java"] {
        let export = targets::find(&format!("pulumi-{language}"))
            .unwrap()
            .export(&spec, &targets::Options::default());
        let project = export
            .others
            .iter()
            .find(|file| file.name == "Pulumi.yaml")
            .unwrap();
        for file in [&export.main, project] {
            assert!(
                refusal(&file.text).contains("`pulumi preview --json --show-sames > preview.json`"),
                "{}",
                file.name
            );
        }
    }
}

#[test]
fn a_program_that_cannot_end_is_refused() {
    assert!(
        refusal(&program(
            "variables: { a: '${b}', b: '${a}' }",
            "dnsPrefix: '${a}'"
        ))
        .contains("depends on itself")
    );
    assert!(refusal(&program("", "dnsPrefix: '${a'")).contains("is not complete"));
    let variables = |count: usize, value: fn(usize) -> String| {
        let lines: String = (0..count)
            .map(|index| format!("  v{index}: '{}'\n", value(index + 1)))
            .collect();
        program(
            &format!("variables:\n{lines}  v{count}: text"),
            "dnsPrefix: '${v0}'",
        )
    };
    assert!(
        refusal(&variables(60, |next| format!("${{v{next}}}${{v{next}}}")))
            .contains("past the limit")
    );
    assert!(refusal(&variables(5000, |next| format!("${{v{next}}}"))).contains("past the limit"));
}

#[test]
fn what_pulumi_fills_in_is_not_missing() {
    let workspace = "  law:\n    type: azure-native:operationalinsights:Workspace\n    properties: { resourceGroupName: '${group.name}' }\n";
    let imported = read(&(program("", "dnsPrefix: shop") + workspace));
    assert_eq!(
        [
            at(&imported, "location"),
            at(&imported, "workspaces.0.name")
        ],
        ["{param:location}", "law0"]
    );
}

#[test]
fn a_masked_object_is_a_parameter_that_fits_its_field() {
    let masked = PREVIEW.replace(
        r#""windowsProfile": {"#,
        r#""linuxProfile": "[secret]", "windowsProfile": {"#,
    );
    assert!(
        at(&read(&masked), "parameters").contains("{name:linuxProfileSecret,type:secureobject}")
    );
}
