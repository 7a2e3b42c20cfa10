//! Takes values out of an item as the table of flags says. What a flag cannot say exactly stays behind.

use aks_providers::az::{ADDONS, Command, Content, Flag, Form};
use aks_spec::Value;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Argument, Dialect};
use crate::dialect::mapping::{holds, known};
use crate::graph::{Attribute, Data, Node, ParameterKind, Term};

pub fn is(node: Option<&Node>, wanted: &str) -> bool {
    node.is_some_and(|it| holds(it, wanted))
}

/// With `x` for each part that is not known yet.
fn outline(term: &Term) -> String {
    let parts = term.parts().iter();
    parts.map(|it| known(it).unwrap_or("x")).collect()
}

/// `az` would read a file in place of `@name`, and take `-x` for a flag. No argument can hold a NUL.
fn is_literal(word: &Term) -> bool {
    let text = outline(word);
    let after_key = text.split_once('=').map_or(&*text, |it| it.1);
    let is_flag = text.starts_with('-') && text.parse::<f64>().is_err();
    !after_key.starts_with('@') && !is_flag && !text.contains('\0')
}

/// What the shorthand syntax gives a meaning of its own.
fn is_shorthand(word: &Term) -> bool {
    let text = outline(word);
    ["", "null", "??"].contains(&&*text) || text.starts_with('\'')
}

fn joined(words: Vec<Term>, separator: &str) -> Term {
    let parts = words.into_iter().flat_map(|it| [Term::text(separator), it]);
    Term::concat(parts.skip(1))
}

/// The one value under the key, where the row has no other.
fn only<'a>(row: &'a Node, key: &str) -> Option<&'a Node> {
    row.get(key).filter(|_| row.entries().len() == 1)
}

