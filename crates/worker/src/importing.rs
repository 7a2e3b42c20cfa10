//! Makes one design of the files that were dropped together.

use aks_convert::import::{self, ImportError, Imported, Options, is_parameters_file};
use aks_protocol::{Import, Response, Scene, View};
use aks_spec::{check::Context, facts, link};
use aks_views::{build, cluster_choice, import_report};
use maud::{PreEscaped, html};

use crate::Reply;

/// Progress is reported once for this many resources.
const PROGRESS_STEP: usize = 25;

#[derive(Clone, Copy)]
struct File<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

pub fn import(
    scene: &Scene,
    context: &Context,
    request: &Import,
    contents: &[Vec<u8>],
    reply: Reply,
) -> Response {
    let files = request
        .names
        .iter()
        .zip(contents)
        .map(|(name, bytes)| File { name, bytes });
    let (parameters, files): (Vec<_>, Vec<_>) =
        files.partition(|file| contents.len() > 1 && is_parameters_file(file.bytes));
    if parameters.len() > 1 {
        return Response::Failed("Choose one parameters file, together with its template.".into());
    }
    let progress = |done: usize, found: usize| {
        if done.is_multiple_of(PROGRESS_STEP) {
            reply(
                Response::Progress(format!("Read {done} of {found} resources…")),
                &[],
            );
        }
    };
    let options = Options {
        parameters: parameters.first().map(|file| file.bytes),
        cluster: request.cluster.as_deref(),
        open: None,
        progress: Some(&progress),
    };
    combine(scene, context, &files, options).unwrap_or_else(|refusal| *refusal)
}

/// A link that was made by hand may hold a secret, which must reach no draft. It opens as an import does.
pub fn open_link(fragment: &str) -> Response {
    match (
        link::decode(fragment),
        import::import(fragment.as_bytes(), &Options::default()),
    ) {
        (Err(error), _) => Response::Failed(error.to_string()),
        (Ok(shared), Ok(mended)) if !mended.notes.is_empty() => {
            let report = import_report(&mended, &Context::on(facts::DATE));
            Response::Opened(
                link::Shared {
                    spec: mended.spec,
                    baseline: mended.baseline,
                    ..shared
                },
                report,
            )
        }
        (Ok(shared), _) => Response::Opened(shared, View::default()),
    }
}

/// At most one file holds a design. The others add to it, or else to the design that is open.
fn combine(
    scene: &Scene,
    context: &Context,
    files: &[File],
    options: Options,
) -> Result<Response, Box<Response>> {
    let (mut spec, mut baseline) = (scene.spec.clone(), scene.baseline.clone());
    let (mut read, mut additions): (Vec<(File, Imported)>, Vec<File>) = Default::default();
    for &file in files {
        match import::import(file.bytes, &options) {
            Ok(imported) => {
                if let Some((first, _)) = read.first() {
                    let message = format!(
                        "{} and {} each hold a design. Import one at a time.",
                        first.name, file.name
                    );
                    return Err(Response::Failed(message).into());
                }
                spec = imported.spec.clone();
                baseline = Some(imported.baseline.clone().unwrap_or_else(|| spec.clone()));
                read.push((file, imported));
            }
            Err(ImportError::SeveralClusters(names)) => {
                return Err(Response::Choice(cluster_choice(&names)).into());
            }
            Err(ImportError::Unreadable(_)) => additions.push(file),
        }
    }
    for file in additions {
        let add_to = |open| {
            import::import(
                file.bytes,
                &Options {
                    open: Some(open),
                    ..options
                },
            )
            .map_err(|error| refusal(file, &error))
        };
        let imported = add_to(&spec)?;
        // What such a file describes exists already, so it is no change from the baseline.
        baseline = baseline.as_ref().map(add_to).transpose()?.map(|it| it.spec);
        spec = imported.spec.clone();
        read.push((file, imported));
    }
    Ok(Response::Amended(spec, baseline, report(&read, context)))
}

fn refusal(file: File, error: &ImportError) -> Response {
    Response::Failed(match file.name {
        "" => error.to_string(),
        name => format!("{name}: {error}"),
    })
}

fn report(read: &[(File, Imported)], context: &Context) -> View {
    build(|_| {
        html! {
            .stack {
                @for (file, imported) in read {
                    p.note.good { "Imported " (if file.name.is_empty() { "the text" } else { file.name }) "." }
                    (PreEscaped(import_report(imported, context).html))
                }
            }
        }
    })
}
