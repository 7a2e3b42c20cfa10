//! Identifiers for generated code. A [`Name`] is legal and unique in every language and letter case that we print.

use aks_spec::words::capitalised;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use aks_spec::address::with_noun;
pub use aks_spec::address::words;

/// Keywords of the languages that we print, and the imports, functions and locals that generated programs use.
const RESERVED: &str = "\
    abstract and any append args arguments armmsi as assert async authorization await az azure azurenative base bool boolean \
    break byte cap case catch cfg chan char checked class com concat config console const containerservice context \
    continue core count ctx debugger decimal def default defer del delegate delete dependson deployment dict do double \
    elif else end enum environment err error eval event except existing explicit export exports extends extension \
    extern fallthrough false final finally fixed float fmt for foreach from func function global go goto \
    guid id if implements implicit import in init insights instanceof int interface internal interpolate iota is java \
    json keyvault lambda len let lifecycle list locals lock long main make managedidentity map metadata module monitor \
    monitoring msi namespace native network new nil none nonlocal not null number object operationalinsights operator \
    or out output override package param params pass print private privatedns protected provider providers public \
    pulumi raise range readonly record ref reference require resource resourceid resources return rune sbyte sealed \
    select self short sizeof source split stackalloc static str strconv strictfp string strings struct subscription \
    super switch synchronized sys system targetscope tenant this throw throws transient true try type typeof uint \
    ulong unchecked undefined unsafe ushort using value values var version virtual void volatile while with yield";

/// Lower-case ASCII words, the first of which starts with a letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(Rc<str>);

impl Name {
    /// `None` unless the text is a name in snake case.
    pub fn from_snake(text: &str) -> Option<Self> {
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        };
        (text.starts_with(|first: char| first.is_ascii_lowercase()) && text.split('_').all(is_word))
            .then(|| Self(text.into()))
    }

    pub fn snake(&self) -> String {
        self.0.to_string()
    }

    pub fn kebab(&self) -> String {
        self.0.replace('_', "-")
    }

    pub fn camel(&self) -> String {
        let (first, rest) = self.0.split_once('_').unwrap_or((&self.0, ""));
        std::iter::once(first.to_owned())
            .chain(rest.split('_').map(capitalised))
            .collect()
    }
}

/// Hands out the names of one program.
#[derive(Clone, Debug)]
pub struct Names {
    /// Without separators, because `pool_1` and `pool1` are the same in camel case.
    taken: HashSet<String>,
    /// The last number tried after each stem, so that many equal names cost no more than as many different ones.
    suffixes: HashMap<String, usize>,
    /// Each name that was handed out, in order, with the words that were asked for.
    claims: Vec<(Name, String)>,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            taken: RESERVED
                .split_ascii_whitespace()
                .map(str::to_owned)
                .collect(),
            suffixes: HashMap::new(),
            claims: Vec::new(),
        }
    }
}

impl Names {
    /// A name made of the words in `text`. `noun` is added when those alone are illegal or taken, and then a number.
    pub fn claim(&mut self, text: &str, noun: &str) -> Name {
        let words = words(text);
        let name = self.free_name(words.clone(), noun);
        self.claims.push((name.clone(), words));
        name
    }

    pub fn claims(&self) -> &[(Name, String)] {
        &self.claims
    }

    fn free_name(&mut self, words: String, noun: &str) -> Name {
        let starts_with_letter = words.starts_with(|first: char| first.is_ascii_alphabetic());
        if starts_with_letter && let Some(name) = self.try_claim(&words) {
            return name;
        }
        let noun = self::words(noun);
        let stem = match (words.is_empty(), starts_with_letter) {
            (true, _) => noun,
            (false, true) if words.ends_with(&noun) => words,
            (false, true) => format!("{words}_{noun}"),
            (false, false) => format!("{noun}_{words}"),
        };
        let mut candidate = stem.clone();
        loop {
            if let Some(name) = self.try_claim(&candidate) {
                return name;
            }
            let suffix = self.suffixes.entry(stem.clone()).or_insert(1);
            *suffix += 1;
            candidate = format!("{stem}_{suffix}");
        }
    }

    /// A name that says what it names: `nodes` and `subnet` give `nodes_subnet`, and `snet-nodes-subnet` stays as it is.
    pub fn claim_with_noun(&mut self, text: &str, noun: &str) -> Name {
        self.claim(&with_noun(text, noun), noun)
    }

    fn try_claim(&mut self, words: &str) -> Option<Name> {
        self.taken
            .insert(words.replace('_', ""))
            .then(|| Name(words.into()))
    }
}

/// Whether the text can stand unquoted as a key or a name in the C family of languages.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || character == '_')
}
