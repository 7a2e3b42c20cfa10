use aks_spec::Date;
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsValue;

pub fn today() -> Date {
    let now = js_sys::Date::new_0();
    Date::new(
        now.get_full_year() as u16,
        now.get_month() as u8 + 1,
        now.get_date() as u8,
    )
}

/// The present moment, as text that sorts by time.
pub fn now() -> String {
    js_sys::Date::new_0().to_iso_string().into()
}

/// A moment from [`now`], as the user's locale writes it.
pub fn readable(moment: &str) -> String {
    let moment = js_sys::Date::new(&moment.into());
    moment
        .to_locale_string("default", &JsValue::UNDEFINED)
        .into()
}

/// Differs between tabs, even in the same instant.
pub fn unique_id() -> String {
    format!("{}-{}", now(), (js_sys::Math::random() * 1e9) as u32)
}

/// Dropping the result cancels the task.
#[inline(never)]
pub fn after(milliseconds: u32, task: Box<dyn FnOnce()>) -> Timeout {
    Timeout::new(milliseconds, task)
}
