//! The ID that each resource has in Azure, from what is known before a deployment.

use std::collections::HashMap;

use aks_providers::name::Name;
use aks_spec::ResourceType;

use crate::graph::{Graph, Node, Resource, Term};

/// A design does not say which subscription it is in.
#[derive(Clone, Copy)]
pub(super) enum Subscription<'a> {
    SignedIn,
    Known(&'a str),
    Asked,
}

pub(super) fn assign(graph: &mut Graph, subscription: Subscription) {
    let subscription = match subscription {
        Subscription::SignedIn => Term::SubscriptionId,
        Subscription::Known(id) => Term::text(id),
        Subscription::Asked => {
            let description = "The ID of the subscription that holds the cluster.";
            Term::Parameter(graph.ask("subscriptionId", description))
        }
    };
    let mut resources = std::mem::take(&mut graph.resources);
    let created = resources
        .iter()
        .find(|resource| resource.kind == ResourceType::ResourceGroup);
    let group = created.map_or_else(|| term_of(Some(&graph.resource_group)), Resource::own_name);
    let group = Term::concat([
        Term::text("/subscriptions/"),
        subscription,
        Term::text("/resourceGroups/"),
        group,
    ]);

    let mut ids: HashMap<Name, Term> = HashMap::new();
    for resource in &mut resources {
        let kind = resource.kind;
        let scope = match term_of(resource.body.get("scope")) {
            Term::Reference(scope, _) => ids.get(&scope),
            _ => None,
        };
        let existing = resource.elsewhere.as_ref().map(|place| &place.parent_id);
        let parent = resource.parent.as_ref().and_then(|it| ids.get(it));
        let id = match (kind, parent.or(existing)) {
            (ResourceType::ResourceGroup, _) => group.clone(),
            // Whoever made it gave it a random name.
            (ResourceType::RoleAssignment, _) => {
                let description =
                    "The ID of the existing role assignment, from az role assignment list --all.";
                Term::Parameter(graph.ask(&format!("{} id", resource.name.snake()), description))
            }
            (_, Some(parent)) => below(parent, kind.segment(), resource.own_name()),
            (_, None) => {
                let segment = format!("providers/{}", kind.arm_type());
                below(scope.unwrap_or(&group), &segment, resource.own_name())
            }
        };
        ids.insert(resource.name.clone(), id.clone());
        resource.lifecycle.import_id = Some(id);
    }
    graph.resources = resources;
}

pub(crate) fn below(parent: &Term, segment: &str, name: Term) -> Term {
    Term::concat([parent.clone(), Term::text(format!("/{segment}/")), name])
}

fn term_of(node: Option<&Node>) -> Term {
    node.and_then(Node::term).cloned().unwrap_or(Term::text(""))
}
