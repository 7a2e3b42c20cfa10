//! The project file that every language has, and Pulumi YAML, where the program is a part of it.

use aks_formats::text::yaml_text;
use aks_providers::name::Name;
use aks_providers::pulumi::sdk::Type;

use super::{Runtime, paragraphs};
use crate::gap::Gap;
use crate::print::Writer;
use crate::project::File;
use crate::pulumi::stack::{Access, Resource, SdkValue, Setting, Stack, ValueKind};

pub const PROJECT_FILE: &str = "Pulumi.yaml";

pub const YAML: Runtime = Runtime {
    restrict,
    ..Runtime::new("yaml", files, None)
};

/// A variable that holds empty text. Before a key such as `fn::readFile`, it keeps the key from being a call. No name
/// of the design has a hyphen, so this and the provider's cannot clash with one.
const EMPTY_TEXT: &str = "empty-text";

fn restrict(stack: &mut Stack) -> Vec<Gap> {
    [take_defaults(stack), take_import_ids(stack)].concat()
}

fn take_import_ids(stack: &mut Stack) -> Vec<Gap> {
    let reason = &format!(
        "Pulumi YAML adopts a resource only by an ID that is written out. This one has a parameter, {}",
        crate::gap::NOT_ADOPTED
    );
    let take = |resource: &mut Resource| {
        let id = &mut resource.lifecycle.import_id;
        id.take_if(|parts| parts.iter().any(|part| part.as_text().is_none()))?;
        Some(Gap::new(
            resource.origin.clone().unwrap_or_default(),
            reason,
        ))
    };
    stack.resources.iter_mut().filter_map(take).collect()
}

/// The engine takes a default as it stands, and the language reads it as an expression. No escape suits both.
fn take_defaults(stack: &mut Stack) -> Vec<Gap> {
    let is_code = |value: &SdkValue| match &value.kind {
        ValueKind::Text(text) => reads_as_expression(text),
        ValueKind::Map(entries) => entries
            .iter()
            .any(|(key, _)| reads_as_expression(key) || is_function(key)),
        _ => false,
    };
    let reason = "Pulumi YAML would read this default as an expression. Give the value with pulumi config set.";
    let defaults = stack
        .settings
        .iter_mut()
        .filter_map(|setting| setting.default.take_if(|default| default.has(&is_code)));
    defaults
        .map(|default| Gap::new(default.origin.unwrap_or_default(), reason))
        .collect()
}

fn reads_as_expression(text: &str) -> bool {
    text.contains("${") || text.contains("$$")
}

fn is_function(key: &str) -> bool {
    key.get(..4)
        .is_some_and(|prefix| prefix.eq_ignore_ascii_case("fn::"))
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
                .for_each(|setting| declare_setting(writer, setting))
        });
    }
    writer
}

fn declare_setting(writer: &mut Writer, setting: &Setting) {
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
            Reader::Engine.entry(writer, "default", default);
        }
    });
}

fn files(stack: &Stack) -> Vec<File> {
    let mut writer = project_file(stack, YAML.name);
    writer.blank();
    variables(&mut writer, stack);
    writer.block("resources:", "", |writer| {
        let (package, version) = (stack.sdk.package, stack.sdk.version);
        writer.block("azure-provider:", "\n", |writer| {
            writer.line(&format!("type: pulumi:providers:{package}\ndefaultProvider: true\noptions:\n  version: {version}"));
        });
        for (name, subscription) in &stack.providers {
            provider(writer, stack, name, subscription);
            writer.blank();
        }
        paragraphs(writer, stack, "#", |writer, resource| declare(writer, stack, resource));
    });
    writer.block("outputs:", "", |writer| {
        stack
            .outputs
            .iter()
            .for_each(|(name, value)| Reader::Language.entry(writer, &name.camel(), value))
    });
    vec![writer.finish(PROJECT_FILE)]
}

fn variables(writer: &mut Writer, stack: &Stack) {
    let has_function = |value: &SdkValue| matches!(&value.kind, ValueKind::Map(entries) if entries.iter().any(|(key, _)| is_function(key)));
    let needs_empty_text = stack.has(has_function);
    if stack.client.is_none() && !needs_empty_text {
        return;
    }
    writer.block("variables:", "\n", |writer| {
        if let Some(client) = &stack.client {
            let function = format!(
                "{}:{}:getClientConfig",
                stack.sdk.package,
                stack.sdk.client_module().name
            );
            writer.line(&format!(
                "{}:\n  fn::invoke:\n    function: {function}",
                client.camel()
            ));
        }
        if needs_empty_text {
            writer.line(&format!("{EMPTY_TEXT}: \"\""));
        }
    });
}

fn provider(writer: &mut Writer, stack: &Stack, name: &Name, subscription: &SdkValue) {
    writer.block(&format!("{}:", name.camel()), "", |writer| {
        writer.line(&format!("type: pulumi:providers:{}", stack.sdk.package));
        writer.block("properties:", "", |writer| {
            Reader::Language.entry(writer, "subscriptionId", subscription);
            if let Some((key, value)) = stack.provider_setting() {
                writer.line(&format!("{key}: {value}"));
            }
        });
        writer.line(&format!("options:\n  version: {}", stack.sdk.version));
    });
}

