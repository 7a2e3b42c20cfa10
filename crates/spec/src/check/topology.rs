//! The subnets and address ranges of a design, worked out once for all the rules that read them.

use std::cell::RefCell;

use crate::{
    Cidr, Node, Path, Read,
    catalog::Design,
    plan::{Layout, Range, Ranges},
};

pub struct Topology<'a> {
    pub design: Node<'a, Design>,
    parts: Read<(Layout<'a>, Ranges<'a>)>,
    /// The addresses that fixes offer, each with the range that would move there.
    offered: RefCell<Vec<(Path, Cidr)>>,
}

impl<'a> Topology<'a> {
    pub fn of(design: Node<'a, Design>) -> Self {
        let parts = Layout::of(design.place.spec).map(|layout| {
            let ranges = Ranges::of(&layout);
            (layout, ranges)
        });
        Self {
            design,
            parts,
            offered: RefCell::default(),
        }
    }

    pub fn layout(&self) -> Read<&Layout<'a>> {
        Ok(&self.parts.as_ref().map_err(|skip| *skip)?.0)
    }

    pub fn ranges(&self) -> Read<&Ranges<'a>> {
        Ok(&self.parts.as_ref().map_err(|skip| *skip)?.1)
    }

    /// Free addresses for a range, clear of those that are offered to any other.
    pub fn offer_for(&self, range: &Range<'a>, length: u8) -> Option<Cidr> {
        let (path, mut offered) = (range.path(), self.offered.borrow_mut());
        let others: Vec<_> = (offered.iter().filter(|it| it.0 != path))
            .map(|it| it.1)
            .collect();
        let free = self.ranges().ok()?.free_for(range, length, &others)?;
        offered.push((path, free));
        Some(free)
    }
}
