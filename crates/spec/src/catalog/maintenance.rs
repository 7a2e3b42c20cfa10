//! A maintenance configuration.

use super::prelude::*;

fields! { scope Maintenance, "maintenance window", "aks/planned-maintenance";
    /// Which kind of maintenance this schedule governs.
    NAME: Text = text("name", "Applies to", &format::ANY).required();
}
