//! Random users in several tabs. Each piece of work is a word that no later action overwrites.

use std::collections::BTreeSet;

use aks_spec::{Draft, Spec, link};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::support::{Profile, Tab, named, set};

const TABS: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Action {
    Edit,
    /// An import and a preset alike.
    OpenDesign,
    OpenOwnLink,
    Copy,
    OpenOther(usize),
    Delete(usize),
    Reload,
    NewTab,
    SaveTimer,
    StorageEvent,
    FillOrFreeStorage,
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    let plain = vec![
        Edit,
        Edit,
        Edit,
        OpenDesign,
        OpenOwnLink,
        Copy,
        Reload,
        NewTab,
        SaveTimer,
        SaveTimer,
        StorageEvent,
        StorageEvent,
        FillOrFreeStorage,
    ];
    prop_oneof![
        13 => prop::sample::select(plain),
        2 => (0..8_usize).prop_map(OpenOther),
        2 => (0..8_usize).prop_map(Delete),
    ]
}

fn words(draft: &Draft) -> BTreeSet<String> {
    let specs = draft.baseline.iter().chain([&draft.spec]);
    let text: String = specs.map(Spec::to_json).collect();
    let words = text.split('"').filter(|word| word.starts_with("work"));
    words.map(String::from).collect()
}

#[derive(Default)]
struct World {
    profile: Profile,
    tabs: Vec<(Profile, Tab)>,
    /// The work that must still be in some draft.
    owed: BTreeSet<String>,
    /// Drafts that were asked for, less those deleted.
    fewest: isize,
    /// How often anyone asked for a draft or made an edit, less the drafts deleted.
    most: isize,
}

impl World {
    fn play(&mut self, step: usize, index: usize, action: Action) {
        let (browser, tab) = &mut self.tabs[index];
        let word = format!("work{step}");
        let other = |tab: &Tab, which: usize| {
            let others = tab.others();
            others.get(which % others.len().max(1)).cloned()
        };
        let mut new_drafts = 0;
        match action {
            Action::Edit => {
                set(tab, &format!("cluster.tags.t{step}"), &word);
                self.owed.insert(word);
                self.most += 1;
            }
            Action::OpenDesign => {
                let baseline = format!("{word}-deployed");
                tab.open_new(Draft {
                    baseline: Some(named(&baseline)),
                    ..named(&word).into()
                });
                self.owed.extend([word, baseline]);
                new_drafts = 1;
            }
            Action::OpenOwnLink => {
                tab.open_new(link::decode(&link::encode(&tab.draft()).unwrap()).unwrap());
                new_drafts = 1;
            }
            Action::Copy => {
                tab.copy();
                self.most += 1;
                new_drafts = 1;
            }
            Action::OpenOther(which) => {
                if let Some(other) = other(tab, which) {
                    tab.open(&other.key);
                }
            }
            Action::Delete(which) => {
                if let Some(other) = other(tab, which) {
                    self.owed = &self.owed - &words(&other.draft.unwrap());
                    tab.delete(&other.key);
                    new_drafts = -1;
                }
            }
            // The browser asks before leaving work behind, and this user stays.
            Action::Reload | Action::NewTab if !tab.save() => {}
            Action::Reload => *tab = browser.load(),
            Action::NewTab => {
                *browser = browser.other_tab();
                *tab = browser.load();
            }
            Action::SaveTimer => _ = tab.save(),
            Action::StorageEvent => tab.follow_other_tabs(),
            Action::FillOrFreeStorage => browser.is_full.set(!browser.is_full.get()),
        }
        self.fewest += new_drafts;
        self.most += new_drafts;
    }
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_design_is_lost_except_by_delete(steps in prop::collection::vec((0..TABS, action()), 1..40)) {
        let mut world = World::default();
        for _ in 0..TABS {
            let browser = world.profile.other_tab();
            world.tabs.push((browser.clone(), browser.load()));
        }
        for (step, (tab, action)) in steps.into_iter().enumerate() {
            world.play(step, tab, action);
        }
        world.profile.is_full.set(false);
        for (_, tab) in &mut world.tabs {
            tab.follow_other_tabs();
            prop_assert!(tab.save());
        }
        let drafts = world.profile.drafts();
        let kept: BTreeSet<_> = drafts.iter().flat_map(words).collect();
        prop_assert_eq!(world.owed.difference(&kept).next(), None);
        prop_assert!((world.fewest..=world.most).contains(&(drafts.len() as isize)));
    }
}
