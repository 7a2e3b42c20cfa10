//! C#, laid out as `dotnet format` would.

use aks_providers::name::Name;
use aks_providers::pulumi::sdk::{Field, Type};
use aks_spec::words::capitalised;

use super::options::{Syntax, pieces};
use super::{Runtime, paragraphs, preamble};
use crate::print::Writer;
use crate::project::{Action, File};
use crate::pulumi::code::{Code, Layout, Margin, double_braces, escape, quote};
use crate::pulumi::stack::{Access, Member, Resource, SdkValue, Setting, Stack, ValueKind};

pub const CSHARP: Runtime = Runtime::new(
    "dotnet",
    files,
    Some(Action {
        uses: "actions/setup-dotnet@v4",
        with: &[("dotnet-version", "10.0.x")],
    }),
);

const MARGIN: Margin = Margin {
    width: 116,
    indent: 4,
};

const OPTIONS: Syntax = Syntax {
    lists: ["DependsOn =", "IgnoreChanges =", "Aliases ="],
    list: |key, items| initializer(Layout::Fit, items.into_iter()).after(key),
    quote,
    alias: |name| Code::text(format!("new Alias {{ Name = {name} }}")),
    import: |id| Code::text(pieces(id, quote, Name::camel).join(" + ")).after("ImportId = "),
    protect: "Protect = true",
    provider: ["Provider = ", ""],
    variable: Name::camel,
};

fn files(stack: &Stack) -> Vec<File> {
    let project = format!(
        r#"<Project Sdk="Microsoft.NET.Sdk">

  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework>
    <Nullable>enable</Nullable>
  </PropertyGroup>

  <ItemGroup>
    <PackageReference Include="{}" Version="[{}]" />
  </ItemGroup>

</Project>
"#,
        package(stack),
        stack.sdk.version
    );
    vec![program(stack), File::new("Cluster.csproj", project)]
}

fn package(stack: &Stack) -> String {
    format!(
        "Pulumi.{}",
        stack
            .sdk
            .package
            .split('-')
            .map(capitalised)
            .collect::<String>()
    )
}

fn program(stack: &Stack) -> File {
    let mut writer = Writer::new("    ");
    writer.line("using System.Collections.Generic;\nusing Pulumi;");
    for module in stack.modules() {
        writer.line(&format!(
            "using {0} = {1}.{0};",
            module.in_csharp,
            package(stack)
        ));
    }
    writer.blank();
    writer.block(
        "return await Deployment.RunAsync(() =>\n{",
        "});\n",
        |writer| {
            let module = stack.sdk.client_module().in_csharp;
            let client = stack.client.as_ref().map(|client| {
                format!(
                    "var {} = {module}.GetClientConfig.Invoke();",
                    client.camel()
                )
            });
            preamble(
                writer,
                stack,
                MARGIN,
                "var config = new Config();",
                stack.settings.iter().map(read).map(Code::text),
                client,
            );
            for (name, subscription) in &stack.providers {
                provider(stack, name, subscription).write_line(writer, MARGIN);
                writer.blank();
            }
            paragraphs(writer, stack, "//", |writer, resource| {
                declare(writer, stack, resource)
            });
            let outputs: Vec<_> = stack
                .outputs
                .iter()
                .map(|(name, value)| (name.camel(), value.clone()))
                .collect();
            entries(&outputs)
                .within("return new Dictionary<string, object?>", ";")
                .write_line(writer, MARGIN);
        },
    );
    writer.finish("Program.cs")
}

fn read(setting: &Setting) -> String {
    let method = match setting.ty {
        _ if setting.secret => "RequireSecret",
        Type::Bool => "RequireBoolean",
        Type::Integer => "RequireInt32",
        Type::Number => "RequireDouble",
        Type::List(_) => "RequireObject<string[]>",
        Type::Map(_) => "RequireObject<Dictionary<string, string>>",
        _ => "Require",
    };
    format!(
        "var {} = config.{method}({});",
        setting.name.camel(),
        quote(&setting.key)
    )
}

fn provider(stack: &Stack, name: &Name, subscription: &SdkValue) -> Code {
    let setting = stack.provider_setting();
    let setting =
        setting.map(|(key, value)| Code::text(format!("{} = {}", capitalised(key), quote(value))));
    let arguments = [code(subscription).after("SubscriptionId = ")]
        .into_iter()
        .chain(setting);
    let call = format!(
        "var {} = new {}.Provider({}, new()",
        name.camel(),
        package(stack),
        quote(&name.kebab())
    );
    initializer(Layout::Tall, arguments).within(&call, ");")
}

