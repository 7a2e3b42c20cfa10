//! The findings on a design, and where in the form each belongs.

use aks_spec::{
    Spec,
    check::{Context, Finding, Outcome, Severity, check},
};

use crate::pages::Home;

pub struct Findings {
    pub outcome: Outcome,
    /// One for each error and warning, which come first among the findings.
    homes: Vec<Home>,
}

impl Findings {
    pub fn on(spec: &Spec, context: &Context) -> Self {
        let outcome = check(spec, context);
        let problems = outcome
            .findings
            .iter()
            .take_while(|it| it.severity != Severity::Advice);
        let homes = problems.map(|it| Home::of(&it.path)).collect();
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
