//! What the gate takes for a secret, what it leaves alone, and what stands in a secret's place.

use aks_spec::{
    Edit, Path, Spec, Value,
    diff::{Tool, diff},
    link, sample,
    secret::{Remedy, Sort, redact, withhold},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use proptest::prelude::*;

use crate::support::{TODAY, base, checked, seeded, spec, yaml};

const SECRET: &str = "Planted7";

fn set(path: &str, text: &str) -> Spec {
    base().with(&[Edit::Set(Path::of(path), text.into())])
}

fn sort_in_tag(text: &str) -> Option<Sort> {
    let secrets = withhold(&set("cluster.tags.note", text)).secrets;
    secrets.first().map(|secret| secret.sort)
}

#[track_caller]
fn assert_withheld(design: &Spec) {
    let withheld = withhold(design);
    let opened = link::decode(
        &link::encode(&aks_spec::Draft {
            baseline: Some(design.clone()),
            ..design.clone().into()
        })
        .unwrap(),
    );
    let changes = diff(&base(), design, Tool::Any, TODAY);
    let findings = checked(design).findings;
    let shown: Vec<_> = withheld.secrets.iter().map(ToString::to_string).collect();
    let told: Vec<_> = findings.iter().map(|it| (&it.message, &it.fixes)).collect();
    let everything = format!(
        "{} {shown:?} {opened:?} {changes:?} {told:?}",
        withheld.spec.to_json()
    );
    assert!(design.to_json().contains(SECRET));
    assert!(
        !everything.to_lowercase().contains(&SECRET.to_lowercase()),
        "{}\n{everything}",
        design.to_json()
    );
    for secret in &withheld.secrets {
        let is_told = findings
            .iter()
            .any(|it| it.path == secret.path && it.message.contains("left out of"));
        assert!(is_told, "{secret}");
    }
    assert_eq!(withhold(&withheld.spec).secrets, []);
}

#[test]
fn a_password_in_a_url_is_known_however_it_is_spelt() {
    for text in [
        "http://svc:hunter@proxy",
        " HTTPS://svc:a/b@c?d#e@proxy.example.com:3128/ ",
        "http://svc:12/ab@proxy.example.com/",
        "http://ann.lee:12/ab@proxy:3128",
        "http://svc:a//b@proxy",
        "http://svc:two words@proxy",
        "http://ann@example.com:hunter@proxy",
        r"http://CORP\ann:hünter@proxy",
        "http://CORP/ann:hunter@proxy:3128",
        "http://svc:1,hunter@proxy",
        "smtp://smtp:hunter@mail",
        "redis://:hunter@cache:6379",
        "//svc:hunter@proxy",
        "http://svc:hunter@[::1]:3128",
        "http://svc%3Ahunter@proxy",
        "http%3A%2F%2Fsvc%3Ahunter%40proxy",
        "svc:hunter@proxy.example.com:3128",
        "svc:a/b@c@10.0.0.4",
        "svc:Hunter2@proxy.example.com",
        "Was http://a.example.com:80/, is http://svc:hunter@proxy now.",
        &STANDARD.encode("http://svc:hunter@proxy.example.com/"),
    ] {
        assert_eq!(sort_in_tag(text), Some(Sort::UrlPassword), "{text}");
    }
}

#[test]
fn a_proxy_needs_no_second_sign_of_a_password() {
    for (text, secrets) in [
        ("svc:hunter@proxy", 1),
        ("http://ann.lee:12/ab@proxy", 1),
        ("http://svc: hunter@proxy:80", 1),
        ("http://svc:hunter\n@proxy:80", 1),
        ("proxy.example.com:3128:svc:hunter", 1),
        ("http://proxy.example.com:3128/", 0),
        ("http://svc@proxy:3128/", 0),
        ("http://[fd00:1:2::4]:3128/", 0),
        ("http://svc:${PASSWORD}@proxy:3128/", 0),
    ] {
        let proxy = set("cluster.httpProxyConfig.httpsProxy", text);
        assert_eq!(withhold(&proxy).secrets.len(), secrets, "{text}");
    }
}

#[test]
fn a_misspelt_secret_field_is_still_a_secret() {
    for key in [
        "windowsProfile.adminPasword",
        "windowsProfile.adminPwd",
        "servicePrincipalProfile.secert",
    ] {
        assert_withheld(&set(&format!("cluster.{key}"), SECRET));
    }
    assert_eq!(
        withhold(&set("cluster.windowsProfile.adminUsernme", SECRET)).secrets,
        []
    );
}

#[test]
fn keys_and_tokens_are_known() {
    let pem = |kind: &str| format!("-----BEGIN {kind}-----\nAAAA\n-----END {kind}-----");
    let bundle = STANDARD.encode(pem("CERTIFICATE") + &pem("RSA PRIVATE KEY"));
    let filler = "Ab1".repeat(12);
    for (sort, texts) in [
        (
            Sort::PrivateKey,
            vec![
                pem("PRIVATE KEY"),
                pem("ENCRYPTED PRIVATE KEY"),
                pem("OPENSSH PRIVATE KEY").replace('\n', " "),
                pem("PGP PRIVATE KEY BLOCK"),
                "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----".into(),
                "PuTTY-User-Key-File-3: ssh-ed25519".into(),
                format!("{}\n{}", &bundle[..64], &bundle[64..]),
                STANDARD.encode(&bundle),
                format!("MIIEvQIBADAN{filler}"),
                format!("b3BlbnNzaC1rZXktdjEA{filler}"),
            ],
        ),
        (
            Sort::AccessKey,
            vec![
                format!("https://a.blob.core.windows.net/c?sv=2024-11-04&sig={filler}%3D"),
                format!("AccountName=a;AccountKey={filler}==;EndpointSuffix=core.windows.net"),
                format!("Endpoint=sb://a/;SharedAccessKeyName=send;SharedAccessKey={filler}"),
                "Server=db;User ID=ann;Password=hunter".into(),
                r#"{"clientId": "a", "clientSecret": "hunter"}"#.into(),
            ],
        ),
        (
            Sort::Token,
            vec![
                format!("ghp_{filler}"),
                format!("abc8Q~{filler}"),
                format!("Bearer eyJ{filler}.eyJ{filler}.{filler}"),
                format!("https://{filler}{filler}@dev.azure.com/a"),
            ],
        ),
    ] {
        for text in texts {
            assert_eq!(sort_in_tag(&text), Some(sort), "{text}");
        }
    }
}

#[test]
fn text_that_only_looks_like_a_secret_stays() {
    let digest = format!("sha256:{}", "0a".repeat(32));
    let key = "AAAAB3NzaC1yc2E".repeat(5);
    for text in [
        &format!("ssh-rsa {key}= ann@laptop.example.com"),
        &format!("-----BEGIN PUBLIC KEY-----\n{key}\n-----END PUBLIC KEY-----"),
        &STANDARD.encode("-----BEGIN CERTIFICATE-----\nMIIDdzCCAl+gAwIBAgIE"),
        &format!("MIIDdzCCAl+gAwIBAgIE{key}"),
        &format!("nginx:1.27@{digest}"),
        &format!("oci://registry:5000/app@{digest}"),
        "ann@example.com",
        "mailto:Ann.Lee2@example.com",
        "owner:ann@example.com,backup:bob@example.com",
        "Owner: Ann <ann@example.com>",
        "git@github.com:org/repo.git",
        "ssh://git@code:7999/org/repo@v1",
        "https://ann@example.com:8443/a",
        "https://example.com:8443/users/ann@example.com",
        "http://wiki:8080/@ann",
        "https://example.com/wiki/User:ann@example.com",
        "http://[::1]:8080/a@b",
        "See http://wiki:8080 or write to ann@example.com",
        "Mon-Fri:08:00-18:00@Europe/London",
        "08:00@CET-17:30",
        "repo:Org1@123/app@456:ref:refs/heads/main",
        "job_workflow_ref:Org1/ci/.github/workflows/a.yml@refs/heads/main",
        "example.com/password=required:NoSchedule",
        "secret=db-login",
        "secrets=[app.kubernetes.io/name],pods=[app]",
        "http://svc:${PROXY_PASSWORD}@proxy",
        "Server=db;Password=<password>;Pwd=${PASSWORD}",
        "Keep the PRIVATE KEY in the vault.",
        "50% off, 100%",
    ] {
        assert_eq!(sort_in_tag(text), None, "{text}");
    }
}

#[test]
fn a_design_without_a_secret_comes_back_equal() {
    let mut designs = vec![sample::every_field()];
    designs.extend([
        "cluster.future: { secretName: db, imagePullSecret: acr, usePassword: 'true', rotateSecret: true, resourceToken: a1 }",
        "cluster.future.clientSecret: https://a.vault.azure.net/secrets/client",
        "cluster.tags: { secret: 'no', password: rotated, type: securestring, owner: ann }",
        "parameters: [{ name: caSecret, default: ca }]\ncluster.dnsPrefix: { param: caSecret }",
        "parameters: [{ name: t, type: object, default: { secret: 'no' } }]\ncluster.tags: { param: t }",
        "parameters: [{ name: p, type: securestring, default: '', description: 'Such as http://user:password@proxy:3128' }]",
        r#"parameters: [{ name: u, default: ann }, { name: w, type: securestring }, { name: p, expression: "format('http://{0}:{1}@proxy', parameters('u'), parameters('w'))" }]"#,
    ].map(spec));
    for design in designs {
        let withheld = withhold(&design);
        assert_eq!(withheld.secrets, []);
        assert_eq!(withheld.spec, design);
    }
}

#[test]
fn a_secret_is_withheld_wherever_it_stands() {
    let in_secret_field = "\ncluster.windowsProfile.adminPassword: { param: p }";
    for patch in [
        "cluster.WindowsProfile.AdminPassword: { a: SECRET }",
        "cluster.future: { logins: [{ db_password: SECRET }], apiKey: { value: SECRET } }",
        "cluster.tags.dbPassword: SECRET",
        "cluster.tags: { 'URL': a }",
        "cluster.dnsPrefix: { param: 'URL' }",
        "cluster.windowsProfil: { adminUsername: a, adminPassword: SECRET }",
        "nodePools[work].name: 'URL'",
        "apiVersion: 'URL'",
        "extra: ['URL']",
        "dismissed: [{ rule: a, reason: 'Use URL or URL' }]",
        "parameters: { p: { Type: SecureObject, defaultValue: { a: SECRET } } }\ncluster.tags.a: 'URL'",
        "parameters: [{ name: p, type: secureString, DefaultValue: SECRET, allowedValues: [SECRET] }]",
        "parameters: [{ name: 'URL', description: 'URL' }, 'URL']",
        "parameters: [{ name: p, type: array, default: [a, 'URL'] }]",
        "parameters: [{ name: adminPassword, default: SECRET }]",
        "parameters: [{ name: p, type: object, default: { secret: SECRET } }]\ncluster.servicePrincipalProfile: { param: p }",
        &format!("parameters: [{{ name: p }}, {{ name: p, default: SECRET }}]{in_secret_field}"),
        &format!(
            r#"parameters: [{{ name: p, expression: "toUpper(parameters('q'))" }}, {{ name: q, default: SECRET }}]{in_secret_field}"#
        ),
    ] {
        let patch = patch.replace("URL", "http://svc:SECRET@proxy/");
        assert_withheld(&spec(&patch.replace("SECRET", SECRET)));
    }
}

#[test]
fn a_secret_is_withheld_from_the_pieces_of_an_expression() {
    for (expression, default) in [
        (
            "concat('http://', parameters('q'), ':SECRET', '@proxy')",
            "",
        ),
        (
            "[format('http://{0}:{1}@{2}', parameters('q'), 'SECRET', 'proxy')]",
            "",
        ),
        ("join(createArray('http://svc', 'SECRET@proxy'), ':')", ""),
        ("replace('http://svc:<word>@proxy', '<word>', 'SECRET')", ""),
        (
            "if(equals(parameters('q'), 'http://svc:SECRET@proxy'), 'a', 'b')",
            "",
        ),
        ("createObject('clientId', 'a', 'secret', 'SECRET')", ""),
        ("concat('http://svc:SECRET@pro", ""),
        (
            "concat('http://a:b@c http://svc:', parameters('q'), '@proxy')",
            "SECRET",
        ),
        ("http://svc:SECRET(1)@proxy", ""),
        (
            "concat('http://svc:', uriComponent(parameters('Q')), '@proxy')",
            "SECRET",
        ),
        (
            "concat('http://', parameters('q'), '@proxy')",
            "'svc:SECRET'",
        ),
        (
            "concat('http://svc:', parameters('q').words[1], '@proxy')",
            "{ words: [a, SECRET] }",
        ),
        (
            "concat('AccountName=a;AccountKey=', parameters('q'))",
            "SECRETSECRET",
        ),
    ] {
        let rows = format!(
            r#"parameters: [{{ name: p, expression: "{expression}" }}, {{ name: q, default: {default} }}]"#
        );
        assert_withheld(&spec(&rows.replace("SECRET", SECRET)));
    }
}

#[test]
fn only_the_secret_goes() {
    let design = spec(
        r#"
parameters:
  - { name: httpProxy, default: ann }
  - { name: word, default: hunter, description: Kept }
  - { name: url, expression: "concat('http://', parameters('httpProxy'), ':', parameters('word'), '@proxy')" }
cluster.httpProxyConfig.httpProxy: http://svc:hunter@proxy
dismissed: [{ rule: a, reason: "We use http://svc:hunter@proxy here" }]"#,
    );
    let withheld = withhold(&design);
    let expected = design.with(&[
        Edit::Set(
            Path::of("cluster.httpProxyConfig.httpProxy"),
            Value::parameter("httpProxy2"),
        ),
        Edit::Set(
            Path::of("dismissed").index(0).key("reason"),
            "We use http://svc:***".into(),
        ),
        Edit::Set(
            Path::of("parameters").index(1),
            yaml("{ name: word, type: securestring, description: Kept }"),
        ),
        Edit::Append(
            Path::of("parameters"),
            yaml("{ name: httpProxy2, type: securestring }"),
        ),
    ]);
    assert_eq!(withheld.spec, expected);
    let fixes: Vec<_> = withheld
        .secrets
        .iter()
        .flat_map(|it| it.edits.clone())
        .collect();
    assert_eq!(design.with(&fixes), expected);
}

#[test]
fn more_secrets_than_a_design_can_have_parameters_still_leave_one_that_opens() {
    let hosts = vec![Value::from("http://svc:hunter@proxy"); aks_spec::limits::ITEMS + 1];
    let path = Path::of("cluster.httpProxyConfig.noProxy");
    let withheld = withhold(&base().with(&[Edit::Set(path, hosts.into())]));
    assert_eq!(withheld.secrets.last().unwrap().remedy, Remedy::Removed);
    assert!(
        !Spec::from_json(&withheld.spec.to_json())
            .unwrap()
            .to_json()
            .contains("hunter")
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_is_withheld_once_and_for_all(
        text in r"(http:|//|[:@%'(),.\[\]{}=;é ]|a|80|password|concat\(|format\(|\{0\}|parameters\('p'\)){0,24}",
    ) {
        let row = aks_spec::Map::from([
            ("name", "p".into()),
            ("description", text.as_str().into()),
            ("expression", text.as_str().into()),
        ]);
        let design = set("cluster.httpProxyConfig.httpProxy", &text)
            .with(&[Edit::Append(Path::of("parameters"), row.into())]);
        let once = withhold(&design).spec;
        prop_assert_eq!(&withhold(&once).spec, &once);
        prop_assert!(text.starts_with(redact(&text).trim_end_matches('*')));
    }
}

#[test]
fn what_the_design_has_made_a_secret_leaves_its_baseline_too() {
    let with = |row: &str| {
        spec(&format!(
            "cluster.dnsPrefix: {{ param: word }}\nparameters: [{row}]"
        ))
    };
    let baseline = with(&format!("{{ name: word, default: {SECRET} }}"));
    for row in [
        "{ name: word, type: securestring }".into(),
        format!("{{ name: word }}, {{ name: renamed, type: securestring, default: {SECRET} }}"),
    ] {
        let review = aks_spec::Draft {
            baseline: Some(baseline.clone()),
            ..with(&row).into()
        };
        let opened = link::decode(&link::encode(&review).unwrap()).unwrap();
        assert_eq!(opened.without_secrets(), (opened.clone(), Vec::new()));
        let changes = diff(&baseline, &review.spec, Tool::Any, TODAY);
        assert!(!format!("{opened:?}{changes:?}").contains(SECRET), "{row}");
    }
}

#[test]
fn a_copy_of_a_secret_parameter_is_a_secret() {
    assert_withheld(&spec(&format!(
        "cluster.windowsProfile: {{ adminUsername: ops, adminPassword: {{ param: word }} }}\n\
         parameters: [{{ name: word, default: {SECRET} }}, {{ name: word2, default: {SECRET} }}]"
    )));
}
