//! `For` with its types erased. Each use of `For` itself would compile another copy of Leptos's list diff.

use std::sync::Arc;

use leptos::prelude::*;

type Row = Arc<dyn Fn(usize) -> AnyView + Send + Sync>;

fn keyed_rows(keys: Signal<Vec<usize>>, row: Row) -> AnyView {
    view! { <For each=move || keys.get() key=|key| *key children=move |key| row(key) /> }.into_any()
}

/// A view for each key, which lasts for as long as its key does.
#[component]
pub fn Each<V: IntoView + 'static>(
    #[prop(into)] keys: Signal<Vec<usize>>,
    children: impl Fn(usize) -> V + Send + Sync + 'static,
) -> impl IntoView {
    keyed_rows(keys, Arc::new(move |key| children(key).into_any()))
}

/// Draws anew when the value changes, so that no control is reused for another purpose.
#[component]
pub fn Afresh<T: Clone + Send + Sync + 'static, V: IntoView + 'static>(
    on: Memo<T>,
    children: impl Fn(T) -> V + Send + Sync + 'static,
) -> impl IntoView {
    let changes = Memo::new(move |last: Option<&Vec<usize>>| {
        on.track();
        vec![last.map_or(0, |last| last[0] + 1)]
    });
    keyed_rows(
        changes.into(),
        Arc::new(move |_| children(on.get_untracked()).into_any()),
    )
}
