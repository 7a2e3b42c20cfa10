//! Tells what a file is from its content, and hands it to its reader.

use aks_formats::text::{self, Document, Position, ReadError};
use aks_formats::tree::Tree;
use aks_spec::limits::{FILE_BYTES, STATE_BYTES, STATE_VALUES};
use aks_spec::link;

use super::files::Sender;
use super::report::{Note, NoteKind};
use super::source::Source;
use super::{Options, foreign, gyro, live, powershell, pulumi, shape, template, terraform, values};

/// A file that has been read, and not yet made a design.
pub enum Input {
    /// Our own spec.
    Design {
        format: &'static str,
        design: Tree,
        baseline: Option<Tree>,
        sender: Option<Sender>,
    },
    Resources(Box<Source>),
}

pub fn recognise(bytes: &[u8], options: &Options) -> Result<Input, ReadError> {
    if bytes.len() > FILE_BYTES {
        return read_large(bytes);
    }
    let text = text::decode(bytes)?;
    if link::is_link(text.trim()) {
        let shared = link::decode(text.trim())?;
        let baseline = shared.baseline.map(|spec| spec.tree().into());
        return Ok(Input::Design {
            format: "a share link",
            design: shared.spec.tree().into(),
            baseline,
            sender: Some(Sender {
                name: shared.name,
                tool: shared.tool,
            }),
        });
    }
    if gyro::recognise(&text) {
        return gyro::read(&text).map(|source| Input::Resources(Box::new(source)));
    }
    let document = parse(&text).map_err(|error| {
        foreign::refusal_of_text(&text)
            .or(advice(&text))
            .unwrap_or(error)
    })?;
    let root = &document.root;
    powershell::refuse_if_cut(root)?;
    foreign::refuse(root)?;
    if is_design(root) {
        refuse_repeated_keys(&document)?;
        return Ok(Input::Design {
            format: "an AKS Designer spec",
            design: document.root,
            baseline: None,
            sender: None,
        });
    }
    let source = resources(root, options)?.ok_or_else(|| {
        shape::refusal(root)
            .or(advice(&text))
            .unwrap_or_else(|| unrecognised(root))
    })?;
    Ok(noting_repeated_keys(source, &document))
}

/// Only a plan or a state may be this large. Each is JSON, and has one of these keys.
fn read_large(bytes: &[u8]) -> Result<Input, ReadError> {
    const KEYS: [&str; 4] = [
        "\"format_version\"",
        "\"terraform_version\"",
        "\"lineage\"",
        "\"urn\"",
    ];
    let text = text::decode_within(bytes, STATE_BYTES)?;
    if !text.trim_start().starts_with('{') || !KEYS.iter().any(|key| text.contains(key)) {
        return Err(ReadError::too_large());
    }
    let document = text::read_json_within(&text, STATE_VALUES)?;
    let source = plan_or_state(&document.root).ok_or_else(ReadError::too_large)??;
    Ok(noting_repeated_keys(source, &document))
}

pub(super) fn refuse_repeated_keys(document: &Document) -> Result<(), ReadError> {
    document.repeated_keys.first().map_or(Ok(()), |(key, at)| {
        let message = format!("The key {key} is given twice. Remove one of the two.");
        Err(ReadError::at(*at, message))
    })
}

fn noting_repeated_keys(mut source: Source, document: &Document) -> Input {
    let repeated = |(key, at): &(_, Position)| {
        let message = format!(
            "It is given twice in one object. The second, on line {}, was read.",
            at.line
        );
        Note::new(NoteKind::NotCarried, format!("{key}"), message).placed(Some(*at))
    };
    source
        .notes
        .extend(document.repeated_keys.iter().map(repeated));
    Input::Resources(Box::new(source))
}

/// `None` for a file that no reader knows.
fn resources(root: &Tree, options: &Options) -> Result<Option<Source>, ReadError> {
    if let Some((template, own_values)) = template::find(root) {
        // The file's values win over those of a deployment request.
        let file = options.parameters.map(values::read).transpose()?;
        let given = own_values.into_iter().chain(&file).flat_map(Tree::entries);
        return template::read(template, Tree::map_keeping_last(given.cloned()), options).map(Some);
    }
    if pulumi::is_program(root) {
        let stack = options.parameters.map(stack_settings).transpose()?;
        return pulumi::read_program(root, stack.as_ref()).map(Some);
    }
    plan_or_state(root).map_or_else(|| Ok(live::read(root)), |source| source.map(Some))
}

