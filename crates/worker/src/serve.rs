//! Connects a worker to the page. Each message is a list: JSON text, then any files.

use aks_protocol::{GREETING, Response, Wire, decode, encode};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::Reply;

#[wasm_bindgen]
extern "C" {
    type MessageEvent;

    #[wasm_bindgen(method, getter)]
    fn data(this: &MessageEvent) -> Array;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &JsValue);
}

pub fn serve<R: Wire>(mut answer: impl FnMut(R, &[Vec<u8>], Reply) + 'static) {
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let mut parts = event.data().into_iter();
        let request = parts.next().and_then(|text| decode(&text.as_string()?));
        let files: Vec<_> = parts
            .map(|file| file.unchecked_into::<Uint8Array>().to_vec())
            .collect();
        match request {
            Some(request) => answer(request, &files, &reply),
            // Anything but an answer tells the page that this worker is of no use to it.
            None => post_message(&JsValue::NULL),
        }
    });
    let _ = js_sys::Reflect::set(
        &js_sys::global(),
        &"onmessage".into(),
        &listener.into_js_value(),
    );
    post_message(&GREETING.into());
}

fn reply(response: Response, file: &[u8]) {
    post_message(&Array::of2(
        &encode(&response).into(),
        &Uint8Array::from(file),
    ));
}
