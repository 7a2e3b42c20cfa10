use std::cell::RefCell;

use aks_convert::import::{Options, import};
use aks_protocol::{Ask, Request, Response, Scene, View, decode, encode};
use aks_spec::{Map, Path, Spec};
use aks_worker::Session;

pub fn starter() -> Spec {
    import(
        include_bytes!("../../../../examples/starter.yaml"),
        &Options::default(),
    )
    .unwrap()
    .spec
}

pub fn scene(spec: Spec) -> Scene {
    Scene {
        spec,
        baseline: None,
        today: "2027-01-02".into(),
        site: "https://example.test/".into(),
        region_file: None,
    }
}

/// The last response and its file, with both messages passed through their wire form.
pub fn answer(request: &Request, files: &[Vec<u8>]) -> (Response, Vec<u8>) {
    let last = RefCell::new(None);
    Session::default().answer(
        decode(&encode(request)).unwrap(),
        files,
        &|response, file| {
            last.replace(Some((decode(&encode(&response)).unwrap(), file.to_vec())));
        },
    );
    last.into_inner().unwrap()
}

pub fn ask(name: &str, subject: Option<Path>, options: &[(&str, &str)]) -> Ask {
    let mut map = Map::default();
    options
        .iter()
        .for_each(|(option, value)| map.insert(option, (*value).into()));
    Ask {
        name: name.into(),
        subject,
        options: map,
    }
}

pub fn panel(spec: &Spec, ask: Ask) -> View {
    match answer(&Request::Render(scene(spec.clone()), vec![ask]), &[]).0 {
        Response::Rendered(mut views, _) => views.remove(0),
        other => panic!("{other:?}"),
    }
}
