//! What a new value does to a cluster that exists, by direction and by tool.
//!
//! A field's [`Lands`](crate::field::Lands) gives the usual answer. The tables here hold the
//! exceptions: Azure's own, and then those of each tool.

mod azure;
mod conditions;
mod items;
mod tools;

pub use items::{Fate, item_verdict};

use crate::{Field, Node, Spec, catalog::Pool, node::Place, plan};

/// From the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Impact {
    InPlace,
    ReimagesNodes,
    OneWay,
    ReplacesPool,
    DeletesPool,
    ReplacesCluster,
    Refused,
}

impl Impact {
    pub fn name(self) -> &'static str {
        match self {
            Self::InPlace => "in-place",
            Self::ReimagesNodes => "reimages-nodes",
            Self::OneWay => "one-way",
            Self::ReplacesPool => "replaces-pool",
            Self::DeletesPool => "deletes-pool",
            Self::ReplacesCluster => "replaces-cluster",
            Self::Refused => "refused",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::InPlace => "In place",
            Self::ReimagesNodes => "Reimages nodes",
            Self::OneWay => "One-way",
            Self::ReplacesPool => "Replaces the pool",
            Self::DeletesPool => "Deletes the pool",
            Self::ReplacesCluster => "Replaces the cluster",
            Self::Refused => "Refused",
        }
    }

    /// Whether it destroys a pool or the cluster, or cannot be deployed.
    pub fn is_destructive(self) -> bool {
        self >= Self::ReplacesPool
    }
}

/// What deploys the change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// None in particular: the answer is what it takes to get there.
    Any,
    /// ARM JSON and Bicep, in incremental mode.
    Arm,
    /// Terraform, OpenTofu and Pulumi classic, which share a provider.
    Azurerm,
    /// Pulumi azure-native.
    Native,
    Gyro,
    /// One of the above, but nobody has said which: the answer is the worst of theirs.
    Unknown,
}

impl Tool {
    /// Those that a user can choose.
    pub const ALL: [Self; 5] = [
        Self::Any,
        Self::Arm,
        Self::Azurerm,
        Self::Native,
        Self::Gyro,
    ];

    /// The tool behind an export target's id.
    pub fn of_target(id: &str) -> Self {
        match id {
            "arm" | "bicep" => Self::Arm,
            "terraform" => Self::Azurerm,
            "gyro" => Self::Gyro,
            _ if id.starts_with("pulumi-classic") => Self::Azurerm,
            _ if id.starts_with("pulumi") => Self::Native,
            _ => Self::Any,
        }
    }

    /// As links and drafts store it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Arm => "arm",
            Self::Azurerm => "azurerm",
            Self::Native => "azure-native",
            Self::Gyro => "gyro",
            Self::Unknown => "unknown",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let mut tools = Self::ALL.into_iter().chain([Self::Unknown]);
        tools.find(|tool| tool.name() == name)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Unknown => "Not known: the worst of any tool",
            Self::Any => "Any tool",
            Self::Arm => "ARM or Bicep",
            Self::Azurerm => "Terraform or Pulumi classic",
            Self::Native => "Pulumi azure-native",
            Self::Gyro => "Gyro",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub impact: Impact,
    pub reason: String,
    /// The page that bears it out, for [`crate::field::docs_url`].
    pub source: &'static str,
    /// A safe way to the same end. Empty where none is needed.
    pub route: &'static str,
}

const NEW_POOL: &str = "Add a pool with the new settings under another name, drain the old one, then \
             remove it.";
const NEW_PRIMARY_POOL: &str = "Add a system pool with the new settings and deploy. Then drain the old one, \
     delete it with az aks nodepool delete, and make the new one primary.";
const NEW_CLUSTER: &str = "Build a second cluster under another name, move the workloads and traffic over, \
     then delete this one.";