impl Dialect<'_> {
    /// A single value, made only of what the script can spell.
    fn term(&self, term: &Term) -> Option<Term> {
        let parts = term.parts().iter().map(|part| match part {
            Term::Parameter(name) => {
                let kind = self.parameters.get(name)?.kind;
                (![ParameterKind::List, ParameterKind::Object].contains(&kind))
                    .then(|| part.clone())
            }
            Term::Reference(name, Attribute::Name) => self.term(self.names.get(name)?),
            Term::Reference(name, _) => self.shown.contains_key(name).then(|| part.clone()),
            Term::GroupName(name) => self.term(name),
            Term::SubscriptionId => Some(part.clone()),
            other => known(other).map(Term::text),
        });
        Some(Term::concat(parts.collect::<Option<Vec<_>>>()?))
    }

    /// A value that `az` takes as it is.
    pub(super) fn word(&self, node: &Node, command: &Command) -> Option<Term> {
        let word = self.term(node.term()?).filter(is_literal)?;
        (!command.has_shorthand || !is_shorthand(&word)).then_some(word)
    }

    pub(super) fn json(&self, node: &Node) -> Option<Term> {
        let quoted = |text: &str| Value::from(text).to_string();
        let enclosed = |open, parts: Option<Vec<Term>>, close| {
            Some(Term::concat([
                Term::text(open),
                joined(parts?, ","),
                Term::text(close),
            ]))
        };
        match &node.data {
            Data::List(items) => enclosed("[", items.iter().map(|it| self.json(it)).collect(), "]"),
            Data::Map(entries) => {
                let entry = |(key, value): &(String, Node)| {
                    Some(Term::concat([
                        Term::Text(quoted(key) + ":"),
                        self.json(value)?,
                    ]))
                };
                enclosed("{", entries.iter().map(entry).collect(), "}")
            }
            Data::Leaf(term @ (Term::Bool(_) | Term::Number(_))) => self.term(term),
            Data::Leaf(term @ Term::Parameter(name))
                if self.parameters.get(name)?.kind != ParameterKind::Text =>
            {
                self.term(term)
            }
            Data::Leaf(term) => {
                let term = self.term(term)?;
                let parts = term.parts().iter().map(|part| match part {
                    Term::Text(text) => quoted(text).get(1..quoted(text).len() - 1).map(Term::text),
                    other => Some(other.clone()),
                });
                enclosed(
                    "\"",
                    Some(vec![Term::concat(parts.collect::<Option<Vec<_>>>()?)]),
                    "\"",
                )
            }
        }
    }

    /// The flags about the command's pool, or the others.
    pub(super) fn arguments(
        &self,
        command: &Command,
        of_pool: bool,
        item: &mut Node,
    ) -> Vec<Argument> {
        let flags = command.all_flags().filter(|it| it.1 == of_pool);
        self.arguments_of(command, flags.map(|it| it.0), item)
    }

    pub(super) fn arguments_of(
        &self,
        command: &Command,
        flags: impl Iterator<Item = &'static Flag>,
        item: &mut Node,
    ) -> Vec<Argument> {
        let (whole, mut arguments, mut implied) = (item.clone(), Vec::new(), Vec::new());
        for flag in flags.filter(|it| !it.import_only) {
            let is_heeded = flag
                .needs
                .is_none_or(|(path, value)| match whole.get(path) {
                    Some(node) => value.is_empty() || is(Some(node), value),
                    None => false,
                });
            let path = match flag.form {
                Form::OneOrMore(more)
                    if item.get(more).is_some()
                        && item.get(flag.path).is_none_or(|it| it.origin.is_none()) =>
                {
                    more
                }
                _ => flag.path,
            };
            if matches!(flag.form, Form::Addons(_)) {
                arguments.extend(addons(flag, item, &mut implied));
            } else if let Some(node) = item.get(path).filter(|_| is_heeded)
                && let Some(values) = self.values(command, flag, node)
            {
                let is_file = matches!(flag.form, Form::File(_));
                arguments.push(Argument {
                    is_file,
                    ..Argument::new(flag.name(), values).of(node)
                });
                implied.extend(flag.implies);
                item.take(path);
            }
        }
        for (path, value) in implied {
            item.take_if(path, |it| is(Some(it), value));
        }
        arguments
    }

    fn values(&self, command: &Command, flag: &Flag, node: &Node) -> Option<Vec<Term>> {
        let word = |node: &Node| self.word(node, command);
        let items = Some(node.items()).filter(|it| !it.is_empty());
        let each = |read: &dyn Fn(&Node) -> Option<Term>| {
            items?.iter().map(read).collect::<Option<Vec<_>>>()
        };
        let commas = |words: Vec<Term>| {
            let is_item =
                |it: &Term| !outline(it).contains(',') && outline(it).trim() == outline(it);
            words.iter().all(is_item).then(|| vec![joined(words, ",")])
        };
        let pair = |key: Term, value: Term| {
            (!outline(&key).contains('=')).then(|| joined(vec![key, value], "="))
        };
        let values = match flag.form {
            Form::Text | Form::Link(_) => {
                let is_taken =
                    flag.choices.is_empty() || flag.choices.split('|').any(|it| is(Some(node), it));
                vec![word(node).filter(|it| is_taken || known(it).is_none())?]
            }
            Form::Switch(value) => is(Some(node), value).then(Vec::new)?,
            Form::Toggle(on, off) => vec![match () {
                () if is(Some(node), on) => Term::text("true"),
                () if is(Some(node), off) => Term::text("false"),
                () => word(node).filter(|it| on == "true" && known(it).is_none())?,
            }],
            Form::Commas => commas(each(&word)?)?,
            Form::CommaIds => commas(each(&|it| word(only(it, "id")?))?)?,
            Form::OneOrMore(_) if node.term().is_some() => vec![word(node)?],
            Form::Words | Form::OneOrMore(_) => each(&word)?,
            Form::OnlyItem => each(&word).filter(|it| it.len() == 1)?,
            Form::Wrapped(key) => each(&|it| word(only(it, key)?))?,
            Form::Links(_) => each(&|it| word(only(it, "id")?))?,
            Form::Pairs | Form::Settings => return self.pairs(command, flag, node),
            Form::PairRows(key, value) => each(&|it| {
                pair(
                    word(it.get(key)?)?,
                    word(it.get(value).filter(|_| it.entries().len() == 2)?)?,
                )
            })?,
            Form::Ports => each(&|it| {
                let [first, last, protocol] =
                    ["portStart", "portEnd", "protocol"].map(|key| word(it.get(key)?));
                let ports = joined(vec![first?, last?], "-");
                (it.entries().len() == 3).then_some(joined(vec![ports, protocol?], "/"))
            })?,
            Form::Json => vec![self.json(node).filter(|_| items.is_some())?],
            Form::File(content) => return self.content(content, node).map(|it| vec![it]),
            _ => return None,
        };
        // In a list, the shorthand syntax takes `a=b` for a part of the value, and a bracket for the whole.
        let is_structure =
            |it: &Term| outline(it).contains('=') || outline(it).starts_with(['[', '{']);
        let is_misread = command.has_shorthand
            && !matches!(flag.form, Form::Text | Form::Json)
            && values.iter().any(is_structure);
        (values.iter().all(is_literal) && !is_misread).then_some(values)
    }

    fn pairs(&self, command: &Command, flag: &Flag, node: &Node) -> Option<Vec<Term>> {
        let pair = |(key, value): &(String, Node)| {
            let value = self.term(value.term()?)?;
            let is_plain = match command.has_shorthand {
                true => {
                    key.chars()
                        .all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
                        && !is_shorthand(&value)
                        && !outline(&value).contains('\n')
                }
                false => {
                    !key.contains('=')
                        && (flag.form == Form::Pairs || !outline(&value).contains([',', '=']))
                }
            };
            is_plain.then(|| joined(vec![Term::text(key), value], "="))
        };
        let entries = Some(node.entries()).filter(|it| !it.is_empty())?;
        let words: Option<Vec<_>> = entries.iter().map(pair).collect();
        let as_json = || {
            Some(vec![
                self.json(node)
                    .filter(|it| command.has_shorthand && is_literal(it))?,
            ])
        };
        words
            .filter(|it| it.iter().all(is_literal))
            .or_else(as_json)
    }

    fn content(&self, content: Content, node: &Node) -> Option<Term> {
        let decoded = |node: &Node| {
            let text = String::from_utf8(BASE64_STANDARD.decode(node.as_text()?).ok()?).ok()?;
            // The gate for secrets could not see into the encoded text.
            let is_safe = aks_spec::secret::redact(&text) == text;
            (is_safe && text.is_ascii() && !text.contains(['\0', '\r'])).then_some(text)
        };
        match content {
            Content::Json => {
                // Other flags may have taken all that its objects held.
                let mut has_value = false;
                node.for_each_leaf(&mut |_, _| has_value = true);
                self.json(node)
                    .filter(|_| has_value && !node.entries().is_empty())
            }
            Content::Encoded => decoded(node).map(Term::Text),
            Content::Certificates => {
                let all: Vec<_> = node.items().iter().map(decoded).collect::<Option<_>>()?;
                let is_whole =
                    !all.is_empty() && all.iter().all(|it| it.len() > 1 && !it.contains("\n\n"));
                is_whole.then(|| Term::Text(all.join("\n\n")))
            }
        }
    }
}

fn addons(flag: &Flag, item: &mut Node, implied: &mut Vec<(&str, &str)>) -> Option<Argument> {
    let (mut argument, mut words) = (Argument::new(flag.name(), []), Vec::new());
    for addon in ADDONS.iter().filter(|it| !it.import_only) {
        if let Some(switch) = item.take_if(addon.path, |it| it.as_bool() == Some(true)) {
            argument = argument.of(&switch);
            words.push(Term::text(addon.name()));
            implied.extend(addon.implies);
        }
    }
    argument.values = (!words.is_empty()).then(|| vec![joined(words, ",")])?;
    Some(argument)
}
