//! What `ConvertTo-Json` does to a file, and the objects of the Az.Aks module.

use aks_formats::text::ReadError;
use aks_formats::tree::Tree;

use super::report::{Note, NoteKind};

/// The members of `PSResourceIdentityType`, which are printed as their numbers.
const IDENTITY_TYPES: [&str; 3] = ["SystemAssigned", "UserAssigned", "None"];

/// How the name of a .NET type starts, which is printed in place of an object that lies too deep.
const TYPE_NAMES: [&str; 6] = [
    "System.Object[]",
    "System.Collections.",
    "System.Management.Automation.",
    "Microsoft.Azure.Commands.",
    "Microsoft.Azure.Management.",
    "Microsoft.Azure.PowerShell.",
];

/// Refuses a file in which `ConvertTo-Json` has put text for what lay below its `-Depth`.
pub fn refuse_if_cut(root: &Tree) -> Result<(), ReadError> {
    // A design holds users' text at any level.
    if root.get("format").is_some() {
        return Ok(());
    }
    // The module's lists of text leave no mark: their elements are joined by spaces.
    let mut lists = Vec::new();
    if is_of_module(root.items().first().unwrap_or(root)) {
        let fields = aks_spec::catalog::fields_by_path()
            .iter()
            .map(|(_, field)| *field);
        let of_lists = fields.filter(|field| matches!(field.kind, aks_spec::Kind::List(_)));
        lists.extend(of_lists.filter_map(|field| field.path.rsplit('.').next()));
    }
    let is_cut = |key: &str, text: &str| {
        is_printed_object(text)
            || TYPE_NAMES.iter().any(|name| text.starts_with(name))
            || !text.is_empty() && lists.iter().any(|list| list.eq_ignore_ascii_case(key))
    };
    match find_text(root, "", root.depth(), &is_cut) {
        Some(cut) => Err(ReadError::at(
            cut.at(),
            "PowerShell cut this value short, as it does all that lies more than two levels deep. \
             Save the file again with `ConvertTo-Json -Depth 100`.",
        )),
        None => Ok(()),
    }
}

/// Looks only `levels` down, since whatever was cut lies at the deepest level of the file.
fn find_text<'a>(
    value: &'a Tree,
    key: &str,
    levels: usize,
    is_wanted: &dyn Fn(&str, &str) -> bool,
) -> Option<&'a Tree> {
    let Some(levels) = levels.checked_sub(1) else {
        return is_wanted(key, value.as_text()?).then_some(value);
    };
    // A tag is text, whatever it looks like.
    if key.eq_ignore_ascii_case("tags") {
        return None;
    }
    let items = value.items().iter().map(|item| ("", item));
    let entries = value.entries().iter().map(|(key, value)| (&**key, value));
    items
        .chain(entries)
        .find_map(|(key, child)| find_text(child, key, levels, is_wanted))
}

/// Such as `@{name=system; count=3}`. A Logic App's `@{body('a')}` is not one.
fn is_printed_object(text: &str) -> bool {
    let inside = text.strip_prefix("@{").and_then(|it| it.strip_suffix('}'));
    let first_key = inside.and_then(|it| it.split_once('=')).map(|(key, _)| key);
    first_key.is_some_and(|key| aks_spec::format::made_of(key, "_-./$"))
}

/// The module spells its properties as .NET does, and has no `properties` around them.
fn is_of_module(item: &Tree) -> bool {
    let mut keys = item.entries().iter().map(|(key, _)| &**key);
    keys.any(|key| ["AgentPoolProfiles", "VmSize"].contains(&key))
}

/// What `Get-AzAksCluster` or `Get-AzAksNodePool` gives, with Azure's own values. Anything else is as it was.
pub fn as_azure_has_it(item: &Tree, notes: &mut Vec<Note>) -> Tree {
    if !is_of_module(item) {
        return item.clone();
    }
    let mut item = item.clone();
    if let Some(number) = item.get("identity.type")
        && let Some(name) = number
            .as_integer()
            .and_then(|it| IDENTITY_TYPES.get(usize::try_from(it).ok()?))
    {
        item = item.with(&["identity", "type"], Tree::text(*name).placed(number.at()));
    }
    let Some(network) = item.get("networkProfile").cloned() else {
        return item;
    };
    // A property that the module has is printed even as null, so one that is absent is unknown, not unset.
    let is = |key, wanted| network.get(key).is_some_and(|it| it.name_key() == wanted);
    let has_pod_range = network.get("podCidr").is_some_and(|it| !it.is_empty());
    for (key, value, is_implied, sign) in [
        (
            "networkPluginMode",
            "overlay",
            is("networkPlugin", "azure") && has_pod_range,
            "Azure CNI with a pod range",
        ),
        (
            "networkDataplane",
            "cilium",
            is("networkPolicy", "cilium"),
            "Cilium network policy",
        ),
    ] {
        if is_implied && network.property(key).is_none() {
            item = item.with(&["networkProfile", key], Tree::text(value));
            let message =
                format!("This version of Az.Aks does not print it. {sign} needs {value}.");
            notes.push(
                Note::new(
                    NoteKind::Assumed,
                    format!("cluster.networkProfile.{key}"),
                    message,
                )
                .placed(network.at()),
            );
        }
    }
    item
}

/// What to say once of a file with any of the module's objects.
pub fn caveat(items: &[Tree]) -> Option<Note> {
    let message = "Az.Aks prints only the settings that its version knows, and the others are taken as not set. \
                   `az aks show` and `Get-AzResource -ExpandProperties` print them all.";
    items
        .iter()
        .any(is_of_module)
        .then(|| Note::new(NoteKind::Assumed, "the file", message))
}
