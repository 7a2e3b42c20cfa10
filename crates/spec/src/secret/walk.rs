//! One pass over a design, which finds each secret and builds the design without it.

use std::sync::Arc;

use super::{
    Remedy, Secret, Sort,
    names::{could_be_secret, ends_in, is_long_word, is_mixed, is_secret_name, is_secure_type},
    parameters::Use,
    text,
};
use crate::{
    Edit, Kind, Map, Path, Spec, Step, Value,
    catalog::{
        design,
        tree::{self, Branch},
    },
};

pub(super) struct Pass<'a> {
    pub spec: &'a Spec,
    /// The design after the pass.
    pub tree: Value,
    pub secrets: Vec<Secret>,
    /// One for each parameter of the given design.
    pub uses: Vec<Use>,
    /// The declarations of the parameters that now stand for secrets.
    pub added: Vec<Value>,
    pub path: Path,
}

/// What is known of the place where a value stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub branch: Option<&'static Branch>,
    /// `None` for an unknown property, and for a mere holder of fields.
    pub kind: Option<Kind>,
    pub has_secret_name: bool,
    pub expects_url: bool,
    /// No parameter can stand here.
    pub is_prose: bool,
}

impl Slot {
    pub fn key(self, key: &str) -> Self {
        let mut slot = Self {
            expects_url: ends_in(key, "proxy|url|uri"),
            is_prose: self.is_prose,
            ..Self::default()
        };
        match self.kind {
            Some(Kind::Map(element)) => {
                (slot.kind, slot.has_secret_name) = (Some(*element), is_secret_name(key))
            }
            Some(Kind::NamedRows(scope)) => {
                (slot.branch, slot.kind) = (self.branch, Some(Kind::Object(scope)))
            }
            _ => {
                let mut children = self.branch.into_iter().flat_map(|it| &it.children);
                slot.branch = children.find(|child| child.key.eq_ignore_ascii_case(key));
                slot.kind = slot.branch.and_then(|it| Some(it.field?.kind));
                // Protected settings stay secrets under a misspelt or misplaced key.
                if slot.branch.is_none() && key.to_ascii_lowercase().contains("protectedset") {
                    slot.kind = Some(Kind::Map(&Kind::Secret));
                }
                let is_its_value = self.has_secret_name && ends_in(key, "value|default");
                slot.has_secret_name = slot.branch.is_none()
                    && (is_its_value || is_secret_name(key) || self.is_misspelt_secret(key));
            }
        }
        slot
    }

    /// Such as `adminPasword` or `adminPwd`, in an object that has a secret field.
    fn is_misspelt_secret(self, key: &str) -> bool {
        let mut fields = self
            .branch
            .into_iter()
            .flat_map(|it| &it.children)
            .filter_map(|it| it.field);
        let key = key.to_ascii_lowercase();
        fields.any(|field| matches!(field.kind, Kind::Secret))
            && ["pas", "pw", "sec"].iter().any(|start| key.contains(start))
    }

    fn element(self) -> Self {
        let kind = match self.kind {
            Some(Kind::List(element)) => Some(*element),
            Some(Kind::Rows(scope)) => Some(Kind::Object(scope)),
            other => other,
        };
        Self { kind, ..self }
    }

    /// Why a single value is a secret here.
    fn sort_of(self, text: &str) -> Option<Sort> {
        // A description may well show the form of a URL.
        let example = self
            .is_prose
            .then(|| text.replace(":password@", "@").replace(":pass@", "@"));
        // People name tags and labels as they please, and a setting may name a Kubernetes secret, so there the name alone is not enough.
        let is_setting = matches!(self.kind, Some(Kind::Text(it)) if std::ptr::eq(it, &crate::format::FREE_TEXT));
        let is_named = self.has_secret_name
            && (self.kind.is_none() || is_mixed(text) || is_setting && is_long_word(text));
        text::find(example.as_deref().unwrap_or(text), self.expects_url)
            .map(|(sort, _)| sort)
            .or_else(|| (is_named && could_be_secret(text)).then_some(Sort::Named))
    }
}

impl<'a> Pass<'a> {
    pub fn new(spec: &'a Spec) -> Self {
        Self {
            spec,
            tree: spec.tree().clone(),
            secrets: Vec::new(),
            uses: Vec::new(),
            added: Vec::new(),
            path: Path::default(),
        }
    }

    pub fn over(spec: &'a Spec) -> Self {
        let mut pass = Self::new(spec);
        pass.uses = vec![Use::default(); pass.declarations().len()];
        let root = Slot {
            branch: Some(tree::root()),
            ..Slot::default()
        };
        if let Some(tree) = pass.visit(spec.tree(), root) {
            pass.tree = tree;
        }
        pass.judge_parameters();
        pass.judge_environments();
        pass.visit_parameters();
        pass.visit_environments();
        pass
    }

