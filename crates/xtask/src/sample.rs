//! Prints specs made from the catalogue, for tools outside Rust.

use std::io::Write;

use aks_spec::sample;
use serde_json::json;

#[derive(clap::Args)]
pub struct Sample {
    /// One line for each field, {"path": …, "spec": …}, in place of one spec that sets them all
    #[arg(long)]
    each: bool,
}

impl Sample {
    pub fn print(self) -> anyhow::Result<()> {
        let mut out = std::io::stdout().lock();
        if !self.each {
            return Ok(writeln!(out, "{}", sample::every_field().to_json())?);
        }
        for one in sample::one_field_each() {
            writeln!(
                out,
                "{}",
                json!({ "path": one.spec.show(&one.path), "spec": one.spec.tree() })
            )?;
        }
        Ok(())
    }
}
