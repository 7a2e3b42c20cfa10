//! Gives each name and value of a program its place in an SDK. What has none becomes a gap.

use std::collections::{HashMap, HashSet};

use aks_providers::name::{Name, is_identifier, words};
use aks_providers::pulumi::sdk::{Class, Field, Sdk, Type};
use aks_spec::Path;

use super::stack::{Access, Member, Resource, SdkValue, Setting, Stack, ValueKind};
use crate::gap::Gap;
use crate::graph::{Parameter, ParameterKind};
use crate::program::{Argument, ArgumentKind, Declaration, Program, Property, Role, Step};

/// Why a value has no place. It ends a sentence that starts with the SDK's name.
type Refusal = &'static str;

const NO_RESOURCE: Refusal = "has no such resource";
const NO_FIELD: Refusal = "has no such property";
const NO_VALUE: Refusal = "uses an API version that lacks this value";
const NO_RESULT: Refusal = "cannot read what this refers to";
const OTHER_TYPE: Refusal = "takes another type of value here";
const NO_SETTING: Refusal = "cannot take this from its configuration";
const LATE_ID: Refusal = "cannot adopt a resource whose ID is only known at deployment";
const TWO_TYPES: Refusal = "takes another type here than where the parameter is first used";

pub fn bind(program: &Program, sdk: &'static Sdk, project: String, gaps: &mut Vec<Gap>) -> Stack {
    let mut binder = Binder {
        sdk,
        parameters: program
            .parameters
            .iter()
            .map(|parameter| (&parameter.name, parameter))
            .collect(),
        settings: HashMap::new(),
        declared: HashMap::new(),
        client: None,
        providers: Vec::new(),
        used: HashSet::new(),
        place: Path::default(),
        gaps,
    };
    let providers = program.providers.iter();
    let providers: Vec<_> = providers
        .filter_map(|it| Some((it.name.clone(), binder.value(&it.subscription, Type::Text)?)))
        .collect();
    binder.providers = providers.iter().map(|(name, _)| name.clone()).collect();
    let resources = program
        .declarations
        .iter()
        .filter_map(|declaration| binder.resource(declaration))
        .collect();
    let outputs = program.outputs.iter();
    let outputs = outputs
        .filter_map(|output| {
            Some((
                output.name.clone(),
                binder.value(&output.value, Type::Text)?,
            ))
        })
        .collect();
    let Binder {
        mut settings,
        client,
        used,
        ..
    } = binder;
    let settings = program
        .parameters
        .iter()
        .filter_map(|parameter| settings.remove(&parameter.name))
        .collect();
    Stack {
        sdk,
        project,
        settings,
        client,
        providers,
        resources,
        outputs,
        used,
    }
}

struct Binder<'a> {
    sdk: &'static Sdk,
    parameters: HashMap<&'a Name, &'a Parameter>,
    settings: HashMap<Name, Setting>,
    declared: HashMap<Name, &'static Class>,
    client: Option<Name>,
    providers: Vec<Name>,
    used: HashSet<Name>,
    /// The origin of the resource at hand, which takes the gap of a value that has no origin of its own.
    place: Path,
    gaps: &'a mut Vec<Gap>,
}

