//! Passes what was read through the gate for secrets, and reports what that took out.

use aks_formats::tree::Tree;
use aks_spec::check::{self, Finding};
use aks_spec::secret::{Remedy, Secret, redact, withhold};
use aks_spec::{Field, Kind, Path, Spec, Value, limits};

use super::parameters::SECRET_TYPE;
use super::walk::{Origin, Walk};
use crate::faults;
use crate::inventory::Fault;
use crate::report::{Note, NoteKind};

impl Walk {
    /// Whatever a secret field holds becomes a parameter with no default.
    pub fn secret(&mut self, written: &Tree, field: Option<&Field>, path: &Path) -> Option<Value> {
        // Our own spec goes to the gate as it is, so that a check can say that the file holds a secret.
        if self.origin == Origin::Design || written.is_empty() {
            return written.to_value().filter(|_| self.origin == Origin::Design);
        }
        let named = written
            .as_unknown()
            .and_then(|unknown| unknown.expr.as_parameter());
        let name = named.map_or_else(|| self.parameters.invent(path, None), str::to_owned);
        let declared = self.parameters.entry(&name);
        declared.kind = SECRET_TYPE.into();
        let literal = written
            .to_value()
            .and_then(|value| value.scalar().map(str::to_owned))
            .or(declared.withheld.clone());
        if let Some(shape) = field
            .map(|field| field.shape)
            .filter(|shape| literal.is_some_and(|text| !(shape.accepts)(&text)))
        {
            self.refuse(path, shape.expected);
        }
        Some(self.parameter_for(&Tree::parameter(&name), Kind::Secret, path))
    }

    /// The design, and the design as written, without their secrets. The report loses its own too.
    pub fn withhold(&mut self, spec: &Spec, as_written: &Spec) -> (Spec, Spec) {
        let (kept, written) = (withhold(spec), withhold(as_written));
        for secret in &kept.secrets {
            self.notes
                .push(note(secret, "").placed(self.span(&secret.path)));
        }
        // The notes list them all. Placing a fault takes a search.
        for secret in written.secrets.iter().take(limits::ITEMS) {
            if self.origin == Origin::Design {
                let mut finding = check::secret_finding(as_written, secret);
                // The import has made the fix already.
                finding.fixes.clear();
                self.fault(finding);
            } else if let Some(kind) = check::refusing_kind(as_written, secret) {
                self.refuse(&secret.path, &check::expected(kind));
            }
        }
        for note in &mut self.notes {
            (note.path, note.message) = (redact(&note.path), redact(&note.message));
        }
        for Fault { finding, .. } in &mut self.faults {
            finding.message = redact(&finding.message);
        }
        (kept.spec, written.spec)
    }

    pub fn withhold_baseline(&mut self, baseline: &Spec, design: &Spec) -> Spec {
        let kept = aks_spec::secret::withhold_baseline(baseline, design);
        let notes = kept.secrets.iter().map(|it| note(it, "baseline."));
        self.notes.extend(notes);
        kept.spec
    }

    fn refuse(&mut self, path: &Path, expected: &str) {
        self.fault(faults::refused_secret(path, expected));
    }

    fn fault(&mut self, finding: Finding) {
        let at = self.span(&finding.path);
        self.faults.push(Fault { finding, at });
    }
}

fn note(secret: &Secret, prefix: &str) -> Note {
    let kind = match secret.remedy {
        Remedy::Parameter(_) => NoteKind::Parameter,
        Remedy::NoDefault | Remedy::Removed => NoteKind::NotCarried,
    };
    Note::new(kind, [prefix, &secret.shown].concat(), secret.reason())
}
