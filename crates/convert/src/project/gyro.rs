//! A Gyro project.

use super::{File, Project};
use crate::dialect::gyro::{Configuration, PROVIDER_VERSION, configuration};
use crate::graph::Graph;
use crate::print::Writer;
use crate::print::gyro::Gyro;
use crate::program::ExprKind;

/// Starts the comment that names the region in the main file, so that an import of that file alone can find it.
pub const REGION_COMMENT: &str = "Region, as set in .gyro/init.gyro: ";

pub fn generate(graph: Graph) -> Project {
    let Configuration {
        program,
        region,
        gaps,
    } = configuration(graph);
    let gyro = Gyro::new(&program);
    let mut main = Writer::new("    ");
    if let Some(region) = &region
        && let ExprKind::Text(name) = &region.kind
    {
        main.mark(region.origin.as_ref());
        main.comment("#", &format!("{REGION_COMMENT}{name}"));
    }
    gyro.write(&mut main);

    let mut init = Writer::new("    ");
    init.line("@repository: 'https://artifactory.psdops.com/gyro-releases'");
    init.line(&format!(
        "@plugin: 'gyro:gyro-azure-provider:{PROVIDER_VERSION}'"
    ));
    for parameter in program
        .parameters
        .iter()
        .filter(|parameter| parameter.default.is_none())
    {
        init.blank();
        parameter
            .description
            .iter()
            .for_each(|text| init.comment("#", text));
        if parameter.secret {
            init.comment(
                "#",
                "A secret: once it is here, keep this file out of version control.",
            );
        }
        init.comment("#", &format!("{}: ''", gyro.variable(&parameter.name)));
    }
    init.blank();
    init.block("@credentials 'azure::credentials'", "@end\n", |out| {
        region
            .iter()
            .for_each(|region| out.line(&format!("region: {}", gyro.inline(region))));
        out.line("credential-file-path: 'azure.properties'");
    });

    let commands = [
        "# Gyro does not use that sign-in. Put a service principal's subscription, tenant, client and key",
        "# in .gyro/azure.properties, and give each commented-out variable of .gyro/init.gyro its value.",
        "gyro up main.gyro",
    ];
    Project {
        files: vec![
            main.finish("main.gyro"),
            init.finish(".gyro/init.gyro"),
            File::new(".gitignore", ".gyro/azure.properties\n"),
        ],
        gaps,
        commands: commands.map(str::to_owned).into(),
        pipeline: None,
    }
}
