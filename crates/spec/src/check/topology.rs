//! The subnets and address ranges of a design, worked out once for all the rules that read them.

use crate::{
    Node, Read,
    catalog::Design,
    plan::{Layout, Ranges},
};

pub struct Topology<'a> {
    pub design: Node<'a, Design>,
    parts: Read<(Layout<'a>, Ranges<'a>)>,
}

impl<'a> Topology<'a> {
    pub fn of(design: Node<'a, Design>) -> Self {
        let parts = Layout::of(design.place.spec).map(|layout| {
            let ranges = Ranges::of(&layout);
            (layout, ranges)
        });
        Self { design, parts }
    }

    pub fn layout(&self) -> Read<&Layout<'a>> {
        Ok(&self.parts.as_ref().map_err(|skip| *skip)?.0)
    }

    pub fn ranges(&self) -> Read<&Ranges<'a>> {
        Ok(&self.parts.as_ref().map_err(|skip| *skip)?.1)
    }
}
