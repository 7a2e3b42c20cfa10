//! Lists and maps of plain values.

use aks_spec::{Edit, Kind, Map, Step};
use leptos::prelude::*;

use super::{Control, ParameterButton};
use crate::{
    browser::page,
    form::binding::Binding,
    state::{design, element_id, screen},
    ui::*,
};

/// Far more than Azure takes. A link could hold enough to stall the page.
const MOST_LINES: usize = 1_000;

#[component]
pub fn ListControl(binding: Binding, element: &'static Kind) -> impl IntoView {
    let count = Memo::new(move |_| binding.items().len());
    let add = move |()| {
        let path = binding.path().index(count.get());
        design().edit(&[Edit::Set(path.clone(), "".into())]);
        page::focus_soon(element_id(&path));
    };
    let line = move |index: usize| {
        let item = binding.element(
            Step::Index(index),
            *element,
            format!("{} {}", binding.label(), index + 1),
        );
        view! { <div class="line"><Item binding item /></div> }
    };
    view! { <Collection binding count add><Each keys=first(MOST_LINES, count) children=line /></Collection> }
}

#[component]
pub fn MapControl(binding: Binding, element: &'static Kind) -> impl IntoView {
    let count = Memo::new(move |_| binding.entries().len());
    let add = move |()| {
        let path = binding.path().key("");
        if binding.entries().get("").is_none() {
            design().edit(&[Edit::Set(path.clone(), "".into())]);
        }
        page::focus_soon(element_id(&path) + "/key");
    };
    let item = move |key: String| {
        let label = format!("{}: value of {key}", binding.label());
        view! { <Item binding item=binding.element(Step::Key(key.into()), *element, label) /> }
    };
    let line = move |index| {
        let key = Memo::new(move |_| binding.key_at(index));
        view! { <div class="line"><KeyBox binding index key /><Afresh on=key children=item /></div> }
    };
    view! { <Collection binding count add><Each keys=first(MOST_LINES, count) children=line /></Collection> }
}

#[component]
fn Collection(
    binding: Binding,
    count: Memo<usize>,
    #[prop(into)] add: Callback<()>,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="collection" role="group" {..binding.group()}>
            <div class="lines">{children()}</div>
            <LeftOut count shown=MOST_LINES />
            <When is=move || count.get() < MOST_LINES>
                <button type="button" class="link" aria-label=format!("Add to {}", binding.label()) on:click=move |_| add.run(())>"Add"</button>
            </When>
        </div>
    }
}

#[component]
fn Item(binding: Binding, item: Binding) -> impl IntoView {
    view! {
        <Control binding=item />
        <ParameterButton binding=item />
        <IconButton symbol="×" meaning=format!("Remove {}", item.label()) on:click=move |_| binding.remove(item.path()) />
    }
}

/// Renames an entry of a map and keeps its place. It never takes another entry's key.
#[component]
pub fn KeyBox(binding: Binding, index: usize, key: Memo<String>) -> impl IntoView {
    let rename = move |event: web_sys::Event| {
        let (typed, entries) = (page::typed(&event), binding.entries());
        let is_taken = typed != key.get() && entries.get(&typed).is_some();
        page::complain(
            &event,
            if is_taken {
                "Another entry has this name."
            } else {
                ""
            },
        );
        if !is_taken {
            let renamed = entries.iter().enumerate().map(|(other, (key, value))| {
                (
                    if other == index { &typed } else { key }.into(),
                    value.clone(),
                )
            });
            design().type_in(Edit::Set(
                binding.path(),
                Map::from_unique(renamed.collect()).into(),
            ));
        }
    };
    let leave = move |event: web_sys::FocusEvent| {
        let typed = page::typed(&event);
        // A control that is taken off the page loses the focus too.
        if let Some(kept) = key.try_get().filter(|kept| *kept != typed) {
            page::complain(&event, "");
            page::control(&event).set_value(&kept);
            screen().warn(&format!("Another entry is called \"{typed}\", so this one is called \"{kept}\". Rename or remove it."));
        }
    };
    view! {
        <TextInput
            text=key
            attr:class="mono"
            attr:id=move || element_id(&binding.path().key(&key.read())) + "/key"
            attr:aria-label=format!("{}: name {}", binding.label(), index + 1)
            attr:placeholder="name"
            on:input=rename
            on:blur=leave
        />
    }
}
