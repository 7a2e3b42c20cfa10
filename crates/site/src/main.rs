//! Turns what Trunk built into a release: the first screen drawn into the page, the files in a
//! folder named after their contents, and a service worker that knows them all.

mod page;

use std::{env, fs, path::Path};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

const PAGE: &str = "index.html";
/// Browsers and editors remember these addresses, so they stay the same in every release.
const FIXED: [&str; 3] = ["icon.svg", "manifest.json", "spec.schema.json"];
const SERVICE_WORKER: &str = "service-worker.js";

fn main() -> Result<()> {
    let site = env::var("TRUNK_STAGING_DIR").context("Trunk runs this after a release build")?;
    let site = Path::new(&site);
    let page = page::finish(&fs::read_to_string(site.join(PAGE))?, site)?;
    fs::write(site.join(PAGE), &page)?;

    let mut files = list(site)?;
    for script in files
        .iter()
        .filter(|file| file.ends_with(".js"))
        .map(|file| site.join(file))
    {
        fs::write(
            &script,
            page::minified_script(&fs::read_to_string(&script)?)?,
        )?;
    }
    let mut digest = Sha256::new();
    for file in &files {
        digest.update(fs::read(site.join(file))?);
    }
    let folder = format!("release-{:.12x}", digest.finalize());

    let mut page = page;
    for file in files
        .iter_mut()
        .filter(|file| !FIXED.contains(&file.as_str()))
    {
        let moved = format!("{folder}/{file}");
        fs::create_dir_all(site.join(&moved).parent().context("a file has a folder")?)?;
        fs::rename(site.join(&file), site.join(&moved))?;
        page = page.replace(&format!("\"./{file}\""), &format!("\"./{moved}\""));
        *file = moved;
    }
    fs::remove_dir(site.join("regions"))?;
    // The service worker stores the copy in the folder, which a later release cannot overwrite.
    fs::write(site.join(&folder).join(PAGE), &page)?;
    fs::write(site.join(PAGE), &page)?;

    let release = serde_json::json!({ "folder": folder, "files": files });
    let script = format!(
        "const RELEASE = {release};\n{}",
        include_str!("../../../web/service-worker.js")
    );
    Ok(fs::write(site.join(SERVICE_WORKER), script)?)
}

/// Every file below the folder, by its address within it.
fn list(folder: &Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(
                entry
                    .path()
                    .strip_prefix(folder)?
                    .to_string_lossy()
                    .replace('\\', "/"),
            );
        }
    }
    Ok(files)
}