impl Verdict {
    pub fn new(impact: Impact, reason: &str, source: &'static str) -> Self {
        let route = match impact {
            Impact::ReplacesPool => NEW_POOL,
            Impact::ReplacesCluster => NEW_CLUSTER,
            _ => "",
        };
        Self {
            impact,
            reason: reason.into(),
            source,
            route,
        }
    }

    fn by(self, route: &'static str) -> Self {
        Self { route, ..self }
    }

    /// The same change in other hands. The reason grows, and a route that is known stays.
    fn becomes(self, impact: Impact, because: &str) -> Self {
        Self {
            impact,
            reason: format!("{} {because}", self.reason),
            ..self
        }
    }
}

/// One field going from one value to another.
pub struct Move<'a> {
    pub field: &'static Field,
    /// The values that are in force, defaults included, in lower case where Azure ignores case.
    /// A list has spaces between its elements. Empty for none.
    pub old: &'a str,
    pub new: &'a str,
    /// The object that holds the field, in each design.
    pub before: Place<'a>,
    pub after: Place<'a>,
    /// Whether anything in the new design points at that object.
    pub is_in_use: bool,
    pub today: crate::Date,
}

impl<'a> Move<'a> {
    pub fn verdict(&self, tool: Tool) -> Verdict {
        let verdict = tools::verdict(tool, self, azure::verdict(self));
        match verdict.route {
            NEW_POOL if self.is_in_primary_pool() => verdict.by(NEW_PRIMARY_POOL),
            _ => verdict,
        }
    }

    fn pool(&self) -> Option<Node<'a, Pool>> {
        self.before.typed()
    }

    fn is_in_primary_pool(&self) -> bool {
        self.pool().is_some_and(is_primary)
    }

    fn specs(&self) -> [&'a Spec; 2] {
        [self.before.spec, self.after.spec]
    }
}

pub fn is_primary(pool: Node<Pool>) -> bool {
    // Ruling out user pools first spares a search of all pools for each of them.
    let may_be = pool.is(super::pool::MODE, "System") == Ok(true)
        || pool.design().has(super::design::PRIMARY_POOL) == Ok(true);
    may_be && plan::primary_pool(pool.design()) == Ok(Some(pool))
}

/// An answer for some fields, or for every field below a path, while a condition holds.
struct Case {
    fields: &'static [&'static Field],
    below: &'static [&'static str],
    when: fn(&Move) -> bool,
    impact: Impact,
    reason: &'static str,
    /// Empty where the page of the field, or of the tool, serves.
    source: &'static str,
    /// Empty where the impact's usual route serves.
    route: &'static str,
}

const fn case(fields: &'static [&'static Field], impact: Impact, reason: &'static str) -> Case {
    Case {
        fields,
        below: &[],
        when: |_| true,
        impact,
        reason,
        source: "",
        route: "",
    }
}

impl Case {
    const fn below(self, below: &'static [&'static str]) -> Self {
        Self { below, ..self }
    }

    const fn when(self, when: fn(&Move) -> bool) -> Self {
        Self { when, ..self }
    }

    const fn source(self, source: &'static str) -> Self {
        Self { source, ..self }
    }

    const fn route(self, route: &'static str) -> Self {
        Self { route, ..self }
    }

    fn fits(&self, change: &Move) -> bool {
        let is_below = self
            .below
            .iter()
            .any(|start| change.field.path.starts_with(start));
        (is_below || self.fields.contains(&change.field)) && (self.when)(change)
    }
}

/// The first case that fits decides.
fn decide(cases: &[Case], change: &Move, usual_source: &'static str) -> Option<Verdict> {
    let case = cases.iter().find(|case| case.fits(change))?;
    let source = if case.source.is_empty() {
        usual_source
    } else {
        case.source
    };
    let verdict = Verdict::new(case.impact, case.reason, source);
    Some(if case.route.is_empty() {
        verdict
    } else {
        verdict.by(case.route)
    })
}
