//! Files that other people published.

use std::fs;
use std::path::PathBuf;

use aks_export::targets;
use aks_formats::tree::Tree;
use aks_import::inventory::{Resource, State};
use aks_import::{Contents, File, ImportError, Imported, Options, Sources, import_file, recognise};
use aks_spec::ResourceType;
use aks_spec::Value;
use aks_spec::check::Severity;

use super::{assert_holds, broken, read};

pub fn shared_folder() -> PathBuf {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    std::env::var_os("AKS_SHARED").map_or_else(beside, PathBuf::from)
}

fn shared(file: &str) -> Vec<u8> {
    let path = shared_folder().join(file);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// A path as both sides spell it: in lower case, without hyphens, positions or the `properties` envelope.
fn plain(keys: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let keys = keys
        .into_iter()
        .map(|key| key.as_ref().to_lowercase().replace('-', ""));
    keys.filter(|key| key != "properties")
        .map(|key| key + ".")
        .collect()
}

/// Each value that is not blank, by its plain path. `None` is one that is not known.
fn leaves(tree: &Tree, keys: &mut Vec<String>, found: &mut Vec<(String, Option<String>)>) {
    let tree = tree.or_likely();
    let is_pointer = tree.text_at("param").or(tree.text_at("ref")).is_some();
    let is_id_set = keys
        .last()
        .is_some_and(|key| key.eq_ignore_ascii_case("userAssignedIdentities"))
        && tree.is_map();
    if is_pointer || tree.as_unknown().is_some() {
        found.push((plain(&*keys), None));
    } else if is_id_set {
        tree.entries()
            .iter()
            .for_each(|(id, _)| leaves(&Tree::from_key(id), keys, found));
    } else if let Some(text) = tree
        .to_value()
        .filter(|it| !it.is_blank())
        .as_ref()
        .and_then(Value::scalar)
    {
        found.push((plain(&*keys), Some(text.to_lowercase())));
    } else {
        tree.items()
            .iter()
            .for_each(|item| leaves(item, keys, found));
        for (key, value) in tree.entries() {
            keys.push(key.to_string());
            leaves(value, keys, found);
            keys.pop();
        }
    }
}

/// Where a design has the values of this sort of resource.
fn home_of(resource: &Resource) -> Option<&'static str> {
    let last = resource.address.kind.rsplit('/').next()?.to_lowercase();
    let homes = [
        "managedclusters cluster",
        "agentpools nodePools",
        "maintenanceconfigurations maintenanceConfigurations",
        "virtualnetworks network",
        "subnets subnets",
        "networksecuritygroups networkSecurityGroups",
        "routetables routeTables",
        "natgateways natGateways",
        "publicipaddresses publicIPAddresses",
        "publicipprefixes publicIPPrefixes",
        "userassignedidentities identities",
        "privatednszones privateDnsZones",
        "workspaces workspaces",
        "diagnosticsettings diagnosticSettings",
        "routes routeTables.routes",
        "securityrules networkSecurityGroups.securityRules",
        "virtualnetworklinks privateDnsZones.virtualNetworkLinks",
        "federatedidentitycredentials identities.federatedCredentials",
    ];
    homes
        .iter()
        .find_map(|home| home.strip_prefix(&format!("{last} ")))
}

/// The values of the file that are neither in the design nor in the report, and how many were looked for.
fn unaccounted(resources: &[Resource], imported: &Imported) -> (Vec<String>, usize) {
    let mut held = Vec::new();
    leaves(&imported.spec.tree().into(), &mut Vec::new(), &mut held);
    let without_labels =
        |path: &str| plain(path.split(['.', '[']).filter(|key| !key.ends_with(']')));
    let reported = imported
        .notes
        .iter()
        .filter(|note| note.kind != aks_import::report::NoteKind::Read);
    let reported: Vec<_> = reported
        .filter(|note| !note.message.starts_with("The file spells"))
        .map(|note| &note.path)
        .collect();
    let (mut missing, mut count) = (Vec::new(), 0);
    for resource in resources
        .iter()
        .filter(|resource| resource.state != State::Existing)
    {
        let own = format!("resources.{}", resource.label);
        assert!(
            imported.notes.iter().any(|note| note.path == own),
            "{own} is not in the report"
        );
        let is_left_out = !imported
            .notes
            .iter()
            .any(|note| note.path == own && note.message == resource.address.kind);
        let Some(home) = home_of(resource).filter(|_| !is_left_out) else {
            continue;
        };
        let noted = reported
            .iter()
            .map(|path| match path.strip_prefix(&format!("{own}.")) {
                Some(below) => without_labels(&format!("{home}.{below}")),
                None => without_labels(path),
            });
        let noted: Vec<_> = noted.collect();
        let mut given = Vec::new();
        leaves(
            &resource.body,
            &mut home.split('.').map(str::to_owned).collect(),
            &mut given,
        );
        for (written, value) in given {
            let path = written
                .replace("cluster.agentpoolprofiles.", "nodepools.")
                .replace("network.subnets.", "subnets.");
            let path = if path.ends_with(".location.") && !path.starts_with("network.") {
                "location.".to_owned()
            } else {
                path
            };
            let is_same = |(at, kept): &(String, Option<String>)| {
                let id_tail = |id: &str| {
                    id.split_once("/providers/")
                        .map(|(_, tail)| tail.to_owned())
                };
                let is_place = path.ends_with("location.") && at.ends_with("location.");
                (*at == path || is_place)
                    && (value.is_none()
                        || kept.is_none()
                        || *kept == value
                        || is_place && value.as_deref() == Some("global")
                        || kept
                            .as_deref()
                            .and_then(id_tail)
                            .is_some_and(|tail| Some(tail) == value.as_deref().and_then(id_tail)))
            };
            let is_implied = [
                "diagnosticsettings.scope.",
                "identities.federatedcredentials.issuer.",
            ]
            .contains(&path.as_str())
                && value.is_none();
            count += 1;
            if !is_implied
                && !held.iter().any(is_same)
                && !noted
                    .iter()
                    .any(|note| path.starts_with(note) || written.starts_with(note))
            {
                missing.push(format!("{own}: {written} = {value:?}"));
            }
        }
    }
    (missing, count)
}

