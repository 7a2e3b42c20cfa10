//! What drafts need of a browser.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// Shared by every tab, and kept when the browser closes.
    Shared,
    /// This tab's own; it survives a reload.
    Tab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Blocked,
    Full,
}

pub trait Browser {
    fn read(&self, store: Store, key: &str) -> Option<String>;
    fn write(&self, store: Store, key: &str, text: &str) -> Result<(), Refusal>;
    fn remove(&self, store: Store, key: &str);
    fn keys(&self, store: Store) -> Vec<String>;
    /// The present moment, as text that sorts by time.
    fn now(&self) -> String;
    /// Differs between tabs, even in the same instant.
    fn unique_id(&self) -> String;
}
