//! The commands, other than `az`, that decide a value or the way on. Any other prints something unknown.

use aks_formats::span::Span;
use aks_formats::tree::Tree;

use super::operations::compare_numbers;
use super::{Flow, Run, Shell};
use crate::az::page::starts_with_flag;
use crate::az::syntax::{Dialect, is_name};
use crate::az::value::{Truth, are_equal, joined, known, matches, number, reworded, text, unknown};

const SILENT: &str = "sleep cd pushd popd mkdir rm chmod set shopt trap wait clear true : write-host \
    write-verbose write-warning write-error start-sleep set-strictmode out-null out-host";

impl Shell<'_> {
    pub(super) fn builtin(&mut self, name: &str, arguments: &[Tree], at: Span) -> Run {
        let before = std::mem::replace(&mut self.status, Truth::Known(true));
        let is_failure = arguments.first().is_some_and(|it| text(it) != "0");
        match name {
            "exit" => return Ok(Flow::Exit { is_failure }),
            "throw" => return Ok(Flow::Exit { is_failure: true }),
            "break" => return Ok(Flow::Break),
            "continue" => return Ok(Flow::Continue),
            "return" => {
                self.status = match arguments.first() {
                    Some(code) => Truth::of(number(code).map(|it| it == 0), arguments),
                    None => before,
                };
                return Ok(Flow::Return);
            }
            "false" => self.status = Truth::Known(false),
            "[" => {
                self.status = self.test(&arguments[..arguments.len().saturating_sub(1)], false)?
            }
            "test" | "[[" => self.status = self.test(arguments, name == "[[")?,
            "let" => {
                let value = self.sum(&text(&joined(arguments, "")));
                self.status = Truth::of(number(&value).map(|it| it != 0), &[value]);
            }
            "shift" => {
                let count = arguments.first().and_then(number).unwrap_or(1).max(0) as usize;
                let all = self.arguments.as_mut();
                all.into_iter()
                    .for_each(|all| drop(all.drain(..count.min(all.len()))));
            }
            "read" | "getopts" | "mapfile" | "readarray" => self.read(name, arguments),
            "printf" if arguments.len() > 1 && text(&arguments[0]) == "-v" => {
                self.read(name, &arguments[1..2])
            }
            "unset" => {
                let names = arguments.iter().map(text).take_while(|it| it != "-f");
                names
                    .filter(|it| is_name(it))
                    .for_each(|it| self.variables.set(&it, Tree::text("")));
            }
            "export" | "readonly" | "local" | "declare" | "typeset" => {
                self.status = before;
                for argument in arguments {
                    if let Some((name, value)) =
                        text(argument).split_once('=').filter(|it| is_name(it.0))
                    {
                        let value =
                            self.stored(name, reworded(argument, value.trim_matches(['"', '\''])));
                        self.variables.set(name, value);
                    }
                }
            }
            _ if SILENT.split(' ').any(|it| it == name) => {}
            _ if starts_with_flag(name)
                && name.chars().all(|it| it.is_ascii_lowercase() || it == '-') =>
            {
                self.azure.stray_flag(name, at);
            }
            _ => {
                let output = self.filter(name, arguments)?;
                if output.is_none() {
                    self.status = Truth::Unknown;
                }
                self.print(output.unwrap_or_else(unknown));
            }
        }
        Ok(Flow::Next)
    }

    fn read(&mut self, command: &str, arguments: &[Tree]) {
        self.status = Truth::Unknown;
        let mut is_option_value = command == "getopts";
        for argument in arguments {
            let name = text(argument);
            if is_name(&name) && !is_option_value {
                let value = self.stored(&name, unknown().placed(argument.at()));
                self.variables.set(&name, value);
            }
            is_option_value = command == "read"
                && name.starts_with('-')
                && name.ends_with(['p', 'n', 't', 'd', 'i']);
        }
    }

    fn test(&mut self, words: &[Tree], has_patterns: bool) -> Run<Truth> {
        let is = |word: &Tree, any: [&str; 2]| any.contains(&&*text(word));
        if words.iter().any(|it| is(it, ["(", ")"])) {
            return Ok(Truth::Unknown);
        }
        let mut any = Truth::Known(false);
        for alternative in words.split(|it| is(it, ["||", "-o"])) {
            let mut all = Truth::Known(true);
            for clause in alternative.split(|it| is(it, ["&&", "-a"])) {
                all = all.and(match clause {
                    [not, rest @ ..] if text(not) == "!" => {
                        self.clause(rest, has_patterns)?.is(false)
                    }
                    _ => self.clause(clause, has_patterns)?,
                });
            }
            any = any.or(all);
        }
        Ok(any)
    }

    fn clause(&mut self, words: &[Tree], has_patterns: bool) -> Run<Truth> {
        let answer = match words {
            [] => Some(false),
            [only] => return Ok(Truth::of_value(only)),
            [operator, operand] => match &*text(operator) {
                sign @ ("-n" | "-z") => return Ok(Truth::of_value(operand).is(sign == "-n")),
                "-f" | "-e" | "-r" => self.exists(operand)?,
                _ => None,
            },
            [one, operator, other] => match &*text(operator) {
                sign @ ("=" | "==" | "!=") => {
                    let compare = if has_patterns { matches } else { are_equal };
                    compare(&text(one), &text(other)).map(|it| it != (sign == "!="))
                }
                sign => number(one)
                    .zip(number(other))
                    .and_then(|(one, other)| compare_numbers(one, sign, other)),
            },
            _ => None,
        };
        Ok(Truth::of(answer, words))
    }

    /// A file that is not among the sources may still be where the script runs.
    pub(super) fn exists(&mut self, name: &Tree) -> Run<Option<bool>> {
        let is_named = known(name).is_some()
            || self.dialect == Dialect::PowerShell
            || text(name).contains('/');
        Ok((is_named && self.azure.files.read(&text(name))?.is_some()).then_some(true))
    }
}