impl Binder<'_> {
    fn resource(&mut self, declaration: &Declaration) -> Option<Resource> {
        // The only lookup is the client's configuration, which is declared when something reads it.
        if declaration.role == Role::Lookup {
            return None;
        }
        self.place = declaration.origin.clone().unwrap_or_default();
        let Some(class) = self.sdk.resource_for(&declaration.type_name) else {
            self.gaps.push(self.gap(self.place.clone(), NO_RESOURCE));
            return None;
        };
        // Without its provider it would be made in the wrong subscription.
        if declaration
            .provider
            .as_ref()
            .is_some_and(|it| !self.providers.contains(it))
        {
            return None;
        }
        let arguments = self.fields(class, &declaration.arguments);
        let lifecycle = declaration.lifecycle.map_id(|id| self.import_id(id));
        let waits_for = declaration
            .depends_on
            .iter()
            .filter(|name| self.declared.contains_key(name));
        let depends_on: Vec<_> = waits_for.cloned().collect();
        self.used.extend(depends_on.iter().cloned());
        self.declared.insert(declaration.name.clone(), class);
        let ignored = declaration
            .ignore_changes
            .iter()
            .filter_map(|steps| self.follow(class, steps));
        Some(Resource {
            name: declaration.name.clone(),
            class,
            origin: declaration.origin.clone(),
            comment: declaration.comment.clone(),
            arguments,
            provider: declaration.provider.clone(),
            depends_on,
            ignore_changes: ignored
                .map(|path| Access::dotted(&path).trim_start_matches('.').to_owned())
                .collect(),
            lifecycle,
        })
    }

    fn import_id(&mut self, id: &Argument) -> Option<Vec<SdkValue>> {
        let parts = match &id.kind {
            ArgumentKind::Concat(parts) => parts.as_slice(),
            _ => std::slice::from_ref(id),
        };
        let is_plain = |part: &Argument| match &part.kind {
            ArgumentKind::Parameter(name) => self.parameters.get(name).is_some_and(|it| !it.secret),
            kind => matches!(kind, ArgumentKind::Text(_)),
        };
        if !parts.iter().all(is_plain) {
            let mut gap = self.gap(self.place.clone(), LATE_ID);
            gap.reason = format!(
                "{}, {}",
                gap.reason.trim_end_matches('.'),
                crate::gap::NOT_ADOPTED
            );
            self.gaps.push(gap);
            return None;
        }
        parts
            .iter()
            .map(|part| self.value(part, Type::Text))
            .collect()
    }

    fn fields(
        &mut self,
        class: &'static Class,
        properties: &[Property],
    ) -> Vec<(&'static Field, SdkValue)> {
        let mut fields: Vec<(&'static Field, SdkValue)> = Vec::new();
        // azure-native mostly lifts what ARM keeps under `properties` into the object itself.
        let lifts = class.field("properties").is_none();
        let lifted = properties
            .iter()
            .flat_map(|property| match &property.value.kind {
                ArgumentKind::Map(inner) if lifts && property.name == "properties" => {
                    inner.as_slice()
                }
                _ => std::slice::from_ref(property),
            });
        for property in lifted {
            let is_new = |field: &&Field| fields.iter().all(|(taken, _)| taken.name != field.name);
            match class.field_for(&property.name).filter(is_new) {
                Some(field) => {
                    let value = self.value(&property.value, self.sdk.type_of(class, field));
                    fields.extend(value.map(|value| (field, value)));
                }
                None => self.refuse(&property.value, NO_FIELD),
            }
        }
        fields
    }

    fn value(&mut self, expr: &Argument, ty: Type) -> Option<SdkValue> {
        let ty = match ty {
            Type::Any => own_type(expr),
            Type::OneOf(classes) => {
                member_of(&classes, expr).map_or(Type::OneOf(classes), Type::Object)
            }
            ty => ty,
        };
        match self.kind(expr, &ty) {
            // An object or list that only held gaps would say something that the design does not.
            Ok(ValueKind::Object(_, fields)) if fields.is_empty() && has_leaves(expr) => None,
            Ok(ValueKind::List(items)) if items.is_empty() && has_leaves(expr) => None,
            Ok(kind) => Some(SdkValue {
                origin: expr.origin.clone(),
                ty,
                kind,
            }),
            Err(refusal) => {
                self.refuse(expr, refusal);
                None
            }
        }
    }

    fn kind(&mut self, expr: &Argument, ty: &Type) -> Result<ValueKind, Refusal> {
        Ok(match (&expr.kind, ty) {
            (ArgumentKind::Parameter(name), _) => self.setting(name, ty)?,
            (&ArgumentKind::Segment(ref name, index), Type::Text) => {
                match self.setting(name, ty)? {
                    ValueKind::Setting {
                        name,
                        key,
                        secret: false,
                    } => ValueKind::Segment { name, key, index },
                    _ => return Err(NO_SETTING),
                }
            }
            (
                ArgumentKind::Map(properties) | ArgumentKind::Object(properties),
                Type::Object(class),
            ) => ValueKind::Object(class, self.fields(class, properties)),
            (ArgumentKind::Map(entries), Type::Map(item)) => {
                let entry = |entry: &Property| {
                    Some((
                        entry.name.clone(),
                        self.value(&entry.value, (**item).clone())?,
                    ))
                };
                ValueKind::Map(entries.iter().filter_map(entry).collect())
            }
            (ArgumentKind::List(items), Type::List(item)) => ValueKind::List(
                items
                    .iter()
                    .filter_map(|each| self.value(each, (**item).clone()))
                    .collect(),
            ),
            // Pulumi has a list only where Terraform allows more than one item.
            (ArgumentKind::Object(_), Type::List(item)) => {
                ValueKind::List(self.value(expr, (**item).clone()).into_iter().collect())
            }
            (ArgumentKind::List(items), Type::Object(_) | Type::Text)
                if items.len() == 1 && !self.sdk.is_native() =>
            {
                self.kind(&items[0], ty)?
            }
            (ArgumentKind::Attribute(name, steps), Type::Text) => {
                self.result(name, steps).ok_or(NO_RESULT)?
            }
            (ArgumentKind::Concat(parts), Type::Text) => {
                let part = |part| {
                    Ok::<_, &str>(SdkValue {
                        origin: None,
                        ty: Type::Text,
                        kind: self.kind(part, ty)?,
                    })
                };
                ValueKind::Concat(parts.iter().map(part).collect::<Result<_, _>>()?)
            }
            (ArgumentKind::Bool(value), _) => scalar(&value.to_string(), ty)?,
            (ArgumentKind::Number(text) | ArgumentKind::Text(text), _) => scalar(text, ty)?,
            _ => return Err(OTHER_TYPE),
        })
    }

    /// Configuration is text until a program reads it, so a setting takes the type of the first field that it fills.
    fn setting(&mut self, name: &Name, wanted: &Type) -> Result<ValueKind, Refusal> {
        let parameter = *self.parameters.get(name).ok_or(NO_SETTING)?;
        let ty = match wanted {
            Type::Text => Type::Text,
            _ if parameter.secret => return Err(NO_SETTING),
            Type::Choice(_) => Type::Text,
            Type::Bool | Type::Integer | Type::Number => wanted.clone(),
            Type::List(item) | Type::Map(item) if **item == Type::Text => wanted.clone(),
            _ => return Err(NO_SETTING),
        };
        if !self.settings.contains_key(name) {
            let setting = self.new_setting(parameter, ty.clone());
            self.settings.insert(name.clone(), setting);
        }
        let setting = self
            .settings
            .get(name)
            .filter(|setting| setting.ty == ty)
            .ok_or(TWO_TYPES)?;
        Ok(ValueKind::Setting {
            name: name.clone(),
            key: setting.key.clone(),
            secret: setting.secret,
        })
    }

    fn new_setting(&mut self, parameter: &Parameter, ty: Type) -> Setting {
        let declared = match ty {
            Type::Number if parameter.kind == ParameterKind::Integer => Type::Integer,
            Type::Number => Type::Text,
            _ => ty.clone(),
        };
        let keeps_its_key =
            is_identifier(&parameter.key) && words(&parameter.key) == parameter.name.snake();
        let default = parameter.default.as_ref().and_then(Argument::constant);
        Setting {
            name: parameter.name.clone(),
            key: if keeps_its_key {
                parameter.key.clone()
            } else {
                parameter.name.camel()
            },
            origin: parameter.origin.clone(),
            ty,
            secret: parameter.secret,
            description: parameter.description.clone(),
            default: default.and_then(|default| self.value(&default, declared.clone())),
            declared,
            values: (parameter.values.iter())
                .map(|own| {
                    own.clone()
                        .or_else(|| parameter.default.as_ref()?.to_plain())
                })
                .collect(),
        }
    }

    fn result(&mut self, name: &Name, steps: &[Step]) -> Option<ValueKind> {
        let is = |word: &str| matches!(steps, [Step::Property(only)] if only == word);
        let Some(class) = self.declared.get(name) else {
            let result = ["subscription_id", "tenant_id", "object_id"]
                .into_iter()
                .find(|it| is(it))?;
            let result = Name::from_snake(result)?;
            return Some(ValueKind::Client(
                self.client.insert(name.clone()).clone(),
                result,
            ));
        };
        let kind = if is("id") {
            ValueKind::Id(name.clone())
        } else {
            let path = self.follow(self.sdk.results(class)?, steps)?;
            let (Access::Member(first), rest) = path.split_first()? else {
                return None;
            };
            ValueKind::Result(name.clone(), *first, rest.to_vec())
        };
        self.used.insert(name.clone());
        Some(kind)
    }

    fn follow(&self, start: &'static Class, steps: &[Step]) -> Option<Vec<Access>> {
        let mut path = Vec::new();
        let mut ty = Type::Object(start);
        for step in steps {
            ty = match (step, ty) {
                (Step::Property(name), Type::Object(class)) => {
                    let field = class.field_for(name)?;
                    let ty = self.sdk.type_of(class, field);
                    let is_collection = matches!(ty, Type::List(_) | Type::Map(_));
                    path.push(Access::Member(Member {
                        field,
                        is_collection,
                    }));
                    ty
                }
                (Step::Index(index), Type::List(item)) => {
                    path.push(Access::Index(*index));
                    *item
                }
                (Step::Property(key) | Step::Key(key), Type::Map(item)) => {
                    path.push(Access::Key(key.clone()));
                    *item
                }
                // Terraform's one block of a list.
                (Step::Index(0), object @ Type::Object(_)) => object,
                _ => return None,
            };
        }
        Some(path)
    }

    fn refuse(&mut self, expr: &Argument, refusal: Refusal) {
        let mut paths = Vec::new();
        expr.walk(&mut |inner| paths.extend(inner.origin.clone().filter(|_| is_leaf(inner))));
        if paths.is_empty() {
            paths.push(expr.origin.clone().unwrap_or_else(|| self.place.clone()));
        }
        for path in paths {
            self.gaps.push(self.gap(path, refusal));
        }
    }

    fn gap(&self, path: Path, refusal: Refusal) -> Gap {
        Gap::new(
            path,
            format!(
                "Pulumi's {} {} {refusal}.",
                self.sdk.package, self.sdk.version
            ),
        )
    }
}

