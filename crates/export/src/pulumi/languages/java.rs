//! Java, as a Maven project.

use std::collections::BTreeMap;

use aks_providers::name::Name;
use aks_providers::pulumi::sdk::{Field, Module, Type};
use aks_spec::words::capitalised;

use super::options::{Syntax, pieces};
use super::{Runtime, paragraphs, preamble};
use crate::print::Writer;
use crate::project::{Action, File};
use crate::pulumi::code::{Code, Layout, Margin, double_percents, format_string, quote};
use crate::pulumi::stack::{Access, Member, Resource, SdkValue, Setting, Stack, ValueKind};

pub const JAVA: Runtime = Runtime::new(
    "java",
    files,
    Some(Action {
        uses: "actions/setup-java@v4",
        with: &[("distribution", "temurin"), ("java-version", "17")],
    }),
);

/// Inside the class and its method.
const MARGIN: Margin = Margin {
    width: 112,
    indent: 4,
};

const OPTIONS: Syntax = Syntax {
    lists: [".dependsOn", ".ignoreChanges", ".aliases"],
    list: call,
    quote,
    alias: |name| Code::text(format!("Alias.builder().name({name}).build()")),
    import: |id| {
        call(
            ".importId",
            [Code::text(pieces(id, quote, Name::camel).join(" + "))],
        )
    },
    protect: ".protect(true)",
    provider: [".provider(", ")"],
    variable: Name::camel,
};

/// `Map.of` has no form for more.
const MOST_PAIRS: usize = 10;

fn files(stack: &Stack) -> Vec<File> {
    let pom = include_str!("pom.xml").replace("{project}", &stack.project);
    let pom = pom
        .replace("{package}", stack.sdk.package)
        .replace("{version}", stack.sdk.version);
    vec![program(stack), File::new("pom.xml", pom)]
}

fn program(stack: &Stack) -> File {
    let mut printer = Printer {
        stack,
        imports: BTreeMap::new(),
    };
    printer.import("com.pulumi", "Context");
    printer.import("com.pulumi", "Pulumi");
    // A first pass finds the imports, which stand above the code.
    printer.body(&mut Writer::new(""));
    let mut imports: Vec<_> = printer
        .imports
        .iter()
        .map(|(name, package)| format!("import {package}.{name};"))
        .collect();
    imports.sort();

    let mut writer = Writer::new("    ");
    writer.line(&format!("package cluster;\n\n{}\n", imports.join("\n")));
    writer.block("public class App {", "}\n", |writer| {
        writer.line("public static void main(String[] args) {\n    Pulumi.run(App::deploy);\n}\n");
        writer.block("static void deploy(Context ctx) {", "}\n", |writer| {
            printer.body(writer)
        });
    });
    writer.finish("src/main/java/cluster/App.java")
}

struct Printer<'a> {
    stack: &'a Stack,
    /// The package that each short name is imported from.
    imports: BTreeMap<String, String>,
}

