//! What is in force where one of the two designs leaves a field unset.

use super::{Tool, walk::Side};
use crate::{
    Edit, Field, Path, Read, Spec, Value,
    catalog::{
        cluster,
        defaults::{Mode, is_automatic},
    },
    node::Place,
};

/// The default of a field in the old design and in the new.
pub fn in_azure(field: &Field, old: &Side, new: &Side) -> [Read<Option<Value>>; 2] {
    let before = old.owner.default_value(field);
    let is_kept = field.computed_default.is_some_and(|it| it.is_kept);
    let after = if is_kept {
        before.clone()
    } else {
        new.owner.default_value(field)
    };
    [before, after]
}

/// As [`in_azure`], for the cluster that the tool builds. Two of them cannot ask for Automatic.
pub fn with_tool(tool: Tool, field: &Field, old: &Side, new: &Side) -> [Read<Option<Value>>; 2] {
    let specs = [old, new].map(|side| side.owner.spec);
    let loses_automatic = matches!(tool, Tool::Azurerm | Tool::Gyro)
        && specs
            .iter()
            .any(|spec| is_automatic(spec.cluster()) == Ok(true));
    if !loses_automatic {
        return in_azure(field, old, new);
    }
    let [before, after] = specs.map(|spec| with_cluster_field(spec, cluster::SKU_NAME.field, None));
    let [old, new] = [(old, &before), (new, &after)].map(|(side, spec)| Side {
        owner: side.owner.within(spec),
        ..side.clone()
    });
    in_azure(field, &old, &new)
}

/// Whether the old design has overlay by default once its plugin goes unnamed, as in the new:
/// Azure CNI with overlay is the default as a pair.
pub fn drops_default_pair(field: &Field, old: &Side, new: &Side) -> bool {
    let plugin = cluster::NETWORK_PLUGIN.field;
    let has_default = |place: Place| place.default_value(field) == Ok(Some("overlay".into()));
    field == cluster::PLUGIN_MODE.field
        && old.owner.is_set_to(plugin, "azure") == Ok(true)
        && new.owner.raw(plugin) == Ok(None)
        && has_default(
            with_cluster_field(old.owner.spec, plugin, None)
                .cluster()
                .place,
        )
}

/// Naming the default plugin turns overlay off, unless something else settles the mode.
pub fn keeps_mode(field: &Field, old: &Side, new: &Side) -> bool {
    if field != cluster::NETWORK_PLUGIN.field {
        return true;
    }
    let [named, unnamed] = [Some(field.default), None]
        .map(|plugin| Mode::of(with_cluster_field(old.owner.spec, field, plugin).cluster()));
    let spells_pair = old.value.is_blank()
        && unnamed == Ok(Mode::Overlay)
        && new.owner.is_set_to(cluster::PLUGIN_MODE.field, "overlay") == Ok(true);
    named.is_ok() && named == unnamed || spells_pair
}

fn with_cluster_field(spec: &Spec, field: &Field, text: Option<&str>) -> Spec {
    let path: Path = spec.cluster().place.at(field);
    spec.with(&[match text {
        Some(text) => Edit::Set(path, text.into()),
        None => Edit::Remove(path),
    }])
}
