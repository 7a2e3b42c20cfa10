//! The languages whose files are known by name, since they lead to others.

use crate::outline::Outline;
use crate::sources::path::ends_in;
use crate::{az, bicep, hcl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Terraform,
    Bicep,
    BicepValues,
    Script,
    Markdown,
}

impl Language {
    pub fn of(path: &str) -> Option<Self> {
        const ENDINGS: [(Language, &[&str]); 6] = [
            (
                Language::Terraform,
                &[".tf", ".tofu", ".tf.json", ".tofu.json"],
            ),
            (Language::Bicep, &[".bicep"]),
            (Language::BicepValues, &[".bicepparam"]),
            (Language::Script, az::BASH),
            (Language::Script, az::POWERSHELL),
            (Language::Markdown, az::PAGES),
        ];
        let found = ENDINGS.iter().find(|(_, endings)| ends_in(path, endings));
        found.map(|(language, _)| *language)
    }

    pub(super) fn outline(self, path: &str, text: &str) -> Outline {
        match self {
            Self::Terraform => hcl::outline(path, text),
            Self::Bicep | Self::BicepValues => bicep::outline(path, text),
            Self::Script | Self::Markdown => az::outline(path, text),
        }
    }
}
