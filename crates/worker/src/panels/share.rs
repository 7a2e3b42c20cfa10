//! Links to the design.

use aks_spec::{Spec, link, words::thousands};
use aks_views::{Action, Actions, Input};
use maud::{Markup, html};

/// Some chat and mail programs cut a link that is longer.
const SAFE_LENGTH: usize = 8_000;

pub fn share(input: &Input, site: &str, actions: &Actions) -> Markup {
    let offer = |id: &str, label: &str, baseline: Option<&Spec>| match (link::Shared {
        spec: input.spec.clone(),
        baseline: baseline.cloned(),
        name: input
            .option(aks_protocol::DRAFT_NAME)
            .unwrap_or_default()
            .into(),
        tool: Some(aks_views::tool_in(input.options)),
    })
    .encode()
    {
        Err(error) => html! { p.note.error { (error) } },
        Ok(fragment) => {
            let address = format!("{site}{fragment}");
            html! {
                .stack.tight {
                    label for=(id) { strong { (label) } }
                    .line {
                        input.mono.wide id=(id) readonly value=(address);
                        button.primary aria-label={ "Copy the " (label.to_lowercase()) }
                            data-action=(actions.add(Action::Copy(address.clone()))) { "Copy" }
                    }
                    @if address.len() > SAFE_LENGTH {
                        p.note.warning {
                            "At " (thousands(address.len() as u64)) " characters, some programs will cut it short. A file is safer."
                        }
                    }
                }
            }
        }
    };
    html! {
        .stack {
            p.muted { "The link itself holds the design, and no server sees it. Whoever opens it gets a copy of their own." }
            (offer("share-link", "Link", None))
            @if input.baseline.is_some() {
                (offer("review-link", "Review link", input.baseline))
                p.muted { "A review link holds the baseline too, and opens on the changes." }
            }
        }
    }
}
