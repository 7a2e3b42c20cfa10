//! From a root module to the resources that it deploys, evaluating only those that a design can hold.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use aks_formats::text::ReadError;
use aks_formats::tree::Tree;
use aks_providers::azurerm::{ATTACHMENTS, Resource as Known};
use aks_spec::ResourceType;

use super::evaluator::{Evaluator, Scope};
use super::folder::{Broken, is_override};
use super::modules::{Module, Unread, is_local, without_query};
use super::resources::Resource;
use super::value::{Outcome, Value};
use super::versions::{self, Major};
use crate::azurerm::{self, Instance, Origin};
use crate::inventory::{Inventory, State, TAKEN_AS_TRUE};
use crate::provider::azapi;
use crate::report::{Note, NoteKind};
use crate::sources::Unavailable;

const FORMAT: &str = "Terraform source";
/// What places a resource that a design can only link to.
pub const PLACING: [&str; 5] = [
    "name",
    "resource_group_name",
    "type",
    "parent_id",
    "resource_id",
];

impl Evaluator<'_> {
    pub fn inventory(&self) -> Outcome<Inventory> {
        self.modules
            .borrow_mut()
            .push(Module::root(self.root.clone()));
        self.expand()?;
        let (mut instances, mut conditions) = (Vec::new(), HashMap::new());
        let (mut protected, resources) = (HashMap::new(), self.needed(&mut instances)?);
        for resource in &resources {
            let mut lifecycle = resource.block.body.blocks_of("lifecycle");
            if let Some(block) = lifecycle.find(|it| it.body.is_on("prevent_destroy")) {
                protected.insert(
                    resource.label.clone(),
                    Scope::of(&resource.module).place(block.at),
                );
            }
            let all = resource
                .module
                .conditions
                .iter()
                .chain(&resource.repetition.condition);
            let all: Vec<_> = all.map(Value::to_tree).collect();
            conditions.extend((!all.is_empty()).then(|| (resource.label.clone(), all)));
        }
        let major = Major::of(self, &instances)?;
        for instance in &mut instances {
            versions::add_defaults(instance, major);
            doubt_attachment(instance, &conditions);
        }
        let mut inventory = azurerm::read(FORMAT, instances);
        for resource in &inventory.resources {
            let mut parameters = self.parameters.borrow_mut();
            parameters.name_unknowns(&resource.address.id());
            parameters.name_unknowns(&resource.body);
        }
        note_meta_arguments(&mut inventory, &resources);
        let locks = inventory.locks("lifecycle", |label| protected.get(label).copied());
        inventory.resources.extend(locks);
        doubt_merged(&mut inventory, &mut conditions);
        inventory.conditions = conditions;
        inventory.takes_values = true;
        inventory.addresses = Some(self.addresses()?);
        self.account_for_unread(&mut inventory)?;
        inventory.arguments = self.arguments_behind_parameters();
        inventory.parameters = self.parameters.take().declared;
        Ok(inventory)
    }

    /// Makes the instances of every module and managed resource.
    fn expand(&self) -> Outcome<()> {
        for position in 0.. {
            let Some(module) = self.modules.borrow().get(position).cloned() else {
                break;
            };
            self.spend(module.folder.order.len() * 16)?;
            for address in &module.folder.order {
                if ["module", "resource"].contains(&&*module.folder.declared[address].kind) {
                    self.declared(&module, &address.splitn(2, '.').collect::<Vec<_>>())?;
                }
            }
        }
        Ok(())
    }

    /// Adds the managed resources, and then the data sources that those read.
    fn needed(&self, instances: &mut Vec<Instance>) -> Outcome<Vec<Rc<Resource>>> {
        let (mut taken, mut labels) = (Vec::new(), HashSet::new());
        loop {
            let mut wanted = self.resources.borrow().clone();
            wanted.retain(|it| it.is_managed() || it.is_referred_to.get());
            wanted.retain(|it| labels.insert(it.label.clone()));
            if wanted.is_empty() {
                return Ok(taken);
            }
            // Evaluation meets them in any order.
            wanted.sort_by_key(|it| it.block.at.map(|at| (at.file.index(), at.start)));
            self.spend(labels.len() * 64)?;
            for resource in &wanted {
                instances.push(self.instance(resource)?);
            }
            taken.extend(wanted);
        }
    }

    fn instance(&self, resource: &Resource) -> Outcome<Instance> {
        let type_name = resource.type_name();
        let is_azapi = azapi::TYPES.contains(&type_name);
        let is_read = match is_azapi {
            true => azapi::kind(&self.argument(resource, "type")?.to_tree()).is_some(),
            false => azurerm::table(type_name).is_some(),
        };
        let is_linked = is_azapi || Known::named(type_name).is_some();
        let mut entries = Vec::new();
        for name in resource.argument_names() {
            let is_wanted = match is_read {
                true => !is_azapi || azapi::ARGUMENTS.contains(&name),
                false => is_linked && PLACING.contains(&name),
            };
            if is_wanted {
                let mut value = self.argument(resource, name)?;
                if is_azapi && name == "body" {
                    value = self.decoded(value)?;
                } else if is_azapi && name == "sensitive_body" {
                    value = self.withhold("secret", &value)?;
                }
                self.spend_on([&value])?;
                entries.push((name, value.to_tree()));
            }
        }
        let at = Scope::of(&resource.module).place(resource.block.at);
        Ok(Instance {
            type_name: type_name.to_owned(),
            label: resource.label.clone(),
            values: Tree::map(entries).placed(at),
            origin: if resource.is_managed() {
                Origin::Written
            } else {
                Origin::LookedUp
            },
        })
    }

    /// What could not be read is a note, unless the cluster may need it.
    fn account_for_unread(&self, inventory: &mut Inventory) -> Result<(), ReadError> {
        let has_cluster = inventory.resources.iter().any(|it| {
            it.address.is(ResourceType::Cluster.arm_type()) && it.state != State::Existing
        });
        let mut seen = HashSet::new();
        let modules = self.modules.borrow();
        let folders = modules.iter().map(|it| &it.folder);
        for folder in folders.filter(|it| seen.insert(&it.path)) {
            for broken in &folder.broken {
                let name = &self.sources[broken.file].name;
                if !has_cluster || is_override(name) || holds_cluster(broken) {
                    return Err(broken.error.clone());
                }
                let message = format!("Nothing in this file was read. {}", broken.error.message);
                let note = Note::new(NoteKind::NotRead, crate::path::name(name), message);
                inventory.notes.push(note.placed(broken.error.at));
                inventory.has_unread_subnets = true;
            }
            inventory.notes.extend(folder.refused.iter().cloned());
        }
        let mut unread = self.unread.take();
        unread.sort_by_key(|it| !super::suggests_cluster(&it.source));
        if let Some(first) = unread.first().filter(|_| !has_cluster) {
            let message = format!(
                "No AKS cluster was found, and {} may hold one. {}",
                first.label,
                why(first)
            );
            return Err(ReadError::at(first.at, message));
        }
        if let Some(module) = unread.iter().find(|it| it.takes_subnets) {
            let all = inventory.resources.iter_mut();
            for subnet in all.filter(|it| it.address.is(ResourceType::Subnet.arm_type())) {
                for property in ["routeTable", "natGateway"] {
                    subnet.body = azurerm::maybe_attached(&subnet.body, property, &module.label);
                }
            }
        }
        for module in unread {
            let note = Note::new(NoteKind::NotRead, &module.label, why(&module));
            inventory.notes.push(note.placed(module.at));
            inventory.has_unread_subnets = true;
        }
        for (name, code) in &self.given.attributes {
            if self.is_whole_folder && !self.root.declared.contains_key(&format!("var.{name}")) {
                let message = "It is given a value, but no variable has this name.";
                let note = Note::new(NoteKind::NotCarried, format!("var.{name}"), message);
                inventory.notes.push(note.placed(code.at()));
            }
        }
        Ok(())
    }
}

