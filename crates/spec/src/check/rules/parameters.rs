//! Parameters.

use super::prelude::*;

pub static RULES: &[Rule] = &[Rule::error(
    "secret-with-default",
    "azure-resource-manager/bicep/linter-rule-secure-parameter-default",
)
.why("A default is part of the design, so it would reach everyone who gets the link or the code.")
.design(secret_with_default)];

fn secret_with_default(design: Node<Design>, report: &mut Report) -> Read<()> {
    for path in design.place.spec.secret_defaults() {
        report
            .at(
                path.clone(),
                "A secret cannot have a default. Give its value at deployment.",
            )
            .fix("Remove the default", Edit::Remove(path));
    }
    Ok(())
}
