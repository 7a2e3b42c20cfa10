//! Routes, rules, policies and associations, which the provider has apart from the resource that they are a part of.

use std::collections::{HashMap, HashSet};

use aks_formats::tree::Tree;
use aks_providers::azurerm::ATTACHMENTS;
use aks_providers::mapping::{GROUP, PARENT_ID, PARENT_NAME};
use aks_spec::ResourceType;

use crate::address::{Address, Place};
use crate::provider::{Origin, Part};

/// Puts each back into its owner.
pub fn join_attachments<'a>(
    parts: Vec<Part<'a>>,
    merged: &mut Vec<(String, String)>,
) -> Vec<Part<'a>> {
    let (mut owners, pieces): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|part| part.kind.is_some());
    let mut positions: HashMap<String, Vec<usize>> = HashMap::new();
    for (position, owner) in owners
        .iter()
        .enumerate()
        .filter(|(_, owner)| owner.instance.origin != Origin::LookedUp)
    {
        owner
            .address
            .iter()
            .for_each(|address| positions.entry(address.key()).or_default().push(position));
    }
    let mut found: HashMap<(usize, usize), Vec<Tree>> = HashMap::new();
    let (mut strays, mut doubted) = (Vec::new(), HashSet::new());
    for piece in pieces {
        let sort = ATTACHMENTS
            .iter()
            .position(|each| each.type_name == piece.instance.type_name);
        let owner = sort
            .and_then(|sort| owner_of(&piece.body, ATTACHMENTS[sort].owner))
            .and_then(|owner| {
                let is_it = |position: &&usize| {
                    owners[**position]
                        .address
                        .as_ref()
                        .is_some_and(|own| own.matches(&owner))
                };
                positions.get(&owner.key())?.iter().find(is_it).copied()
            });
        if let Some((owner, _)) = owner.zip(sort).filter(|it| ATTACHMENTS[it.1].repeats) {
            merged.push((
                piece.instance.label.clone(),
                owners[owner].instance.label.clone(),
            ));
        }
        match owner.zip(sort) {
            Some(key) => found.entry(key).or_default().push(piece.body.without(&[
                GROUP,
                PARENT_NAME,
                PARENT_ID,
            ])),
            None => strays.push(piece),
        }
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|(key, _)| *key);
    for ((position, sort), mut items) in found {
        let (body, attachment) = (&mut owners[position].body, &ATTACHMENTS[sort]);
        let names: HashSet<String> = items.iter().filter_map(name_of).collect();
        let inline = body
            .get(&format!("properties.{}", attachment.property))
            .map_or(&[][..], Tree::items);
        items.extend(
            inline
                .iter()
                .filter(|item| name_of(item).is_some_and(|name| !names.contains(&name)))
                .cloned(),
        );
        let value = if attachment.repeats {
            Tree::list(items)
        } else {
            items.swap_remove(0)
        };
        *body = body.with(&["properties", attachment.property], value);
    }
    for stray in &strays {
        let is_open = |id: &Tree| id.as_unknown().is_some() && Address::parse(id).is_none();
        let attachment = ATTACHMENTS
            .iter()
            .find(|it| it.type_name == stray.instance.type_name);
        // It may belong to any subnet. The first such stands for all.
        if let Some(attachment) = attachment.filter(|it| !it.repeats)
            && stray.body.get(PARENT_ID).is_some_and(is_open)
            && doubted.insert(attachment.property)
        {
            for owner in owners
                .iter_mut()
                .filter(|it| it.kind == Some(attachment.owner))
            {
                owner.body =
                    maybe_attached(&owner.body, attachment.property, &stray.instance.label);
            }
        }
    }
    owners.extend(strays);
    owners
}

/// A subnet to which `source` may attach a route table, a security group or a NAT gateway.
pub fn maybe_attached(subnet: &Tree, property: &str, source: &str) -> Tree {
    match subnet.get("properties") {
        Some(own) if own.is_map() && own.get(property).is_none() => {
            subnet.with(&["properties", property, "id"], Tree::maybe_unset(source))
        }
        _ => subnet.clone(),
    }
}

/// A state has each item inside its owner too. An access policy goes by its principal.
fn name_of(item: &Tree) -> Option<String> {
    Some(item.get("name").or(item.get("objectId"))?.name_key())
}

fn owner_of(piece: &Tree, kind: ResourceType) -> Option<Address> {
    match piece.get(PARENT_ID) {
        Some(id) => Address::parse(id),
        None => Some(Address::new(
            Place::group(piece.get(GROUP)?.clone()),
            kind.arm_type(),
            [piece.get(PARENT_NAME)?.clone()],
        )),
    }
}
