//! `import` and `link`: any input as a spec, or as a link.

use aks_convert::targets;
use aks_spec::{Spec, link};
use anyhow::{Context, Result};

use crate::{
    Verdict,
    input::{Input, Reading},
    output::print,
};

#[derive(clap::Args)]
pub struct Import {
    /// A spec, any file that imports, a share link, or - for standard input
    input: Input,
    #[arg(long, default_value = "yaml", value_parser = ["yaml", "json"])]
    format: String,
    /// Add the pools, network or maintenance windows that `az` printed to this design
    #[arg(long, value_name = "DESIGN")]
    into: Option<Input>,
}

impl Import {
    pub fn run(self, reading: &Reading) -> Result<Verdict> {
        let open = self
            .into
            .map(|design| reading.design(&design))
            .transpose()?;
        let spec = reading
            .design_into(&self.input, open.as_ref().map(|open| &open.spec))?
            .spec;
        let target = targets::find(&self.format).context("no such format")?;
        print(&target.export(&spec, &targets::Options::default()).main.text)?;
        Ok(Verdict::Fine)
    }
}

#[derive(clap::Args)]
pub struct Link {
    /// A spec, any file that imports, a share link, or - for standard input
    input: Input,
    #[command(flatten)]
    site: Site,
}

impl Link {
    pub fn run(self, reading: &Reading) -> Result<Verdict> {
        let imported = reading.design(&self.input)?;
        print(&self.site.link(&imported.spec, imported.baseline.as_ref())?)?;
        Ok(Verdict::Fine)
    }
}

#[derive(clap::Args)]
pub struct Site {
    /// Where the app is served
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    base: String,
}

impl Site {
    pub fn link(&self, spec: &Spec, baseline: Option<&Spec>) -> Result<String> {
        let page = self.base.split('#').next().unwrap_or_default();
        Ok(format!("{page}{}", link::encode(spec, baseline)?))
    }
}
