//! A graph as Gyro's resources.

use std::collections::HashSet;

use aks_providers::gyro::{ONE_OR_SEVERAL, RESOURCES};
use aks_providers::mapping::GROUP;
use aks_providers::name::Name;
use aks_spec::catalog::design;
use aks_spec::{Path, ResourceType};

use super::cluster::Cluster;
use super::resolver::Resolver;
use crate::dialect::mapping::Mapper;
use crate::dialect::role::name_role;
use crate::gap::Gap;
use crate::graph::{Data, Graph, Node, Resource, Term};
use crate::program::{Argument, ArgumentKind, Declaration, Program, Role, Step};

pub struct Configuration {
    pub program: Program,
    /// Gyro has one region, in its credentials, for all resources.
    pub region: Option<Argument>,
    pub gaps: Vec<Gap>,
}

pub fn configuration(mut graph: Graph) -> Configuration {
    let subscription = graph.ask(
        "subscriptionId",
        "The ID of the subscription that is deployed to.",
    );
    let known = graph
        .resources
        .iter()
        .filter(|resource| RESOURCES.iter().any(|(kind, ..)| *kind == resource.kind));
    let subnets = graph
        .resources
        .iter()
        .filter(|resource| resource.kind == ResourceType::Subnet);
    let subnets = subnets.filter_map(|subnet| {
        Some((
            subnet.name.clone(),
            (
                subnet.parent.clone()?,
                subnet.body.get("name")?.term()?.clone(),
            ),
        ))
    });
    let resolver = Resolver {
        subnets: subnets.collect(),
        kinds: known
            .map(|resource| (resource.name.clone(), resource.kind))
            .collect(),
        subscription,
    };
    let mut mapper = Mapper::new(
        "Gyro",
        resolver,
        &graph.parameters,
        std::mem::take(&mut graph.gaps),
    );
    if graph.is_protected() {
        mapper.gaps.push(Gap::new(
            Path::of(design::PROTECT.field.path),
            "Gyro cannot protect a resource from deletion.",
        ));
    }
    let region = Cluster::prepare(&mut graph, &mut mapper);
    nest_subnets(&mut graph.resources);

    let mut declarations: Vec<Declaration> = Vec::new();
    let mut declared = HashSet::new();
    for mut resource in graph.resources {
        resource.body.fill(GROUP, graph.resource_group.clone());
        resource.body.take_if("location", |own| {
            Some(&own.data) == region.as_ref().map(|region| &region.data)
        });
        resource.depends_on.retain(|name| declared.contains(name));
        if let Some(declaration) = declare(resource, &mut mapper) {
            declared.insert(declaration.name.clone());
            declarations.push(declaration);
        }
    }

    // The credentials cannot see the variables of a configuration file.
    let region = region.and_then(|region| {
        let default = graph
            .parameters
            .iter()
            .find(|each| region.term() == Some(&Term::Parameter(each.name.clone())));
        if default.is_some_and(|it| it.origin.is_some() && it.default.is_some()) {
            let origin = Some(Path::of(design::LOCATION.field.path));
            let settled = mapper.settle(crate::graph::Node { origin, ..region })?;
            return mapper.expr(&settled);
        }
        mapper.expr(
            default
                .and_then(|parameter| parameter.default.as_ref())
                .unwrap_or(&region),
        )
    });
    let mut program = Program {
        parameters: graph.parameters,
        declarations,
        ..Program::default()
    };
    let used = program.used_names();
    let is_region = |name: &Name| {
        region
            .as_ref()
            .is_some_and(|region| region.kind == ArgumentKind::Parameter(name.clone()))
    };
    program
        .parameters
        .retain(|parameter| used.contains(&parameter.name) || is_region(&parameter.name));
    Configuration {
        program,
        region,
        gaps: mapper.gaps,
    }
}

