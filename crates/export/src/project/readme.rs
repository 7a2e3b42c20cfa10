//! The README of an exported project.

use aks_formats::project::{DESIGN_FILE, README_FILE, RECORD_FILE, SIGNATURE};

use super::{File, Project, workflow};
use crate::print::{Writer, visible};

/// Users' text appears only inside code blocks, where Markdown gives it no meaning.
pub(crate) fn readme(
    title: &str,
    project: &Project,
    gaps: &[String],
    link: Option<&str>,
    with_workflow: bool,
) -> File {
    let mut page = Writer::new("");
    page.line(&format!("# AKS cluster: {title}"));
    paragraph(
        &mut page,
        &format!("{SIGNATURE} Read what the tool plans to change before you confirm it."),
    );

    if !gaps.is_empty() {
        paragraph(&mut page, "## Left out");
        paragraph(
            &mut page,
            "These settings of the design are not in this project:",
        );
        let gaps: Vec<String> = gaps.iter().map(|gap| visible(gap)).collect();
        code_block(&mut page, "text", &gaps.join("\n"));
    }

    paragraph(&mut page, "## Deploy");
    paragraph(
        &mut page,
        "Sign in with `az login`, choose the subscription with `az account set`, then run in bash:",
    );
    code_block(&mut page, "sh", &project.commands.join("\n"));

    paragraph(&mut page, "## Connect");
    paragraph(
        &mut page,
        "`az aks install-cli` installs kubectl and kubelogin, and `az aks get-credentials` points them at the cluster.\n\
         Where the cluster uses Entra sign-in, you must also be in one of its administrator groups or, with Azure RBAC, hold\n\
         a role on it such as Azure Kubernetes Service RBAC Cluster Admin.",
    );

    if let Some(pipeline) = project.pipeline.as_ref().filter(|_| with_workflow) {
        paragraph(&mut page, "## Deploy from GitHub Actions");
        paragraph(
            &mut page,
            &format!(
                "`{}` runs when you start it by hand. It signs in as an identity that has a federated\n\
                 credential for the subject `repo:OWNER/REPO:environment:azure`. That identity needs the Contributor role, and\n\
                 Role Based Access Control Administrator if the design assigns roles. Set these in the `azure` environment:",
                workflow::FILE_NAME
            ),
        );
        page.blank();
        for (name, secret) in pipeline.settings() {
            page.line(&format!(
                "- `{name}` ({})",
                if secret { "secret" } else { "variable" }
            ));
        }
    }

    paragraph(&mut page, "## Change the design");
    paragraph(
        &mut page,
        &format!(
            "`{DESIGN_FILE}` holds the design. Edit it, or open it in AKS Designer, and export again. `{RECORD_FILE}` lets\n\
             `aks-designer export --out` tell which files you have edited, so that it does not replace them. Commit both."
        ),
    );
    if let Some(link) = link {
        paragraph(&mut page, "This link opens the design as it was exported:");
        code_block(&mut page, "text", &visible(link));
    }
    page.finish(README_FILE)
}

fn paragraph(page: &mut Writer, text: &str) {
    page.blank();
    page.line(text);
}

/// The fence is longer than any run of backticks inside it.
fn code_block(page: &mut Writer, language: &str, text: &str) {
    let longest_run = text
        .split(|character| character != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    paragraph(page, &format!("{fence}{language}\n{text}\n{fence}"));
}
