//! Built-in roles by name, for providers that take one.

use aks_providers::mapping::ROLE_NAME;
use aks_spec::facts;

use crate::graph::{Data, Node, Term};

/// A role that we do not know keeps its ID.
pub fn name_role(assignment: &mut Node) {
    let name = |role: &Node| match role.term()?.parts().last()? {
        Term::Text(id) => facts::role_name(id.rsplit('/').next()?),
        _ => None,
    };
    if let Some(role) =
        assignment.take_if("properties.roleDefinitionId", |role| name(role).is_some())
    {
        let data = Data::Leaf(Term::text(name(&role).unwrap_or_default()));
        assignment.fill(ROLE_NAME, Node { data, ..role });
    }
}
