use aks_client::drafts::{Browser, Refusal, Store};
use leptos::prelude::window;
use web_sys::Storage;

use super::clock;

pub struct WebStorage;

fn open(store: Store) -> Option<Storage> {
    match store {
        Store::Shared => window().local_storage(),
        Store::Tab => window().session_storage(),
    }
    .ok()?
}

impl Browser for WebStorage {
    fn read(&self, store: Store, key: &str) -> Option<String> {
        open(store)?.get_item(key).ok()?
    }

    fn write(&self, store: Store, key: &str, text: &str) -> Result<(), Refusal> {
        let storage = open(store).ok_or(Refusal::Blocked)?;
        storage.set_item(key, text).map_err(|_| Refusal::Full)
    }

    fn remove(&self, store: Store, key: &str) {
        if let Some(storage) = open(store) {
            let _ = storage.remove_item(key);
        }
    }

    fn keys(&self, store: Store) -> Vec<String> {
        let Some(storage) = open(store) else {
            return Vec::new();
        };
        let count = storage.length().unwrap_or_default();
        (0..count)
            .filter_map(|index| storage.key(index).ok()?)
            .collect()
    }

    fn now(&self) -> String {
        clock::now()
    }

    fn unique_id(&self) -> String {
        format!("{}-{}", self.now(), (js_sys::Math::random() * 1e9) as u32)
    }
}

/// Asks the browser not to clear the site's data by itself, as Safari does after a week without a visit.
pub fn ask_to_persist() {
    let manager = window().navigator().storage();
    // Pages served without TLS have none.
    if !manager.is_undefined()
        && let Ok(asked) = manager.persist()
    {
        super::settle(asked, Box::new(drop));
    }
}
