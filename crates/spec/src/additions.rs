//! What a new row, pool, schedule or parameter starts as.

use crate::{
    Edit, Field, Kind, Map, Path, Spec, Step, Value,
    catalog::{self, design, grant, maintenance, parameter, pool},
    choices::option_label,
    facts,
    field::{Group, Scope},
    format, kind,
};

/// A sort of pool that people add: its name, and its fields as JSON.
pub struct PoolSort {
    pub title: &'static str,
    name: &'static str,
    fields: &'static str,
}

pub static POOL_SORTS: [PoolSort; 5] = [
    PoolSort {
        title: "General",
        name: "apps",
        fields: r#"{"mode":"User","vmSize":"Standard_D4ds_v5","enableAutoScaling":true,"count":2,"minCount":2,"maxCount":5}"#,
    },
    PoolSort {
        title: "System",
        name: "system",
        fields: r#"{"mode":"System","vmSize":"Standard_D4ds_v5","enableAutoScaling":true,"count":3,"minCount":3,"maxCount":5,"nodeTaints":["CriticalAddonsOnly=true:NoSchedule"]}"#,
    },
    PoolSort {
        title: "Spot",
        name: "spot",
        fields: r#"{"mode":"User","vmSize":"Standard_D8ds_v5","enableAutoScaling":true,"count":0,"minCount":0,"maxCount":10,"scaleSetPriority":"Spot"}"#,
    },
    PoolSort {
        title: "GPU",
        name: "gpu",
        fields: r#"{"mode":"User","vmSize":"Standard_NC4as_T4_v3","enableAutoScaling":true,"count":0,"minCount":0,"maxCount":4,"nodeTaints":["sku=gpu:NoSchedule"]}"#,
    },
    PoolSort {
        title: "Windows",
        name: "win",
        fields: r#"{"mode":"User","vmSize":"Standard_D4ds_v5","enableAutoScaling":true,"count":2,"minCount":2,"maxCount":5,"osType":"Windows"}"#,
    },
];

/// The ways in which a maintenance window repeats: the fields of each, and a schedule to start from.
pub static CADENCES: [(&Group, &str); 4] = [
    (&maintenance::DAILY, r#"{"daily":{"intervalDays":1}}"#),
    (
        &maintenance::WEEKLY,
        r#"{"weekly":{"intervalWeeks":1,"dayOfWeek":"Sunday"}}"#,
    ),
    (
        &maintenance::BY_DATE,
        r#"{"absoluteMonthly":{"intervalMonths":1,"dayOfMonth":1}}"#,
    ),
    (
        &maintenance::BY_WEEKDAY,
        r#"{"relativeMonthly":{"intervalMonths":1,"weekIndex":"First","dayOfWeek":"Sunday"}}"#,
    ),
];

/// Azure's customary abbreviations, by the last word of a noun.
const NAME_STEMS: &str = "subnet=snet|identity=id|table=rt|address=pip|prefix=ippre|workspace=log|vault=keyvault|firewall=afw";

const SCHEDULE: &str = "maintenanceWindow.schedule";
const WINDOW: &str = r#"{"startTime":"02:00","durationHours":4,"schedule":{"weekly":{"intervalWeeks":1,"dayOfWeek":"Sunday"}}}"#;

/// Only the field that a default fills can tell whether its spaces are meant.
static FREE_TEXT: Kind = Kind::Text(&format::FREE_TEXT);

/// The values of a parameter's `type`, and the kind of value that each stands for.
static PARAMETER_TYPES: [(&str, Kind); 7] = [
    ("string", FREE_TEXT),
    ("securestring", Kind::Secret),
    (
        "int",
        Kind::Int {
            min: i64::MIN,
            max: i64::MAX,
        },
    ),
    ("bool", Kind::Bool),
    ("array", Kind::List(&FREE_TEXT)),
    ("object", Kind::Map(&FREE_TEXT)),
    ("secureobject", Kind::Map(&Kind::Secret)),
];

fn json(text: &str) -> Value {
    Value::from_json(text).unwrap_or_default()
}

/// The edit that makes the maintenance configuration at `row` repeat in one of the [`CADENCES`].
pub fn repeat(row: Path, schedule: &str) -> Edit {
    Edit::Set(row.join(SCHEDULE), json(schedule))
}

/// The kind of value that a parameter of this type takes.
pub fn parameter_kind(type_name: &str) -> Kind {
    let named = PARAMETER_TYPES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(type_name));
    named.unwrap_or(&PARAMETER_TYPES[0]).1
}

