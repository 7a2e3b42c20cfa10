//! Which files of values may be meant for a root.

use std::collections::{HashMap, HashSet};

use aks_formats::text::ReadError;

use super::units::{Units, text_of};
use super::{Language, Root};
use crate::hcl::is_automatic;
use crate::recognise::is_parameters_file;
use crate::sources::{Sources, path};

pub struct Offers<'a> {
    sources: &'a Sources<'a>,
    /// By each folder above them.
    tfvars: HashMap<&'a str, Vec<&'a str>>,
    json: HashMap<&'a str, Vec<&'a str>>,
    /// By the template that they use.
    bicep: HashMap<&'a str, Vec<&'a str>>,
    terraform_folders: HashSet<&'a str>,
}

impl<'a> Offers<'a> {
    pub fn new(sources: &'a Sources<'a>, files: &'a [String], units: &'a Units) -> Self {
        let mut offers = Self {
            sources,
            tfvars: HashMap::new(),
            json: HashMap::new(),
            bicep: HashMap::new(),
            terraform_folders: HashSet::new(),
        };
        for file in files {
            let above = || path::ancestors(file).collect();
            let (list, keys): (_, Vec<_>) = match Language::of(file) {
                Some(Language::Terraform) => {
                    offers.terraform_folders.insert(path::folder(file));
                    continue;
                }
                Some(Language::BicepValues) => {
                    let templates = units.uses(file).iter().map(String::as_str);
                    (&mut offers.bicep, templates.collect())
                }
                _ if is_tfvars(file) => (&mut offers.tfvars, above()),
                _ if path::ends_in(file, &[".json", ".jsonc"]) => (&mut offers.json, above()),
                _ => continue,
            };
            for key in keys {
                list.entry(key).or_default().push(file);
            }
        }
        offers
    }

    pub fn fill(&self, root: &mut Root) -> Result<(), ReadError> {
        let Some(file) = &root.file else {
            return Ok(());
        };
        let values = match Language::of(file) {
            Some(Language::Terraform) => self.for_terraform(&root.path),
            Some(Language::Bicep) | None => self.for_template(file)?,
            _ => Vec::new(),
        };
        root.owns_values =
            matches!(values[..], [one] if !is_tfvars(one) && is_named_for(one, file));
        root.values = values.into_iter().map(str::to_owned).collect();
        Ok(())
    }

    /// Those below it or, failing that, below the folder above. Another root's are its own.
    fn for_terraform(&self, root: &str) -> Vec<&'a str> {
        let is_offered = |file: &&str| match path::folder(file) {
            folder if folder == root => !is_automatic(file),
            folder => !self.terraform_folders.contains(folder),
        };
        let below = |folder| self.tfvars.get(folder).into_iter().flatten().copied();
        let own: Vec<_> = below(root).filter(is_offered).collect();
        match own.is_empty() {
            true => below(path::folder(root)).filter(is_offered).collect(),
            false => own,
        }
    }

    fn for_template(&self, template: &str) -> Result<Vec<&'a str>, ReadError> {
        let mut values = self.bicep.get(template).cloned().unwrap_or_default();
        for file in self.json.get(path::folder(template)).into_iter().flatten() {
            let text = text_of(self.sources, file)?.unwrap_or_default();
            if text.contains("\"parameters\"") && is_parameters_file(text.as_bytes()) {
                values.push(file);
            }
        }
        Ok(values)
    }
}

/// Whether the name shows that the file holds only values.
pub fn is_values(file: &str) -> bool {
    is_tfvars(file) || Language::of(file) == Some(Language::BicepValues)
}

fn is_tfvars(file: &str) -> bool {
    path::ends_in(file, &[".tfvars", ".tfvars.json"])
}

/// As `main.bicepparam` and `main.parameters.json` are for `main.bicep`, and `main.prod.bicepparam` is not.
fn is_named_for(values: &str, template: &str) -> bool {
    let stem = template.rsplit_once('.').map_or(template, |it| it.0);
    let rest = values.strip_prefix(stem);
    rest.is_some_and(|it| [".bicepparam", ".parameters.json"].contains(&it))
}
