//! The command as it was typed, to be changed and shown as the one that resumes a run.

use std::{
    ffi::{OsStr, OsString},
    fmt,
};

use clap::{Arg, Command, parser::ValueSource};

use crate::cli::options::Memory;

/// Only a run that stops short needs it.
pub type LazyInvocation<'a> = &'a dyn Fn() -> Invocation;

pub struct Invocation {
    /// The program and its command.
    start: Vec<String>,
    arguments: Vec<Argument>,
}

struct Argument {
    /// The name of its field.
    id: String,
    /// `None` for one that stands alone.
    flag: Option<String>,
    value: Option<String>,
}

impl Invocation {
    /// From the program's own arguments.
    pub fn of(mut program: Command, typed: &[OsString]) -> Self {
        let name = typed[0].to_string_lossy().into_owned();
        let matches = program.try_get_matches_from_mut(typed).expect("they were parsed before");
        let (command, given) = matches.subcommand().expect("a command is required");
        let is_typed = |option: &&Arg| {
            given.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let options = program.find_subcommand(command).into_iter().flat_map(Command::get_arguments);
        let mut options: Vec<_> = options.filter(is_typed).collect();
        options.sort_by_key(|option| {
            (!option.is_positional(), given.index_of(option.get_id().as_str()))
        });
        let argument = |option: &Arg| {
            let id = option.get_id().to_string();
            let values = given.get_raw(&id).filter(|_| option.get_action().takes_values());
            let text = |value: &OsStr| Some(value.to_string_lossy().into_owned());
            let values = values.map_or(vec![None], |values| values.map(text).collect());
            let short = option.get_short().map(|letter| format!("-{letter}"));
            let flag = short.or(option.get_long().map(|word| format!("--{word}")));
            values.into_iter().map(move |value| Argument {
                id: id.clone(),
                flag: flag.clone(),
                value,
            })
        };
        let arguments = options.into_iter().flat_map(argument).collect();
        Self { start: vec![name, command.to_owned()], arguments }
    }

    pub fn without(mut self, ids: &str) -> Self {
        self.arguments.retain(|argument| !ids.split(' ').any(|id| id == argument.id));
        self
    }

    /// Changes an argument's value, or adds it as a long option.
    pub fn with(mut self, id: &str, value: impl fmt::Display) -> Self {
        let value = Some(value.to_string());
        match self.arguments.iter_mut().find(|argument| argument.id == id) {
            Some(argument) => argument.value = value,
            None => {
                let flag = Some(format!("--{}", id.replace('_', "-")));
                self.arguments.push(Argument { id: id.to_owned(), flag, value });
            }
        }
        self
    }

    /// Says how to go on, with twice the memory if that was short.
    pub fn advice(self, short_of: Option<Memory>) -> String {
        match short_of.map(|memory| memory.max_memory) {
            None => format!("to resume: {self}"),
            Some(None) => format!("on a machine with more memory, to resume: {self}"),
            Some(Some(bytes)) => {
                let doubled = format!("{}M", bytes.saturating_mul(2).div_ceil(1 << 20));
                format!("to resume: {}", self.with("max_memory", doubled))
            }
        }
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.start.clone();
        for Argument { flag, value, .. } in &self.arguments {
            // Any value that looks like an option is a path.
            let value = value.as_ref().map(|value| match value.starts_with('-') && value != "-" {
                true => format!("./{value}"),
                false => value.clone(),
            });
            words.extend(flag.clone().into_iter().chain(value));
        }
        f.write_str(&words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "))
    }
}

/// As one word of the shell.
fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:,+@".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
