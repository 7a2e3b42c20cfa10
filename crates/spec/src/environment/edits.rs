//! Edits that concern environments.

use super::{Resolved, Use, parameters, unset, values_path};
use crate::{
    Edit, Kind, Map, Path, Spec, Step, Value,
    additions::{parameter_name, uses_parameter},
    catalog::{self, parameter},
    check::parameter_type,
    words::capitalised,
};

impl Spec {
    /// The name and the declaration of a parameter for a place, such as `appsMaxCount`.
    pub fn new_parameter(&self, path: &Path, kind: Kind) -> (String, Map) {
        let item =
            matches!(path[..], [_, Step::Index(_), _, ..]).then(|| self.tree().at(&path[..2]));
        let item = item.flatten().and_then(|it| it.get("name")?.scalar());
        let is_plain =
            |it: &&str| it.starts_with(char::is_alphabetic) && crate::format::made_of(it, "");
        let stem = match item
            .filter(|it| is_plain(it) && path.last() != Some(&Step::Key("name".into())))
        {
            Some(item) => [item, &capitalised(&parameter_name(path))].concat(),
            None => parameter_name(path),
        };
        let name = self.free_name(&parameters(), &stem);
        let declaration = Map::from([
            (parameter::NAME.field.path, name.as_str().into()),
            (parameter::TYPE.field.path, parameter_type(kind).into()),
        ]);
        (name, declaration)
    }

    /// The edits that let a value differ in one environment. Every environment keeps what it has.
    pub fn vary(&self, path: &Path, kind: Kind, environment: usize) -> Vec<Edit> {
        let (name, mut declaration) = self.new_parameter(path, kind);
        let in_force = |resolved: Resolved| in_force(&resolved.spec, path).unwrap_or(unset(kind));
        let written = self
            .tree()
            .at(path)
            .filter(|it| it.is_plain() && !it.is_blank());
        // Only a default can differ, and resolving each environment takes long.
        let values = match written {
            Some(value) => vec![value.clone(); self.environments().len()],
            None => self.resolve_each().map(in_force).collect(),
        };
        // An environment that is added later starts from the default.
        let common = values
            .first()
            .filter(|first| !first.is_blank() && values.iter().all(|it| it == *first));
        let mut edits = Vec::new();
        for (index, value) in values.iter().enumerate() {
            if index == environment || common.is_none() {
                edits.push(Edit::Set(values_path(index).key(&name), value.clone()));
            }
        }
        if let Some(value) = common {
            declaration.insert(parameter::DEFAULT.field.path, value.clone());
        }
        edits.push(Edit::Append(parameters(), declaration.into()));
        edits.push(Edit::Set(path.clone(), Value::parameter(&name)));
        edits
    }

    /// Edits of one environment's design, as edits that leave the others their values.
    /// What is added or removed still holds for all, since they have the same items.
    pub fn only_in(&self, environment: usize, edits: &[Edit]) -> Vec<Edit> {
        let (mut varied, mut written) = (self.clone(), Vec::new());
        let shown = self.resolve(environment);
        for edit in edits {
            let Edit::Set(path, value) = edit else {
                continue;
            };
            let is_shared = |value: &Value| value.is_plain() && value.as_map().is_none();
            let differs = |used: &Use| used.path.starts_with(path) || path.starts_with(&used.path);
            if let Some(found) = catalog::locate(path)
                && is_shared(value)
                && in_force(&varied, path).is_some_and(|now| is_shared(&now))
                && !shown.uses.iter().any(differs)
            {
                let varying = varied.vary(path, found.kind, environment);
                varied = varied.with(&varying);
                written.extend(varying);
            }
        }
        written.extend(varied.resolve(environment).as_written(edits));
        written
    }

    /// One environment as a design by itself, without the parameters that it has no more use for.
    #[must_use]
    pub fn flatten(&self, environment: usize) -> Self {
        let Resolved { mut spec, uses, .. } = self.resolve(environment);
        if let Some(declared) = self.with_defaults_of(environment).tree().at(&parameters()) {
            *spec.tree_mut().entry(&parameters()) = declared.clone();
        }
        let mut is_spent = vec![false; spec.elements(&parameters()).len()];
        for Use { parameter, .. } in &uses {
            if let Some(declared) = spec.parameter(parameter) {
                let is_spent = &mut is_spent[declared.place.row()];
                *is_spent = *is_spent || !uses_parameter(spec.tree(), parameter);
            }
        }
        let rows = spec.elements(&parameters()).iter().zip(is_spent);
        let kept: Vec<_> = rows.filter(|it| !it.1).map(|it| it.0.clone()).collect();
        // In one edit, since each removal would label all the others anew.
        spec.with(&[match kept.is_empty() {
            true => Edit::Remove(parameters()),
            false => Edit::Set(parameters(), kept.into()),
        }])
    }

    /// After parameters were renamed, and one perhaps removed, does the same to their values.
    pub(crate) fn follow_parameters(&mut self, renames: &[(String, String)], gone: Option<&str>) {
        for environment in 0..self.environments().len() {
            let values = self.values_in(environment);
            let mut followed = Map::default();
            for (key, value) in values.iter().filter(|(key, _)| Some(*key) != gone) {
                match renames.iter().find(|(old, _)| old == key) {
                    Some((_, new)) => followed.insert(new, value.clone()),
                    // A value that no parameter had gives way to that of the one which now has the name.
                    None if followed.get(key).is_some() => {}
                    None => followed.insert(key, value.clone()),
                }
            }
            if followed != values {
                *self.tree_mut().entry(&values_path(environment)) = followed.into();
            }
        }
    }
}

/// What a place holds or, since a parameter needs a value, Azure's default for it.
fn in_force(spec: &Spec, path: &Path) -> Option<Value> {
    let default = || {
        let field = catalog::locate(path)?.field;
        let holder = &path[..path.len().checked_sub(field.path.split('.').count())?];
        let place = spec
            .design()
            .place
            .below(holder)
            .filter(|it| it.at(field) == *path)?;
        let default = place.default_value(field).ok()?;
        default.filter(|it| it.is_plain() && place.applies(field) == Ok(true))
    };
    let own = spec.tree().at(path).filter(|it| !it.is_blank());
    own.cloned().or_else(default)
}

impl Resolved {
    /// The edits that give all environments this one's value at a use. The parameter goes with its last use.
    pub fn unvary(&self, used: &Use) -> Vec<Edit> {
        let value = self.spec.tree().at(&used.path).filter(|it| !it.is_void());
        (self.given).unparameterise(&used.path, &used.parameter, value.cloned())
    }
}