/// Values worth offering for a field that takes any text.
pub fn suggestions(field: &Field) -> Vec<String> {
    match field.kind {
        _ if field == grant::ROLE.field => facts::roles().map(|(name, _)| name.into()).collect(),
        Kind::Text(it) if std::ptr::eq(it, &format::REGION) => {
            facts::regions().map(|region| region.name.into()).collect()
        }
        Kind::Text(it) if std::ptr::eq(it, &format::KUBERNETES_VERSION) => facts::RELEASES
            .iter()
            .rev()
            .map(|release| format!("1.{}", release.minor))
            .collect(),
        _ => Vec::new(),
    }
}

impl Spec {
    /// The elements of the list at a path.
    pub fn elements(&self, list: &[Step]) -> &[Value] {
        self.tree()
            .at(list)
            .and_then(Value::as_list)
            .unwrap_or_default()
    }

    fn has_name(&self, list: &[Step], name: &str) -> bool {
        let mut names = self
            .elements(list)
            .iter()
            .filter_map(|row| row.get("name")?.scalar());
        names.any(|taken| taken.eq_ignore_ascii_case(name))
    }

    /// `stem`, or else the first of `stem2`, `stem3` and so on that no row of the list is called.
    pub(crate) fn free_name(&self, list: &[Step], stem: &str) -> String {
        let (mut name, mut number) = (stem.to_owned(), 1_usize);
        while self.has_name(list, &name) {
            number += 1;
            name = format!("{stem}{number}");
        }
        name
    }

