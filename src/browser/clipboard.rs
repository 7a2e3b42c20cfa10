use leptos::prelude::window;

/// Calls back with whether the text reached the clipboard.
pub fn write(text: &str, done: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    // Pages served without TLS have no clipboard.
    if clipboard.is_undefined() {
        return done(false);
    }
    super::settle(
        clipboard.write_text(text),
        Box::new(|result| done(result.is_some())),
    );
}
