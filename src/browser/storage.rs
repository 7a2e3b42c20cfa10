use leptos::prelude::window;
use web_sys::Storage;

#[derive(Clone, Copy)]
pub enum Store {
    /// Shared by every tab, and kept when the browser closes.
    Browser,
    /// This tab's own; it survives a reload.
    Tab,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Refusal {
    Blocked,
    Full,
}

impl Store {
    fn open(self) -> Option<Storage> {
        match self {
            Self::Browser => window().local_storage(),
            Self::Tab => window().session_storage(),
        }
        .ok()?
    }

    pub fn read(self, key: &str) -> Option<String> {
        self.open()?.get_item(key).ok()?
    }

    pub fn write(self, key: &str, text: &str) -> Result<(), Refusal> {
        let storage = self.open().ok_or(Refusal::Blocked)?;
        storage.set_item(key, text).map_err(|_| Refusal::Full)
    }

    pub fn remove(self, key: &str) {
        if let Some(storage) = self.open() {
            let _ = storage.remove_item(key);
        }
    }

    pub fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else {
            return Vec::new();
        };
        let count = storage.length().unwrap_or_default();
        (0..count)
            .filter_map(|index| storage.key(index).ok()?)
            .collect()
    }
}
