//! Pictures whose letters mean something else in other files: `b` and `o`, or `.` and `#`.

use crate::format::common::{Cause, Parsed, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lettering {
    /// The letters of RLE, with no count, no `$` and no `!`.
    Runs,
    Hashes,
}

impl Lettering {
    /// `None` for the usual letters, and for what is no picture.
    pub fn of(text: &str) -> Option<Self> {
        let rows = text::lines(text).map(|line| line.text).filter(|line| !is_comment(line));
        let is_all = |letters: &str| rows.clone().all(|row| is_made_of(row, letters));
        let has = |letter: char| rows.clone().any(|row| row.contains(letter));
        let has_several = rows.clone().nth(1).is_some();
        if is_all("#. ") && has('#') && (has_several || has('.')) {
            Some(Self::Hashes)
        } else {
            let is_runs = is_all("bo ") && has('b') || is_all("BO ") && has('B');
            (has_several && is_runs).then_some(Self::Runs)
        }
    }

    /// The same bytes, with rows of `.` and `O`.
    pub fn respelt(self, text: &str) -> Parsed<'_, String> {
        if self == Self::Hashes {
            check_hashes(text)?;
        }
        let respelt = |line: &str| match self {
            _ if is_comment(line) => line.to_owned(),
            Self::Runs => line.replace(['b', 'B'], "."),
            Self::Hashes => line.replace('#', "O"),
        };
        Ok(text.split('\n').map(respelt).collect::<Vec<_>>().join("\n"))
    }
}

/// A line such as `#.#` is a row, and must not be passed over.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line.starts_with('!') || line.starts_with('#') && !is_made_of(line, "#. ")
}

fn is_made_of(line: &str, letters: &str) -> bool {
    line.bytes().all(|byte| letters.as_bytes().contains(&byte))
}

/// Among `#` comments, a line of only `#` may be an ornament. It is a row if it stands below them and
/// is as long as every other.
fn check_hashes(text: &str) -> Parsed<'_, ()> {
    let lines = text::lines(text).map(|line| line.text);
    let rows = lines.clone().filter(|line| !is_comment(line));
    let is_worded = |line: &str| line.starts_with('#') && is_comment(line);
    let is_clear = if lines.clone().any(is_worded) {
        let width = rows.clone().find(|row| row.contains('.')).map(str::len);
        rows.clone().all(|row| Some(row.len()) == width)
            && !lines.clone().skip_while(|line| is_comment(line)).any(is_worded)
    } else {
        lines.clone().any(|line| line.starts_with('!') || line.contains('.'))
    };
    let ornament = rows.clone().find(|row| is_made_of(row, "# ")).filter(|_| !is_clear);
    ornament.map_or(Ok(()), |line| Err(Cause::UnclearHashes.at(line)))
}
