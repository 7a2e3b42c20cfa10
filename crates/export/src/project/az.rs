//! A script of `az` commands.

use super::{Project, resource_manager::lock_note};
use crate::dialect::az::script;
use crate::environments::{Environment, side_by_side};
use crate::graph::Graph;
use crate::print::bash;

const FILE_NAME: &str = "deploy.sh";

const RUNNING_AGAIN: &str = "The script makes what is missing. It names each resource that exists, and leaves it as it is. So it adds a new pool or
subnet, but does not apply a changed setting or delete anything: use that resource's `az … update`, or another target.
Where a resource takes several commands and a later one fails, run the remaining ones yourself.

It is written for Azure CLI 2.91, which chooses the API version. With Container Insights or managed Prometheus, `az`
makes rules of its own for collecting the data, without the design's tags.";

pub fn generate(graph: Graph) -> Project {
    side_by_side(graph, one_script)
}

fn one_script(graph: Graph, environment: Option<&Environment>) -> Project {
    let file = environment.map_or(FILE_NAME.to_owned(), |it| format!("deploy-{}.sh", it.name));
    let mut notes = vec![("Run it again", RUNNING_AGAIN.into())];
    notes.extend(lock_note(&graph));
    let script = script(graph);
    let asked = bash::used_parameters(&script)
        .into_iter()
        .filter(|it| it.default.is_none());
    let mut commands: Vec<_> = asked
        .map(|it| {
            let hidden = if it.secret { "s" } else { "" };
            format!("read -r{hidden}p '{0}: ' {0} && export {0}", it.variable())
        })
        .collect();
    commands.push(format!("bash {file}"));
    Project {
        files: vec![bash::print(&script, &file)],
        gaps: script.gaps,
        commands,
        notes,
        ..Project::default()
    }
}
