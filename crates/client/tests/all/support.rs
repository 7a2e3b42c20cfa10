//! A browser whose tabs share one storage.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use aks_client::drafts::{Browser, Refusal, Store, Workspace};
use aks_spec::{Edit, Path, Spec};

type Storage = Rc<RefCell<BTreeMap<String, String>>>;
pub type Tab = Workspace<Profile>;

#[derive(Clone, Default)]
pub struct Profile {
    pub shared: Storage,
    own: Storage,
    clock: Rc<Cell<u32>>,
    pub is_full: Rc<Cell<bool>>,
}

impl Profile {
    /// The same storage, as another tab sees it.
    pub fn other_tab(&self) -> Self {
        Self {
            own: Storage::default(),
            ..self.clone()
        }
    }

    pub fn load(&self) -> Tab {
        let mut tab = Workspace::new(self.clone(), named("starter"));
        tab.restore();
        tab
    }

    /// Every stored draft, the oldest first, as a new tab reads it.
    pub fn drafts(&self) -> Vec<aks_spec::Draft> {
        let mut listed = Workspace::new(self.clone(), Spec::default()).others();
        listed.sort_by(|a, b| a.key.cmp(&b.key));
        listed.into_iter().filter_map(|it| it.draft).collect()
    }

    fn store(&self, store: Store) -> &Storage {
        match store {
            Store::Shared => &self.shared,
            Store::Tab => &self.own,
        }
    }
}

impl Browser for Profile {
    fn read(&self, store: Store, key: &str) -> Option<String> {
        self.store(store).borrow().get(key).cloned()
    }

    fn write(&self, store: Store, key: &str, text: &str) -> Result<(), Refusal> {
        if self.is_full.get() && store == Store::Shared {
            return Err(Refusal::Full);
        }
        self.store(store)
            .borrow_mut()
            .insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, store: Store, key: &str) {
        self.store(store).borrow_mut().remove(key);
    }

    fn keys(&self, store: Store) -> Vec<String> {
        self.store(store).borrow().keys().cloned().collect()
    }

    fn now(&self) -> String {
        self.clock.set(self.clock.get() + 1);
        format!("{:06}", self.clock.get())
    }

    fn unique_id(&self) -> String {
        self.now()
    }
}

pub fn named(name: &str) -> Spec {
    Spec::default().with(&[Edit::Set(Path::of("cluster.name"), name.into())])
}

pub fn set(tab: &mut Tab, path: &str, value: &str) {
    tab.editor_mut()
        .apply(&[Edit::Set(Path::of(path), value.into())]);
}
