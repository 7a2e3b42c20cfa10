//! Gyro configuration files.

mod cursor;
mod statements;
mod values;

use std::collections::HashSet;

use aks_formats::project::REGION_COMMENT;
use aks_formats::text::ReadError;
use aks_formats::tree::Tree;
use aks_providers::gyro::{LINKED, NETWORK, ONE_OR_SEVERAL, PRIVATE, RESOURCES, RESULTS, SUBNET};
use aks_spec::ResourceType;

use super::inventory::Inventory;
use super::provider::{Provider, change_at, prefer_single};
use super::report::{Note, NoteKind};
use crate::reader::{Attempt, Contents, Input};

const GYRO: Provider = Provider {
    table: |type_name| {
        RESOURCES
            .iter()
            .find(|(_, name, _)| *name == type_name)
            .map(|(kind, _, table)| (Some(*kind), *table))
    },
    result: |kind, path| {
        RESULTS
            .iter()
            .find(|(own, _, name)| (*own, *name) == (kind, path))
            .map(|(_, attribute, _)| *attribute)
    },
    quoted_results: |_| Vec::new(),
    linked: |type_name| Some(LINKED.iter().find(|(_, name)| *name == type_name)?.0),
    unremarkable: "",
    filled_in: "",
};

/// Whether a line starts a resource of the Azure provider.
fn is_gyro(text: &str) -> bool {
    text.lines().any(|line| {
        line.trim_start()
            .strip_prefix("azure::")
            .is_some_and(|rest| rest.contains([' ', '\t']))
    })
}

pub fn read(input: &Input) -> Attempt {
    is_gyro(input.text).then(|| resources(input).map(Contents::from))
}

fn resources(input: &Input) -> Result<Inventory, ReadError> {
    let file = statements::parse(cursor::Cursor::new(input.file, input.text))?;
    let mut labels = HashSet::new();
    if let Some(twin) = file
        .instances
        .iter()
        .find(|instance| !labels.insert(&instance.label))
    {
        return Err(ReadError::at(
            twin.values.at(),
            "Gyro refuses a second resource of the same type and name.",
        ));
    }
    let commented = input
        .text
        .lines()
        .find_map(|line| line.strip_prefix("# ")?.strip_prefix(REGION_COMMENT))
        .map(|name| Tree::text(name.trim()));
    let region = file
        .region
        .or(commented)
        .unwrap_or_else(|| Tree::opaque("the region of the credentials in .gyro/init.gyro"));

    let mut inventory = Inventory {
        format: "a Gyro configuration",
        notes: file.notes,
        ..Inventory::default()
    };
    for mut part in GYRO.read(&file.instances, &mut inventory.notes) {
        part.body = match part.kind {
            Some(ResourceType::Cluster) => {
                cluster(&part.body, &part.instance.label, &mut inventory.notes)
            }
            Some(ResourceType::NetworkSecurityGroup) => {
                change_at(&part.body, "properties.securityRules", |rules| {
                    rules.map_children(rule)
                })
            }
            Some(ResourceType::PublicIp) if part.body.text_at("sku.name") == Some("Basic") => {
                part.body.with(
                    &["properties", "publicIPAllocationMethod"],
                    Tree::text("Dynamic"),
                )
            }
            _ => part.body,
        };
        if part.kind != Some(ResourceType::RoleAssignment) {
            part.body = part.body.with(&["location"], region.clone());
        }
        part.add_to(&mut inventory);
    }
    Ok(inventory)
}

fn cluster(body: &Tree, label: &str, notes: &mut Vec<Note>) -> Tree {
    let mut cluster = body.without(&[PRIVATE]);
    if let Some(private) = body.get(PRIVATE).filter(|_| {
        body.get("properties.apiServerAccessProfile.enablePrivateCluster")
            .is_none()
    }) {
        cluster = cluster.with(
            &[
                "properties",
                "apiServerAccessProfile",
                "enablePrivateCluster",
            ],
            private.clone(),
        );
    }
    if body
        .get("properties.servicePrincipalProfile.clientId")
        .is_none()
    {
        cluster = cluster.with(&["identity", "type"], Tree::text("SystemAssigned"));
    }
    change_at(&cluster, "properties.agentPoolProfiles", |pools| {
        pools.map_children(|body| pool(body, label, notes))
    })
}

fn pool(body: &Tree, label: &str, notes: &mut Vec<Note>) -> Tree {
    let mut pool = body.without(&[NETWORK, SUBNET]);
    match (body.get(NETWORK), body.get(SUBNET)) {
        (Some(network), Some(subnet)) => {
            pool = pool.with(
                &["vnetSubnetID"],
                Tree::concat([network, &Tree::text("/subnets/"), subnet]).placed(subnet.at()),
            );
        }
        (Some(half), None) | (None, Some(half)) => {
            let message = "A pool needs both a network and a subnet.";
            notes.push(
                Note::new(NoteKind::NotCarried, format!("{label}.agent-pool"), message)
                    .placed(half.at()),
            );
        }
        (None, None) => {}
    }
    // Gyro creates a pool with its minimum size, and gives Azure the bounds only if it autoscales.
    if body
        .get("enableAutoScaling")
        .is_none_or(|on| on.as_bool() == Some(false))
    {
        let count = body.get("count").or(body.get("minCount"));
        for bound in ["minCount", "maxCount"]
            .into_iter()
            .filter_map(|key| body.get(key))
            .filter(|bound| Some(*bound) != count)
        {
            let message = "The pool does not autoscale, so it has only its count.";
            notes.push(
                Note::new(NoteKind::NotCarried, format!("{label}.agent-pool"), message)
                    .placed(bound.at()),
            );
        }
        pool = count
            .into_iter()
            .fold(pool.without(&["minCount", "maxCount"]), |pool, count| {
                pool.with(&["count"], count.clone())
            });
    }
    pool
}

fn rule(body: &Tree) -> Tree {
    change_at(body, "properties", |properties| {
        ONE_OR_SEVERAL
            .iter()
            .fold(properties.clone(), |properties, (one, several)| {
                prefer_single(&properties, one, several)
            })
    })
}
