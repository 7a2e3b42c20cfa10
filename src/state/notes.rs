//! The findings on a design, and where in the form each belongs.

use aks_spec::{
    Field, Kind, Path, Spec, Step,
    catalog::{Design, Section, design},
    check::{Context, Finding, Outcome, Severity, check},
    field::{Group, Scoped},
};

pub struct Notes {
    pub outcome: Outcome,
    /// One for each error and warning, which come first among the findings.
    homes: Vec<Home>,
}

/// The field, or else the row or object, that the form shows a path at.
pub struct Home {
    pub section: Section,
    pub path: Path,
    /// The innermost field on the way there.
    pub field: Option<&'static Field>,
}

impl Notes {
    pub fn on(spec: &Spec, context: &Context) -> Self {
        let outcome = check(spec, context);
        let homes = outcome
            .findings
            .iter()
            .take_while(|finding| finding.severity != Severity::Advice)
            .map(|finding| Home::of(&finding.path))
            .collect();
        Self { outcome, homes }
    }

    /// Errors and warnings.
    pub fn problems(&self) -> impl Iterator<Item = (&Finding, &Home)> {
        self.outcome.findings.iter().zip(&self.homes)
    }

    /// There is much of it and it is seldom shown in the form, so its homes are not worked out.
    pub fn advice(&self) -> &[Finding] {
        &self.outcome.findings[self.homes.len()..]
    }

    /// The gravest of the problems that a test accepts, and how many there are.
    pub fn tally(&self, accepts: &dyn Fn(&Home) -> bool) -> Option<(Severity, usize)> {
        let mut accepted = self.problems().filter(|(_, home)| accepts(home));
        Some((accepted.next()?.0.severity, accepted.count() + 1))
    }
}

/// The page of a top-level group. The file's own settings go with the parameters.
pub fn section_of(group: &Group) -> Option<Section> {
    group
        .section
        .or(std::ptr::eq(group, &design::FILE).then_some(Section::Parameters))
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
