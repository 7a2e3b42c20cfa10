//! Every field of a design, declared once. Keys are in a module named for their scope:
//! `design::LOCATION`, `cluster::NAME`, `pool::MODE`, `subnet::ADDRESS_PREFIX`.

pub mod api_version;

pub mod cluster;
pub mod defaults;
pub mod design;
pub mod maintenance;
pub mod outside;
pub mod pool;

mod surroundings;
pub mod target;
pub mod tree;

use std::sync::OnceLock;

pub use cluster::{Cluster, rows::*};
pub use design::Design;
pub use maintenance::{Maintenance, rows::*};
pub use pool::{Pool, rows::*};

pub use surroundings::*;

pub use crate::section::Section;

use crate::{
    Field, Kind, Step,
    field::{Scope, Scoped},
};

/// What a file of declarations needs.
mod prelude {
    pub use std::net::IpAddr;

    pub use super::{Section, defaults, target};
    pub use crate::{Cidr, Kind, ResourceType, field::*, format};

    /// The list that holds the resources of a type.
    pub const fn resources<S: Scoped>(
        kind: ResourceType,
        label: &'static str,
    ) -> Declaration<Rows<S>> {
        assert!(
            !kind.key().is_empty(),
            "the type's row in resource_type/table.rs gives it no key"
        );
        let list = rows(kind.key(), label);
        match kind.definition().held {
            crate::resource_type::Held::Inline => list.enveloped(),
            _ => list,
        }
    }
}

/// The top-level lists: pools, subnets, parameters and so on.
pub fn collections() -> impl Iterator<Item = &'static Field> {
    Design::SCOPE
        .fields()
        .filter(|field| matches!(field.kind, Kind::Rows(_)))
}

/// Every field with its dotted path from the root, such as `nodePools.maxPods`.
pub fn fields_by_path() -> &'static [(String, &'static Field)] {
    fn add(scope: &Scope, prefix: &str, all: &mut Vec<(String, &'static Field)>) {
        for field in scope.fields() {
            all.push(([prefix, field.path].concat(), field));
            if let Some(inner) = field.kind.scope() {
                add(inner, &[prefix, field.path, "."].concat(), all);
            }
        }
    }
    static ALL: OnceLock<Vec<(String, &'static Field)>> = OnceLock::new();
    ALL.get_or_init(|| {
        let mut all = Vec::new();
        add(Design::SCOPE, "", &mut all);
        all
    })
}

/// What the catalogue says of a place in a spec.
#[derive(Clone, Copy)]
pub struct Located {
    /// The innermost field that holds the place.
    pub field: &'static Field,
    /// The field's kind or, inside it, that of an element. A row is a `Kind::Object`.
    pub kind: Kind,
}

/// `None` for an unknown property, and for a mere holder of fields such as `cluster.sku`.
pub fn locate(path: &[Step]) -> Option<Located> {
    locate_in(Design::SCOPE, path)
}

fn locate_in(scope: &Scope, path: &[Step]) -> Option<Located> {
    let (field, mut rest) = scope
        .fields()
        .find_map(|field| Some((field, below(field, path)?)))?;
    let mut kind = field.kind;
    while let Some((step, deeper)) = rest.split_first() {
        kind = match (kind, step) {
            (Kind::Object(scope), _) => return locate_in(scope, rest),
            (Kind::Rows(scope), Step::Index(_)) | (Kind::NamedRows(scope), Step::Key(_)) => {
                Kind::Object(scope)
            }
            (Kind::List(element), Step::Index(_)) | (Kind::Map(element), Step::Key(_)) => *element,
            (Kind::Any, _) => Kind::Any,
            _ => return None,
        };
        rest = deeper;
    }
    Some(Located { field, kind })
}

/// The rest of a path that starts with the field's own keys.
pub(crate) fn below<'a>(field: &Field, path: &'a [Step]) -> Option<&'a [Step]> {
    field
        .path
        .split('.')
        .try_fold(path, |path, key| match path {
            [Step::Key(first), rest @ ..] if **first == *key => Some(rest),
            _ => None,
        })
}
