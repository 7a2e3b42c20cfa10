//! Parameters, environments and dismissed findings.

pub use dismissal::Dismissal;
pub use environment::Environment;
pub use parameter::Parameter;

pub(in crate::catalog) mod top_level {
    use super::*;
    use crate::catalog::{Design, prelude::*};

    fields! { Design, TEMPLATE, Some(Section::Parameters), "Parameters", "azure-resource-manager/templates/parameters";
        /// Values given at deployment. Any field can take one, and a secret must.
        PARAMETERS: Rows<Parameter> = rows("parameters", "Parameters").essential();
    }

    fields! { Design, STAGES, Some(Section::Parameters), "Environments", "azure-resource-manager/templates/parameter-files";
        /// Sets of values for the parameters, such as dev and prod. Each is checked, and deployed as a cluster of its own.
        ENVIRONMENTS: Rows<Environment> = rows("environments", "Environments").essential();
    }

    fields! { Design, DISMISSALS, Some(Section::Parameters), "Dismissed findings", "aks/best-practices";
        /// Warnings and advice that you have weighed and set aside. An error cannot be dismissed.
        DISMISSED: Rows<Dismissal> = rows("dismissed", "Dismissed");
    }
}

pub mod parameter {
    use crate::catalog::prelude::*;

    fields! { scope Parameter, "parameter", "azure-resource-manager/templates/parameters";
        /// What the value is called in templates and configuration.
        NAME: Text = text("name", "Name", &format::ANY).required();
        /// The kind of value. A secret is kept out of logs and state where the tool can do so.
        TYPE: Text =
            choice("type", "Type", "string=Text|securestring=Secret|int=Whole number|bool=True or false|array=List|object=Object|secureobject=Secret object")
                .default("string").essential();
        /// Shown to whoever deploys the design.
        DESCRIPTION: Text = text("description", "Description", &format::FREE_TEXT).essential();
        /// Used when no value is given. A secret cannot have one.
        DEFAULT: Raw = declare("default", "Default", Kind::Any)
            .when(TYPE, "string|int|bool|array|object");
        /// A default that ARM and Bicep work out, such as resourceGroup().location. Other tools ask for the value.
        EXPRESSION: Text = text("expression", "ARM expression", &format::FREE_TEXT)
            .docs("azure-resource-manager/templates/template-expressions");
    }
}

pub mod environment {
    use crate::catalog::prelude::*;

    fields! { scope Environment, "environment", "azure-resource-manager/templates/parameter-files";
        /// Names its file of values, its state and its jobs in an export.
        NAME: Text = text("name", "Name", &format::ENVIRONMENT).required();
        /// By the name of each parameter. One that is left out has its default, and null leaves a field unset. Never a secret.
        VALUES: Entries = declare("values", "Values", Kind::Map(&Kind::Any)).essential();
        /// The Terraform workspace or Pulumi stack that it is deployed in, if not its name. `default` is the state of a project that had no environments.
        STATE: Text = text("state", "State", &format::ENVIRONMENT);
    }
}

pub mod dismissal {
    use crate::catalog::prelude::*;

    fields! { scope Dismissal, "dismissal", "aks/best-practices";
        /// The id of the rule.
        RULE: Text = text("rule", "Rule", &format::ANY).required();
        /// The one place where it is dismissed. Left empty, it is dismissed everywhere.
        PATH: Text = text("path", "Path", &format::FREE_TEXT).essential();
        /// Why it does not apply, for whoever reads the design next.
        REASON: Text = text("reason", "Reason", &format::FREE_TEXT).required();
    }
}
