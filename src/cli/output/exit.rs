//! How a command ends: the last message, and the exit code.

use itertools::Itertools;

use super::console;
use crate::{Error, ErrorKind, Stop, error::LIMIT_OPTIONS, platform::signals};

pub fn announce(error: Error) -> u8 {
    let signal = signals::received().filter(|_| error.stopped_by() == Some(Stop::Cancelled));
    match (&error.unread, signal) {
        _ if error.kind() == ErrorKind::ClosedPipe => return 0,
        (Some(unread), _) => console::read_error(unread),
        (_, Some(_)) if error.message.is_empty() => {}
        (_, Some(_)) => console::error(format_args!("{} by a signal", error.message)),
        (None, None) => console::error(error.describe(LIMIT_OPTIONS)),
    }
    error.notes.iter().for_each(console::note);
    match error.kind() {
        ErrorKind::Usage => 2,
        ErrorKind::Stopped(_) | ErrorKind::System => signal.map_or(3, |signal| signal as u8),
        _ => 1,
    }
}

/// The last error sets the exit code, and those before it are announced now. A closed pipe hides none.
pub fn last_of(errors: impl IntoIterator<Item = Error>) -> Result<(), Error> {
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
