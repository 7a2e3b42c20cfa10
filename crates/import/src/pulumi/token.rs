//! The type of a Pulumi resource, such as `azure-native:containerservice/v20220301:ManagedCluster`.

use aks_providers::pulumi::sdk::{CLASSIC, Class, NATIVE, Sdk, Type};

/// Modules from which older SDKs had some of our resources, and where those are now.
const MOVED: [(&str, &str); 4] = [
    ("insights", "monitor"),
    ("msi", "authorization"),
    ("network", "privatedns"),
    ("role", "authorization"),
];

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    sdk: Option<&'static Sdk>,
    /// `None` for what a design cannot own.
    pub class: Option<&'static Class>,
    /// For what a design keeps inside its parent, as a program need not.
    pub inline_class: Option<&'static Class>,
}

impl Token {
    pub fn parse(text: &str) -> Self {
        let mut parts = text.split(':');
        let sdk: Option<&'static Sdk> = match parts.next() {
            Some("azure") => Some(&CLASSIC),
            // A package generated for one API version has that in its name. `nextgen` was the provider's first name.
            Some(package) if package.starts_with("azure-native") || package == "azure-nextgen" => {
                Some(&NATIVE)
            }
            _ => None,
        };
        let module = parts
            .next()
            .and_then(|module| module.split('/').next())
            .unwrap_or_default();
        let name = parts.next().unwrap_or_default();
        let moved = MOVED
            .iter()
            .find(|(old, _)| *old == module)
            .map(|(_, new)| *new);
        let class = sdk.and_then(|sdk| {
            sdk.resource(module, name)
                .or_else(|| sdk.resource(moved?, name))
        });
        Self {
            text: text.to_owned(),
            sdk,
            class,
            inline_class: sdk.and_then(|sdk| sdk.inline_resource(module, name)),
        }
    }

    pub fn is_native(&self) -> bool {
        self.sdk.is_some_and(Sdk::is_native)
    }

    /// What the SDK takes under some keys with dots between them, among the inputs. Positions in lists are left out,
    /// so `is_item` tells a list from one of its items.
    pub fn input_type(&self, dotted: &str, is_item: bool) -> Type {
        let items = |ty| if let Type::List(item) = ty { *item } else { ty };
        let step = |ty, key| match items(ty) {
            Type::Object(class) => Some(self.sdk?.type_of(class, class.field(key)?)),
            Type::Map(item) => Some(*item),
            _ => None,
        };
        let ty = self
            .class
            .and_then(|class| dotted.split('.').try_fold(Type::Object(class), step))
            .unwrap_or(Type::Any);
        if is_item { items(ty) } else { ty }
    }

    /// The stack itself, or a provider.
    pub fn is_pulumis_own(&self) -> bool {
        self.text.starts_with("pulumi:")
    }

    /// The class's name alone.
    pub fn name(&self) -> &str {
        self.text.rsplit(':').next().unwrap_or_default()
    }

    /// The version that `v20220301` or `v20240402preview` in it names.
    pub fn api_version(&self) -> Option<String> {
        let version = self
            .text
            .split([':', '/', '_'])
            .find_map(|word| word.strip_prefix("v20"))?;
        let (date, stage) = version
            .split_at_checked(6)
            .filter(|(date, _)| date.bytes().all(|byte| byte.is_ascii_digit()))?;
        let stage = if stage.is_empty() { "" } else { "-preview" };
        Some(format!(
            "20{}-{}-{}{stage}",
            &date[..2],
            &date[2..4],
            &date[4..]
        ))
    }
}
