//! Go, laid out as gofmt would.

use aks_providers::name::Name;
use aks_providers::pulumi::sdk::{Class, Field, Type};
use aks_spec::words::capitalised;

use super::options::{Syntax, pieces};
use super::{Runtime, paragraphs, preamble};
use crate::print::Writer;
use crate::project::{Action, File};
use crate::pulumi::code::{Code, Layout, Margin, double_percents, format_string, quote};
use crate::pulumi::stack::{Access, Member, Resource, SdkValue, Setting, Stack, ValueKind};

pub const GO: Runtime = Runtime {
    install: "go mod tidy",
    ..Runtime::new(
        "go",
        files,
        Some(Action {
            uses: "actions/setup-go@v5",
            with: &[("go-version", "stable")],
        }),
    )
};

/// gofmt has no margin, and how it aligns values depends on which of them take one line.
const MARGIN: Margin = Margin {
    width: usize::MAX,
    indent: 0,
};

const OPTIONS: Syntax = Syntax {
    lists: [
        "pulumi.DependsOn([]pulumi.Resource{",
        "pulumi.IgnoreChanges([]string{",
        "pulumi.Aliases([]pulumi.Alias{",
    ],
    list: |open, items| Code::group(Layout::Fit, open, items, "})"),
    quote,
    alias: |name| Code::text(format!("{{Name: pulumi.String({name})}}")),
    import: |id| {
        Code::text(pieces(id, quote, Name::camel).join("+"))
            .within("pulumi.Import(pulumi.ID(", "))")
    },
    protect: "pulumi.Protect(true)",
    provider: ["pulumi.Provider(", ")"],
    variable: Name::camel,
};

const RETURN_ERROR: &str = "if err != nil {\n\treturn err\n}";
const PULUMI: &str = "github.com/pulumi/pulumi/sdk/v3";
const CLASSIC: &str = "github.com/pulumi/pulumi-azure/sdk/v6";
/// The release that the exports are compiled against. It has the API versions of the other languages' release.
const NATIVE_VERSION: &str = "3.29.0";

fn files(stack: &Stack) -> Vec<File> {
    let mut writer = Writer::new("\t");
    writer.line(&format!("module {}\n\ngo 1.25.11\n", stack.project));
    writer.block("require (", ")\n", |writer| {
        if stack.sdk.is_native() {
            packages(stack)
                .chain(provider_package(stack))
                .for_each(|package| writer.line(&format!("{package} v{NATIVE_VERSION}")));
        } else {
            writer.line(&format!("{CLASSIC} v{}", stack.sdk.version));
        }
        writer.line(&format!("{PULUMI} v3.260.0"));
    });
    vec![program(stack), writer.finish("go.mod")]
}

fn packages(stack: &Stack) -> impl Iterator<Item = String> {
    stack.modules().into_iter().map(|module| {
        if stack.sdk.is_native() {
            format!(
                "github.com/pulumi/pulumi-azure-native-sdk/{}/v3",
                module.name
            )
        } else {
            format!("{CLASSIC}/go/azure/{}", module.name)
        }
    })
}

/// `None` where the program declares no provider.
fn provider_package(stack: &Stack) -> Option<String> {
    stack
        .providers
        .first()
        .map(|_| match stack.sdk.is_native() {
            true => "github.com/pulumi/pulumi-azure-native-sdk/v3".to_owned(),
            false => format!("{CLASSIC}/go/azure"),
        })
}

