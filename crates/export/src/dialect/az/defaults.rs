//! Where the defaults of `az` and of Azure differ, and what may be left out since it is Azure's.

use aks_providers::az::Command;
use aks_spec::{Path, catalog};

use super::{Dialect, NO_FLAG};
use crate::dialect::mapping::known;
use crate::gap::Gap;
use crate::graph::Node;

impl Dialect<'_> {
    /// What Azure uses at this path of the design where nothing is sent.
    pub(super) fn default_at(&self, path: &Path) -> Option<String> {
        let field = catalog::locate(path)?.field;
        let holder = path.len().checked_sub(field.path.split('.').count())?;
        let is_field = Path::from(&path[..holder]).join(field.path) == *path;
        let place = self
            .design
            .design()
            .place
            .below(&path[..holder])
            .filter(|_| is_field)?;
        place
            .default_value(field)
            .ok()??
            .scalar()
            .map(str::to_owned)
    }

    /// Spells out Azure's default for each field that `az` would give another.
    pub(super) fn pin_defaults(&self, command: &Command, of_pool: bool, item: &mut Node) {
        let Some(origin) = item.origin.clone() else {
            return;
        };
        let flags = command
            .all_flags()
            .filter(|it| it.1 == of_pool)
            .map(|it| it.0);
        let mut chosen = Vec::new();
        for flag in flags.chain(aks_providers::az::ADDONS) {
            chosen.extend(flag.default.map(|value| (flag.path, value)));
            if item.get(flag.path).and_then(Node::as_bool) == Some(true) {
                chosen.extend(flag.implies);
            }
        }
        for (path, value) in chosen {
            if let Some(own) = self
                .default_at(&origin.clone().join(path))
                .filter(|it| it != value)
            {
                item.fill(path, own.as_str());
            }
        }
    }

    /// Each value that no flag took is a gap, unless Azure uses it anyway.
    pub(super) fn leave(&mut self, item: &Node) {
        item.for_each_leaf(&mut |leaf, term| {
            let Some(path) = &leaf.origin else {
                return;
            };
            let same = self.default_at(path).zip(known(term));
            if !same.is_some_and(|(default, own)| default.eq_ignore_ascii_case(own)) {
                self.gaps.push(Gap::new(path.clone(), NO_FLAG));
            }
        });
    }
}
