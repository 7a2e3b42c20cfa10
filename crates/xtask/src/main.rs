//! Commands for maintainers.

mod facts;
mod generate;
mod sample;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Write the field reference, the rule reference and the JSON Schema
    Generate(generate::Generate),
    /// Print a spec that sets every field
    Sample(sample::Sample),
    /// Refresh VM sizes and their zones from the JSON output of `az vm list-skus`
    Sizes(facts::Refresh),
    /// Refresh VM and disk prices from pages of the Azure Retail Prices API
    Prices(facts::Refresh),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Generate(generate) => generate.run(),
        Command::Sample(sample) => sample.print(),
        Command::Sizes(refresh) => refresh.sizes(),
        Command::Prices(refresh) => refresh.prices(),
    }
}
