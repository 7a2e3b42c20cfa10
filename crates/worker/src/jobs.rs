//! Results that are made only when the user asks for them.

use aks_convert::{project, targets::Options};
use aks_protocol::{Action, Ask, Response, Scene};
use aks_spec::{Value, link};
pub use aks_views::export::COPY_FILE;
use aks_views::export::{WORKFLOW, ZIP};

use crate::{panels::shown_file, target_in};

pub const DOWNLOAD_FILE: &str = "download-file";

pub fn run(scene: &Scene, job: &Ask) -> (Response, Vec<u8>) {
    let target = target_in(&job.options);
    let options = Options {
        link: link::encode(&scene.spec, None)
            .ok()
            .map(|fragment| format!("{}{fragment}", scene.site)),
        workflow: job.options.get(WORKFLOW).and_then(Value::scalar) == Some("true"),
    };
    let export = target.export(&scene.spec, &options);
    let file = shown_file(&export, &job.options);
    let save = |file: &project::File| {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        (Response::File(name.into()), file.text.clone().into_bytes())
    };
    match job.name.as_str() {
        COPY_FILE => (Response::Act(Action::Copy(file.text.clone())), Vec::new()),
        DOWNLOAD_FILE => save(file),
        ZIP if export.others.is_empty() => save(&export.main),
        ZIP => match project::zip(export.files()) {
            Ok(bytes) => (
                Response::File(format!("{}-{}.zip", file_stem(scene), target.id)),
                bytes,
            ),
            Err(error) => (
                Response::Failed(format!("The project could not be packed: {error}.")),
                Vec::new(),
            ),
        },
        other => (
            Response::Failed(format!(
                "This release has no job called {other}. Reload the page."
            )),
            Vec::new(),
        ),
    }
}

/// The cluster's name, as far as it is safe in a file name.
fn file_stem(scene: &Scene) -> String {
    let name = scene.spec.cluster().name().chars();
    let stem: String = name
        .filter(|letter| letter.is_ascii_alphanumeric() || "-_".contains(*letter))
        .take(63)
        .collect();
    if stem.is_empty() {
        "cluster".into()
    } else {
        stem
    }
}