impl Printer<'_> {
    /// The class's short name, unless another class has taken that.
    fn import(&mut self, package: &str, name: &str) -> String {
        let owner = self
            .imports
            .entry(name.to_owned())
            .or_insert_with(|| package.to_owned());
        if owner == package {
            name.to_owned()
        } else {
            format!("{package}.{name}")
        }
    }

    fn sdk_class(&mut self, module: Module, subpackage: &str, name: &str) -> String {
        let package = format!(
            "com.pulumi.{}.{}{subpackage}",
            self.stack.sdk.package.replace('-', ""),
            module.name
        );
        self.import(&package, name)
    }

    fn core(&mut self, name: &str) -> String {
        self.import("com.pulumi.core", name)
    }

    fn body(&mut self, writer: &mut Writer) {
        let stack = self.stack;
        let settings: Vec<_> = stack
            .settings
            .iter()
            .map(|setting| Code::text(self.read(setting)))
            .collect();
        let client = stack.client.as_ref().map(|client| {
            let module = stack.sdk.client_module();
            let functions = self.sdk_class(
                module,
                "",
                &format!("{}Functions", capitalised(module.name)),
            );
            format!("var {} = {functions}.getClientConfig();", client.camel())
        });
        preamble(
            writer,
            stack,
            MARGIN,
            "var config = ctx.config();",
            settings.into_iter(),
            client,
        );
        for (name, subscription) in &stack.providers {
            self.provider(name, subscription).write_line(writer, MARGIN);
            writer.blank();
        }
        paragraphs(writer, stack, "//", |writer, resource| {
            self.declare(resource).write_line(writer, MARGIN)
        });
        for (name, output) in &stack.outputs {
            call(
                "ctx.export",
                [Code::text(quote(&name.camel())), self.deferred(output)],
            )
            .within("", ";")
            .write_line(writer, MARGIN);
        }
    }

    fn read(&mut self, setting: &Setting) -> String {
        let key = quote(&setting.key);
        let mut shaped = |shape: &str| {
            format!(
                "getObject({key}, {}.{shape}).orElseThrow()",
                self.core("TypeShape")
            )
        };
        let call = match setting.ty {
            _ if setting.secret => format!("requireSecret({key})"),
            Type::Bool => format!("requireBoolean({key})"),
            Type::Integer => format!("requireInteger({key})"),
            Type::Number => format!("getDouble({key}).orElseThrow()"),
            Type::List(_) => shaped("list(String.class)"),
            Type::Map(_) => shaped("map(String.class, String.class)"),
            _ => format!("require({key})"),
        };
        format!("var {} = config.{call};", setting.name.camel())
    }

    fn provider(&mut self, name: &Name, subscription: &SdkValue) -> Code {
        let package = format!("com.pulumi.{}", self.stack.sdk.package.replace('-', ""));
        let [class, arguments] = ["Provider", "ProviderArgs"].map(|it| self.import(&package, it));
        let setting = self.stack.provider_setting();
        let setting = setting.map(|(key, value)| Code::text(format!(".{key}({})", quote(value))));
        let setters = [self.code(subscription).within(".subscriptionId(", ")")];
        let arguments = builder(
            format!("{arguments}.builder()"),
            setters.into_iter().chain(setting),
        );
        let items = [Code::text(quote(&name.kebab())), arguments];
        call(&format!("var {} = new {class}", name.camel()), items).within("", ";")
    }

    /// A union of two is an `Either`, and one of more is any object.
    fn element(&mut self, list: &Type, item: &SdkValue) -> Code {
        let code = self.item(item);
        match (list, &item.ty) {
            (Type::List(inner), Type::Object(class))
                if let Type::OneOf(members) = &**inner
                    && let [left, _] = members[..] =>
            {
                let side = if left == *class { "ofLeft" } else { "ofRight" };
                code.within(&format!("{}.{side}(", self.core("Either")), ")")
            }
            _ => code,
        }
    }

    fn declare(&mut self, resource: &Resource) -> Code {
        let variable = self
            .stack
            .used
            .contains(&resource.name)
            .then(|| format!("var {} = ", resource.name.camel()));
        let class = self.sdk_class(resource.class.module, "", resource.class.name);
        let arguments = self.sdk_class(
            resource.class.module,
            "",
            &format!("{}Args", resource.class.name),
        );
        let mut items = vec![
            Code::text(quote(&resource.address().kebab())),
            self.object(&arguments, &resource.arguments),
        ];
        if resource.has_options() {
            if !resource.lifecycle.former.is_empty() {
                self.core("Alias");
            }
            let options = OPTIONS.options(resource);
            let class = self.import("com.pulumi.resources", "CustomResourceOptions");
            items.push(builder(format!("{class}.builder()"), options));
        }
        call(
            &format!("{}new {class}", variable.unwrap_or_default()),
            items,
        )
        .within("", ";")
    }

    fn object(&mut self, class: &str, fields: &[(&Field, SdkValue)]) -> Code {
        let setter = |(field, value): &(&Field, SdkValue)| match &value.kind {
            // A list of plain values is passed as the arguments themselves.
            ValueKind::List(items)
                if !items.is_empty() && !items.iter().any(SdkValue::is_deferred) =>
            {
                call(
                    &format!(".{}", field.name),
                    items.iter().map(|item| self.element(&value.ty, item)),
                )
                .of(value)
            }
            _ => self.code(value).within(&format!(".{}(", field.name), ")"),
        };
        builder(format!("{class}.builder()"), fields.iter().map(setter))
    }

    /// Only a setter of its own takes text for an enum.
    fn item(&mut self, value: &SdkValue) -> Code {
        let code = self.code(value);
        if matches!(value.ty, Type::Choice(_)) {
            code.within(&format!("{}.ofLeft(", self.core("Either")), ")")
        } else {
            code
        }
    }

    fn deferred(&mut self, value: &SdkValue) -> Code {
        let code = self.code(value);
        if value.is_deferred() {
            code
        } else {
            code.within(&format!("{}.of(", self.core("Output")), ")")
        }
    }

    fn code(&mut self, value: &SdkValue) -> Code {
        match &value.kind {
            ValueKind::Bool(value) => Code::text(value.to_string()),
            ValueKind::Number(digits) if value.ty == Type::Number && !digits.contains('.') => {
                Code::text(format!("{digits}.0"))
            }
            ValueKind::Number(digits) => Code::text(digits),
            ValueKind::Text(text) => Code::text(quote(text)),
            ValueKind::Constant(class, member) => Code::text(format!(
                "{}.{}",
                self.sdk_class(class.module, ".enums", class.name),
                capitalised(member)
            )),
            ValueKind::List(items) if items.iter().any(SdkValue::is_deferred) => call(
                &format!("{}.all", self.core("Output")),
                items.iter().map(|item| self.deferred(item)),
            ),
            ValueKind::List(items) => call(
                &format!("{}.of", self.import("java.util", "List")),
                items.iter().map(|item| self.item(item)),
            ),
            ValueKind::Map(entries) => self.map(entries),
            ValueKind::Object(class, fields) => {
                let class = self.sdk_class(class.module, ".inputs", &format!("{}Args", class.name));
                self.object(&class, fields)
            }
            ValueKind::Setting { name, .. } => Code::text(name.camel()),
            ValueKind::Segment { name, index, .. } => {
                Code::text(format!("{}.split(\"/\")[{index}]", name.camel()))
            }
            ValueKind::Id(resource) => Code::text(format!("{}.id()", resource.camel())),
            ValueKind::Result(resource, first, rest) => {
                Code::text(result(&resource.camel(), first, rest))
            }
            ValueKind::Client(client, result) => Code::text(format!(
                "{}.applyValue(value -> value.{}())",
                client.camel(),
                result.camel()
            )),
            ValueKind::Concat(parts) => {
                let (format, arguments) = format_string(parts, "%s", double_percents);
                let function = format!("{}.format", self.core("Output"));
                call(
                    &function,
                    [Code::text(quote(&format))]
                        .into_iter()
                        .chain(arguments.map(|part| self.code(part))),
                )
            }
        }
        .of(value)
    }

    fn map(&mut self, entries: &[(String, SdkValue)]) -> Code {
        let pairs: Vec<_> = entries
            .iter()
            .map(|(key, value)| self.item(value).after(&format!("{}, ", quote(key))))
            .collect();
        if entries.iter().any(|(_, value)| value.is_deferred()) {
            let open = format!("{}.<String>mapBuilder()", self.core("Output"));
            return builder(
                open,
                pairs.into_iter().map(|pair| pair.within(".put(", ")")),
            );
        }
        let map = self.import("java.util", "Map");
        if pairs.len() <= MOST_PAIRS {
            return call(&format!("{map}.of"), pairs);
        }
        call(
            &format!("{map}.ofEntries"),
            pairs
                .into_iter()
                .map(|pair| pair.within(&format!("{map}.entry("), ")")),
        )
    }
}

fn call(function: &str, arguments: impl IntoIterator<Item = Code>) -> Code {
    Code::group(Layout::Arguments, format!("{function}("), arguments, ")")
}

fn builder(open: String, calls: impl Iterator<Item = Code>) -> Code {
    Code::group(
        Layout::Chain,
        open,
        calls.chain([Code::text(".build()")]),
        "",
    )
}

fn result(resource: &str, first: &Member, rest: &[Access]) -> String {
    let output = format!("{resource}.{}()", first.field.name);
    if rest.is_empty() && !first.field.optional {
        return output;
    }
    let unwrap = |optional: bool| if optional { ".orElseThrow()" } else { "" };
    let step = |access: &Access| match access {
        Access::Member(member) => format!(
            ".{}(){}",
            member.field.name,
            unwrap(member.field.optional && !member.is_collection)
        ),
        Access::Index(index) => format!(".get({index})"),
        Access::Key(key) => format!(".get({})", quote(key)),
    };
    format!(
        "{output}.applyValue(value -> value{}{})",
        unwrap(first.field.optional),
        rest.iter().map(step).collect::<String>()
    )
}