#[test]
#[ignore = "needs ../shared"]
fn every_value_of_every_file_is_in_the_design_or_in_the_report() {
    let manifest =
        Value::from_json(&String::from_utf8(shared("corpus/manifest.json")).unwrap()).unwrap();
    let open = read("format: 1").spec;
    let (mut missing, mut files, mut values) = (Vec::new(), 0, 0);
    for entry in manifest.as_list().unwrap() {
        let text = |key| entry.get(key).and_then(Value::scalar);
        let file = text("file").unwrap();
        if !["arm/", "resource/", "accepted"]
            .iter()
            .any(|folder| file.starts_with(folder))
            || text("validJson") == Some("false")
        {
            continue;
        }
        let (bytes, parameters) = (
            shared(&format!("corpus/{file}")),
            text("parameters").map(|it| shared(&format!("corpus/{it}"))),
        );
        let parameters = parameters.into_iter().map(|it| File::new("values", it));
        let sources = parameters.fold(Sources::from(&bytes[..]), Sources::with_parameters);
        let input = sources.inputs()[0];
        let options = Options {
            open: Some(&open),
            ..Options::default()
        };
        let Ok(Contents::Resources(source)) = recognise(&sources, input, &options) else {
            panic!("{file}")
        };
        assert!(source.resources.iter().any(|it| {
            it.address
                .kind
                .to_lowercase()
                .starts_with(&ResourceType::Cluster.arm_type().to_lowercase())
        }));
        let all = match import_file(&sources, input, &options) {
            Err(ImportError::SeveralClusters(names)) => names
                .iter()
                .map(|name| {
                    import_file(
                        &sources,
                        input,
                        &Options {
                            cluster: Some(name),
                            ..options
                        },
                    )
                })
                .collect(),
            only => vec![only],
        };
        for imported in all {
            let (lost, count) = unaccounted(&source.resources, &imported.expect(file));
            missing.extend(lost.iter().map(|line| format!("{file}: {line}")));
            values += count;
        }
        files += 1;
    }
    println!("{values} values in {files} files");
    assert!(
        files >= 320 && values > 10_000 && missing.is_empty(),
        "{missing:#?}"
    );
}

/// From a question about a kubelet identity that a first deployment could not find.
#[test]
#[ignore = "needs ../shared"]
fn a_template_that_reads_the_kubelet_too_early_exports_without_that_fault() {
    let question = String::from_utf8(shared("seeds/004_3b406347f77b21c4.txt")).unwrap();
    let imported = read(&question[question.find("{\n\"$schema\"").unwrap()..]);
    assert_holds(
        &imported,
        "{ resourceGroup: test, createResourceGroup: true, cluster.name: { param: cluster-name }, grants: [
           { to: kubelet, role: Managed Identity Operator, scope: resourceGroup },
           { to: kubelet, role: Virtual Machine Contributor, scope: resourceGroup }] }",
    );
    assert!(broken(&imported, Severity::Error).contains(&"kubelet-identity-read-early"));

    // Without our marks, the import reads the role assignments themselves.
    let export = targets::find("arm")
        .unwrap()
        .export(&imported.spec, &targets::Options::default());
    let again = read(&export.main.text.replace("aksDesigner", "unmarked"));
    assert!(
        export.gaps.is_empty() && again.faults.is_empty(),
        "{:?}",
        again.faults
    );
    assert_holds(&again, "{ grants.0.to: kubelet, grants.1.to: kubelet }");
}
