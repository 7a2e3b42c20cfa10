//! The twelve Pulumi targets: two SDKs, each in six languages.
//!
//! A dialect's program is bound to an SDK's names and types, and then printed. Only binding knows the SDK's tables.

mod bind;
mod code;
mod languages;
mod project;
mod stack;

pub use languages::{CSHARP, GO, JAVA, PYTHON, Runtime, TYPESCRIPT, YAML};

use aks_providers::name::words;
use aks_providers::pulumi::sdk::{self, Sdk};
use aks_spec::ResourceType;

use crate::dialect;
use crate::gap::Gap;
use crate::graph::Graph;
use crate::program::Program;
use crate::project::Project;

pub fn native(graph: Graph, runtime: &Runtime) -> Project {
    export(graph, dialect::native::program, &sdk::NATIVE, runtime)
}

pub fn classic(graph: Graph, runtime: &Runtime) -> Project {
    export(graph, dialect::azurerm::program, &sdk::CLASSIC, runtime)
}

fn export(
    graph: Graph,
    dialect: fn(Graph) -> (Program, Vec<Gap>),
    sdk: &'static Sdk,
    runtime: &Runtime,
) -> Project {
    let name = project_name(&graph);
    let (program, mut gaps) = dialect(graph);
    let mut stack = bind::bind(&program, sdk, name, &mut gaps);
    gaps.extend((runtime.restrict)(&mut stack));
    project::assemble(&stack, runtime, gaps)
}

/// Named after the cluster, so that two designs do not share their stacks.
fn project_name(graph: &Graph) -> String {
    let cluster = graph
        .resources
        .iter()
        .find(|resource| resource.kind == ResourceType::Cluster);
    let name = cluster
        .and_then(|cluster| cluster.body.get("name")?.as_text())
        .map(words);
    let name = name.filter(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()));
    name.map_or_else(|| "aks-cluster".to_owned(), |name| name.replace('_', "-"))
}
