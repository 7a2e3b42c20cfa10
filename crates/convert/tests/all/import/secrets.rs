//! No literal secret survives an import, by any route.

use aks_convert::import::{Imported, Options, import};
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
    ];
    for route in routes {
        assert_withheld(&read(&template(
            &format!("{{ {route} }}").replace("SECRET", SECRET),
        )));
    }
}

#[test]
fn in_a_parameters_file() {
    let text = template(
        r#"{ parameters.p: { type: securestring, defaultValue: '' },
             cluster.properties.windowsProfile: "[if(empty(parameters('p')), null(), createObject('adminPassword', parameters('p')))]" }"#,
    );
    let values = format!(r#"{{"parameters": {{"p": {{"value": "{SECRET}"}}}}}}"#);
    let imported = import(
        text.as_bytes(),
        &Options {
            parameters: Some(values.as_bytes()),
            ..Options::default()
        },
    )
    .unwrap();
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
        // The encoder refuses the secrets that it sees.
        link::encode(&spec, Some(&spec))
            .iter()
            .for_each(|link| assert_withheld(&read(link)));
    }
}

#[test]
fn in_a_file_that_cannot_be_read() {
    for text in [
        format!("{{\"secret\": {SECRET}}}"),
        format!("format: 1\nsecret: \"{SECRET}\n"),
        format!("format: 1\nsecret: *{SECRET}\n"),
    ] {
        assert!(!refusal(text).contains(SECRET));
    }
}
