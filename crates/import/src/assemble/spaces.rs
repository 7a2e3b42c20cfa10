//! Trims the spaces that another tool's file has around an ID, a name or the like.

use aks_formats::text::ReadError;
use aks_spec::{Edit, Path, Spec, Step, Value, catalog, field};

/// `report` is told of each value that changes.
pub fn trim(spec: &Spec, report: &mut dyn FnMut(&Path, &str)) -> Result<Spec, ReadError> {
    let mut renames = Vec::new();
    let mut trim_one = |path: &Path, value: &Value| {
        // Most text has no stray in any field, which spares the search of the catalogue.
        let text = value
            .scalar()
            .filter(|text| field::TEXT.stray(text).is_some())?;
        let kind = catalog::locate(path)?.kind;
        report(
            path,
            &format!("It {}, which was trimmed.", kind.stray(text)?.describe()),
        );
        // The editor keeps the references to an item that it renames.
        if matches!(&**path, [_, Step::Index(_), Step::Key(key)] if **key == *"name") {
            renames.push(Edit::Set(path.clone(), kind.typed(text)));
            return None;
        }
        Some(kind.typed(text))
    };
    let tree = spec
        .tree()
        .map_scalars(&mut Path::default(), &mut |path, value| {
            trim_one(path, value).unwrap_or_else(|| value.clone())
        });
    Ok(Spec::load(tree)?.with(&renames))
}
