//! Pulumi: YAML programs, and the JSON of `pulumi stack export` and `pulumi preview --json`.
//!
//! Both give resources with their inputs. Those of azure-native are ARM's but for the envelope. Those of the classic
//! provider are Terraform's under other names, and go to Terraform's reader.

mod classic;
mod config;
mod declared;
mod interpolation;
mod native;
mod options;
mod program;
mod secrets;
mod state;
mod steps;
mod token;

pub use config::is_stack_settings;
pub use program::{is_program, read_program};
pub use state::read_record;

use aks_formats::tree::Tree;

use super::address::{Address, Place};
use super::azurerm::{self, Origin};
use super::source::{Resource, Source};
use declared::Declared;

/// What to do with a program that only Pulumi can run.
pub const RUN_IT: &str = "Only Pulumi can run a program in this language. In its folder, run \
    `pulumi preview --json --show-sames > preview.json`, or `pulumi stack export > stack.json` for what is deployed, \
    and import that file.";

/// Whether the text is a Pulumi program in TypeScript, JavaScript, Python, Go, C# or Java.
pub fn is_code(text: &str) -> bool {
    const OPENINGS: [&str; 5] = [
        "import pulumi",
        "from pulumi",
        "using Pulumi",
        "open Pulumi",
        "import com.pulumi.",
    ];
    const IMPORTS: [&str; 4] = [
        "from \"@pulumi/",
        "from '@pulumi/",
        "require(\"@pulumi/",
        "require('@pulumi/",
    ];
    text.lines().map(str::trim).any(|line| {
        OPENINGS.iter().any(|opening| line.starts_with(opening))
            || IMPORTS.iter().any(|import| line.contains(import))
            || line.ends_with("/go/pulumi\"")
    })
}

/// `default_location` is the provider's own setting.
fn assemble(
    mut source: Source,
    resources: &[Declared],
    origin: Origin,
    default_location: Option<&Tree>,
) -> Source {
    let locations = declared::Locations::new(resources, default_location);
    let mut instances = Vec::new();
    for resource in resources {
        source.notes.extend(resource.note_on_name());
        let inputs = locations.complete(resource);
        match resource.token.class {
            Some(class) if !resource.token.is_native() => {
                instances.push(classic::instance(class, &resource.label, &inputs, origin))
            }
            _ if resource.token.is_pulumis_own() => {}
            _ => {
                let known = native::resource(resource, &inputs);
                source
                    .resources
                    .push(known.unwrap_or_else(|| unmodelled(resource)));
            }
        }
    }
    let classic = azurerm::read(source.format, instances);
    source.resources.extend(classic.resources);
    source.parameters.extend(classic.parameters);
    source.notes.extend(classic.notes);
    source.faults.extend(classic.faults);
    source
}

/// The report names it. Its inputs stay behind, with any secrets among them.
fn unmodelled(resource: &Declared) -> Resource {
    let address = Address::new(
        Place::of_deployment(),
        &resource.token.text,
        [Tree::text(resource.label.as_str())],
    );
    Resource::declared(
        address,
        &resource.label,
        Tree::map::<&str>([]).placed(resource.at),
    )
}
