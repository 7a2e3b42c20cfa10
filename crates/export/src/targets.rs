//! Everything that a design can be exported as.

use std::collections::HashSet;

use aks_formats::project::{RECORD_FILE, Record};
use aks_spec::diff::Tool;
use aks_spec::secret::{Secret, Withheld, withhold, withhold_baseline};
use aks_spec::{Path, Spec, Value, link};

use crate::address::{History, Ledger};
use crate::environments::{self, is_unserved, states};
use crate::gap::Gap;
use crate::graph::Graph;
use crate::lower::adopt::{self, Adoption};
use crate::lower::lower;
use crate::project::{self, File, Project};
use crate::pulumi;

pub static TARGETS: &[Target] = &[
    Target {
        id: "yaml",
        title: "Design (YAML)",
        language: Language::Yaml,
        tool: Tool::Any,
        generate: Generate::Document(project::document::yaml),
    },
    Target {
        id: "json",
        title: "Design (JSON)",
        language: Language::Json,
        tool: Tool::Any,
        generate: Generate::Document(project::document::json),
    },
    Target {
        id: "arm",
        title: "ARM template",
        language: Language::Json,
        tool: Tool::Arm,
        generate: Generate::Code(project::resource_manager::arm),
    },
    Target {
        id: "bicep",
        title: "Bicep",
        language: Language::Bicep,
        tool: Tool::Arm,
        generate: Generate::Code(project::resource_manager::bicep),
    },
    Target {
        id: "terraform",
        title: "Terraform or OpenTofu",
        language: Language::Hcl,
        tool: Tool::Azurerm,
        generate: Generate::Code(project::terraform::generate),
    },
    Target {
        id: "az",
        title: "Azure CLI script",
        language: Language::Bash,
        // It only makes what is missing, so a change takes whatever Azure asks for.
        tool: Tool::Any,
        generate: Generate::Code(project::az::generate),
    },
    Target {
        id: "gyro",
        title: "Gyro",
        language: Language::Gyro,
        tool: Tool::Gyro,
        generate: Generate::Code(project::gyro::generate),
    },
    Target {
        id: "pulumi-typescript",
        title: "Pulumi TypeScript",
        language: Language::TypeScript,
        tool: Tool::Native,
        generate: Generate::Code(|graph| pulumi::native(graph, &pulumi::TYPESCRIPT)),
    },
    Target {
        id: "pulumi-python",
        title: "Pulumi Python",
        language: Language::Python,
        tool: Tool::Native,
        generate: Generate::Code(|graph| pulumi::native(graph, &pulumi::PYTHON)),
    },
    Target {
        id: "pulumi-go",
        title: "Pulumi Go",
        language: Language::Go,
        tool: Tool::Native,
        generate: Generate::Code(|graph| pulumi::native(graph, &pulumi::GO)),
    },
    Target {
        id: "pulumi-csharp",
        title: "Pulumi C#",
        language: Language::CSharp,
        tool: Tool::Native,
        generate: Generate::Code(|graph| pulumi::native(graph, &pulumi::CSHARP)),
    },
    Target {
        id: "pulumi-java",
        title: "Pulumi Java",
        language: Language::Java,
        tool: Tool::Native,
        generate: Generate::Code(|graph| pulumi::native(graph, &pulumi::JAVA)),
    },
    Target {
        id: "pulumi-yaml",
        title: "Pulumi YAML",
        language: Language::Yaml,
        tool: Tool::Native,
        generate: Generate::Code(|graph| pulumi::native(graph, &pulumi::YAML)),
    },
    Target {
        id: "pulumi-classic-typescript",
        title: "Pulumi classic TypeScript",
        language: Language::TypeScript,
        tool: Tool::Azurerm,
        generate: Generate::Code(|graph| pulumi::classic(graph, &pulumi::TYPESCRIPT)),
    },
    Target {
        id: "pulumi-classic-python",
        title: "Pulumi classic Python",
        language: Language::Python,
        tool: Tool::Azurerm,
        generate: Generate::Code(|graph| pulumi::classic(graph, &pulumi::PYTHON)),
    },
    Target {
        id: "pulumi-classic-go",
        title: "Pulumi classic Go",
        language: Language::Go,
        tool: Tool::Azurerm,
        generate: Generate::Code(|graph| pulumi::classic(graph, &pulumi::GO)),
    },
    Target {
        id: "pulumi-classic-csharp",
        title: "Pulumi classic C#",
        language: Language::CSharp,
        tool: Tool::Azurerm,
        generate: Generate::Code(|graph| pulumi::classic(graph, &pulumi::CSHARP)),
    },
    Target {
        id: "pulumi-classic-java",
        title: "Pulumi classic Java",
        language: Language::Java,
        tool: Tool::Azurerm,
        generate: Generate::Code(|graph| pulumi::classic(graph, &pulumi::JAVA)),
    },
    Target {
        id: "pulumi-classic-yaml",
        title: "Pulumi classic YAML",
        language: Language::Yaml,
        tool: Tool::Azurerm,
        generate: Generate::Code(|graph| pulumi::classic(graph, &pulumi::YAML)),
    },
];

