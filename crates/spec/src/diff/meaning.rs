//! Values as text that is equal exactly when Azure would take them for the same.

use super::links::Links;
use crate::{
    Cidr, Field, Kind, Value,
    catalog::{app_gateway, cluster, firewall_policy, grant, network, pool, tree::Branch},
    facts,
    format::{self, Format},
};

/// Lists whose order Azure or a provider minds.
static ORDERED: [&Field; 7] = [
    app_gateway::CIPHERS.field,
    firewall_policy::DNS_SERVERS.field,
    cluster::SSH_KEYS.field,
    cluster::IP_FAMILIES.field,
    cluster::POD_CIDRS.field,
    cluster::SERVICE_CIDRS.field,
    network::DNS_SERVERS.field,
];

/// Spellings that Azure reads as "not given".
static NOTHING: [(&Field, &str); 2] = [
    (pool::OS_DISK_SIZE.field, "0"),
    (cluster::SP_CLIENT_ID.field, "msi"),
];

static CASELESS: [&Format; 14] = [
    &format::GUID,
    &format::VM_SIZE,
    &format::RESOURCE_GROUP,
    &format::NODE_RESOURCE_GROUP,
    &format::CLUSTER_NAME,
    &format::DNS_PREFIX,
    &format::DNS_LABEL,
    &format::NETWORK_RESOURCE,
    &format::IDENTITY,
    &format::WORKSPACE,
    &format::IP_ADDRESS,
    &format::CALLER,
    &format::REGION,
    &format::POOL_NAME,
];

/// The meaning of whatever is at this branch. Empty for nothing at all.
pub fn of(links: &Links, branch: Option<&Branch>, value: &Value) -> String {
    let Some((branch, field)) = branch.and_then(|branch| Some((branch, branch.field?))) else {
        return of_object(links, branch, value);
    };
    let meaning = of_kind(links, branch, field, field.kind, value);
    if NOTHING.contains(&(field, &meaning)) {
        String::new()
    } else {
        meaning
    }
}

/// An object, a holder of fields, or something that the catalogue does not know.
pub fn of_object(links: &Links, branch: Option<&Branch>, value: &Value) -> String {
    let entry = |(key, value): (&str, &Value)| {
        let child = branch.and_then(|branch| branch.child(key));
        let meaning = of(links, child, value);
        let default = child
            .and_then(|child| child.field)
            .map_or("", |field| field.default);
        let is_default = meaning.is_empty() || meaning == of(links, child, &default.into());
        (!is_default).then(|| format!("{key:?}={meaning:?}"))
    };
    match value {
        Value::Map(map) if branch.is_some() => joined(map.iter().filter_map(entry), true),
        _ => verbatim(value),
    }
}

fn of_kind(links: &Links, branch: &Branch, field: &Field, kind: Kind, value: &Value) -> String {
    let element = |kind, value| of_kind(links, branch, field, kind, value);
    let is_tags = std::ptr::eq(field.shape, &format::TAG_NAME);
    let entry = |kind, (key, value): (&str, _)| {
        let key = if is_tags {
            key.to_lowercase()
        } else {
            key.into()
        };
        format!("{key:?}={:?}", element(kind, value))
    };
    match (kind, value) {
        (Kind::Any, _) => verbatim(value),
        _ if value.as_parameter().is_some() => verbatim(value),
        (Kind::Object(_), _) => of_object(links, Some(branch), value),
        (Kind::List(kind), Value::List(items)) => {
            // A space inside an element must not read as the gap between two.
            let elements = items
                .iter()
                .map(|item| element(*kind, item).replace(' ', "\u{a0}"));
            joined(elements, !ORDERED.contains(&field))
        }
        (Kind::Rows(scope), Value::List(rows)) => joined(
            rows.iter()
                .map(|row| format!("({})", element(Kind::Object(scope), row))),
            !ORDERED.contains(&field),
        ),
        (Kind::Map(kind), Value::Map(map)) => joined(map.iter().map(|it| entry(*kind, it)), true),
        (Kind::NamedRows(scope), Value::Map(map)) => {
            joined(map.iter().map(|it| entry(Kind::Object(scope), it)), true)
        }
        (Kind::Link(_), _) if value.as_reference().is_some() || value.scalar().is_some() => {
            links.meaning(value)
        }
        _ => value
            .scalar()
            .map_or_else(|| verbatim(value), |text| of_text(field, kind, text)),
    }
}

fn of_text(field: &Field, kind: Kind, text: &str) -> String {
    let is = |format: &Format| matches!(kind, Kind::Text(own) if std::ptr::eq(own, format));
    match kind {
        Kind::Int { .. } => text
            .parse::<i64>()
            .map_or(text.into(), |number| number.to_string()),
        _ if (matches!(kind, Kind::Decimal) || is(&format::FRACTION))
            && text.contains('.')
            && !text.contains(['e', 'E']) =>
        {
            text.trim_end_matches('0').trim_end_matches('.').into()
        }
        _ if field == grant::ROLE.field => {
            facts::role_id(text).unwrap_or(text).to_ascii_lowercase()
        }
        _ if is(&format::REGION) => text.replace(' ', "").to_ascii_lowercase(),
        _ if is(&format::SECONDS) => text.trim_end_matches('s').into(),
        _ if is(&format::CALLER) => text.trim_end_matches("/32").to_ascii_lowercase(),
        _ if is(&format::SSH_KEY) => text.trim().into(),
        _ if is(&format::CIDR) || is(&format::IP_RANGE) || is(&format::IPV4_RANGE) => text
            .parse::<Cidr>()
            .map_or(text.into(), |range| range.trunc().to_string()),
        Kind::Text(_) if !CASELESS.iter().any(|format| is(format)) => text.into(),
        _ => text.to_ascii_lowercase(),
    }
}

/// With nothing ignored but the order of keys, and blanks.
fn verbatim(value: &Value) -> String {
    match value {
        Value::List(items) => joined(
            items.iter().map(|item| format!("({})", verbatim(item))),
            false,
        ),
        Value::Map(map) => {
            let entries = map.iter().filter(|(_, value)| !value.is_void());
            joined(
                entries.map(|(key, value)| format!("{key:?}=({})", verbatim(value))),
                true,
            )
        }
        _ => value.scalar().unwrap_or_default().into(),
    }
}

fn joined(parts: impl Iterator<Item = String>, is_unordered: bool) -> String {
    let mut parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    if is_unordered {
        parts.sort_unstable();
    }
    parts.join(" ")
}
