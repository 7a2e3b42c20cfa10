//! A design as one environment deploys it, and the way back from there to the design as it is written.

use super::{parameters, unset, values_path};
use crate::{
    Edit, Path, Spec, Step, Value,
    additions::is_element,
    catalog::{self, cluster, design, parameter},
    limits,
    secret::secure_parameters,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Resolved {
    /// It has no environments, and each value in its parameter's place. All else keeps its path.
    pub spec: Spec,
    pub environment: usize,
    pub uses: Vec<Use>,
    pub(super) given: Spec,
}

/// A place where a parameter's value now stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub path: Path,
    pub parameter: String,
    /// Where the value is written: in the environment, or as the default.
    pub source: Path,
}

impl Spec {
    /// Secrets, and parameters that have no value there, stay parameters.
    pub fn resolve(&self, environment: usize) -> Resolved {
        Resolved::new(self, environment, &self.open_uses())
    }

    /// As [`Spec::resolve`], for each environment in turn.
    pub fn resolve_each(&self) -> impl Iterator<Item = Resolved> {
        let count = self.environments().len();
        let uses = if count > 0 {
            self.open_uses()
        } else {
            Vec::new()
        };
        (0..count).map(move |environment| Resolved::new(self, environment, &uses))
    }

    /// A parameter in its place stands for its value there, or else for its default.
    pub fn cluster_name_in(&self, environment: usize) -> String {
        let written = self.tree().at(&self.cluster().at(cluster::NAME));
        match written.and_then(Value::as_parameter) {
            Some(_) => self.resolve(environment).spec.cluster().name().into(),
            None => self.cluster().name().into(),
        }
    }

    /// The uses that an environment can fill, each with its parameter's position.
    fn open_uses(&self) -> Vec<(Path, &str, usize)> {
        let is_secret = secure_parameters(self);
        let version = Path::of(design::API_VERSION.field.path);
        let uses = self.parameter_uses().into_iter();
        uses.filter_map(|(path, name)| {
            let row = self.parameter(name)?.place.row();
            let is_open = !is_secret[row] && path != version && super::holding(&path).is_none();
            is_open.then_some((path, name, row))
        })
        .collect()
    }

    /// Where the parameter at `row` has its value for an environment. Only ARM works out an expression.
    fn source_of(&self, name: &str, row: usize, environment: usize) -> Option<Path> {
        let own = values_path(environment).key(name);
        if self.tree().at(&own).is_some() {
            return Some(own);
        }
        let [default, expression] = [parameter::DEFAULT.field, parameter::EXPRESSION.field]
            .map(|field| parameters().index(row).key(field.path));
        let has_default = self
            .tree()
            .at(&default)
            .is_some_and(|it| *it != Value::Null);
        (has_default && self.tree().at(&expression).is_none_or(Value::is_blank)).then_some(default)
    }
}

impl Resolved {
    fn new(given: &Spec, environment: usize, open: &[(Path, &str, usize)]) -> Self {
        let (mut uses, mut edits) = (Vec::new(), Vec::new());
        // A large value in many places would make a design past every limit. The rest stay unknown.
        let mut room = limits::FILE_BYTES;
        for (path, name, row) in open {
            let Some(source) = given.source_of(name, *row, environment) else {
                continue;
            };
            let value = given.tree().at(&source).cloned().unwrap_or_default();
            let Some(left) = room.checked_sub(value.to_string().len()) else {
                break;
            };
            room = left;
            edits.push(Edit::Set(path.clone(), value));
            uses.push(Use {
                path: path.clone(),
                parameter: (*name).into(),
                source,
            });
        }
        Self {
            // As edits, so that references follow an item which a parameter named.
            spec: given.without_environments().with(&edits),
            environment,
            uses,
            given: given.clone(),
        }
    }

    /// The use that a place is, or is inside.
    pub fn use_at(&self, path: &[Step]) -> Option<&Use> {
        self.uses.iter().find(|it| path.starts_with(&it.path))
    }

    /// Where the value at a place is written.
    pub fn source_of(&self, path: &Path) -> Path {
        match self.use_at(path) {
            Some(used) => joined(used.source.clone(), &path[used.path.len()..]),
            None => path.clone(),
        }
    }

    /// Edits of the resolved design, as edits of the written one. A parameter's value changes in this environment alone.
    pub fn as_written(&self, edits: &[Edit]) -> Vec<Edit> {
        let (mut written, mut edited) = (Vec::new(), self.spec.clone());
        for edit in edits {
            edited = edited.with(std::slice::from_ref(edit));
            match (self.use_at(edit.path()), edit) {
                // Removing an element of a list removes it everywhere, parameter or not.
                (Some(used), Edit::Remove(path)) if *path == used.path && is_element(path) => {
                    written.push(edit.clone())
                }
                (Some(used), Edit::Set(path, value))
                    if *path == used.path && value.as_parameter().is_some() =>
                {
                    written.push(edit.clone())
                }
                (Some(used), _) => {
                    let value = edited.tree().at(&used.path).cloned();
                    written.push(self.giving(used, value.unwrap_or_else(|| emptied(used))));
                }
                (None, Edit::Set(path, value)) => {
                    let value = self.with_parameters(path, value, &mut written);
                    written.push(Edit::Set(path.clone(), self.relabelled(&value)));
                }
                (None, Edit::Append(path, value)) => {
                    written.push(Edit::Append(path.clone(), self.relabelled(value)))
                }
                (None, Edit::Remove(_)) => written.push(edit.clone()),
            }
        }
        written
    }

    fn giving(&self, used: &Use, value: Value) -> Edit {
        Edit::Set(values_path(self.environment).key(&used.parameter), value)
    }

    /// Puts the parameters back into a value that takes the place of what held them.
    fn with_parameters(&self, path: &Path, value: &Value, edits: &mut Vec<Edit>) -> Value {
        let mut written = value.clone();
        for used in &self.uses {
            let Some(below) = used.path.strip_prefix(&**path) else {
                continue;
            };
            let old = self.spec.tree().at(&used.path);
            // An entry of a map may have been given another key.
            let renamed = || {
                let mut entries = value.as_map()?.iter();
                let is_new = |key| self.spec.tree().at(&path.clone().key(key)).is_none();
                let (key, _) = entries.find(|(key, it)| Some(*it) == old && is_new(key))?;
                Some(Path::default().key(key))
            };
            let Some(place) = value.at(below).map(|_| below.into()).or_else(renamed) else {
                continue;
            };
            if value.at(&place).is_some_and(|it| !it.is_plain()) {
                continue;
            }
            let parameter = Value::parameter(&used.parameter);
            let new = std::mem::replace(written.entry(&place), parameter);
            edits.extend((Some(&new) != old).then(|| self.giving(used, new)));
        }
        written
    }

    /// An item that a parameter names goes by another label in the written design.
    fn relabelled(&self, value: &Value) -> Value {
        let label = Step::Key("ref".into());
        value.map_scalars(&mut Path::default(), &mut |path, scalar| {
            let written = || {
                let reference = scalar.scalar().filter(|_| path.last() == Some(&label))?;
                let (collection, _) = reference.split_once('/')?;
                let label = (self.given).label(collection, self.spec.item(reference)?.row());
                Some(format!("{collection}/{label}").into())
            };
            written().unwrap_or_else(|| scalar.clone())
        })
    }
}

fn emptied(used: &Use) -> Value {
    catalog::locate(&used.path).map_or(Value::Null, |it| unset(it.kind))
}

fn joined(mut path: Path, below: &[Step]) -> Path {
    below.iter().for_each(|step| path.push(step.clone()));
    path
}
