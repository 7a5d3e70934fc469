//! Messages on standard error, a line each, and the exit code that goes with the last.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use itertools::Itertools;

use crate::{
    Error, ErrorKind, Stop,
    error::{LIMIT_OPTIONS, Result},
    format::{ReadError, Warning},
    signals,
    source::Remark,
    strings::printable,
};

pub fn error(message: impl Display) {
    say("error", message);
}

pub fn read_error(fault: &ReadError) {
    print(read_error_text(fault));
}

/// With the line at fault, and the advice.
pub fn read_error_text(fault: &ReadError) -> String {
    // The snippet is cut to length already.
    const TERMINAL_WIDTH: usize = 2000;
    let Some(snippet) = fault.snippet() else {
        let advice = fault.advice().map(|advice| format!("; {advice}"));
        return format!("error: {}", printable(&format!("{fault}{}", advice.unwrap_or_default())));
    };
    let mark = AnnotationKind::Primary.span(snippet.fault.clone());
    let line = Snippet::source(&snippet.text).line_start(snippet.line).annotation(mark);
    let advice = fault.advice().map(|advice| Level::HELP.message(advice));
    let report = Level::ERROR.primary_title(fault.to_string()).element(line).elements(advice);
    Renderer::plain().term_width(TERMINAL_WIDTH).render(&[report])
}

pub fn warnings(file: &Path, warnings: &[Warning]) {
    warnings.iter().for_each(|said| warning(format_args!("{}: {said}", file.display())));
}

pub fn remark(remark: Remark) {
    match remark {
        Remark::Warning(text) => warning(text),
        Remark::Note(text) => note(text),
    }
}

pub fn warning(message: impl Display) {
    say("warning", message);
}

pub fn note(message: impl Display) {
    say("note", message);
}

fn say(label: &str, message: impl Display) {
    print(format!("{label}: {}", printable(&message.to_string())));
}

fn print(text: String) {
    // If standard error is closed, there is nobody left to tell.
    let _ = io::stderr().write_all((text + "\n").as_bytes());
}

pub fn announce(error: Error) -> u8 {
    let signal = signals::received().filter(|_| error.stopped_by() == Some(Stop::Cancelled));
    match (&error.unread, signal) {
        _ if error.kind() == ErrorKind::ClosedPipe => return 0,
        (Some(unread), _) => read_error(unread),
        (_, Some(_)) if error.message.is_empty() => {}
        (_, Some(_)) => self::error(format_args!("{} by a signal", error.message)),
        (None, None) => self::error(error.describe(LIMIT_OPTIONS)),
    }
    error.notes.iter().for_each(note);
    match error.kind() {
        ErrorKind::Usage => 2,
        ErrorKind::Stopped(_) | ErrorKind::System => signal.map_or(3, |signal| signal as u8),
        _ => 1,
    }
}

/// The last error sets the exit code, and those before it are announced now. A closed pipe hides none.
pub fn last_of(errors: impl IntoIterator<Item = Error>) -> Result<()> {
    let last = errors.into_iter().reduce(|earlier, later| {
        if later.kind() == ErrorKind::ClosedPipe {
            return earlier;
        }
        announce(earlier);
        later
    });
    last.map_or(Ok(()), Err)
}

/// Keeps the cause and the tips, on one line.
pub fn usage_error(error: &clap::Error) -> Error {
    let text = error.to_string();
    let is_wanted = |part: &&str| !part.starts_with("Usage:") && !part.starts_with("For more");
    let parts = text.trim_start_matches("error: ").split("\n\n").filter(is_wanted);
    Error::usage(parts.map(|part| part.split_whitespace().join(" ")).join("; "))
}
