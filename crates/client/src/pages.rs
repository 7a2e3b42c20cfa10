//! The pages of the form: their addresses, and which fields each holds.

use std::ptr;

use aks_spec::{
    Field, Kind, Path, Spec, Step, Value,
    catalog::{Cluster, Design, Section, design},
    field::{Group, Scoped},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Overview,
    Section(Section),
    /// By its position.
    Pool(usize),
}

/// Groups of fields, each with the path of the object that holds their values.
pub type Groups = Vec<(Path, &'static Group)>;

impl Page {
    pub const FIRST: Self = Self::Section(Section::Basics);

    /// The page that shows a place in the design.
    pub fn of(path: &[Step]) -> Self {
        match (Home::of(path).section, path) {
            (Section::Pools, [_, Step::Index(pool), ..]) if path.starts_with(&pools()) => {
                Self::Pool(*pool)
            }
            (section, _) => Self::Section(section),
        }
    }

    /// The fragment of its address, such as `/node-pools/2`.
    pub fn fragment(self) -> String {
        match self {
            Self::Overview => "/overview".into(),
            Self::Section(section) => {
                ["/", &section.title().to_ascii_lowercase().replace(' ', "-")].concat()
            }
            Self::Pool(pool) => format!("{}/{pool}", Self::Section(Section::Pools).fragment()),
        }
    }

    /// The first page, where the fragment names none.
    pub fn named(fragment: &str) -> Self {
        let pool = fragment.rsplit('/').next().and_then(|it| it.parse().ok());
        let sections = Section::ALL.into_iter().map(Self::Section);
        let mut pages = sections.chain([Self::Overview]).chain(pool.map(Self::Pool));
        let named = pages.find(|page| page.fragment() == fragment);
        named.unwrap_or(Self::FIRST)
    }

    /// The cluster's own settings, then what the design creates around it.
    pub fn groups(self) -> Groups {
        let section = match self {
            Self::Overview => return Groups::new(),
            Self::Pool(pool) => return object_groups(&pools().index(pool), design::POOLS.field),
            Self::Section(section) => section,
        };
        let mut groups = Groups::new();
        for (holder, scope) in [
            (Path::of(design::CLUSTER.field.path), Cluster::SCOPE),
            (Path::default(), Design::SCOPE),
        ] {
            for &group in scope
                .groups
                .iter()
                .filter(|it| section_of(it) == Some(section))
            {
                // Where the cluster goes matters more than its rarer settings.
                let place = if ptr::eq(group, &design::PLACEMENT) {
                    1
                } else {
                    groups.len()
                };
                groups.insert(place.min(groups.len()), (holder.clone(), group));
            }
        }
        groups
    }
}

pub fn pools() -> Path {
    Path::of(design::POOLS.field.path)
}

/// The groups of an object that a field holds.
pub fn object_groups(object: &Path, holder: &Field) -> Groups {
    let groups = holder.kind.scope().map_or(&[][..], |scope| scope.groups);
    groups
        .iter()
        .map(|&group| (object.clone(), group))
        .collect()
}

pub fn in_form_order(group: &Group) -> Vec<&'static Field> {
    let mut fields = group.fields.to_vec();
    fields.retain(|field| *field != design::FORMAT.field);
    // The table of pools leads its page.
    if let Some(table) = fields
        .iter()
        .position(|field| *field == design::POOLS.field)
    {
        fields.swap(0, table);
    }
    fields
}

/// How many of the groups' fields are set. Each row of a list counts as one.
pub fn count_set(spec: &Spec, groups: &Groups) -> usize {
    let mut count = 0;
    for (holder, group) in groups.iter().filter(|(_, group)| group.section.is_some()) {
        let Some(place) = spec.design().place.below(holder) else {
            continue;
        };
        for field in group.fields {
            count += match (field.kind, place.raw(field)) {
                (Kind::Rows(_), Ok(Some(Value::List(rows)))) => rows.len(),
                (_, value) => usize::from(matches!(value, Ok(Some(_)))),
            };
        }
    }
    count
}

/// The page of a top-level group. The file's own settings go with the parameters.
fn section_of(group: &Group) -> Option<Section> {
    let is_file = ptr::eq(group, &design::FILE);
    group.section.or(is_file.then_some(Section::Parameters))
}

/// The field, or else the row or object, that the form shows a path at.
pub struct Home {
    pub section: Section,
    pub path: Path,
    /// The innermost field on the way there.
    pub field: Option<&'static Field>,
}

impl Home {
    pub fn of(path: &[Step]) -> Self {
        let mut home = Self {
            section: Section::Basics,
            path: Path::default(),
            field: None,
        };
        let (mut scope, mut in_row) = (Design::SCOPE, false);
        loop {
            let rest = path.get(home.path.len()..).unwrap_or_default();
            let mut dotted = String::new();
            for step in rest {
                let Step::Key(key) = step else { break };
                dotted.extend([key, "."]);
            }
            // A path that stops short of any field, such as `cluster.sku`, goes to the first below it.
            let leads_to = |field: &Field| match dotted.strip_prefix(field.path) {
                Some(below) => below.starts_with('.'),
                None => !dotted.is_empty() && field.path.starts_with(&dotted),
            };
            let found = scope.groups.iter().find_map(|group| {
                Some((group, *group.fields.iter().find(|field| leads_to(field))?))
            });
            let Some((group, field)) = found else {
                return home;
            };
            if !in_row {
                home.section = section_of(group).unwrap_or(home.section);
            }
            home.path = home.path.join(field.path);
            home.field = Some(field);
            scope = match (field.kind, path.get(home.path.len())) {
                (Kind::Object(scope), _) => scope,
                (Kind::Rows(scope) | Kind::NamedRows(scope), Some(row)) => {
                    home.path.push(row.clone());
                    in_row = true;
                    scope
                }
                _ => return home,
            };
        }
    }
}

/// Where a place in a top-level list is once items have come or gone. `None` if its own item went.
pub fn follow(place: &Path, before: &Spec, after: &Spec) -> Option<Path> {
    let [list @ Step::Key(_), Step::Index(index), below @ ..] = &place[..] else {
        return Some(place.clone());
    };
    let list = std::slice::from_ref(list);
    let (old, new) = (before.elements(list), after.elements(list));
    let Some(item) = old.get(*index).filter(|_| old.len() != new.len()) else {
        return Some(place.clone());
    };
    let name = item.get("name");
    let is_same = |other: &Value| other == item || name.is_some() && other.get("name") == name;
    let stays = new.get(*index).is_some_and(is_same).then_some(*index);
    let mut moved = Path::from(list).index(stays.or_else(|| new.iter().position(is_same))?);
    below.iter().for_each(|step| moved.push(step.clone()));
    Some(moved)
}
