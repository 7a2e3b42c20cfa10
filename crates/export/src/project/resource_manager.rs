//! The ARM JSON and Bicep projects, which the Azure CLI deploys in the same way.

use aks_formats::expression::Expr;
use aks_formats::project::ARM_FILES;
use aks_formats::project::fingerprints::{FINGERPRINTS, fingerprints};
use aks_formats::text::read_json;
use aks_spec::ResourceType;
use aks_spec::format::made_of;

use super::{DEPLOY_RIGHTS, File, PROTECTION, Pipeline, Project, shell};
use crate::arm_program::{ArmValue, Parameter, Shape, Template};
use crate::dialect::arm::{LOCK_NAME, Syntax, ask_before_sending, metadata, translate};
use crate::environments::fit_graph;
use crate::gap::Gap;
use crate::graph::{Graph, InArm, Node, Term};
use crate::print::{arm, bicep};

const BICEP_FILES: (&str, &str) = ("main.bicep", "main.bicepparam");

/// The first lets an identity plan that cannot write. The second keeps other people's resources out of the fingerprint.
const WHAT_IF_OPTIONS: &str =
    "--validation-level ProviderNoRbac --exclude-change-types Ignore NoChange";

/// These rules object where the design has a value, such as a user name, a key's URL or a resource ID.
const BICEP_CONFIG: &str = r#"{
  "analyzers": {
    "core": {
      "rules": {
        "adminusername-should-not-be-literal": { "level": "off" },
        "no-hardcoded-env-urls": { "level": "off" },
        "use-resource-id-functions": { "level": "off" }
      }
    }
  }
}
"#;

pub fn arm(graph: Graph) -> Project {
    with_gateway_asked(graph, arm_project)
}

pub fn bicep(graph: Graph) -> Project {
    with_gateway_asked(graph, bicep_project)
}

fn with_gateway_asked(mut graph: Graph, write: fn(Graph) -> Project) -> Project {
    fit_graph(&mut graph);
    let note = ask_before_sending(&mut graph);
    let mut project = write(graph);
    project.notes.extend(note);
    project
}

fn arm_project(graph: Graph) -> Project {
    let (mut template, gaps) = translate(&graph, Syntax::Json);
    let left_out: Vec<String> = gaps.iter().map(|gap| gap.show(&graph.design)).collect();
    if !left_out.is_empty() {
        template.metadata.push((
            "leftOut",
            ArmValue::list(left_out.iter().map(String::as_str)),
        ));
    }
    add_mark(&mut template, metadata(&graph));
    let with_values = |graph: &Graph, template: &Template, environment: Option<&str>| {
        let file = environment.map_or(ARM_FILES.1.into(), |it| {
            format!("azuredeploy.{it}.parameters.json")
        });
        let mut arguments = vec![
            format!("--template-file {}", ARM_FILES.0),
            format!("--parameters @{file}"),
        ];
        arguments.extend(
            required(template)
                .map(|each| format!("--parameters {}=\"${}\"", each.name, each.variable)),
        );
        Project {
            files: vec![arm::parameters_file(&file, &template.parameters)],
            ..deployment(graph, template, &arguments)
        }
    };
    let mut project = for_each_environment(&graph, &template, Syntax::Json, with_values);
    project
        .files
        .insert(0, arm::template_file(ARM_FILES.0, &template));
    project.gaps.splice(..0, gaps);
    project
}

