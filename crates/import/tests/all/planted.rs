//! A secret planted in every place, and in every sort of file, is in no way out.

use aks_export::targets::{self, TARGETS, Target};
use aks_import::excerpt::Excerpts;
use aks_import::{Options, Sources, import};
use aks_spec::check::{Context, check};
use aks_spec::diff::{Tool, diff, markdown};
use aks_spec::{Edit, Kind, Path, Spec, Step, Value, facts, link, sample};

use super::tree;

const SECRET: &str = "planted7";
const URL: &str = "http://svc:planted7@proxy:3128/";
/// Sound in a text field and left as it is by every printer, until the test swaps it for the secret.
const MARK: &str = "marked";

#[track_caller]
fn assert_clean(text: &str, what: &str) {
    let leak = text.lines().find(|it| it.to_lowercase().contains(SECRET));
    assert_eq!(leak, None, "{what}");
}

fn exported(spec: &Spec, target: &Target) -> String {
    let export = target.export(spec, &targets::Options::default());
    let files = export.files().map(|file| file.text.as_str());
    format!("{}{:?}", files.collect::<String>(), export.commands)
}

/// Links, findings and changes.
fn told(spec: &Spec) -> String {
    let opened = link::decode(
        &link::encode(&aks_spec::Draft {
            baseline: Some(spec.clone()),
            ..spec.clone().into()
        })
        .unwrap(),
    )
    .unwrap();
    let findings = check(spec, &Context::on(facts::DATE)).findings;
    let changes = diff(&sample::base(), spec, Tool::Any, facts::DATE);
    let baseline = opened.baseline.unwrap().to_json();
    let table = markdown(&changes, Tool::Any);
    format!(
        "{}\n{baseline}\n{findings:#?}\n{table}",
        opened.spec.to_json()
    )
}

/// All that an import gives, which is all that the other ways out are given.
fn imported(text: &str) -> Result<String, String> {
    assert!(text.contains(SECRET));
    let it = import(text.as_bytes(), &Options::default()).map_err(|error| error.to_string())?;
    let specs = [Some(&it.spec), Some(&it.as_written), it.baseline.as_ref()];
    let specs = specs.map(|spec| spec.map(Spec::to_json));
    let paths = texts(it.as_written.tree(), &Path::default());
    let spans = (paths.iter().map(it.locator()))
        .chain(it.notes.iter().map(|note| note.at))
        .chain(it.faults.iter().map(|fault| fault.at));
    let lines = Excerpts::new(&Sources::from(text.as_bytes())).of(&it, &spans.flatten().collect());
    Ok(format!(
        "{specs:#?}\n{:#?}\n{:#?}\n{lines:?}",
        it.notes, it.faults
    ))
}

fn texts(value: &Value, path: &Path) -> Vec<Path> {
    match value {
        Value::Text(_) => vec![path.clone()],
        Value::List(items) => {
            let items = items.iter().enumerate();
            items
                .flat_map(|(index, it)| texts(it, &path.clone().index(index)))
                .collect()
        }
        Value::Map(map) => map
            .iter()
            .flat_map(|(key, it)| texts(it, &path.clone().key(key)))
            .collect(),
        _ => Vec::new(),
    }
}

/// Each field of the catalogue that `takes` picks holds the text. A list or a map has it as an element.
fn filled(text: &str, takes: fn(&Path, Kind) -> bool) -> Spec {
    let mut design = sample::every_field().tree().clone();
    for sample in sample::one_field_each() {
        let (path, kind) = match sample.field.kind {
            Kind::List(element) => (sample.path.index(0), *element),
            Kind::Map(element) => (sample.path.key("note"), *element),
            kind => (sample.path, kind),
        };
        if takes(&path, kind) && path != Path::of("format") {
            let is_declared = matches!(kind, Kind::Secret) && text == URL;
            *design.entry(&path) = if is_declared { SECRET } else { text }.into();
        }
    }
    Spec::load(design).unwrap()
}

/// With their names left alone, the items still become resources.
fn is_setting(path: &Path, kind: Kind) -> bool {
    let is_name = path.last() == Some(&Step::Key("name".into()));
    matches!(kind, Kind::Text(_)) && path.len() > 1 && !is_name
}

#[test]
fn in_every_field_of_a_design() {
    let mut strays = filled(URL, is_setting).tree().clone();
    for holder in ["cluster", "cluster.networkProfile", "network"] {
        *strays.entry(&Path::of(holder).key("future")) =
            tree(&format!("{{ a: ['{URL}'], password: {SECRET} }}"));
    }
    let rows = format!(
        r#"[{{ name: a, default: '{URL}' }}, {{ name: b, type: object, default: {{ c: ['{URL}'] }} }},
            {{ name: c, default: {SECRET} }}, {{ name: d, expression: "concat('http://svc:', parameters('c'), '@proxy')" }}]"#
    );
    let rows = tree(&rows).as_list().unwrap().to_vec();
    let rows = rows
        .into_iter()
        .map(|row| Edit::Append(Path::of("parameters"), row));
    let strays = Spec::load(strays).unwrap().with(&rows.collect::<Vec<_>>());
    for spec in [filled(URL, |_, _| true), strays] {
        assert_clean(&told(&spec), "links and reports");
        for target in TARGETS {
            assert_clean(&exported(&spec, target), target.id);
        }
        let yaml = format!("# JSON is YAML too.\n---\n{}", spec.to_json());
        for text in [spec.to_json(), yaml] {
            assert_clean(&imported(&text).unwrap(), "import");
        }
    }
}

