//! The list of pages, with what is set and what is wrong on each.

use aks_spec::{
    Path,
    catalog::{Section, design},
};

use crate::{
    form::count_set,
    panels::count_badge,
    state::{App, route},
    ui::*,
};

/// A longer list of pools would push the other pages out of sight. Their table has them all.
const MOST_POOLS: usize = 12;

pub fn outline(app: App) -> View {
    let (spec, notes, screen) = (app.spec(), app.notes(), app.screen());
    let here = route(screen.section, &screen.open);
    let entry = |label: &str, section: Option<Section>, open: Path| {
        let fragment = route(section, &open);
        let link = el("a", "")
            .attr("href", &["#", &fragment].concat())
            .attr_if(fragment == here, "aria-current", "page");
        link.key(&fragment)
            .child(span("", label))
            .on("click", move |event| {
                event.prevent_default();
                app.navigate(section, open.clone());
            })
    };

    let mut outline =
        el("nav", "outline")
            .label("Sections")
            .child(entry("Overview", None, Path::default()));
    for section in Section::ALL {
        if let Some(heading) = heading_before(section) {
            outline.push(paragraph("", heading).key(heading));
        }
        let tally = notes.tally(&|home| home.section == section);
        let set = count_set(&spec, section);
        let set = span("set-count", &set.to_string())
            .child(span("visually-hidden", " set"))
            .when(set > 0 && tally.is_none());
        outline.push(
            entry(section.title(), Some(section), Path::default())
                .child(set)
                .child(count_badge(tally)),
        );
        if section == Section::Pools {
            for pool in spec
                .design()
                .place
                .rows(design::POOLS.field)
                .unwrap_or_default()
                .iter()
                .take(MOST_POOLS)
            {
                let path = pool.path();
                let badge = count_badge(notes.tally(&|home| home.path.starts_with(&path)));
                outline.push(
                    entry(pool.name(), Some(section), path)
                        .class("pool")
                        .child(badge),
                );
            }
        }
    }
    outline
}

fn heading_before(section: Section) -> Option<&'static str> {
    match section {
        Section::Network => Some("Networking"),
        Section::Identity => Some("Access"),
        Section::Upgrades => Some("Operations"),
        Section::Parameters => Some("Template"),
        _ => None,
    }
}
