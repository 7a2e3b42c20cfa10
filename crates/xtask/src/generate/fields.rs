//! `docs/fields.md`

use aks_spec::{
    Field, Kind,
    catalog::{
        Design,
        outside::{Outside, PROPERTIES, RENAMED_VALUES},
    },
    check::expected,
    field::{Scope, Scoped, docs_url},
    format,
    spec::API_VERSION,
};

use super::{NOTICE, prose, table};

pub fn reference() -> String {
    let mut text = format!(
        "{NOTICE}\n\n# Field reference\n\n\
         Every field of a [spec](spec-format.md), at AKS API version {API_VERSION}. A default is what Azure \
         uses when the field is absent. Where none is given, it depends on other fields or there is none.\n\n"
    );
    describe(&mut text, Design::SCOPE, "");
    text += &left_out();
    text.trim_end().to_owned() + "\n"
}

/// One scope, and then the scopes inside it.
fn describe(text: &mut String, scope: &'static Scope, prefix: &str) {
    *text += &if prefix.is_empty() {
        "## Top level\n\n".into()
    } else {
        format!("## `{prefix}`\n\n")
    };
    for group in scope.groups {
        if !group.title.is_empty() {
            *text += &format!("### {}\n\n", group.title);
        }
        let rows = group.fields.iter().map(|field| row(scope, field));
        *text += &table(&["Field", "Meaning", "Takes", "Default", "Notes"], rows);
    }
    for field in scope.fields() {
        let Some(inner) = field.kind.scope() else {
            continue;
        };
        let each = match field.kind {
            Kind::Rows(_) => "[]",
            Kind::NamedRows(_) => ".*",
            _ => "",
        };
        let path = format!("{prefix}.{}{each}", field.path);
        describe(text, inner, path.trim_start_matches('.'));
    }
}

fn row(scope: &Scope, field: &Field) -> Vec<String> {
    let meaning = format!(
        "[{}]({}). {}",
        prose(field.label),
        docs_url(scope.docs_of(field)),
        prose(field.help)
    );

    vec![
        format!("`{}`", field.path),
        meaning,
        takes(field),
        default(field),
        notes(field),
    ]
}

fn default(field: &Field) -> String {
    let parts = [
        (!field.default.is_empty()).then(|| format!("`{}`", field.default)),
        (!field.automatic_default.is_empty())
            .then(|| format!("`{}` in Automatic", field.automatic_default)),
        field.computed_default.map(|computed| computed.words.into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(". ")
}

fn takes(field: &Field) -> String {
    let mut text = prose(&expected(field.kind));
    let element = if let Kind::List(element) = field.kind {
        *element
    } else {
        field.kind
    };
    if let Kind::Link(target) = element
        && !target.collections.is_empty()
    {
        text += &format!(", or a `ref` into `{}`", target.collections.join("`, `"));
    }
    if !std::ptr::eq(field.shape, &format::ANY) {
        text += &format!(" ({})", prose(field.shape.expected));
    }
    text
}

fn notes(field: &Field) -> String {
    let notes = [
        field.required.then(|| "Required".into()),
        (!field.required_in.is_empty()).then(|| format!("Required in `{}`", field.required_in)),
        (field.most < usize::MAX).then(|| format!("At most {}", field.most)),
        field.when.map(|when| {
            format!(
                "Only while `{}` is {}",
                when.field.path,
                when.values.replace('|', " or ")
            )
        }),
        field.mutability.badge().map(String::from),
        (!field.since.is_empty()).then(|| format!("From API {}", field.since)),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(". ")
}

fn left_out() -> String {
    let properties = PROPERTIES.iter().map(|(owner, paths, why)| {
        let why = match *why {
            Outside::Status(reason) => format!("Writable in the schema, but status. {reason}"),
            Outside::ReadOnly => "Read-only.".into(),
            Outside::Newer => format!("Newer than {API_VERSION}."),
            Outside::Retired {
                gone_in,
                replacement: "",
            } => format!("Removed in {gone_in}."),
            Outside::Retired {
                gone_in,
                replacement,
            } => format!("Became `{replacement}` in {gone_in}."),
        };
        vec![
            format!("`{owner}`"),
            format!("`{}`", paths.replace(' ', "`, `")),
            why,
        ]
    });
    let values = RENAMED_VALUES.iter().map(|it| {
        vec![
            format!("`{}`", it.field.path),
            format!("`{}`", it.old),
            format!("`{}`", it.new),
            it.gone_in.into(),
        ]
    });
    format!(
        "## Properties that are left out\n\n{}## Values that were renamed\n\n{}",
        table(&["In", "Properties", "Why"], properties),
        table(&["Field", "Was", "Is", "From API"], values),
    )
}
