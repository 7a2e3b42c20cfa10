//! Commands for maintainers.

mod facts;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Refresh VM sizes and their zones from the JSON output of `az vm list-skus`
    Sizes(facts::Refresh),
    /// Refresh VM and disk prices from pages of the Azure Retail Prices API
    Prices(facts::Refresh),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Sizes(refresh) => refresh.sizes(),
        Command::Prices(refresh) => refresh.prices(),
    }
}
