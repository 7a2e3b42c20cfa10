//! The design as a project holds it.

use aks_spec::additions::parameter_kind;
use aks_spec::catalog::{locate, parameter};
use aks_spec::{Kind, Path, Value};

use crate::text::write_yaml;

/// Every project holds its design under this name.
pub const DESIGN_FILE: &str = "design.yaml";
pub const JSON_DESIGN_FILE: &str = "design.json";

pub fn design_yaml(design: &Value) -> String {
    write_yaml(&with_text_as_text(design))
}

/// A text field may hold what was read as a number, such as version 1.40. Written bare, other tools would read 1.4.
pub fn with_text_as_text(design: &Value) -> Value {
    design.map_scalars(&mut Path::default(), &mut |path, value| match value {
        Value::Number(_) | Value::Bool(_) if takes_text(design, path) => {
            value.scalar().unwrap_or_default().into()
        }
        _ => value.clone(),
    })
}

fn takes_text(design: &Value, path: &Path) -> bool {
    let kind = locate(path).map(|found| match found.field == parameter::DEFAULT.field {
        true => {
            let declared = design
                .at(&path[..2])
                .and_then(|it| it.get(parameter::TYPE.field.path));
            parameter_kind(declared.and_then(Value::scalar).unwrap_or_default())
        }
        false => found.kind,
    });
    matches!(
        kind,
        Some(Kind::Text(_) | Kind::Choice { .. } | Kind::Link(_))
    )
}