fn declare(writer: &mut Writer, stack: &Stack, resource: &Resource) {
    writer.block(
        &format!("{}:", yaml_text(&resource.name.camel())),
        "",
        |writer| {
            writer.line(&format!(
                "type: {}:{}:{}",
                stack.sdk.package, resource.class.module.name, resource.class.name
            ));
            if *resource.address() != resource.name {
                writer.line(&format!("name: {}", yaml_text(&resource.address().camel())));
            }
            writer.block("properties:", "", |writer| {
                resource
                    .arguments
                    .iter()
                    .for_each(|(field, value)| Reader::Language.entry(writer, field.name, value));
            });
            if resource.has_options() {
                writer.block("options:", "", |writer| options(writer, resource));
            }
        },
    );
}

fn options(writer: &mut Writer, resource: &Resource) {
    let lifecycle = &resource.lifecycle;
    let waits = resource.depends_on.iter();
    let aliases = lifecycle.former.iter();
    let lists: [(_, Vec<_>); 3] = [
        (
            "dependsOn",
            waits.map(|name| format!("${{{}}}", name.camel())).collect(),
        ),
        ("ignoreChanges", resource.ignore_changes.clone()),
        (
            "aliases",
            aliases
                .map(|name| format!("name: {}", yaml_text(&name.camel())))
                .collect(),
        ),
    ];
    for (key, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
        writer.line(&format!("{key}:\n  - {}", items.join("\n  - ")));
    }
    if let Some(provider) = &resource.provider {
        writer.line(&format!("provider: ${{{}}}", provider.camel()));
    }
    if let Some(parts) = &lifecycle.import_id {
        let id: String = parts.iter().filter_map(SdkValue::as_text).collect();
        writer.line(&format!("import: {}", yaml_text(&escape(&id))));
    }
    if lifecycle.protected {
        writer.line("protect: true");
    }
}

/// Who reads a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reader {
    /// Pulumi's engine, to which text is only text.
    Engine,
    /// The YAML language, which finds expressions in values and keys.
    Language,
}

impl Reader {
    fn entry(self, writer: &mut Writer, key: &str, value: &SdkValue) {
        let key = match self {
            Self::Engine => key.to_owned(),
            Self::Language if is_function(key) => format!("${{{EMPTY_TEXT}}}{}", escape(key)),
            Self::Language => escape(key),
        };
        writer.mark(value.origin.as_ref());
        writer.push(&format!("{}:", yaml_text(&key)));
        match self.scalar(value) {
            Some(scalar) => writer.line(&format!(" {scalar}")),
            None => writer.block("", "", |writer| self.block(writer, value)),
        }
    }

    fn block(self, writer: &mut Writer, value: &SdkValue) {
        match &value.kind {
            ValueKind::Map(entries) => entries
                .iter()
                .for_each(|(key, value)| self.entry(writer, key, value)),
            ValueKind::Object(_, fields) => fields
                .iter()
                .for_each(|(field, value)| self.entry(writer, field.name, value)),
            ValueKind::List(items) => {
                for item in items {
                    writer.mark(item.origin.as_ref());
                    writer.push("- ");
                    match self.scalar(item) {
                        Some(scalar) => writer.line(&scalar),
                        None => writer.indented(|writer| self.block(writer, item)),
                    }
                }
            }
            _ => {}
        }
    }

    /// `None` for what takes lines of its own.
    fn scalar(self, value: &SdkValue) -> Option<String> {
        match &value.kind {
            ValueKind::Bool(value) => Some(value.to_string()),
            ValueKind::Number(digits) => Some(digits.clone()),
            ValueKind::Segment { key, index, .. } => Some(format!(
                "{{ \"fn::select\": [{index}, {{ \"fn::split\": [\"/\", \"${{{key}}}\"] }}] }}"
            )),
            ValueKind::List(items) => items.is_empty().then(|| "[]".to_owned()),
            ValueKind::Map(entries) => entries.is_empty().then(|| "{}".to_owned()),
            ValueKind::Object(_, fields) => fields.is_empty().then(|| "{}".to_owned()),
            ValueKind::Text(text) if self == Self::Engine => Some(yaml_text(text).into_owned()),
            ValueKind::Text(_) | ValueKind::Constant(..) | ValueKind::Concat(_) => {
                Some(yaml_text(&template(value)).into_owned())
            }
            _ => Some(template(value)),
        }
    }
}

fn template(value: &SdkValue) -> String {
    let path = match &value.kind {
        ValueKind::Text(text) => return escape(text),
        ValueKind::Constant(_, member) => return (*member).to_owned(),
        ValueKind::Concat(parts) => {
            // Here any dollar can end up beside the one that opens an expression.
            let piece = |part: &SdkValue| {
                part.as_text()
                    .map_or_else(|| template(part), |text| text.replace('$', "$$"))
            };
            return parts.iter().map(piece).collect();
        }
        ValueKind::Setting { key, .. } => key.clone(),
        ValueKind::Id(resource) => format!("{}.id", resource.camel()),
        ValueKind::Result(resource, first, rest) => format!(
            "{}.{}{}",
            resource.camel(),
            first.field.name,
            Access::dotted(rest)
        ),
        ValueKind::Client(client, result) => format!("{}.{}", client.camel(), result.camel()),
        _ => return String::new(),
    };
    format!("${{{path}}}")
}

fn escape(text: &str) -> String {
    if reads_as_expression(text) {
        text.replace('$', "$$")
    } else {
        text.to_owned()
    }
}
