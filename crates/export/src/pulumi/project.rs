//! What a Pulumi project has in every language: `Pulumi.yaml` with its typed configuration, and how to deploy it.

use aks_formats::text::yaml_text;
use aks_providers::pulumi::sdk::Type;

use super::languages::{Runtime, yaml};
use super::stack::{Setting, Stack};
use crate::gap::Gap;
use crate::print::Writer;
use crate::project::{Action, Pipeline, Project};

pub const PROJECT_FILE: &str = "Pulumi.yaml";

const SELECT_STACK: &str = "pulumi stack select --create dev";

pub fn assemble(stack: &Stack, runtime: &Runtime, gaps: Vec<Gap>) -> Project {
    let mut files = (runtime.files)(stack);
    if files.iter().all(|file| file.name != PROJECT_FILE) {
        files.push(project_file(stack, runtime.name).finish(PROJECT_FILE));
    }
    Project {
        files,
        gaps,
        commands: commands(stack, runtime),
        pipeline: Some(pipeline(stack, runtime)),
    }
}

/// Defaults live here and not in the code, so the code only ever requires a value.
pub fn project_file(stack: &Stack, runtime: &str) -> Writer {
    let mut writer = Writer::new("  ");
    writer.line(&format!("name: {}", yaml_text(&stack.project)));
    writer.line("description: An AKS cluster and the resources around it");
    if runtime == "python" {
        writer.line("runtime:\n  name: python\n  options:\n    virtualenv: venv");
    } else {
        writer.line(&format!("runtime: {runtime}"));
    }
    if !stack.settings.is_empty() {
        writer.blank();
        writer.block("config:", "", |writer| {
            stack
                .settings
                .iter()
                .for_each(|setting| declare(writer, setting))
        });
    }
    writer
}

fn declare(writer: &mut Writer, setting: &Setting) {
    writer.mark(setting.origin.as_ref());
    writer.block(&format!("{}:", yaml_text(&setting.key)), "", |writer| {
        writer.line(match setting.declared {
            Type::Bool => "type: boolean",
            Type::Integer => "type: integer",
            Type::List(_) => "type: array\nitems:\n  type: string",
            Type::Map(_) => "type: object",
            _ => "type: string",
        });
        if let Some(description) = &setting.description {
            writer.line(&format!("description: {}", yaml_text(description)));
        }
        if setting.secret {
            writer.line("secret: true");
        }
        if let Some(default) = &setting.default {
            yaml::Reader::Engine.entry(writer, "default", default);
        }
    });
}

fn required(stack: &Stack) -> impl Iterator<Item = &Setting> {
    stack
        .settings
        .iter()
        .filter(|setting| setting.default.is_none())
}

/// Given no value, `pulumi config set` asks for one, so that a secret stays out of the shell's history.
fn commands(stack: &Stack, runtime: &Runtime) -> Vec<String> {
    let subscription = r#"export ARM_SUBSCRIPTION_ID="$(az account show --query id --output tsv)""#;
    let ask = |setting: &Setting| match setting.declared {
        Type::List(_) => format!(
            "pulumi config set --type string --path '{}[0]'",
            setting.key
        ),
        Type::Map(_) => format!("pulumi config set --type string --path {}.KEY", setting.key),
        _ => set(setting),
    };
    let opening = [subscription, runtime.install, SELECT_STACK].map(str::to_owned);
    opening
        .into_iter()
        .chain(required(stack).map(ask))
        .chain(["pulumi up".to_owned()])
        .collect()
}

fn set(setting: &Setting) -> String {
    format!(
        "pulumi config set {} {}",
        if setting.secret {
            "--secret"
        } else {
            "--plaintext"
        },
        setting.key
    )
}

fn pipeline(stack: &Stack, runtime: &Runtime) -> Pipeline {
    let mut environment = vec![
        (
            "PULUMI_ACCESS_TOKEN".to_owned(),
            Pipeline::setting("PULUMI_ACCESS_TOKEN", true),
        ),
        ("ARM_USE_OIDC".to_owned(), "\"true\"".to_owned()),
    ];
    for id in ["CLIENT_ID", "TENANT_ID", "SUBSCRIPTION_ID"] {
        environment.push((
            format!("ARM_{id}"),
            Pipeline::setting(&format!("AZURE_{id}"), false),
        ));
    }
    let mut commands = vec![runtime.install.to_owned(), SELECT_STACK.to_owned()];
    for setting in required(stack) {
        let variable = format!("CONFIG_{}", setting.name.snake().to_ascii_uppercase());
        commands.push(match setting.declared {
            // The variable holds JSON.
            Type::List(_) | Type::Map(_) => {
                let entry = format!(
                    r#"{{"{}:{}": {{objectValue: ., value: tojson}}}}"#,
                    stack.project, setting.key
                );
                format!(r#"pulumi config set-all --json "$(jq '{entry}' <<<"${variable}")""#)
            }
            _ => format!("{} -- \"${variable}\"", set(setting)),
        });
        environment.push((
            variable.clone(),
            Pipeline::setting(&variable, setting.secret),
        ));
    }
    commands.push("pulumi up --yes".to_owned());
    let pulumi = Action {
        uses: "pulumi/actions@v6",
        with: &[],
    };
    Pipeline {
        setup: runtime.setup.iter().cloned().chain([pulumi]).collect(),
        environment,
        commands,
    }
}
