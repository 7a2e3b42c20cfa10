//! The pools side by side.

use aks_spec::{
    Field, Value,
    additions::POOL_SORTS,
    catalog::{Section, pool},
    node::Place,
};

use super::{
    Form,
    control::{Slot, brief},
};
use crate::ui::*;

const HEADINGS: [&str; 6] = ["Pool", "Mode", "VM size", "Nodes", "Zones", "OS"];

impl Form<'_> {
    pub(super) fn pool_table(&self, slot: &Slot) -> View {
        let mut headings = el("tr", "");
        HEADINGS
            .iter()
            .for_each(|heading| headings.push(el("th", "").text(heading)));
        headings.push(el("th", "").child(span("visually-hidden", "Actions")));
        let mut body = el("tbody", "");
        for pool in self
            .spec
            .design()
            .place
            .rows(slot.field)
            .unwrap_or_default()
        {
            body.push(self.pool_row(pool));
        }
        let table = el("table", "")
            .child(el("thead", "").child(headings))
            .child(body);

        let mut adders = div("inline")
            .id(&[&slot.id, "/add"].concat())
            .child(span("muted", "Add a pool"));
        for sort in &POOL_SORTS {
            let add = button("small", sort.title).label(&["Add a ", sort.title, " pool"].concat());
            adders.push(self.add_button(add, &slot.path, Box::new(|spec| spec.new_pool(sort))));
        }
        div("stack tight")
            .child(div("card scroll pools").child(table))
            .child(adders)
    }

    fn pool_row(&self, pool: Place) -> View {
        let (app, path) = (self.app, pool.path());
        let shown = |field: &Field| {
            brief(
                field.kind,
                &pool
                    .raw(field)
                    .ok()
                    .flatten()
                    .cloned()
                    .unwrap_or_else(|| Value::from(field.default)),
            )
        };
        let nodes = match pool.is(pool::AUTOSCALING.field, "true") {
            Ok(true) => [shown(pool::MIN_COUNT.field), shown(pool::MAX_COUNT.field)].join("–"),
            _ => shown(pool::COUNT.field),
        };
        let system = Some(shown(pool::OS_SKU.field))
            .filter(|sku| !sku.is_empty())
            .unwrap_or_else(|| shown(pool::OS_TYPE.field));
        let cell = |text: &str| el("td", "").text(text);
        let spot = span("badge", "Spot").when(pool.is(pool::PRIORITY.field, "Spot") == Ok(true));
        let count = self.problem_count(&path);
        let tools = el("td", "number")
            .child(self.duplicate_button(pool))
            .child(self.remove_button(path.clone(), pool.name()));
        let open = button("link", pool.name())
            .click(move || app.navigate(Some(Section::Pools), path.clone()));
        el("tr", "")
            .child(el("th", "").attr("scope", "row").child(open).child(count))
            .child(cell(&shown(pool::MODE.field)).child(spot))
            .child(cell(shown(pool::VM_SIZE.field).trim_start_matches("Standard_")).class("mono"))
            .child(cell(&nodes))
            .child(cell(&shown(pool::ZONES.field)))
            .child(cell(&system))
            .child(tools)
    }
}
