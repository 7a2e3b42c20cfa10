//! Writing to the terminal.

use std::io::{self, ErrorKind, Write};

/// Prints with one final line end. A reader that has left, as `head` does, is no error.
pub fn print(text: &str) -> io::Result<()> {
    let text = text.strip_suffix('\n').unwrap_or(text);
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn print_json(json: &serde_json::Value) -> io::Result<()> {
    print(&format!("{json:#}"))
}

/// Prints one line on stderr.
pub fn warn(line: &str) {
    // With stderr gone there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", one_line(line));
}

/// Messages quote the input, which must not be able to steer a terminal or forge a line of a log.
pub fn one_line(text: &str) -> String {
    aks_convert::print::visible(text).to_string()
}