fn holds_cluster(file: &Broken) -> bool {
    [
        "default_node_pool",
        "azurerm_kubernetes_cluster_node_pool",
        "agentPoolProfiles",
        "agentPools",
    ]
    .iter()
    .any(|word| file.mentions(word))
}

fn why(module: &Unread) -> String {
    // A URL may hold a user and a password.
    let source = without_query(&module.source);
    let source = source.rsplit_once('@').map_or(source, |(_, rest)| rest);
    match &module.reason {
        Unavailable::Missing if !is_local(&module.source) => format!(
            "Its source, {source}, is not here. Run `terraform get` in the root's folder, or give a copy with --module."
        ),
        reason => format!("Its source, {source}, {reason}."),
    }
}

/// An association becomes a link of its owner, so that link takes over any doubt about it.
fn doubt_attachment(instance: &mut Instance, conditions: &HashMap<String, Vec<Tree>>) {
    let attachment = ATTACHMENTS
        .iter()
        .find(|it| it.type_name == instance.type_name);
    let link = attachment.and_then(|it| it.table.iter().find(|row| row.arm == "id"));
    if let Some(row) = link.filter(|_| conditions.contains_key(&instance.label)) {
        let unknown = Tree::opaque(&instance.label).to_expr();
        let doubted = |link: &Tree| Tree::uncertain(unknown, Some(link.clone()));
        instance.values = crate::provider::change_at(&instance.values, row.name, doubted);
    }
}

