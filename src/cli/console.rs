//! Messages on standard error, a line each.

use std::{
    fmt::Display,
    io::{self, Write},
};

use sparselife::format::printable;

pub fn error(message: impl Display) {
    say("error", message);
}

pub fn warning(message: impl Display) {
    say("warning", message);
}

pub fn note(message: impl Display) {
    say("note", message);
}

fn say(label: &str, message: impl Display) {
    let line = format!("{label}: {}\n", printable(&message.to_string()));
    // If standard error is closed, there is nobody left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}
