//! The form: one page for each section of the catalogue, and one for each pool.

mod collection;
mod control;
mod fields;
mod link;
mod pools;
mod row;
mod rows;
mod special;

use aks_spec::{
    Edit, Path, Spec, Step,
    catalog::{Section, design},
    field::Group,
    node::Place,
};
pub use fields::count_set;

use crate::{
    panels::host,
    state::{Answers, App, Filter, Notes, Screen, element_id, route},
    ui::*,
};

/// What every part of a page is drawn from.
struct Form<'a> {
    app: App,
    spec: &'a Spec,
    screen: &'a Screen,
    notes: &'a Notes,
    answers: &'a Answers,
}

pub fn page(app: App) -> View {
    let (spec, screen, notes, answers) = (app.spec(), app.screen(), app.notes(), app.answers());
    let form = Form {
        app,
        spec: &spec,
        screen: &screen,
        notes: &notes,
        answers: &answers,
    };
    let content = match screen.section {
        _ if screen.opening => div("page").child(title("Opening the link…")),
        None => div("page")
            .child(div("page-head").child(title("Overview")))
            .child(host(app, "overview")),
        Some(section) => match form.open_pool().filter(|_| section == Section::Pools) {
            Some(pool) => form.pool_page(pool),
            None => form.section_page(section),
        },
    };
    // The key keeps one page's controls from being reused for another's.
    el("main", "")
        .id("form")
        .child(content.key(&route(screen.section, &screen.open)))
}

fn title(text: &str) -> View {
    el("h1", "")
        .id("page-title")
        .attr("tabindex", "-1")
        .text(text)
}

impl<'a> Form<'a> {
    fn open_pool(&self) -> Option<Place<'a>> {
        let Step::Index(index) = self.screen.open.get(1)? else {
            return None;
        };
        self.spec
            .design()
            .place
            .rows(design::POOLS.field)
            .ok()?
            .get(*index)
            .copied()
    }

    fn section_page(&self, section: Section) -> View {
        let groups = fields::section_groups(self.spec, section);
        let head = div("page-head")
            .child(title(section.title()))
            .child(self.filter(&groups));
        let mut page = div("page").child(head);
        if section == Section::Basics {
            // Findings on the design or the cluster as a whole, and on properties that no field holds.
            for whole in [Path::default(), Path::of(design::CLUSTER.field.path)] {
                page.push(self.notes_at(&whole));
            }
        }
        let panel = || {
            self.screen
                .page_panel()
                .map_or(NOTHING, |name| host(self.app, name))
        };
        match section {
            Section::Pools => page.child(self.groups(&groups, true)).child(panel()),
            _ => page.child(panel()).child(self.groups(&groups, true)),
        }
    }

    fn pool_page(&self, pool: Place<'a>) -> View {
        let (app, path) = (self.app, pool.path());
        let groups = fields::scope_groups(pool, design::POOLS.field);
        let to_table = move || app.navigate(Some(Section::Pools), Path::default());
        let remove = Edit::Remove(path.clone());
        let tools = div("inline")
            .child(button("link", "‹ All node pools").click(to_table))
            .child(self.duplicate_button(pool).class("pushed"))
            .child(button("small", "Remove").click(move || {
                app.edit(std::slice::from_ref(&remove));
                to_table();
            }));
        div("page")
            .child(tools)
            .child(
                div("page-head")
                    .child(title(&["Pool ", pool.name()].concat()))
                    .child(self.filter(&groups)),
            )
            .child(self.notes_at(&path))
            .child(
                self.groups(&groups, true)
                    .id(&[&element_id(&path), "/form"].concat()),
            )
    }

    fn filter(&self, groups: &[(Place, &Group)]) -> View {
        let app = self.app;
        let all = format!(
            "All {}",
            groups
                .iter()
                .map(|(_, group)| group.fields.len())
                .sum::<usize>()
        );
        let mut choices = div("segmented")
            .attr("role", "group")
            .label("Fields to show");
        for (filter, label) in [
            (Filter::Essentials, "Essentials"),
            (Filter::Set, "Set"),
            (Filter::All, &all),
        ] {
            choices.push(
                button("", label)
                    .state("aria-pressed", self.screen.filter == filter)
                    .click(move || {
                        let mut screen = app.change_screen();
                        screen.filter = filter;
                        screen.visited.clear();
                    }),
            );
        }
        choices
    }
}