pub struct Target {
    /// What `--to` takes.
    pub id: &'static str,
    pub title: &'static str,
    /// The syntax of the main file.
    pub language: Language,
    /// What deploys it, which decides what a change does.
    pub tool: Tool,
    pub generate: Generate,
}

pub enum Generate {
    /// The design itself, in one file.
    Document(fn(&Value) -> File),
    /// Code that deploys it.
    Code(fn(Graph) -> Project),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Yaml,
    Json,
    Bicep,
    Hcl,
    Bash,
    Gyro,
    TypeScript,
    Python,
    Go,
    CSharp,
    Java,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Where others can reach the app. The README then has a link to the design.
    pub site: Option<String>,
    /// Adds a GitHub Actions workflow, where the target has one.
    pub workflow: bool,
    /// The design that is deployed. What has another address since is moved, and not replaced.
    pub baseline: Option<Spec>,
    /// Takes over resources that exist already, where the target [can](Target::can_adopt).
    pub adopt: bool,
    /// The GUID of the subscription that they are in.
    pub subscription: Option<String>,
    /// What the last export into the same folder noted.
    pub ledger: Option<Ledger>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub main: File,
    pub others: Vec<File>,
    pub gaps: Vec<Gap>,
    /// Shell lines that deploy it.
    pub commands: Vec<String>,
    /// Whether [`Options::workflow`] has an effect on this target.
    pub offers_workflow: bool,
    /// What its record notes.
    pub ledger: Ledger,
    /// `None` unless it adopts.
    pub adoption: Option<Adoption>,
}

pub fn find(id: &str) -> Option<&'static Target> {
    TARGETS.iter().find(|target| target.id == id)
}

/// The tool of the target with this id, or no tool in particular.
pub fn tool_of(id: &str) -> Tool {
    find(id).map_or(Tool::Any, |target| target.tool)
}

impl Target {
    /// Whether its tool has a state that existing resources can be imported into.
    pub fn can_adopt(&self) -> bool {
        matches!(self.tool, Tool::Azurerm | Tool::Native)
    }

    /// Never fails: a design with errors exports as far as it can, and the rest is in the gaps.
    /// Each secret is withheld, and is a gap too.
    pub fn export(&self, spec: &Spec, options: &Options) -> Export {
        let baseline = options.baseline.as_ref();
        let baseline = baseline.map(|baseline| withhold_baseline(baseline, spec).spec);
        let Withheld { spec, secrets } = withhold(spec);
        let spec = &spec;
        let gap = |secret: Secret| Gap::new(secret.path.clone(), secret.reason());
        let secrets: Vec<Gap> = secrets.into_iter().map(gap).collect();
        let baseline = baseline.as_ref();
        let mut generated = self.generated(spec, spec, baseline, options, &secrets);
        if generated.project.gaps.iter().any(is_unserved)
            && let Some(plainer) = environments::with_common_values(spec)
        {
            generated = self.generated(spec, &plainer, baseline, options, &secrets);
        }
        let Generated {
            mut project,
            mut ledger,
            adoption,
            stranded,
        } = generated;
        let instructions = adoption.iter().map(|it| ("Adoption", it.instructions()));
        project.notes.splice(..0, instructions);
        // A secret in a key is told of at the object that has it, and covers nothing else there.
        let told: HashSet<&Gap> = secrets.iter().collect();
        project.gaps.retain(|gap| !told.contains(gap));
        project.gaps = [secrets, outermost(project.gaps)].concat();
        let gaps: Vec<String> = project.gaps.iter().map(|gap| gap.show(spec)).collect();
        if matches!(self.generate, Generate::Code(_)) {
            // A design too large for a link still exports.
            let link = options
                .site
                .as_ref()
                .and_then(|site| Some(site.clone() + &link::encode(&spec.clone().into()).ok()?));
            if options.workflow {
                project.add_workflow(self.id);
            }
            let readme = project::readme(
                self.title,
                spec,
                &project,
                &gaps,
                link.as_deref(),
                options.workflow,
            );
            project
                .files
                .extend([readme, project::document::yaml(spec.tree())]);
        }
        let commands = project.all_commands();
        let mut main = project.files.remove(0);
        if let Some(marker) = self.language.comment_marker() {
            project::list_gaps(&mut main, marker, &gaps);
        }
        if matches!(self.tool, Tool::Azurerm | Tool::Native | Tool::Gyro) {
            project.gaps.extend(stranded);
        }
        match project.addresses {
            // They are about one step from the last export, so the files do not list them.
            Some(outcome) => {
                project.gaps.extend(outcome.stranded);
                ledger.entries = outcome.entries;
            }
            None => ledger.project = options.ledger.clone().unwrap_or_default().project,
        }
        if !project.files.is_empty() {
            let mut record = Record::default();
            record.notes = ledger.notes();
            project
                .files
                .iter()
                .chain([&main])
                .for_each(|file| record.insert(&file.name, &file.text));
            project.files.push(File::new(RECORD_FILE, record.text()));
        }
        let offers_workflow = project.pipeline.is_some();
        Export {
            main,
            others: project.files,
            gaps: project.gaps,
            commands,
            offers_workflow,
            ledger,
            adoption,
        }
    }

