//! The design itself as a file.

use aks_spec::additions::parameter_kind;
use aks_spec::catalog::{locate, parameter};
use aks_spec::{Kind as FieldKind, Path, Value};

use super::File;
use crate::print::json;
use crate::template::Item;
use crate::text::{read_yaml, write_yaml};
use crate::tree::{Kind, Tree};

/// Every project holds its design under this name.
pub const DESIGN_FILE: &str = "design.yaml";
pub const JSON_DESIGN_FILE: &str = "design.json";

pub fn json(design: &Value) -> File {
    json::file(
        JSON_DESIGN_FILE,
        &Item::from_value(&with_text_as_text(design), Some(Path::default())),
    )
}

pub fn yaml(design: &Value) -> File {
    let mut file = File::new(DESIGN_FILE, write_yaml(&with_text_as_text(design)));
    if let Ok(document) = read_yaml(&file.text) {
        add_lines(&document.root, Path::default(), &mut file.lines);
    }
    file
}

/// A text field may hold what was read as a number, such as version 1.40. Written bare, other tools would read 1.4.
fn with_text_as_text(design: &Value) -> Value {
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
        Some(FieldKind::Text(_) | FieldKind::Choice { .. } | FieldKind::Link(_))
    )
}

fn add_lines(tree: &Tree, path: Path, lines: &mut Vec<(Path, usize)>) {
    lines.extend(
        tree.at()
            .map(|position| (path.clone(), position.line as usize)),
    );
    match tree.kind() {
        Kind::List(items) => items
            .iter()
            .enumerate()
            .for_each(|(index, item)| add_lines(item, path.clone().index(index), lines)),
        Kind::Map(entries) => entries
            .iter()
            .for_each(|(key, item)| add_lines(item, path.clone().key(key), lines)),
        _ => {}
    }
}
