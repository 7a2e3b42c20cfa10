use aks_protocol::{Action, Request, Response, View, decode, encode};
use aks_spec::{Edit, Path, Value};

use crate::support::{answer, ask, panel, scene, starter};

#[test]
fn every_action_survives_the_wire() {
    let path = Path::of("cluster.tags").key("0").index(0);
    let version = Value::number("1.30").unwrap();
    let actions = vec![
        Action::Edit(vec![
            Edit::Set(path.clone(), Value::Null),
            Edit::Append(path.clone(), version),
            Edit::Remove(path.clone()),
        ]),
        Action::Go(path),
        Action::Open(starter()),
        Action::Choose {
            option: "a".into(),
            value: "b".into(),
        },
        Action::Copy("\"\n".into()),
        Action::Download {
            file_name: "a".into(),
            text: "b".into(),
        },
        Action::Ask("zip".into()),
        Action::Show("cost".into()),
    ];
    let view = View {
        html: "<p>".into(),
        actions,
    };
    assert_eq!(decode(&encode(&view)), Some(view));
}

#[test]
fn a_message_of_another_shape_is_refused() {
    for text in ["", "[]", r#"["Render"]"#, r#"["Unheard", 1]"#] {
        assert_eq!(decode::<Request>(text), None, "{text}");
    }
}

#[test]
fn a_shared_link_opens_the_same_design() {
    let Action::Copy(link) = panel(&starter(), ask("share", None, &[])).actions.remove(0) else {
        panic!("no link")
    };
    assert_eq!(
        answer(&Request::OpenLink(link), &[]).0,
        Response::Opened(
            aks_spec::link::Shared {
                spec: starter(),
                ..Default::default()
            },
            View::default()
        )
    );
}

#[test]
fn a_download_is_named_safely_whatever_the_cluster_is_called() {
    let spec = starter().with(&[Edit::Set(Path::of("cluster.name"), "../a b".into())]);
    let (response, bytes) = answer(
        &Request::Run(scene(spec), ask("zip", None, &[("target", "arm")])),
        &[],
    );
    assert_eq!(response, Response::File("ab-arm.zip".into()));
    assert!(bytes.starts_with(b"PK"));
}
