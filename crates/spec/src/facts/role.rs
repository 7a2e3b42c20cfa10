//! The built-in roles that clusters and their surroundings are granted.

const TABLE: &str = include_str!("../../../../data/roles.txt");

/// Each role's name and GUID, in the order of the names.
pub fn roles() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = TABLE.lines().filter_map(|line| line.split_once(' '));
    rows.map(|(guid, name)| (name, guid))
}

/// The GUID of the built-in role of this name, in any letter case.
pub fn role_id(name: &str) -> Option<&'static str> {
    roles().find_map(|(known, guid)| known.eq_ignore_ascii_case(name).then_some(guid))
}

/// The name of the built-in role with this GUID, in any letter case.
pub fn role_name(guid: &str) -> Option<&'static str> {
    roles().find_map(|(name, known)| known.eq_ignore_ascii_case(guid).then_some(name))
}