fn program(stack: &Stack) -> File {
    let mut writer = Writer::new("\t");
    writer.line("package main\n");
    writer.block("import (", ")\n", |writer| {
        let config = (!stack.settings.is_empty()).then(|| format!("{PULUMI}/go/pulumi/config"));
        if stack.has(|value| matches!(value.kind, ValueKind::Segment { .. })) {
            writer.line("\"strings\"\n");
        }
        let provider = provider_package(stack);
        let mut imports: Vec<_> = packages(stack)
            .chain(provider.clone())
            .chain([format!("{PULUMI}/go/pulumi")])
            .chain(config)
            .collect();
        imports.sort();
        for package in imports {
            let alias = if Some(&package) == provider.as_ref() {
                "azure "
            } else {
                ""
            };
            writer.line(&format!("{alias}{}", quote(&package)));
        }
    });
    writer.line("\nfunc main() {\n\tpulumi.Run(deploy)\n}\n");
    writer.block(
        "func deploy(ctx *pulumi.Context) error {",
        "}\n",
        |writer| {
            let module = stack.sdk.client_module().name;
            let client = stack
                .client
                .as_ref()
                .map(|client| format!("{} := {module}.GetClientConfigOutput(ctx)", client.camel()));
            preamble(
                writer,
                stack,
                MARGIN,
                "cfg := config.New(ctx, \"\")",
                stack.settings.iter().flat_map(read).map(Code::text),
                client,
            );
            for (name, subscription) in &stack.providers {
                provider(stack, name, subscription).write_line(writer, MARGIN);
                writer.line(RETURN_ERROR);
                writer.blank();
            }
            let mut has_err = !stack.providers.is_empty();
            paragraphs(writer, stack, "//", |writer, resource| {
                let variables = match (stack.used.contains(&resource.name), has_err) {
                    (true, _) => format!("{}, err := ", resource.name.camel()),
                    (false, true) => "_, err = ".to_owned(),
                    (false, false) => "_, err := ".to_owned(),
                };
                has_err = true;
                create(resource)
                    .after(&variables)
                    .write_line(writer, MARGIN);
                writer.line(RETURN_ERROR);
            });
            for (name, output) in &stack.outputs {
                writer.line(&format!(
                    "ctx.Export({}, {})",
                    quote(&name.camel()),
                    code(output).flat()
                ));
            }
            writer.line("return nil");
        },
    );
    writer.finish("main.go")
}

fn read(setting: &Setting) -> Vec<String> {
    let (name, key) = (setting.name.camel(), quote(&setting.key));
    let object = |ty: &str| {
        vec![
            format!("var {name} {ty}"),
            format!("cfg.RequireObject({key}, &{name})"),
        ]
    };
    let method = match setting.ty {
        _ if setting.secret => "RequireSecret",
        Type::Bool => "RequireBool",
        Type::Integer => "RequireInt",
        Type::Number => "RequireFloat64",
        Type::List(_) => return object("[]string"),
        Type::Map(_) => return object("map[string]string"),
        _ => "Require",
    };
    vec![format!("{name} := cfg.{method}({key})")]
}

fn provider(stack: &Stack, name: &Name, subscription: &SdkValue) -> Code {
    let text = |value| Code::text(format!("pulumi.String({})", quote(value)));
    let setting = stack
        .provider_setting()
        .map(|(key, value)| (capitalised(key), text(value)));
    let arguments = [("SubscriptionId".to_owned(), code(subscription))]
        .into_iter()
        .chain(setting);
    let call = format!(
        "{}, err := azure.NewProvider(ctx, {}, &",
        name.camel(),
        quote(&name.kebab())
    );
    literal("azure.ProviderArgs".to_owned(), arguments.collect()).within(&call, ")")
}

fn create(resource: &Resource) -> Code {
    let (module, class) = (resource.class.module.name, resource.class.name);
    let options = OPTIONS
        .options(resource)
        .map(|option| option.after(", ").flat());
    let call = format!(
        "{module}.New{class}(ctx, {}, &",
        quote(&resource.address().kebab())
    );
    let close = options.collect::<String>() + ")";
    structure(resource.class, &resource.arguments).within(&call, &close)
}

/// What the names of a type's inputs start with: `Array`, `Map` or, for an object, `Args` follows.
fn stem(ty: &Type) -> String {
    match ty {
        Type::Any | Type::OneOf(_) => "pulumi.".to_owned(),
        Type::Bool => "pulumi.Bool".to_owned(),
        Type::Integer => "pulumi.Int".to_owned(),
        Type::Number => "pulumi.Float64".to_owned(),
        Type::Text | Type::Choice(_) => "pulumi.String".to_owned(),
        Type::Enum(class) | Type::Object(class) => {
            format!(
                "{}.{}{}",
                class.module.name,
                class.name,
                if class.shares_name() { "Type" } else { "" }
            )
        }
        Type::List(item) => stem(item) + "Array",
        Type::Map(item) => stem(item) + "Map",
    }
}

fn structure(class: &'static Class, fields: &[(&Field, SdkValue)]) -> Code {
    let entries = fields
        .iter()
        .map(|(field, value)| (capitalised(field.name), code(value)));
    literal(stem(&Type::Object(class)) + "Args", entries.collect())
}