/// A rule or an update that may not be deployed leaves in doubt the resource that it became a part of.
fn doubt_merged(inventory: &mut Inventory, conditions: &mut HashMap<String, Vec<Tree>>) {
    let is_own = |(piece, owner): &&(String, String)| {
        let own = conditions.get(piece);
        own.is_some() && own != conditions.get(owner)
    };
    let doubted: Vec<_> = inventory.merged.iter().filter(is_own).collect();
    for (piece, owner) in doubted {
        inventory.notes.push(Note::new(
            NoteKind::Assumed,
            format!("resources.{piece}"),
            TAKEN_AS_TRUE,
        ));
        conditions
            .entry(owner.clone())
            .or_insert_with(|| vec![Tree::bool(true)]);
    }
}

/// What Terraform itself acts on, and a design cannot hold.
fn note_meta_arguments(inventory: &mut Inventory, resources: &[Rc<Resource>]) {
    let is_cluster =
        |it: &crate::inventory::Resource| it.address.is(ResourceType::Cluster.arm_type());
    let read: HashMap<_, _> = (inventory.resources.iter())
        .map(|it| (&it.label, is_cluster(it)))
        .collect();
    for resource in resources.iter().filter(|it| it.is_managed()) {
        let Some(is_cluster) = read.get(&resource.label) else {
            continue;
        };
        let body = &resource.block.body;
        let lifecycle = body.blocks_of("lifecycle").next().map(|it| &it.body);
        let arguments = [
            (
                Some(body),
                "provider",
                "A design has one provider, and so one subscription.",
            ),
            (
                lifecycle,
                "replace_triggered_by",
                "Terraform replaces the resource when what this names changes. A design cannot say so.",
            ),
            (
                lifecycle.filter(|it| !is_cluster && it.is_on("prevent_destroy")),
                "prevent_destroy",
                "A design protects only its cluster.",
            ),
        ];
        for (holder, name, message) in arguments {
            if let Some(code) = holder.and_then(|it| it.get(name)) {
                let note = Note::new(
                    NoteKind::NotCarried,
                    format!("{}.{name}", resource.label),
                    message,
                );
                inventory.notes.push(note.placed(code.at()));
            }
        }
    }
}
