//! The list of pages, with what is set and what is wrong on each.

use aks_client::pages::{Page, count_set, pools};
use aks_spec::catalog::Section;
use leptos::prelude::*;

use crate::{
    form::pool_name,
    panels::{CountBadge, ProblemCount},
    state::{design, screen},
    ui::*,
};

/// A longer list of pools would push the other pages out of sight. Their table has them all.
const MOST_POOLS: usize = 12;

#[component]
pub fn Outline() -> impl IntoView {
    let section = |section| view! { <SectionEntry section /> };
    view! {
        <nav class="outline" aria-label="Sections">
            <Entry page=Page::Overview><span>"Overview"</span></Entry>
            {Section::ALL.into_iter().map(section).collect_view()}
        </nav>
    }
}

#[component]
fn SectionEntry(section: Section) -> impl IntoView {
    let (design, page) = (design(), Page::Section(section));
    let groups = page.groups();
    let tally = Memo::new(move |_| {
        design
            .findings
            .read()
            .tally(&|home| home.section == section)
    });
    let set = Memo::new(move |_| count_set(&design.spec.read(), &groups));
    view! {
        {heading_before(section).map(|heading| view! { <p>{heading}</p> })}
        <Entry page>
            <span>{section.title()}</span>
            <When is=move || set.get() != 0 && tally.get().is_none()>
                <span class="set-count">{move || set.get().to_string()}<span class="visually-hidden">" set"</span></span>
            </When>
            <CountBadge tally />
        </Entry>
        {(section == Section::Pools).then(|| view! { <PoolEntries /> })}
    }
}

#[component]
fn PoolEntries() -> impl IntoView {
    let count = Memo::new(|_| design().spec.read().elements(&pools()).len());
    view! {
        <Each keys=first(MOST_POOLS, count) let:index>
            <Entry page=Page::Pool(index) class:pool=true>
                <span>{Memo::new(move |_| pool_name(index))}</span>
                <ProblemCount within=pools().index(index) />
            </Entry>
        </Each>
    }
}

#[component]
fn Entry(page: Page, children: Children) -> impl IntoView {
    let screen = screen();
    let open = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        screen.navigate(page);
    };
    view! {
        <a href=format!("#{}", page.fragment()) aria-current=move || (screen.page.get() == page).then_some("page") on:click=open>
            {children()}
        </a>
    }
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
