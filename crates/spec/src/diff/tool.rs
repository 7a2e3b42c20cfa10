//! The tools that deploy a design.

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
