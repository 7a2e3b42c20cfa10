//! Writing to the terminal.

use std::io::{self, ErrorKind, Write};

use aks_spec::invisible::{is_hidden, visible};

/// Prints with one final line end. A reader that has left, as `head` does, is no error.
pub fn print(text: &str) -> io::Result<()> {
    let text = text.strip_suffix('\n').unwrap_or(text);
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Hidden characters keep their value, as escapes.
pub fn print_json(json: &serde_json::Value) -> io::Result<()> {
    let mut text = String::new();
    for character in format!("{json:#}").chars() {
        // A line end in a string is escaped already, and all else that is hidden lies in a string.
        if is_hidden(character) && character != '\n' {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    print(&text)
}

/// Prints one line on stderr.
pub fn warn(line: &str) {
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", one_line(line));
}

/// Messages quote the input, which must not be able to steer a terminal or forge a line of a log.
pub fn one_line(text: &str) -> String {
    visible(text)
}
