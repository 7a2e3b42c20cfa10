//! The pools side by side.

use aks_client::pages::{Page, pools};
use aks_spec::{
    Field,
    additions::{POOL_SORTS, PoolSort},
    catalog::{auto_scale, manual_scale, pool},
    limits,
    node::Place,
    plan::{self, Span},
    words::thousands,
};
use leptos::prelude::*;

use super::{
    binding::brief,
    rows::{DuplicateButton, RemoveButton, add_row},
};
use crate::{
    panels::ProblemCount,
    state::{design, element_id, screen},
    ui::*,
};

/// Reads the pool at a position. It may be gone a moment before its view is.
fn of_pool<T: Default>(index: usize, read: impl FnOnce(Place) -> T) -> T {
    let spec = design().shown();
    spec.design()
        .place
        .below(&pools().index(index))
        .map(read)
        .unwrap_or_default()
}

pub fn pool_name(index: usize) -> String {
    of_pool(index, |pool| pool.name().into())
}

#[component]
pub fn PoolTable() -> impl IntoView {
    let count = Memo::new(|_| design().spec.read().elements(&pools()).len());
    let adder = |sort: &'static PoolSort| {
        let add = move |_| add_row(&pools(), |spec| spec.new_pool(sort));
        view! { <button type="button" class="small" aria-label=format!("Add a {} pool", sort.title) on:click=add>{sort.title}</button> }
    };
    view! {
        <div class="stack tight">
            <div class="card scroll pools">
                <table>
                    <thead>
                        <tr>
                            <th>"Pool"</th><th>"Mode"</th><th>"VM size"</th><th>"Nodes"</th><th>"Zones"</th><th>"OS"</th>
                            <th><span class="visually-hidden">"Actions"</span></th>
                        </tr>
                    </thead>
                    <tbody><Each keys=first(limits::ITEMS, count) let:index><PoolRow index /></Each></tbody>
                </table>
            </div>
            <div class="inline" id=element_id(&pools()) + "/add">
                <span class="muted">"Add a pool"</span>
                {POOL_SORTS.iter().map(adder).collect_view()}
            </div>
        </div>
    }
}

#[component]
fn PoolRow(index: usize) -> impl IntoView {
    let name = Memo::new(move |_| pool_name(index));
    let cell = |read: fn(Place) -> String| Memo::new(move |_| of_pool(index, read));
    let is_spot =
        Memo::new(move |_| of_pool(index, |it| it.is(pool::PRIORITY.field, "Spot") == Ok(true)));
    view! {
        <tr>
            <th scope="row">
                <button type="button" class="link" on:click=move |_| screen().navigate(Page::Pool(index))>{name}</button>
                <ProblemCount within=pools().index(index) />
            </th>
            <td data-label="Mode">
                {cell(|it| shown(it, pool::MODE.field))}
                <When is=is_spot><span class="badge">"Spot"</span></When>
            </td>
            <td class="mono" data-label="VM size">{cell(sizes)}</td>
            <td data-label="Nodes">{cell(nodes)}</td>
            <td data-label="Zones">{cell(|it| shown(it, pool::ZONES.field))}</td>
            <td data-label="OS">{cell(system)}</td>
            <td class="number">
                <DuplicateButton row=pools().index(index) name />
                <RemoveButton row=pools().index(index) name />
            </td>
        </tr>
    }
}

fn shown(pool: Place, field: &Field) -> String {
    let set = pool.raw(field).ok().flatten().cloned();
    let value = set.or_else(|| pool.default_value(field).ok()?);
    brief(field.kind, &value.unwrap_or_default())
}

/// The entries of a pool of virtual machines, which stand in for its own size and count.
fn scale_entries(pool: Place) -> Vec<(Place, &'static Field)> {
    let mut entries = Vec::new();
    if pool.is(pool::TYPE.field, "VirtualMachines") == Ok(true) {
        for (list, size) in [
            (pool::MANUAL_SCALES.field, manual_scale::SIZE.field),
            (pool::AUTO_SCALES.field, auto_scale::SIZE.field),
        ] {
            entries.extend(pool.rows(list).into_iter().flatten().map(|row| (row, size)));
        }
    }
    entries
}

fn sizes(pool: Place) -> String {
    let mut holders = scale_entries(pool);
    if holders.is_empty() {
        holders.push((pool, pool::VM_SIZE.field));
    }
    let sizes = holders.into_iter().map(|(place, size)| shown(place, size));
    sizes
        .collect::<Vec<_>>()
        .join(", ")
        .replace("Standard_", "")
}

fn nodes(pool: Place) -> String {
    if !scale_entries(pool).is_empty() {
        let nodes = pool.typed().and_then(|pool| plan::nodes(pool).ok());
        return nodes.map_or("?".into(), |nodes| Span::from(nodes).show(thousands));
    }
    match pool.is(pool::AUTOSCALING.field, "true") {
        Ok(true) => [pool::MIN_COUNT, pool::MAX_COUNT]
            .map(|key| shown(pool, key.field))
            .join("–"),
        _ => shown(pool, pool::COUNT.field),
    }
}

fn system(pool: Place) -> String {
    let sku = Some(shown(pool, pool::OS_SKU.field)).filter(|sku| !sku.is_empty());
    sku.unwrap_or_else(|| shown(pool, pool::OS_TYPE.field))
}
