//! Turns the first design into JSON, so that the app needs no YAML reader.

use std::{env, error::Error, fs, path::Path};

const STARTER: &str = "examples/starter.yaml";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={STARTER}");
    let design: serde_json::Value = serde_saphyr::from_str(&fs::read_to_string(STARTER)?)?;
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("starter.json"),
        design.to_string(),
    )?)
}