/// Values that take one line each stand in a column.
fn literal(ty: String, entries: Vec<(String, Code)>) -> Code {
    let mut lines = Vec::new();
    let mut rest = entries.as_slice();
    while !rest.is_empty() {
        let column;
        (column, rest) = rest.split_at(column_length(rest));
        let width = column
            .iter()
            .map(|(key, _)| key.chars().count())
            .max()
            .unwrap_or_default();
        lines.extend(column.iter().map(|(key, value)| {
            value.clone().after(&format!(
                "{key}:{} ",
                " ".repeat(width - key.chars().count())
            ))
        }));
    }
    Code::group(Layout::Tall, ty + "{", lines, "}")
}

/// gofmt ends a column at a value of several lines, and at a long key that is far from the geometric mean of the keys
/// above it.
fn column_length(entries: &[(String, Code)]) -> usize {
    const SHORT_KEY: usize = 40;
    const RATIO: f64 = 2.5;
    let mut logarithms = 0.0;
    for (index, pair) in entries.windows(2).enumerate() {
        let [(above, first), (key, second)] = pair else {
            continue;
        };
        logarithms += (above.len() as f64).ln();
        let ratio = key.len() as f64 / (logarithms / (index + 1) as f64).exp();
        let is_alike =
            above.len().max(key.len()) <= SHORT_KEY || (RATIO * ratio > 1.0 && ratio < RATIO);
        if first.is_tall() || second.is_tall() || !is_alike {
            return index + 1;
        }
    }
    entries.len()
}

fn code(value: &SdkValue) -> Code {
    let ty = stem(&value.ty);
    let converted = |plain: &str| Code::text(format!("{ty}({plain})"));
    match &value.kind {
        ValueKind::Bool(value) => converted(&value.to_string()),
        ValueKind::Number(digits) => converted(digits),
        ValueKind::Text(text) => converted(&quote(text)),
        ValueKind::Constant(_, member) => Code::text(format!("{ty}{}", capitalised(member))),
        ValueKind::List(items) => Code::group(
            if items.len() > 1 {
                Layout::Tall
            } else {
                Layout::Fit
            },
            format!("{ty}{{"),
            items.iter().map(code),
            "}",
        ),
        ValueKind::Map(entries) => literal(
            ty.clone(),
            entries
                .iter()
                .map(|(key, value)| (quote(key), code(value)))
                .collect(),
        ),
        ValueKind::Object(class, fields) => structure(class, fields),
        ValueKind::Setting { name, secret, .. } => match value.ty {
            _ if *secret => Code::text(name.camel()),
            Type::List(_) => Code::text(format!("pulumi.ToStringArray({})", name.camel())),
            Type::Map(_) => Code::text(format!("pulumi.ToStringMap({})", name.camel())),
            _ => converted(&name.camel()),
        },
        ValueKind::Segment { name, index, .. } => {
            converted(&format!("strings.Split({}, \"/\")[{index}]", name.camel()))
        }
        ValueKind::Id(resource) => Code::text(format!("{}.ID()", resource.camel())),
        ValueKind::Result(resource, first, rest) => {
            Code::text(result(&resource.camel(), first, rest))
        }
        ValueKind::Client(client, result) => Code::text(format!(
            "{}.{}()",
            client.camel(),
            capitalised(&result.camel())
        )),
        ValueKind::Concat(parts) => {
            let (format, arguments) = format_string(parts, "%s", double_percents);
            let argument = |part: &SdkValue| match &part.kind {
                ValueKind::Setting { name, .. } => Code::text(name.camel()),
                _ => code(part),
            };
            Code::group(
                Layout::Fit,
                "pulumi.Sprintf(",
                [Code::text(quote(&format))]
                    .into_iter()
                    .chain(arguments.map(argument)),
                ")",
            )
        }
    }
    .of(value)
}

fn result(resource: &str, first: &Member, rest: &[Access]) -> String {
    let mut text = format!("{resource}.{}", capitalised(first.field.name));
    // What is read through a pointer is a pointer too, until a list or a map is reached.
    let mut is_pointer = first.field.optional && !first.is_collection;
    for access in rest {
        text += &match access {
            Access::Member(member) => {
                is_pointer = (is_pointer || member.field.optional) && !member.is_collection;
                format!(".{}()", capitalised(member.field.name))
            }
            Access::Index(index) => format!(".Index(pulumi.Int({index}))"),
            Access::Key(key) => format!(".MapIndex(pulumi.String({}))", quote(key)),
        };
    }
    if is_pointer { text + ".Elem()" } else { text }
}