fn declare(mut resource: Resource, mapper: &mut Mapper<Resolver>) -> Option<Declaration> {
    let Some((_, type_name, table)) = RESOURCES.iter().find(|(kind, ..)| *kind == resource.kind)
    else {
        let reason = match resource.derived {
            true if resource.kind != ResourceType::FirewallRuleGroup => {
                "Gyro cannot create the resources that collect this data.".to_owned()
            }
            _ => format!("Gyro has no resource for {}.", resource.kind.arm_type()),
        };
        mapper.gaps.push(resource.gap(reason));
        return None;
    };
    let body = &mut resource.body;
    match resource.kind {
        ResourceType::NetworkSecurityGroup => list_single_values(body),
        ResourceType::RoleAssignment => name_role(body),
        _ => {}
    }
    let gaps_before = mapper.gaps.len();
    let mut arguments = mapper.arguments(table, body);
    body.take(GROUP);
    body.take_if("properties.principalType", |kind| {
        kind.as_text() == Some("ServicePrincipal")
    });
    if resource.kind == ResourceType::RoleAssignment && arguments.len() < table.len() {
        mapper.gaps.truncate(gaps_before);
        mapper.gaps.push(resource.gap(
            "Gyro cannot assign the role that this calls for: it takes only built-in roles, for principals and scopes that it can refer to.",
        ));
        return None;
    }
    for argument in &mut arguments {
        read_as_text(&mut argument.value, argument.name == "scope");
    }
    mapper.refuse_rest(body);
    Some(Declaration {
        origin: Some(resource.origin),
        comment: resource.comment,
        depends_on: resource.depends_on,
        ..Declaration::new(resource.name, Role::Resource, type_name, arguments)
    })
}

/// Where text is wanted, a resource itself will not do: a scope needs its ID, and a longer ID its group's name.
fn read_as_text(value: &mut Argument, wants_id: bool) {
    match &mut value.kind {
        ArgumentKind::Attribute(_, steps) if steps.is_empty() && wants_id => {
            *steps = Step::parse("id")
        }
        ArgumentKind::Concat(parts) => {
            for part in parts {
                if let ArgumentKind::Attribute(_, steps) = &mut part.kind
                    && steps.is_empty()
                {
                    *steps = Step::parse("name");
                }
            }
        }
        ArgumentKind::List(items) => items.iter_mut().for_each(|item| read_as_text(item, false)),
        ArgumentKind::Object(arguments) => arguments
            .iter_mut()
            .for_each(|argument| read_as_text(&mut argument.value, false)),
        _ => {}
    }
}

fn nest_subnets(resources: &mut Vec<Resource>) {
    let mut subnets: Vec<_> = resources
        .extract_if(.., |resource| resource.kind == ResourceType::Subnet)
        .map(|mut subnet| {
            if subnet.body.get("properties.addressPrefix").is_none()
                && let Some(Node {
                    data: Data::List(prefixes),
                    ..
                }) = subnet.body.get_mut("properties.addressPrefixes")
                && !prefixes.is_empty()
            {
                let first = prefixes.remove(0);
                subnet.body.fill("properties.addressPrefix", first);
            }
            subnet
        })
        .collect();
    for network in resources
        .iter_mut()
        .filter(|resource| resource.kind == ResourceType::VirtualNetwork)
    {
        let own = subnets.extract_if(.., |it| it.parent.as_ref() == Some(&network.name));
        network
            .body
            .fill("properties.subnets", Node::list(own.map(|it| it.body)));
    }
}

fn list_single_values(group: &mut Node) {
    let rules = group
        .get_mut("properties.securityRules")
        .map_or(&mut [][..], Node::items_mut);
    for rule in rules
        .iter_mut()
        .filter_map(|rule| rule.get_mut("properties"))
    {
        for (one, several) in ONE_OR_SEVERAL {
            rule.take_if(several, |list| {
                list.term().is_none() && list.items().is_empty()
            });
            if rule.get(several).is_none()
                && let Some(value) = rule.take(one)
            {
                rule.fill(several, Node::list([value]));
            }
        }
    }
}