fn plan_or_state(root: &Tree) -> Option<Result<Source, ReadError>> {
    if terraform::recognise(root) {
        return Some(terraform::read(root));
    }
    pulumi::read_record(root)
}

fn is_design(root: &Tree) -> bool {
    ["format", "nodePools"]
        .iter()
        .any(|key| root.get(key).is_some())
        || root.get("cluster").is_some_and(Tree::is_map)
}

fn parse(text: &str) -> Result<Document, ReadError> {
    if !text.trim_start().starts_with(['{', '[', '/']) {
        return text::read_yaml(text);
    }
    // A spec may be written in YAML's flow style. Anything else in brackets is meant as JSON.
    text::read_json(text).or_else(|error| {
        text::read_yaml(text)
            .ok()
            .filter(|it| is_flow_design(text, it))
            .ok_or(error)
    })
}

fn is_flow_design(text: &str, document: &Document) -> bool {
    is_design(&document.root) && !text.contains("\"format\"")
}

/// Which of several dropped files goes in [`Options::parameters`].
pub fn is_parameters_file(bytes: &[u8]) -> bool {
    let document = text::decode(bytes).and_then(|text| text::read_json(&text));
    stack_settings(bytes).is_ok()
        || document.is_ok_and(|it| {
            template::find(&it.root).is_none()
                && !is_design(&it.root)
                && values::entries(&it.root).is_some()
        })
}

fn stack_settings(bytes: &[u8]) -> Result<Tree, ReadError> {
    let document = text::decode(bytes).and_then(|text| text::read_yaml(&text));
    let settings = document
        .map_err(|error| ReadError::new(format!("In the stack's settings: {error}")))?
        .root;
    let refusal =
        "The parameters of a Pulumi program are a stack's settings, such as Pulumi.dev.yaml.";
    if pulumi::is_stack_settings(&settings) {
        Ok(settings.unplaced())
    } else {
        Err(ReadError::new(refusal))
    }
}

/// What to do with a file in a language that another tool must translate first.
pub(super) fn advice(text: &str) -> Option<ReadError> {
    let any_line = |test: &dyn Fn(&str) -> bool| text.lines().any(test);
    let opens = |line: &str, words: &[&str]| {
        line.split_once(' ')
            .is_some_and(|(first, _)| words.contains(&first))
    };
    let message = if text.trim_start().starts_with("```") {
        "The text is inside a Markdown code fence. Remove the lines that start with ```."
    } else if pulumi::is_code(text) {
        pulumi::RUN_IT
    } else if any_line(&|line| opens(line, &["using"]) && line.contains('\'')) {
        "This is a Bicep parameters file. Run `az bicep build-params --file FILE` and use the JSON that it writes."
    } else if any_line(&|line| {
        opens(line, &["resource", "module"]) && line.contains(" '") && line.contains('=')
    }) {
        "This is Bicep. Run `az bicep build --file FILE` and import the JSON that it writes."
    } else if any_line(&|line| {
        opens(
            line,
            &["resource", "module", "provider", "variable", "terraform"],
        ) && line.contains('{')
    }) {
        "This is Terraform source. Run `terraform show -json > cluster.json`, naming a saved plan if nothing is applied yet, and import that file."
    } else {
        let is_opening = |line: &str| ["{", "["].contains(&line.trim_end());
        let before: Vec<_> = text.lines().take_while(|line| !is_opening(line)).collect();
        let is_paste =
            before.len() < text.lines().count() && !text.trim_start().starts_with(['{', '[', '/']);
        let message =
            "The JSON starts here. Remove the command and whatever else stands around it.";
        return is_paste.then(|| ReadError::at(Position::new(before.len() + 1, 1), message));
    };
    Some(ReadError::new(message))
}

fn unrecognised(root: &Tree) -> ReadError {
    ReadError::new(
        if root.is_empty() || root.get("value").is_some_and(Tree::is_empty) {
            "The file holds nothing."
        } else if pulumi::is_stack_settings(root) {
            "These are the settings of a Pulumi stack. Import them together with Pulumi.yaml."
        } else if root.get("parameters").is_some() && values::entries(root).is_some() {
            "This is a parameters file. Import it together with its template."
        } else {
            return foreign::unknown();
        },
    )
}
