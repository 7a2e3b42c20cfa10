//! Results that are made only when the user asks for them.

use aks_convert::project;
use aks_protocol::{Action, Ask, Response, Scene};
use aks_views::export::{COPY_FILE, ZIP};

use crate::{exporting, panels::shown_file, target_in};

/// For the file that the code pane shows, which need not be the main one.
pub const COPY_SHOWN: &str = "copy-shown";
pub const DOWNLOAD_SHOWN: &str = "download-shown";

pub fn run(scene: &Scene, job: &Ask) -> (Response, Vec<u8>) {
    let target = target_in(&job.options);
    let export = target.export(&scene.spec, &exporting::options(scene, &job.options));
    let shown = shown_file(&export, &job.options);
    let copy = |file: &project::File| (Response::Act(Action::Copy(file.text.clone())), Vec::new());
    let save = |file: &project::File| {
        let name = file.name.rsplit('/').next().unwrap_or_default();
        (Response::File(name.into()), file.text.clone().into_bytes())
    };
    match job.name.as_str() {
        COPY_FILE => copy(&export.main),
        COPY_SHOWN => copy(shown),
        DOWNLOAD_SHOWN => save(shown),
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
    let spec = aks_spec::secret::withhold(&scene.spec).spec;
    let name = spec.cluster().name().chars();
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