    /// The value without its secrets, or `None` where it has none.
    pub fn visit(&mut self, value: &Value, slot: Slot) -> Option<Value> {
        let is_free_form = matches!(slot.kind, Some(Kind::Map(_)));
        let parameter = self
            .spec
            .parameter_in(&slot.kind.unwrap_or(Kind::Bool), value);
        if let Some(name) = parameter {
            self.note_use(name, slot);
        }
        // In a map of secrets an undeclared `{ param: x }` may as well be an entry, whose value is x.
        let is_whole_map = parameter.is_some_and(|name| self.spec.parameter(name).is_some());
        let sort = match (value, parameter.or(value.as_reference())) {
            _ if matches!(slot.kind, Some(Kind::Secret)) && parameter.is_none() => {
                (!value.is_void()).then_some(Sort::Declared)
            }
            // Text or a list in the place of the map gives the secrets away just as well.
            _ if matches!(slot.kind, Some(Kind::Map(Kind::Secret))) && value.as_map().is_none() => {
                (!value.is_void()).then_some(Sort::Declared)
            }
            (_, Some(name)) if !is_free_form || is_whole_map => {
                text::find(name, false).map(|(sort, _)| sort)
            }
            (Value::List(items), _) => return self.list(items, slot.element()),
            (Value::Map(map), _) => {
                let is_secure = !is_free_form && is_secure_declaration(value);
                return self.map(map, slot, is_secure.then_some(Sort::Declared));
            }
            _ => slot.sort_of(value.scalar()?),
        }?;
        Some(self.replace(value, sort, slot))
    }

    fn list(&mut self, items: &[Value], slot: Slot) -> Option<Value> {
        let mut changed = None;
        for (index, item) in items.iter().enumerate() {
            self.path.push(Step::Index(index));
            if let Some(new) = self.visit(item, slot) {
                changed.get_or_insert_with(|| items.to_vec())[index] = new;
            }
            self.path.pop();
        }
        changed.map(Value::from)
    }

    /// With `secret`, the map declares a parameter whose every value is one.
    pub fn map(&mut self, map: &Map, slot: Slot, secret: Option<Sort>) -> Option<Value> {
        let before = self.secrets.len();
        let mut entries = Vec::with_capacity(map.len());
        for (key, value) in map.iter() {
            if let Some((sort, _)) = text::find(key, false) {
                self.found(sort, Remedy::Removed, Vec::new());
                continue;
            }
            let name = Arc::<str>::from(key);
            self.path.push(Step::Key(name.clone()));
            let judged = self.judged_in_environment(key);
            match judged.flatten().or(secret.filter(|_| gives_value(key))) {
                Some(sort) if !value.is_void() => self.found(
                    sort,
                    Remedy::NoDefault,
                    vec![Edit::Remove(self.path.clone())],
                ),
                // A parameter's values have been judged by its uses.
                _ if judged.is_some() || gives_value(key) && self.is_in_declaration() => {
                    entries.push((name, value.clone()))
                }
                _ => entries.push((name, self.entry(key, value, slot))),
            }
            self.path.pop();
        }
        (self.secrets.len() > before).then(|| Map::from_unique(entries).into())
    }

    fn entry(&mut self, key: &str, value: &Value, holder: Slot) -> Value {
        let mut slot = holder.key(key);
        if self.path.len() == 1 {
            let is = |field: &crate::Field| field.path == key;
            // Parameters and their values come last, once their uses are known.
            if is(design::PARAMETERS.field) && value.as_list().is_some()
                || is(design::ENVIRONMENTS.field)
            {
                return value.clone();
            }
            slot.is_prose = is(design::DISMISSED.field) || is(design::API_VERSION.field);
        }
        self.visit(value, slot).unwrap_or_else(|| value.clone())
    }

    fn replace(&mut self, value: &Value, sort: Sort, slot: Slot) -> Value {
        let mut edits = Vec::new();
        let name = (!slot.is_prose).then(|| self.declare(&mut edits)).flatten();
        let new = match (&name, value.scalar()) {
            (Some(name), _) => Value::parameter(name),
            (None, Some(text))
                if slot.is_prose && !matches!(sort, Sort::Named | Sort::Declared) =>
            {
                let kept = text::redact(text);
                (if kept == text { text::MASK } else { &kept }).into()
            }
            _ => Value::Null,
        };
        edits.push(Edit::Set(self.path.clone(), new.clone()));
        self.found(sort, name.map_or(Remedy::Removed, Remedy::Parameter), edits);
        new
    }

    fn found(&mut self, sort: Sort, remedy: Remedy, edits: Vec<Edit>) {
        self.secrets.push(Secret {
            path: self.path.clone(),
            shown: String::new(),
            sort,
            remedy,
            edits,
        });
    }
}

pub(super) fn is_secure_declaration(value: &Value) -> bool {
    let mut entries = value.as_map().into_iter().flat_map(Map::iter);
    entries.any(|(key, value)| {
        key.eq_ignore_ascii_case("type") && value.scalar().is_some_and(is_secure_type)
    })
}

/// In a declaration, any key but these may give a value: `default`, `defaultValue`, `allowedValues`, a typo.
pub(super) fn gives_value(key: &str) -> bool {
    let describing = "name|type|description|metadata|minLength|maxLength|nullable";
    crate::kind::listed(describing, key).is_none()
}