/// Joins the files of values and the commands that `with_values` gives for each environment, or for none.
fn for_each_environment(
    graph: &Graph,
    template: &Template,
    syntax: Syntax,
    with_values: impl Fn(&Graph, &Template, Option<&str>) -> Project,
) -> Project {
    if graph.environments.is_empty() {
        return with_values(graph, template, None);
    }
    let mut whole = Project::default();
    for (index, environment) in graph.environments.iter().enumerate() {
        let graph = graph.with_defaults_of(index);
        let (mut own, _) = translate(&graph, syntax);
        let is_declared = |it: &mut Parameter| {
            template
                .parameters
                .iter()
                .any(|known| known.name == it.name)
        };
        for stray in own.parameters.extract_if(.., |it| !is_declared(it)) {
            let reason = format!(
                "The template works {} out inside the new resource group. Give it in every environment, or in none.",
                stray.name
            );
            whole.gaps.push(Gap::new(environment.path(), reason));
        }
        let project = with_values(&graph, &own, Some(&environment.name));
        whole.add_stage(environment, project.commands, project.pipeline);
        whole.files.extend(project.files);
        whole.notes = project.notes;
    }
    whole
}

/// The fingerprints are taken from the printed template, which is what the import will see.
fn add_mark(template: &mut Template, mut mark: ArmValue) {
    template.metadata.push((arm::METADATA_KEY, mark.clone()));
    let printed = read_json(&arm::template_file(ARM_FILES.0, template).text);
    if let (Ok(printed), Shape::Object(entries)) = (printed, &mut mark.shape) {
        let parts = fingerprints(&printed.root);
        let parts = parts.iter().map(|(part, sum)| (part, sum.as_str().into()));
        entries.push((Expr::text(FINGERPRINTS), ArmValue::object(parts)));
    }
    template.metadata.pop();
    template.metadata.push((arm::METADATA_KEY, mark));
}

fn bicep_project(graph: Graph) -> Project {
    let (template, gaps) = translate(&graph, Syntax::Bicep);
    let mut files = Vec::new();
    add_bicep_files(BICEP_FILES.0, &template, &mut files);
    // The file that holds the cluster is the one to show.
    files.sort_by_key(|file| {
        (
            file.name.contains('/'),
            template.at_subscription && file.name == BICEP_FILES.0,
        )
    });
    let with_values = |graph: &Graph, template: &Template, environment: Option<&str>| {
        let file = environment.map_or(BICEP_FILES.1.into(), |it| format!("main.{it}.bicepparam"));
        Project {
            files: vec![bicep::parameters_file(
                &file,
                BICEP_FILES.0,
                &template.parameters,
            )],
            ..deployment(graph, template, &[format!("--parameters {file}")])
        }
    };
    let mut project = for_each_environment(&graph, &template, Syntax::Bicep, with_values);
    project.files.splice(..0, files);
    project
        .files
        .push(File::new("bicepconfig.json", BICEP_CONFIG));
    project.gaps.splice(..0, gaps);
    project
}

fn add_bicep_files(name: &str, template: &Template, files: &mut Vec<File>) {
    if files.iter().any(|file| file.name == name) {
        return;
    }
    if name.ends_with(".json") {
        return files.push(arm::template_file(name, template));
    }
    files.push(bicep::template_file(name, template));
    let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    for module in template.modules() {
        add_bicep_files(&[folder, &module.file].concat(), &module.template, files);
    }
}

fn required(template: &Template) -> impl Iterator<Item = &Parameter> {
    template
        .parameters
        .iter()
        .filter(|parameter| parameter.default.is_none())
}

