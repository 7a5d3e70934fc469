//! Messages on standard error, a line each. Below that of a bad file comes the text at fault.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{
    format::{ReadError, Warning},
    strings::printable,
};

pub fn error(message: impl Display) {
    say("error", message);
}

pub fn read_error(fault: &ReadError) {
    // The snippet is cut to length already.
    const TERMINAL_WIDTH: usize = 2000;
    let Some(snippet) = fault.snippet() else {
        let advice = fault.advice().map(|advice| format!("; {advice}"));
        return error(format_args!("{fault}{}", advice.unwrap_or_default()));
    };
    let mark = AnnotationKind::Primary.span(snippet.fault.clone());
    let line = Snippet::source(&snippet.text).line_start(snippet.line).annotation(mark);
    let advice = fault.advice().map(|advice| Level::HELP.message(advice));
    let report = Level::ERROR.primary_title(fault.to_string()).element(line).elements(advice);
    print(Renderer::plain().term_width(TERMINAL_WIDTH).render(&[report]));
}

pub fn warnings(file: &Path, warnings: &[Warning]) {
    warnings.iter().for_each(|said| warning(format_args!("{}: {said}", file.display())));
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