#[test]
fn in_every_setting_of_a_template_or_program() {
    let marked = filled(MARK, is_setting);
    let file = |id| {
        let export = targets::find(id)
            .unwrap()
            .export(&marked, &targets::Options::default());
        export.main.text
    };
    for id in ["arm", "gyro"] {
        let text = file(id).replace(&format!("\"{MARK}\""), &format!("\"{URL}\""));
        assert_clean(
            &imported(&text.replace(&format!("'{MARK}'"), &format!("'{URL}'"))).unwrap(),
            id,
        );
    }
    for id in ["pulumi-yaml", "pulumi-classic-yaml"] {
        let text = file(id).replace(&format!(" {MARK}\n"), &format!(" '{URL}'\n"));
        assert_clean(&imported(&text).unwrap(), id);
    }

    let template = Value::from_json(&file("arm").replace(MARK, URL)).unwrap();
    let cluster_type = Value::from("Microsoft.ContainerService/managedClusters");
    let mut cluster = texts(&template, &Path::default())
        .into_iter()
        .find(|path| template.at(path) == Some(&cluster_type))
        .unwrap();
    cluster.pop();
    let mut shown = template.at(&cluster).unwrap().clone();
    *shown.entry(&Path::of("properties.provisioningState")) = "Succeeded".into();
    assert_clean(&imported(&shown.to_string()).unwrap(), "az");
}

#[test]
fn in_every_value_of_a_plan_state_or_stack() {
    let cluster = "{ name: aks, location: westeurope, resource_group_name: rg, dns_prefix: aks, tags: { a: b },
        identity: [{ type: SystemAssigned }], future: { a: b }, custom_ca_trust_certificates_base64: [a],
        default_node_pool: [{ name: system, vm_size: Standard_D4ds_v5, node_labels: { a: b } }],
        http_proxy_config: [{ http_proxy: a, https_proxy: a, no_proxy: [a], trusted_ca: a }],
        linux_profile: [{ admin_username: a, ssh_key: [{ key_data: a }] }],
        windows_profile: [{ admin_username: a, admin_password: a }],
        service_principal: [{ client_id: a, client_secret: a }] }";
    let this = "type: azurerm_kubernetes_cluster, name: this, mode: managed";
    let files = [
        tree(&format!(
            "{{ version: 4, terraform_version: 1.9.0, resources: [{{ {this}, instances: [{{ attributes: {cluster} }}] }}] }}"
        )),
        tree(&format!(
            "{{ format_version: '1.2', planned_values: {{ root_module: {{ resources: [{{ {this}, address: azurerm_kubernetes_cluster.this, values: {cluster} }}] }} }} }}"
        )),
        tree(include_str!("../fixtures/pulumi/preview.json")),
        tree(include_str!("../fixtures/pulumi/stack-export.json")),
        tree(include_str!("../fixtures/pulumi/classic-stack-export.json")),
    ];
    let holders = ["attributes", "values", "inputs", "outputs"].map(|key| Step::Key(key.into()));
    for file in files {
        let mut places = texts(&file, &Path::default());
        places.retain(|path| path.iter().any(|step| holders.contains(step)));
        let mut read = 0;
        for path in &places {
            let mut planted = file.clone();
            *planted.entry(path) = URL.into();
            let result = imported(&planted.to_string());
            read += usize::from(result.is_ok());
            assert_clean(&result.unwrap_or_else(|error| error), &path.show_in(None));
        }
        assert!(read > places.len() / 2);
    }
}

#[test]
fn in_the_pieces_of_a_program() {
    let pulumi = |config: &str, proxy: &str| {
        format!(
            "name: shop\nruntime: yaml\nconfig: {{ user: {{ type: string }}, word: {config} }}\nresources:\n  aks:\n    \
             type: azure-native:containerservice:ManagedCluster\n    \
             properties: {{ resourceGroupName: rg, httpProxyConfig: {{ httpProxy: {proxy} }} }}\n"
        )
    };
    let (plain, secret) = (
        format!("{{ default: {SECRET} }}"),
        format!("{{ default: {SECRET}, secret: true }}"),
    );
    for text in [
        pulumi(&plain, "'http://${user}:${word}@proxy'"),
        pulumi(&plain, "'${user}:${word}@proxy'"),
        pulumi(
            &plain,
            "{ 'fn::join': ['', ['http://', '${user}', ':', '${word}', '@proxy']] }",
        ),
        pulumi(&secret, "'http://${word}.proxy'"),
        format!(
            "word: '{SECRET}'\nazure::kubernetes-cluster shop\n    name: 'aks'\n    tags: {{ a: \"http://$(user):$(word)@proxy\" }}\nend\n"
        ),
    ] {
        assert_clean(&imported(&text).unwrap(), &text);
    }
}
