//! The design's YAML in a text area.

use aks_client::yaml::YamlExchange;
use aks_spec::Editor;
use leptos::prelude::*;
use web_sys::Element;

use crate::{
    browser::page,
    state::{design, remote, screen},
    ui::*,
};

const BOX: &str = "yaml-text";

#[component]
pub fn YamlEditor() -> impl IntoView {
    let (design, client, yaml) = (design(), remote().client, remote().yaml);
    let (exchange, visited) = (yaml.exchange, screen().visited);
    let holds = move |test: fn(&YamlExchange, &Editor) -> bool| {
        test(&exchange.read(), design.workspace.read().editor())
    };
    let text = Memo::new(move |_| exchange.read().shown_text(design.workspace.read().editor()));
    let fault = Memo::new(move |_| exchange.read().answer().fault.clone());
    let marked = Memo::new(move |_| match fault.get() {
        Some(fault) => fault.line,
        None => exchange.read().line_of(visited.read().last()?),
    });
    let lines = Memo::new(move |_| text.read().split('\n').count());
    let numbers = move |from: usize, to: usize| {
        (from..=to.min(lines.get()))
            .map(|it| format!("{it}\n"))
            .collect::<String>()
    };
    let mark = move || marked.get().unwrap_or_default().min(lines.get());
    Effect::new(move || {
        if marked.get().is_some() && !page::is_focused(BOX) {
            page::after_drawing(|| page::scroll_within("yaml", "yaml-mark"));
        }
    });
    view! {
        <div class="yaml-editor" aria-busy=move || ((design.last_key.is_waiting() || !holds(YamlExchange::is_fresh)) && !client.read().has_failed()).then_some("true")>
            <div id="yaml">
                <pre aria-hidden="true">
                    <span>{move || numbers(1, mark().saturating_sub(1))}</span>
                    <span id="yaml-mark" class:error=move || fault.read().is_some()>{move || numbers(mark().max(1), mark())}</span>
                    <span>{move || numbers(mark() + 1, usize::MAX)}</span>
                </pre>
                // As large as its text, so that it scrolls together with the numbers.
                <textarea
                    id=BOX
                    wrap="off"
                    aria-label="The design as YAML"
                    aria-describedby="yaml-status"
                    aria-invalid=move || fault.read().is_some().then_some("true")
                    rows=move || lines.get() + 1
                    cols=move || text.read().split('\n').map(str::len).max().unwrap_or_default() + 4
                    readonly=move || !holds(YamlExchange::takes_typing)
                    on:input=move |event| yaml.type_in(&page::typed(&event))
                    on:blur=move |_| design.end_typing()
                    use:follows={text}
                    {..not_prose()}
                ></textarea>
            </div>
            <Status />
        </div>
    }
}

fn follows(control: Element, text: Memo<String>) {
    Effect::new(move || page::set_long_value(&control, &text.read()));
}

fn go_to(line: usize) {
    page::select_line(BOX, line);
    page::scroll_within("yaml", "yaml-mark");
}

/// Below the text, which would jump while it is typed if this were above it.
#[component]
fn Status() -> impl IntoView {
    let (design, exchange) = (design(), remote().yaml.exchange);
    let told = Memo::new(move |_| {
        let exchange = exchange.read();
        (
            exchange.answer().fault.clone(),
            exchange.answer().secret_lines.first().copied(),
        )
    });
    let draw = move |told| {
        match told {
        (Some(aks_protocol::YamlFault { message, line }), _) => view! {
            <p class="note error small">
                {message} " The form does not follow until this is mended. "
                {line.map(|line| view! {
                    <button type="button" class="link" on:click=move |_| go_to(line)>"Go to the line"</button> " · "
                })}
                <button type="button" class="link" on:click=move |_| design.with_editor(Editor::discard_typed_yaml)>"Discard the typing"</button>
            </p>
        }
        .into_any(),
        (None, Some(line)) => view! {
            <p class="note warning small">{format!("The comment on line {line} holds a secret. Drafts and downloads cut it off there.")}</p>
        }
        .into_any(),
        (None, None) => view! { <p class="muted small">"You can edit this text. The form follows it."</p> }.into_any(),
    }
    };
    view! { <div id="yaml-status" role="status"><Afresh on=told children=draw /></div> }
}
