//! A design being edited, with its baseline, its policy, its text and their history.

use crate::{Draft, Edit, Goal, Kind, Path, Policy, Spec, Value, YamlFile};

/// Bounded, so that memory levels off in a long sitting.
const UNDO_STEPS: usize = 200;

#[derive(Clone, Debug)]
pub struct Editor {
    now: Version,
    past: Vec<Version>,
    future: Vec<Version>,
    last: Option<Gesture>,
    /// Values that a parameter took the place of and could not hold as its default, by its name.
    set_aside: Vec<(String, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
struct Version {
    spec: Spec,
    baseline: Option<Spec>,
    policy: Option<Policy>,
    goal: Option<Goal>,
    yaml: Option<YamlFile>,
}

/// What made the last step, where doing it again depends on that.
#[derive(Clone, Debug, PartialEq)]
enum Gesture {
    Typing(Path),
    /// With the number of lines at the last key that was no white space.
    TypingYaml(Option<usize>),
    Toggling(Path),
}

impl Editor {
    pub fn new(spec: Spec, baseline: Option<Spec>) -> Self {
        Self {
            now: Version {
                spec,
                baseline,
                policy: None,
                goal: None,
                yaml: None,
            },
            past: Vec::new(),
            future: Vec::new(),
            last: None,
            set_aside: Vec::new(),
        }
    }

    /// With no history.
    pub fn of(draft: &Draft) -> Self {
        let mut editor = Self::new(draft.spec.clone(), draft.baseline.clone());
        editor.now.policy = draft.policy.clone();
        editor.now.goal = draft.goal.clone();
        editor.now.yaml = draft.yaml.clone();
        editor
    }

    pub fn spec(&self) -> &Spec {
        &self.now.spec
    }

    /// What is deployed.
    pub fn baseline(&self) -> Option<&Spec> {
        self.now.baseline.as_ref()
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.now.policy.as_ref()
    }

    /// One undo step.
    pub fn set_policy(&mut self, policy: Option<Policy>) {
        self.step_to(Version {
            policy,
            ..self.now.clone()
        });
    }

    pub fn goal(&self) -> Option<&Goal> {
        self.now.goal.as_ref()
    }

    /// The design that this one is a step towards, with the edits that were made on the way.
    pub fn wanted(&self) -> Option<Spec> {
        self.goal().map(|goal| goal.with_edits_of(self.spec()))
    }

    /// Puts a step in place of the design, and keeps what was wanted as the goal. `None` is the last step,
    /// which is the goal itself. One undo step.
    pub fn take_step(&mut self, step: Option<Spec>) {
        let wanted = self.wanted().unwrap_or_else(|| self.spec().clone());
        let (spec, goal) = match step {
            Some(step) => (step.clone(), Some(Goal { wanted, step })),
            None => (wanted, None),
        };
        self.step_to(Version {
            spec,
            goal,
            ..self.now.clone()
        });
    }

    pub fn yaml(&self) -> Option<&YamlFile> {
        self.now.yaml.as_ref()
    }

    /// A keystroke in the YAML, which had the text `before`. Those on one line are one undo step, with the white space around them.
    pub fn type_yaml(&mut self, file: YamlFile, before: &str) {
        let typed = file.typed.as_deref().unwrap_or_default();
        let is_spacing = typed
            .split_ascii_whitespace()
            .eq(before.split_ascii_whitespace());
        let mut lines = (!is_spacing).then(|| typed.matches('\n').count());
        match self.last {
            Some(Gesture::TypingYaml(last)) if last.zip(lines).is_none_or(|(a, b)| a == b) => {
                self.now.yaml = Some(file);
                lines = lines.or(last);
            }
            _ => self.set_yaml(Some(file)),
        }
        self.last = Some(Gesture::TypingYaml(lines));
    }

    /// Goes back to the last text that could be read, as one undo step.
    pub fn discard_typed_yaml(&mut self) {
        let file = self.now.yaml.clone();
        self.set_yaml(file.map(|file| YamlFile {
            typed: None,
            ..file
        }));
    }

    fn set_yaml(&mut self, yaml: Option<YamlFile>) {
        self.step_to(Version {
            yaml,
            ..self.now.clone()
        });
    }

    /// One undo step.
    pub fn drop_goal(&mut self) {
        self.step_to(Version {
            goal: None,
            ..self.now.clone()
        });
    }

    /// Brings the design and its text in step. That completes the last undo step, and is none of its own.
    pub fn catch_up(&mut self, spec: Option<Spec>, file: YamlFile) {
        self.now.yaml = Some(file);
        if let Some(spec) = spec {
            self.now.spec = spec;
        }
    }

    /// Takes over all that another version of the draft holds, as one undo step.
    pub fn follow(&mut self, draft: &Draft) {
        self.step_to(Self::of(draft).now);
    }

    /// Makes the edits as one undo step.
    pub fn apply(&mut self, edits: &[Edit]) {
        self.replace(self.spec().with(edits), self.now.baseline.clone());
    }

    /// One undo step.
    pub fn set_baseline(&mut self, baseline: Option<Spec>) {
        self.replace(self.spec().clone(), baseline);
    }

    /// Puts another design and baseline in place, as one undo step.
    pub fn replace(&mut self, spec: Spec, baseline: Option<Spec>) {
        self.step_to(Version {
            spec,
            baseline,
            ..self.now.clone()
        });
    }

    fn step_to(&mut self, next: Version) {
        self.last = None;
        if next != self.now {
            if self.past.len() == UNDO_STEPS {
                self.past.remove(0);
            }
            self.past.push(std::mem::replace(&mut self.now, next));
            self.future.clear();
        }
    }

    /// A keystroke: sets or removes the whole value of a field. Those in one field are one undo step.
    pub fn type_in(&mut self, edit: Edit) {
        let typing = Some(Gesture::Typing(edit.path().clone()));
        // Each keystroke starts again from before the first, so that a half-typed name
        // leaves no trace: it cannot capture references meant for another item.
        if self.last == typing
            && let Some(start) = self.past.pop()
        {
            self.now = start;
        }
        let start = self.now.clone();
        self.apply(&[edit]);
        self.last = typing.filter(|_| self.now != start);
    }

    /// Ends the undo step of the field being typed in.
    pub fn end_typing(&mut self) {
        self.last
            .take_if(|last| matches!(last, Gesture::Typing(_) | Gesture::TypingYaml(_)));
    }

    /// Hands a value over to a new parameter, or takes it back. Twice in a row changes nothing.
    ///
    /// Gives the parameter's name where it had no value to give back, which leaves the field empty.
    pub fn toggle_parameter(&mut self, path: &Path, kind: Kind) -> Option<String> {
        let (spec, toggling) = (self.spec().clone(), Some(Gesture::Toggling(path.clone())));
        let value = spec.tree().at(path);
        let mut emptied_by = None;
        if let Some(before) = self.past.last().filter(|_| self.last == toggling).cloned() {
            self.replace(before.spec, before.baseline);
        } else if let Some(name) = value.and_then(|value| spec.parameter_in(&kind, value)) {
            let aside = self.set_aside.iter().rfind(|(known, _)| known == name);
            let value = spec.default_of(name).or(aside.map(|(_, value)| value));
            emptied_by = value.is_none().then(|| name.into());
            self.apply(&spec.unparameterise(path, name, value.cloned()));
        } else {
            self.apply(&spec.parameterise(path, kind));
            let now = self.now.spec.tree().at(path);
            let name = now.and_then(Value::as_parameter).unwrap_or_default();
            self.set_aside.retain(|(known, _)| known != name);
            if let Some(value) = value.filter(|_| self.now.spec.default_of(name).is_none()) {
                self.set_aside.push((name.into(), value.clone()));
            }
        }
        self.last = toggling;
        emptied_by
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.last = None;
        if let Some(version) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.now, version));
        }
    }

    pub fn redo(&mut self) {
        self.last = None;
        if let Some(version) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.now, version));
        }
    }
}