/// The commands and the pipeline. Whatever the design leaves open comes from the environment.
fn deployment(graph: &Graph, template: &Template, arguments: &[String]) -> Project {
    let mut variables: Vec<(String, bool)> = required(template)
        .map(|each| (each.variable.clone(), each.secret))
        .collect();
    let body = |kind| {
        graph
            .resources
            .iter()
            .find(|resource| resource.kind == kind)
            .map(|resource| &resource.body)
    };
    let of_group = |key| body(ResourceType::ResourceGroup).and_then(|group| group.get(key));
    let group = of_group("name").unwrap_or(&graph.resource_group);
    let (level, option, place, fallback) = match of_group("location") {
        Some(location) => ("sub", "--location", location, "AKS_LOCATION"),
        None => (
            "group",
            "--resource-group",
            group,
            "AKS_RESOURCE_GROUP_NAME",
        ),
    };
    let place = known(graph, place).map(shell::quote).unwrap_or_else(|| {
        let variable = parameter(graph, place).map_or_else(
            || unused_variable(graph, fallback),
            |parameter| parameter.variable(),
        );
        if variables.iter().all(|(name, _)| *name != variable) {
            variables.push((variable.clone(), false));
        }
        format!("\"${variable}\"")
    });

    let checks = variables
        .iter()
        .map(|(name, _)| format!(": \"${{{name}:?Export this variable first.}}\""));
    // A subscription ties each deployment name to one region, so two designs must not share the file's name.
    let is_legal =
        |name: &&str| template.at_subscription && name.len() <= 64 && made_of(name, "_-.");
    let name = known(graph, group)
        .filter(is_legal)
        .map(|name| format!(" --name {name}"))
        .unwrap_or_default();
    let command = |verb: &str| {
        let head = format!("az deployment {level} {verb}{name} {option} {place}");
        [&[head], arguments].concat().join(" \\\n  ")
    };
    let (create, what_if) = (command("create"), command("what-if"));
    let mut commands: Vec<String> = checks
        .clone()
        .chain([format!("{create} \\\n  --confirm-with-what-if")])
        .collect();
    let cluster =
        body(ResourceType::Cluster).and_then(|cluster| known(graph, cluster.get("name")?));
    if let (Some(group), Some(cluster)) = (known(graph, group), cluster) {
        commands.push(format!(
            "az aks get-credentials --resource-group {} --name {}",
            shell::quote(group),
            shell::quote(cluster)
        ));
    }
    let lock_right = if graph.is_protected() {
        ". For the lock, User Access Administrator in place of the latter"
    } else {
        ""
    };
    let pipeline = Pipeline {
        environment: variables
            .iter()
            .map(|(name, secret)| (name.clone(), Pipeline::setting(name, *secret)))
            .collect(),
        plan: checks
            .chain([format!("{what_if} \\\n  {WHAT_IF_OPTIONS} > plan.txt")])
            .collect(),
        apply: vec![create],
        rights: [
            "Reader, and a custom role with `Microsoft.Resources/deployments/whatIf/action`"
                .to_owned(),
            format!("{DEPLOY_RIGHTS}{lock_right}"),
        ],
        ..Pipeline::default()
    };
    Project {
        commands,
        notes: Vec::from_iter(lock_note(graph)),
        pipeline: Some(pipeline),
        ..Project::default()
    }
}

pub(super) fn lock_note(graph: &Graph) -> Option<(&'static str, String)> {
    let note = format!(
        "The lock `{LOCK_NAME}` stops anyone from deleting the cluster, its group, or a pool or role assignment on it.\n\
         Updates and scaling still work. Deploying it takes `Microsoft.Authorization/locks/write`, which Owner and User Access\n\
         Administrator have. Turning `protect` off does not remove it: use `az lock delete`."
    );
    graph.is_protected().then_some((PROTECTION, note))
}

/// A parameter of the design may have the name, and another meaning.
fn unused_variable(graph: &Graph, name: &str) -> String {
    let mut variable = name.to_owned();
    while graph.parameters.iter().any(|it| it.variable() == variable) {
        variable += "_VALUE";
    }
    variable
}

fn parameter<'a>(graph: &'a Graph, node: &Node) -> Option<&'a crate::graph::Parameter> {
    if let Term::Parameter(name) = node.term()? {
        graph.parameter(name)
    } else {
        None
    }
}

/// The text or its default, unless the Azure CLI would read it as an option or as a file to include.
fn known<'a>(graph: &'a Graph, node: &'a Node) -> Option<&'a str> {
    let default = || {
        parameter(graph, node)
            .filter(|parameter| parameter.in_arm == InArm::Asked)?
            .default
            .as_ref()?
            .as_text()
    };
    node.as_text()
        .or_else(default)
        .filter(|text| !text.is_empty() && !text.starts_with(['-', '@']) && !text.contains("=@"))
}