    /// `lowered` deploys the same as `spec`, which is what the export carries along.
    fn generated(
        &self,
        spec: &Spec,
        lowered: &Spec,
        baseline: Option<&Spec>,
        options: &Options,
        secrets: &[Gap],
    ) -> Generated {
        let mut ledger = options.ledger.clone().unwrap_or_default();
        let generate = match self.generate {
            Generate::Code(generate) => generate,
            Generate::Document(write) => {
                let project = Project {
                    files: vec![write(spec.tree())],
                    ..Project::default()
                };
                return Generated {
                    project,
                    ledger,
                    ..Generated::default()
                };
            }
        };
        let (mut graph, mut adoption) = (lower(lowered), None);
        let is_terraform = self.language == Language::Hcl;
        (graph.design, graph.takes_null) = (spec.clone(), is_terraform);
        if options.adopt && self.can_adopt() {
            ledger.subscription = options.subscription.clone().or(ledger.subscription);
            let subscription = ledger.subscription.as_deref();
            let take_over =
                |graph: &mut Graph| adopt::take_over(graph, self.tool, is_terraform, subscription);
            for environment in &mut graph.environments {
                take_over(&mut environment.graph);
            }
            adoption = Some(take_over(&mut graph));
        }
        let is_pulumi = self.can_adopt() && !is_terraform;
        let earlier = states::assign(
            &mut graph,
            &mut ledger,
            options.ledger.is_some(),
            baseline,
            is_pulumi,
        );
        graph.project = ledger.keep_project(spec, baseline, earlier.continues);
        graph.history = History {
            baseline: earlier.baseline,
            ledger: options.ledger.clone(),
        };
        (ledger.adopt, ledger.site) = (graph.adopt, options.site.clone());
        graph.gaps.extend(secrets.iter().cloned());
        Generated {
            project: generate(graph),
            ledger,
            adoption,
            stranded: earlier.stranded,
        }
    }
}

#[derive(Default)]
struct Generated {
    project: Project,
    ledger: Ledger,
    adoption: Option<Adoption>,
    /// The states that it leaves behind.
    stranded: Vec<Gap>,
}

impl Export {
    /// The main file first.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        std::iter::once(&self.main).chain(&self.others)
    }
}

impl Language {
    /// JSON has no comments: an ARM template lists its gaps in its `metadata`.
    fn comment_marker(self) -> Option<&'static str> {
        match self {
            Self::Json => None,
            Self::Yaml | Self::Hcl | Self::Bash | Self::Gyro | Self::Python => Some("#"),
            Self::Bicep | Self::TypeScript | Self::Go | Self::CSharp | Self::Java => Some("//"),
        }
    }
}

/// Drops each gap that repeats another or lies beneath one.
fn outermost(gaps: Vec<Gap>) -> Vec<Gap> {
    let covering = gaps
        .iter()
        .filter(|gap| !gap.reason.ends_with(crate::gap::NOT_ADOPTED));
    let paths: HashSet<Path> = covering.map(|gap| gap.path.clone()).collect();
    let mut seen = HashSet::new();
    let is_covered =
        |path: &Path| (1..path.len()).any(|depth| paths.contains(&Path::from(&path[..depth])));
    gaps.into_iter()
        .filter(|gap| !is_covered(&gap.path) && seen.insert(gap.clone()))
        .collect()
}