    /// For a list whose names are choices, as those of maintenance windows are.
    fn free_option(&self, list: &[Step], options: &'static str) -> Option<&'static str> {
        let mut names = kind::options(options).map(|(name, _)| name);
        names.find(|name| !self.has_name(list, name))
    }

    /// Such as `snet1`. A message puts the noun before the name, so the noun alone would stutter.
    fn numbered_name(&self, list: &[Step], noun: &str) -> String {
        let last_word = noun.rsplit(' ').next().unwrap_or_default();
        let stem = option_label(NAME_STEMS, last_word).to_ascii_lowercase();
        let mut names = (1_usize..).map(|number| format!("{stem}{number}"));
        names
            .find(|name| !self.has_name(list, name))
            .unwrap_or(stem)
    }

    /// A row for the list at a path, with a name that is free if such rows have names.
    pub fn new_row(&self, list: &[Step], scope: &Scope) -> Value {
        let mut row = Map::default();
        if let Some(name) = scope.fields().find(|field| field.path == "name") {
            let name = match name.kind {
                Kind::Choice { options, .. } => {
                    self.free_option(list, options).unwrap_or("").into()
                }
                _ => self.numbered_name(list, scope.noun),
            };
            row.insert("name", name.into());
        }
        if *list == *Path::of(design::MAINTENANCE.field.path) {
            row.insert("maintenanceWindow", json(WINDOW));
        }
        row.into()
    }

    /// A pool of a sort, in the subnets of the first pool. Pools that share a pod subnet must allocate alike.
    pub fn new_pool(&self, sort: &PoolSort) -> Value {
        let pools = Path::of(design::POOLS.field.path);
        let mut new = Map::from([("name", self.free_name(&pools, sort.name).into())]);
        for (key, value) in json(sort.fields).make_map().iter() {
            new.insert(key, value.clone());
        }
        let shared = [
            pool::SUBNET.field,
            pool::POD_SUBNET.field,
            pool::POD_IP_ALLOCATION.field,
        ];
        for key in shared.map(|field| field.path) {
            if let Some(value) = self
                .elements(&pools)
                .first()
                .and_then(|first| first.get(key))
            {
                new.insert(key, value.clone());
            }
        }
        new.into()
    }

    /// A copy of a row of the list at a path, under a name that is free.
    pub fn duplicate(&self, list: &[Step], row: &Value) -> Value {
        let mut copy = row.clone();
        if let Some(Value::Text(name)) = row.get("name") {
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            let field = catalog::locate(&Path::from(list).index(0).key("name"));
            let name = match field.map(|found| found.kind) {
                Some(Kind::Choice { options, .. }) => {
                    self.free_option(list, options).unwrap_or("").into()
                }
                _ => self.free_name(list, stem),
            };
            copy.make_map().insert("name", name.into());
        }
        copy
    }

    /// The edits that hand a value over to a new parameter. The value becomes its default.
    pub fn parameterise(&self, path: &Path, kind: Kind) -> [Edit; 2] {
        let parameters = Path::of(design::PARAMETERS.field.path);
        let name = self.free_name(&parameters, &parameter_name(path));
        let mut row = Map::from([
            ("name", name.as_str().into()),
            (
                parameter::TYPE.field.path,
                crate::check::parameter_type(kind).into(),
            ),
        ]);
        let is_plain = |value: &&Value| {
            !value.is_blank() && !points_elsewhere(value) && !matches!(kind, Kind::Secret)
        };
        if let Some(value) = self.tree().at(path).filter(is_plain) {
            row.insert(parameter::DEFAULT.field.path, value.clone());
        }
        [
            Edit::Append(parameters, row.into()),
            Edit::Set(path.clone(), Value::parameter(&name)),
        ]
    }

    pub(crate) fn default_of(&self, name: &str) -> Option<&Value> {
        self.parameter(name)?.get(parameter::DEFAULT).ok()?
    }

    /// The edits that put a value, or none, in a parameter's place. The parameter goes with its last use.
    pub(crate) fn unparameterise(
        &self,
        path: &Path,
        name: &str,
        value: Option<Value>,
    ) -> Vec<Edit> {
        // Removing the last allowed range, say, would allow them all.
        let mut edits = vec![match value.or(is_element(path).then(|| "".into())) {
            Some(value) => Edit::Set(path.clone(), value),
            None => Edit::Remove(path.clone()),
        }];
        if let Some(declared) = self.parameter(name)
            && !uses_parameter(self.with(&edits).tree(), name)
        {
            edits.push(Edit::Remove(declared.path()));
        }
        edits
    }
}

pub(crate) fn is_element(path: &Path) -> bool {
    let holder = catalog::locate(&path[..path.len() - 1]);
    holder.is_some_and(|it| matches!(it.kind, Kind::List(_) | Kind::Map(_)))
}

/// As a value, or in another parameter's expression.
pub(crate) fn uses_parameter(value: &Value, name: &str) -> bool {
    match value {
        Value::List(items) => items.iter().any(|it| uses_parameter(it, name)),
        Value::Map(map) => {
            value.as_parameter() == Some(name) || map.iter().any(|(_, it)| uses_parameter(it, name))
        }
        Value::Text(text) => text
            .split('\'')
            .skip(1)
            .any(|it| it.eq_ignore_ascii_case(name)),
        _ => false,
    }
}

/// A default cannot hold a reference or another parameter.
pub(crate) fn points_elsewhere(value: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(points_elsewhere),
        Value::Map(map) => {
            value.as_reference().or(value.as_parameter()).is_some()
                || map.iter().any(|(_, it)| points_elsewhere(it))
        }
        _ => false,
    }
}

/// The path's last key, after the one before it where it would say little alone: `clusterName`.
pub(crate) fn parameter_name(path: &[Step]) -> String {
    let mut name = String::new();
    for step in path.iter().rev() {
        let Step::Key(key) = step else { continue };
        if let Some(initial) = name.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        name = key
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .chain(name.chars())
            .collect();
        if name.len() > "enabled".len() {
            break;
        }
    }
    name
}
