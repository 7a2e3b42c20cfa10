//! One draft's place in the storage, as one tab knows it.

use aks_spec::Draft;

use super::{Browser, Refusal, Store, format};

pub const PREFIX: &str = "aks-designer.draft.";

#[derive(Clone, Default)]
pub struct Record {
    /// Empty until the first try at saving.
    pub key: String,
    /// The text as this tab last read or wrote it. Anything else there is another tab's doing.
    pub text: Option<String>,
}

impl Record {
    pub fn find(&self, browser: &impl Browser) -> Option<String> {
        browser.read(Store::Shared, &self.key)
    }

    /// Whether another tab has changed or deleted it.
    pub fn is_outdated(&self, browser: &impl Browser) -> bool {
        self.find(browser) != self.text
    }

    /// Moves to a new key rather than undo what another tab did.
    pub fn write(&mut self, browser: &impl Browser, draft: &Draft) -> Result<(), Refusal> {
        if self.key.is_empty() || self.is_outdated(browser) {
            self.key = [PREFIX, &browser.unique_id()].concat();
            self.text = None;
        }
        let text = format::write(draft, &browser.now());
        browser.write(Store::Shared, &self.key, &text)?;
        self.text = Some(text);
        Ok(())
    }
}
