//! Text as people paste it, and the fixes that are offered for it.

use aks_spec::{
    Kind, Path, Spec, Value,
    catalog::{self, cluster, design, pool},
    check::{Finding, Severity},
    format,
    invisible::visible,
};

use crate::support::{base, checked, spec};

fn faults(spec: &Spec) -> Vec<Finding> {
    let findings = checked(spec).findings.into_iter();
    findings
        .filter(|it| it.severity != Severity::Advice)
        .collect()
}

fn fixes(patch: &str) -> Vec<String> {
    let before = faults(&base());
    let new: Vec<_> = faults(&spec(patch))
        .into_iter()
        .filter(|it| !before.contains(it))
        .collect();
    assert!(!new.is_empty(), "{patch} draws nothing");
    new.into_iter()
        .flat_map(|it| it.fixes)
        .map(|fix| fix.label)
        .collect()
}

#[test]
fn a_space_around_any_value_is_named_and_its_fix_restores_the_design() {
    let sound = spec(
        "{ cluster.diskEncryptionSetID: /subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/diskEncryptionSets/d,
           cluster.httpProxyConfig: { httpProxy: 'http://proxy:3128/', noProxy: [example.com] }, cluster.enableRBAC: true }",
    );
    let mut values = Vec::new();
    let _ = sound
        .tree()
        .map_scalars(&mut Path::default(), &mut |path, value| {
            let is_field = catalog::locate(path).is_some() && *path != Path::of("format");
            values.extend(is_field.then(|| (path.clone(), value.clone())));
            Value::Null
        });
    assert!(values.len() > 20);
    for (path, value) in values {
        let text = value.scalar().unwrap();
        for (padded, says) in [
            (format!("{text} "), "This ends with a space."),
            (format!("\t{text}"), "This starts with a tab."),
            (format!("{text}\r\n"), "This ends with a line end."),
            (
                format!("\u{a0}{text} "),
                "This starts with a no-break space (U+00A0).",
            ),
            (
                format!("{text}\u{200b}"),
                "This ends with a zero-width space (U+200B).",
            ),
            (
                format!("\u{202a}{text}\u{202c}"),
                "This starts with a direction mark (U+202A).",
            ),
        ] {
            let pasted = sound.with(&[aks_spec::Edit::Set(path.clone(), padded.as_str().into())]);
            let found: Vec<_> = faults(&pasted)
                .into_iter()
                .filter(|it| it.path == path)
                .collect();
            let messages: Vec<_> = found.iter().map(|it| &it.message).collect();
            assert_eq!(messages, [says], "{path:?}");
            assert_eq!(found[0].severity, Severity::Error);
            let fixed = pasted.with(&found[0].fixes[0].edits);
            assert_eq!(fixed.tree().at(&path).unwrap().scalar(), Some(text));
            assert_eq!(faults(&fixed), faults(&sound), "{path:?}");
        }
    }
}

#[test]
fn typed_text_loses_only_the_spaces_that_cannot_be_meant() {
    let key = format!("ssh-rsa {} me@host\n", "A".repeat(64));
    for (kind, typed, value) in [
        (
            design::LOCATION.field.kind,
            " West Europe\u{a0}",
            Value::from("West Europe"),
        ),
        (
            design::RESOURCE_GROUP.field.kind,
            "rg-\u{200b}shop",
            "rg-shop".into(),
        ),
        (pool::COUNT.field.kind, "3 ", 3.into()),
        (cluster::VERSION.field.kind, "1.40\n", "1.40".into()),
        (pool::SUBNET.field.kind, " ", "".into()),
        (
            pool::SUBNET.field.kind,
            "/subscriptions/s /resource\r\nGroups/g",
            "/subscriptions/s/resourceGroups/g".into(),
        ),
        (Kind::Text(&format::TAG_VALUE), " a ", " a ".into()),
        (
            catalog::parameter::DESCRIPTION.field.kind,
            "a\n",
            "a\n".into(),
        ),
        (
            Kind::Text(&format::SSH_KEY),
            &format!("\u{feff}{key}"),
            key.as_str().into(),
        ),
    ] {
        assert_eq!(kind.typed(typed), value);
    }
}

#[test]
fn a_fix_respells_a_value() {
    for (patch, fix) in [
        ("'nodePools[work].name': User-Pool", "Use userpool"),
        (
            "'nodePools[work].vmSize': Standard D4s v5",
            "Use Standard_D4s_v5",
        ),
        ("'nodePools[work].osDiskType': Ephemreal", "Use Ephemeral"),
        ("'nodePools[work].os_type': Linux", "Use osType"),
        ("cluster.kubernetesVersion: v1.36", "Use 1.36"),
        ("cluster.enableRBAC: 'yes'", "Use true"),
        ("'nodePools[work].count': '3.0'", "Use 3"),
        ("cluster.dnsPrefix: my_shop", "Use my-shop"),
        ("location: westeurop", "Use westeurope"),
    ] {
        assert_eq!(fixes(patch), [fix], "{patch}");
    }
}

#[test]
fn no_fix_gives_a_value_another_meaning() {
    let key = format!(
        "cluster.linuxProfile: {{ adminUsername: me, ssh: {{ publicKeys: [{{ keyData: '-----BEGIN PRIVATE KEY----- {}' }}] }} }}",
        "Ab".repeat(32)
    );
    for patch in [
        &key,
        "'nodePools[work].messageOfTheDay': Welcome to AKS",
        "'nodePools[work].vmSize': Standard.D4s.v5",
        "'nodePools[work].name': größe",
        "'nodePools[work].count': v3",
        "'nodePools[work].count': -3",
        "'nodePools[work].nodeLabels': { team: R&D }",
        "'nodePools[work].osDiskType': Unmanaged",
        "'nodePools[work].osSKU': Ubuntu1804",
        "'nodePools[work].minPods': 10",
        "'nodePools[work].networkProfile.allowedHostPorts': [{ portStart: 80, portEnd: 80800, protocol: TCP }]",
        "cluster.enableLocalAccounts: true",
        "cluster.httpProxyConfig: { httpProxy: 'http://proxy/', noProxy: 'a.com,b.com' }",
        "location: westus9",
        "location: ukeast",
    ] {
        let offered = fixes(patch);
        assert!(
            !offered
                .iter()
                .any(|fix| fix.starts_with("Use") || fix.starts_with("Make")),
            "{patch}: {offered:?}"
        );
    }
}

#[test]
fn hidden_characters_are_named_and_other_text_is_left() {
    assert_eq!(
        visible("a\u{202e}\u{200f}\u{9b}\n"),
        "a<U+202E><U+200F><U+009B><U+000A>"
    );
    assert_eq!(visible("C:\\users 👩\u{200d}💻"), "C:\\users 👩\u{200d}💻");
}
