//! Users' text as one word of a shell command.

use crate::print::is_hidden;

/// Quotes a word for bash or zsh. The result is one line, and is also safe in a GitHub Actions `run` step.
pub fn quote(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "-_./:,@+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let mut quoted = String::from("'");
    for character in word.chars() {
        match character {
            '\'' => quoted.push_str(r"'\''"),
            // GitHub expands `${{` before the shell sees the quotes.
            '{' if quoted.ends_with("${") => quoted.push_str("''{"),
            hidden if is_hidden(hidden) => {
                let bytes: String = hidden
                    .to_string()
                    .bytes()
                    .map(|byte| format!("\\x{byte:02x}"))
                    .collect();
                quoted.push_str(&format!("'$'{bytes}''"));
            }
            other => quoted.push(other),
        }
    }
    quoted + "'"
}
