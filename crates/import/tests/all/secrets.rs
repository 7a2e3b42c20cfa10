//! No literal secret survives an import, by any route.

use aks_import::Imported;
use aks_spec::link;

use super::{assert_holds, read, refusal, template};
use crate::designs::design;

const SECRET: &str = "Fake-Hunter2-Hunter2";

#[track_caller]
fn assert_withheld(imported: &Imported) {
    let everything = format!("{imported:?}");
    assert!(!everything.contains(SECRET), "{everything}");
    assert!(
        imported.spec.to_json().contains("securestring"),
        "{everything}"
    );
}

#[test]
fn in_a_template() {
    let routes = [
        "cluster.properties.servicePrincipalProfile.secret: SECRET",
        "cluster.properties.WINDOWSPROFILE.adminpassword: SECRET",
        "cluster.properties.windowsProfil.adminPassword: SECRET",
        "cluster.properties.httpProxyConfig.httpProxy: 'http://me:SECRET@proxy:3128/'",
        r#"cluster.properties.aadProfile.serverAppSecret: "[concat('SECRET', uniqueString('a'))]""#,
        r#"parameters.p: { type: string, defaultValue: "[concat('SECRET', uniqueString('a'))]" }, cluster.properties.aadProfile.serverAppSecret: "[parameters('p')]""#,
        r#"parameters.p: { type: secureString, defaultValue: SECRET }, cluster.tags.a: "[parameters('p')]""#,
        r#"parameters.p: { type: secureObject, defaultValue: { a: [SECRET] } }, cluster.tags.a: "[parameters('p').a[0]]""#,
        r#"parameters.on.type: bool, cluster.properties.windowsProfile: "[if(parameters('on'), createObject('adminPassword', 'SECRET'), null())]""#,
        r#"parameters.u.type: string, cluster.tags.a: "[format('http://{0}:{1}@proxy', parameters('u'), 'SECRET')]""#,
        r#"parameters.u.type: string, cluster.properties.httpProxyConfig.httpProxy: "[concat(parameters('u'), ':SECRET@proxy')]""#,
        r#"parameters.p: { type: SECURESTRING, defaultValue: "[base64(concat('SECRET', uniqueString('a')))]" }, cluster.tags.a: "[parameters('p')]""#,
    ];
    for route in routes {
        assert_withheld(&read(&template(
            &format!("{{ {route} }}").replace("SECRET", SECRET),
        )));
    }
}

#[test]
fn in_a_secure_part_of_a_type_and_nowhere_else() {
    let definitions = "definitions: {
        word: { type: secureString },
        login: { type: object, properties: { user: { type: string }, word: { $ref: '#/definitions/word' }, next: { $ref: '#/definitions/login' } } } }";
    let login = "{ $ref: '#/definitions/login' }";
    for (declaration, value, word) in [
        (
            "$ref: '#/definitions/login'",
            "{ next: { WORD: SECRET } }",
            ".next.word",
        ),
        ("$ref: '#/definitions/login/properties/word'", "SECRET", ""),
        (
            &format!("type: array, items: {login}"),
            "[{ word: SECRET }]",
            "[0].word",
        ),
        (
            "type: array, prefixItems: [{ type: int }, { type: securestring }]",
            "[1, SECRET]",
            "[1]",
        ),
        (
            "type: object, additionalProperties: { type: secureObject }",
            "{ a: { b: SECRET } }",
            ".a.b",
        ),
        (
            &format!(
                "type: object, discriminator: {{ propertyName: kind, mapping: {{ own: {login} }} }}"
            ),
            "{ kind: own, word: SECRET }",
            ".word",
        ),
    ] {
        let changes = format!(
            r#"{{ {definitions}, parameters.p: {{ {declaration}, defaultValue: {value} }}, cluster.tags.a: "[parameters('p'){word}]",
                 parameters.q: {{ $ref: '#/definitions/login', defaultValue: {{ user: ann, word: SECRET }} }}, cluster.tags.b: "[parameters('q').user]" }}"#
        );
        let imported = read(&template(&changes.replace("SECRET", SECRET)));
        assert_withheld(&imported);
        assert_holds(&imported, "cluster.tags.b: ann");
    }
}

#[test]
fn in_a_nested_deployment() {
    for (input, output) in [("secureString", "string"), ("string", "secureString")] {
        let changes = format!(
            r#"{{ cluster.tags.a: "[reference('inner').outputs.o.value]", resources.2: {{
                type: Microsoft.Resources/deployments, apiVersion: '2022-09-01', name: inner, properties: {{
                  expressionEvaluationOptions: {{ scope: inner }}, parameters: {{ p: {{ value: {SECRET} }} }},
                  template: {{ parameters: {{ p: {{ type: {input} }} }}, resources: [],
                              outputs: {{ o: {{ type: {output}, value: "[parameters('p')]" }} }} }} }} }} }}"#
        );
        assert_withheld(&read(&template(&changes)));
    }
}

#[test]
fn in_a_parameters_file() {
    let text = template(
        r#"{ parameters.p: { type: securestring, defaultValue: '' },
             cluster.properties.windowsProfile: "[if(empty(parameters('p')), null(), createObject('adminPassword', parameters('p')))]" }"#,
    );
    let values = format!(r#"{{"parameters": {{"p": {{"value": "{SECRET}"}}}}}}"#);
    let imported = super::read_with(&text, values);
    assert_withheld(&imported);
    assert_holds(
        &imported,
        "{ cluster.windowsProfile.adminPassword: { param: p }, parameters: [{ name: p, type: securestring }] }",
    );
}

#[test]
fn in_our_own_spec_and_link() {
    let routes = [
        "cluster: { servicePrincipalProfile: { secret: SECRET } }",
        "cluster: { ServicePrincipalProfile: { Secret: [SECRET] } }",
        "cluster: { secret: SECRET }",
        "parameters: [{ name: p, type: securestring, default: SECRET }]",
        "parameters: [{ name: p, default: SECRET }, { name: q, type: securestring }]\ncluster: { windowsProfile: { adminPassword: { param: p } } }",
    ];
    for route in routes {
        let spec = design(&route.replace("SECRET", SECRET));
        assert_withheld(&read(&spec.to_json()));
        let review = aks_spec::Draft {
            baseline: Some(spec.clone()),
            ..spec.into()
        };
        assert_withheld(&read(&link::encode(&review).unwrap()));
    }
}

#[test]
fn in_a_file_that_cannot_be_read() {
    for text in [
        format!("{{\"secret\": {SECRET}}}"),
        format!("format: 1\nsecret: \"{SECRET}\n"),
        format!("format: 1\nsecret: *{SECRET}\n"),
        format!("format: 1\nsecret: !{SECRET}\n"),
        format!("format: 1\nsecret: !a!{SECRET}\n"),
        format!("format: 1\nhttp://a:{SECRET}@b: 1\nhttp://a:{SECRET}@b: 2\n"),
    ] {
        assert!(!refusal(text).contains(SECRET));
    }
}
