//! Makes the page whole by itself, so that it shows and takes typing after one round trip.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use sha2::{Digest, Sha256};

const EARLY_SCRIPT: &str = include_str!("../../../web/early.js");
const STYLESHEET: &str = "<link rel=\"stylesheet\" href=\"./";

/// Moves the site's stylesheets into the page, and adds the first screen and its script.
pub fn finish(built: &str, site: &Path) -> Result<String> {
    let (mut page, mut style) = (String::new(), String::new());
    for line in built
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("<!--"))
    {
        match line.strip_prefix(STYLESHEET) {
            Some(rest) => {
                let file = site.join(
                    rest.split('"')
                        .next()
                        .context("a stylesheet has an address")?,
                );
                style += &fs::read_to_string(&file)?;
                fs::remove_file(file)?;
            }
            None => page.extend([line, "\n"]),
        }
    }
    let style = minifier::css::minify(&style)
        .map_err(anyhow::Error::msg)?
        .to_string();
    let early = minified_script(EARLY_SCRIPT)?;
    let first_screen = aks_designer_app::first_screen();
    for (mark, addition) in [
        ("script-src", format!(" {}", permit(&early))),
        ("style-src", format!(" {}", permit(&style))),
        (
            "</title>",
            format!("\n<script>{early}</script>\n<style>{style}</style>"),
        ),
        (
            "id=\"boot\"",
            format!(" data-service-worker=\"./{}\"", crate::SERVICE_WORKER),
        ),
        (
            "<div id=\"root\">",
            format!("<div id=\"first-screen\">{first_screen}</div>"),
        ),
    ] {
        ensure!(page.contains(mark), "index.html has lost {mark}");
        page = page.replacen(mark, &format!("{mark}{addition}"), 1);
    }
    Ok(page)
}

/// What the content security policy needs in order to allow exactly this inline text.
fn permit(inline: &str) -> String {
    format!("'sha256-{}'", STANDARD.encode(Sha256::digest(inline)))
}

pub fn minified_script(script: &str) -> Result<String> {
    Ok(minifier::js::minify(script)
        .map_err(anyhow::Error::msg)?
        .to_string())
}
