//! `For` and `Show` with their types erased. Each direct use would compile another copy of them.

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
    // Merely tracked, the memo would first run while drawing, and that would count as a change.
    let changes = count_runs(Box::new(move || drop(on.read())));
    keyed_rows(
        changes,
        Arc::new(move |_| children(on.get_untracked()).into_any()),
    )
}

fn count_runs(follow: Box<dyn Fn() + Send + Sync>) -> Signal<Vec<usize>> {
    let count = Memo::new(move |last: Option<&Vec<usize>>| {
        follow();
        vec![last.map_or(0, |last| last[0] + 1)]
    });
    count.into()
}

#[component]
pub fn When(#[prop(into)] is: Signal<bool>, children: ChildrenFn) -> impl IntoView {
    view! { <Show when=move || is.get()>{children()}</Show> }
}
