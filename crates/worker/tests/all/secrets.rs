//! A secret that is typed into the open design is in none of the worker's answers.

use aks_export::targets::TARGETS;
use aks_protocol::{Job, Panel, Request, Response, Scene, TARGET, encode};
use aks_spec::{Edit, Map, Path, Spec};

use crate::support::{answer, ask, run, scene, starter};

fn planted(secret: &str) -> Spec {
    let url = format!("http://svc:{secret}@proxy/");
    let pool = Path::of("nodePools").index(0);
    let places = [
        Path::of("cluster.name"),
        Path::of("cluster.httpProxyConfig.httpProxy"),
        Path::of("cluster.tags").key(&url),
        Path::of("location"),
        pool.clone().key("name"),
        pool.key("vmSize"),
    ];
    starter().with(&places.map(|path| Edit::Set(path, url.as_str().into())))
}

#[test]
fn no_panel_mark_or_file_holds_a_secret() {
    let scene = Scene {
        baseline: Some(planted("Planted1")),
        ..scene(planted("Planted2"))
    };
    let pool = Path::of("nodePools").index(0);
    let asks = Panel::ALL.map(|panel| ask(panel, Some(pool.clone()), &[(TARGET, "terraform")]));
    let mut requests = vec![Request::Render(scene.clone(), asks.into())];
    for target in TARGETS {
        let options = Map::from([(TARGET, target.id.into())]);
        requests.push(Request::Run(scene.clone(), Job::DownloadShown, options));
    }
    for request in requests {
        let (response, file) = answer(&request);
        assert!(matches!(
            response,
            Response::Rendered(..) | Response::File(_)
        ));
        let everything = format!("{:?}{}", encode(&response), String::from_utf8_lossy(&file));
        assert!(!everything.contains("Planted"), "{everything}");
    }
    let (name, _) = run(scene, Job::Zip, &[(TARGET, "arm")]);
    assert!(matches!(name, Response::File(name) if !name.contains("Planted")));
}