fn scalar(text: &str, ty: &Type) -> Result<ValueKind, Refusal> {
    let member = |class: &'static Class| {
        class
            .values()
            .iter()
            .find(|value| value.eq_ignore_ascii_case(text))
    };
    match ty {
        Type::Text => Ok(ValueKind::Text(text.to_owned())),
        Type::Choice(class) if class.values().is_empty() || member(class).is_some() => {
            Ok(ValueKind::Text(text.to_owned()))
        }
        Type::Choice(_) => Err(NO_VALUE),
        Type::Enum(class) => member(class)
            .map(|value| ValueKind::Constant(class, value))
            .ok_or(NO_VALUE),
        Type::Bool => text.parse().map(ValueKind::Bool).map_err(|_| OTHER_TYPE),
        // C# and Java have 32 bits for these.
        Type::Integer => text
            .parse::<i32>()
            .map(|number| ValueKind::Number(number.to_string()))
            .map_err(|_| OTHER_TYPE),
        Type::Number => match text.parse::<f64>() {
            Ok(number) if number.abs() <= f64::from(i32::MAX) => {
                Ok(ValueKind::Number(number.to_string()))
            }
            _ => Err(OTHER_TYPE),
        },
        _ => Err(OTHER_TYPE),
    }
}

/// ARM tells the members of a union apart by a property that holds the member's name.
fn member_of(classes: &[&'static Class], expr: &Argument) -> Option<&'static Class> {
    let ArgumentKind::Map(properties) = &expr.kind else {
        return None;
    };
    let names = |class: &Class, property: &Property| {
        property.name.ends_with("Type")
            && property.value.kind == ArgumentKind::Text(class.name.into())
    };
    let mut members = classes.iter().copied();
    members.find(|class| properties.iter().any(|it| names(class, it)))
}

fn own_type(expr: &Argument) -> Type {
    match &expr.kind {
        ArgumentKind::Bool(_) => Type::Bool,
        ArgumentKind::Number(_) => Type::Number,
        ArgumentKind::List(_) => Type::List(Box::new(Type::Any)),
        ArgumentKind::Map(_) | ArgumentKind::Object(_) => Type::Map(Box::new(Type::Any)),
        _ => Type::Text,
    }
}

fn is_leaf(expr: &Argument) -> bool {
    !matches!(
        expr.kind,
        ArgumentKind::List(_) | ArgumentKind::Map(_) | ArgumentKind::Object(_)
    )
}

fn has_leaves(expr: &Argument) -> bool {
    let mut found = false;
    expr.walk(&mut |inner| found |= is_leaf(inner));
    found
}
