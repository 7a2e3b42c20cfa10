//! Which fields a page holds, and which of them show.

use std::ptr;

use aks_spec::{
    Field, Kind, Path, Spec, Value,
    additions::CADENCES,
    catalog::{Cluster, Design, Section, design, maintenance},
    field::{Group, Scoped},
    node::Place,
};

use super::Form;
use crate::{
    state::{Filter, section_of},
    ui::*,
};

/// Groups of fields, each with the object that holds their values.
pub type Groups<'a> = Vec<(Place<'a>, &'static Group)>;

/// The cluster's own settings, then what the design creates around it.
pub fn section_groups(spec: &Spec, section: Section) -> Groups<'_> {
    let mut groups = Groups::new();
    for (place, scope) in [
        (spec.cluster().place, Cluster::SCOPE),
        (spec.design().place, Design::SCOPE),
    ] {
        for group in scope
            .groups
            .iter()
            .filter(|group| section_of(group) == Some(section))
        {
            // Where the cluster goes matters more than its rarer settings.
            let position = if ptr::eq(*group, &design::PLACEMENT) {
                1
            } else {
                groups.len()
            };
            groups.insert(position.min(groups.len()), (place, *group));
        }
    }
    groups
}

/// The groups of an object that a field holds.
pub fn scope_groups<'a>(object: Place<'a>, holder: &Field) -> Groups<'a> {
    let groups = holder.kind.scope().map_or(&[][..], |scope| scope.groups);
    groups.iter().map(|group| (object, *group)).collect()
}

/// How many of a section's fields are set. Each row of a list counts as one.
pub fn count_set(spec: &Spec, section: Section) -> usize {
    let mut count = 0;
    for (place, group) in section_groups(spec, section)
        .iter()
        .filter(|(_, group)| group.section.is_some())
    {
        for field in group.fields {
            count += match (field.kind, place.raw(field)) {
                (Kind::Rows(_), Ok(Some(Value::List(rows)))) => rows.len(),
                (_, value) => usize::from(matches!(value, Ok(Some(_)))),
            };
        }
    }
    count
}

fn in_form_order(group: &Group) -> Vec<&'static Field> {
    let mut fields = group.fields.to_vec();
    fields.retain(|field| *field != design::FORMAT.field);
    // The table of pools leads its page.
    if let Some(table) = fields
        .iter()
        .position(|field| *field == design::POOLS.field)
    {
        fields.swap(0, table);
    }
    fields
}

impl<'a> Form<'a> {
    /// `outermost` groups are those of the page itself, as opposed to those of a row on it.
    pub(super) fn groups(&self, groups: &[(Place<'a>, &'static Group)], outermost: bool) -> View {
        let mut list = div("groups");
        for (place, group) in groups {
            // A schedule shows the fields of the one way in which it repeats.
            let is_cadence = CADENCES
                .iter()
                .any(|(cadence, _)| ptr::eq(*cadence, *group));
            let in_use = is_cadence.then(|| super::special::is_in_use(place, group));
            let mut fields = div("fields");
            for field in in_form_order(group) {
                let path = place.at(field);
                if self.shows(place, field, &path, in_use) {
                    fields.push(self.field(*place, group, field, path).key(field.path));
                }
            }
            if ptr::eq(*group, &maintenance::WINDOW) {
                fields.push(self.cadence_row(place).key("cadence"));
            }
            let fields = fields.unless_empty();
            if !fields.is_nothing() {
                let title = if group.title.is_empty() && outermost {
                    "File"
                } else {
                    group.title
                };
                let is_repeat = self
                    .screen
                    .section
                    .is_some_and(|section| section.title() == title);
                let heading = el(if outermost { "h2" } else { "h3" }, "")
                    .class_if(is_repeat, "visually-hidden")
                    .text(title);
                list.push(
                    div("group")
                        .key(title)
                        .child(heading.when(!title.is_empty()))
                        .child(fields),
                );
            }
        }
        match list.unless_empty() {
            list if list.is_nothing() => paragraph(
                "empty",
                "Nothing is set here. Choose All to see every field.",
            ),
            list => list,
        }
    }

    fn shows(&self, place: &Place, field: &Field, path: &Path, essential: Option<bool>) -> bool {
        let is_essential =
            || essential.unwrap_or(field.essential) && place.applies(field) != Ok(false);
        match self.screen.filter {
            Filter::All => true,
            Filter::Essentials if is_essential() => true,
            _ => {
                self.spec.tree().at(path).is_some()
                    || self
                        .screen
                        .visited
                        .iter()
                        .any(|visited| visited.starts_with(path))
                    || self
                        .notes
                        .problems()
                        .any(|(_, home)| home.path.starts_with(path))
            }
        }
    }
}