fn declare(writer: &mut Writer, stack: &Stack, resource: &Resource) {
    let variable = if stack.used.contains(&resource.name) {
        format!("var {}", resource.name.camel())
    } else {
        "_".to_owned()
    };
    let (module, class, name) = (
        resource.class.module.in_csharp,
        resource.class.name,
        quote(&resource.address().kebab()),
    );
    members(&resource.arguments)
        .after(&format!("{variable} = new {module}.{class}({name}, new()"))
        .write(writer, MARGIN);
    if resource.has_options() {
        initializer(Layout::Tall, OPTIONS.options(resource))
            .after(", new CustomResourceOptions")
            .write(writer, MARGIN);
    }
    writer.line(");");
}

/// Braces that follow a type or an equals sign.
fn initializer(layout: Layout, items: impl Iterator<Item = Code>) -> Code {
    let items: Vec<_> = items.collect();
    if items.is_empty() {
        Code::text(" { }")
    } else {
        Code::group(layout, "\n{ ", items, " }")
    }
}

fn members(fields: &[(&Field, SdkValue)]) -> Code {
    let member = |(field, value): &(&Field, SdkValue)| {
        // A typed list or map is filled in place. Empty braces would leave it unset.
        let right = match &value.kind {
            _ if is_untyped(value) => code(value).after(" "),
            ValueKind::List(items) if is_object_list(&value.ty) => {
                initializer(Layout::Fit, items.iter().map(code)).after(" new object[]")
            }
            ValueKind::List(items) if !items.is_empty() => {
                initializer(Layout::Fit, items.iter().map(code))
            }
            ValueKind::Map(map) if !map.is_empty() => entries(map),
            ValueKind::List(_) | ValueKind::Map(_) => Code::text(" new()"),
            _ => code(value).after(" "),
        };
        right
            .of(value)
            .after(&format!("{} =", capitalised(field.name)))
    };
    initializer(Layout::Tall, fields.iter().map(member))
}

fn is_untyped(value: &SdkValue) -> bool {
    matches!(&value.ty, Type::List(item) | Type::Map(item) if **item == Type::Any)
}

/// A union of more than two is any object, for which the overloads of `InputList.Add` are ambiguous.
fn is_object_list(ty: &Type) -> bool {
    matches!(ty, Type::List(item) if matches!(&**item, Type::OneOf(members) if members.len() > 2))
}

fn entries(entries: &[(String, SdkValue)]) -> Code {
    initializer(
        Layout::Tall,
        entries
            .iter()
            .map(|(key, value)| code(value).after(&format!("[{}] = ", quote(key)))),
    )
}

fn code(value: &SdkValue) -> Code {
    match &value.kind {
        ValueKind::Bool(value) => Code::text(value.to_string()),
        ValueKind::Number(digits) => Code::text(digits),
        ValueKind::Text(text) => Code::text(quote(text)),
        ValueKind::Constant(class, member) => Code::text(format!(
            "{}.{}.{}",
            class.module.in_csharp,
            class.name,
            capitalised(member)
        )),
        ValueKind::List(items) => {
            initializer(Layout::Fit, items.iter().map(code)).after("new object?[]")
        }
        ValueKind::Map(map) => entries(map).after("new Dictionary<string, object?>"),
        ValueKind::Object(class, fields) => members(fields).after(&format!(
            "new {}.Inputs.{}Args",
            class.module.in_csharp, class.name
        )),
        ValueKind::Setting { name, .. } => Code::text(name.camel()),
        ValueKind::Segment { name, index, .. } => {
            Code::text(format!("{}.Split('/')[{index}]", name.camel()))
        }
        ValueKind::Id(resource) => Code::text(format!("{}.Id", resource.camel())),
        ValueKind::Result(resource, first, rest) => {
            Code::text(result(&resource.camel(), first, rest))
        }
        ValueKind::Client(client, result) => Code::text(format!(
            "{}.Apply(value => value.{})",
            client.camel(),
            capitalised(&result.camel())
        )),
        ValueKind::Concat(parts) => {
            let piece = |part: &SdkValue| match part.as_text() {
                Some(text) => double_braces(&escape(text, '"')),
                None => format!("{{{}}}", code(part).flat()),
            };
            Code::text(format!(
                "Output.Format($\"{}\")",
                parts.iter().map(piece).collect::<String>()
            ))
        }
    }
    .of(value)
}

fn result(resource: &str, first: &Member, rest: &[Access]) -> String {
    let output = format!("{resource}.{}", capitalised(first.field.name));
    if rest.is_empty() && !first.field.optional {
        return output;
    }
    let assertion = |member: &Member| if member.field.optional { "!" } else { "" };
    let step = |access: &Access| match access {
        Access::Member(member) => {
            format!(".{}{}", capitalised(member.field.name), assertion(member))
        }
        Access::Index(index) => format!("[{index}]"),
        Access::Key(key) => format!("[{}]", quote(key)),
    };
    format!(
        "{output}.Apply(value => value{}{})",
        assertion(first),
        rest.iter().map(step).collect::<String>()
    )
}
