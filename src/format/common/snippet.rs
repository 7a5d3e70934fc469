//! The line of a file in which a fault lies.

use std::ops::Range;

use super::text::range_of;
use crate::strings::printable;

/// The characters shown on each side of the fault, and of the fault itself.
const CONTEXT: usize = 30;
const MOST_MARKED: usize = 70;

/// The part of a line around a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snippet {
    /// The line's number, counted from 1.
    pub line: usize,
    /// The text, made printable. `...` stands for the rest of a long line.
    pub text: String,
    /// The bytes of `text` that are at fault. It is empty where something is missing.
    pub fault: Range<usize>,
}

impl Snippet {
    /// `None` unless `fault` is a slice of `file`.
    pub(crate) fn of(fault: &str, file: &str) -> Option<Self> {
        let (above, onwards) = file.split_at(range_of(fault, file)?.start);
        let before = above.rsplit('\n').next()?;
        let rest = onwards.split('\n').next()?;
        let length = |text: &str, most| text.char_indices().nth(most).map_or(text.len(), |at| at.0);
        let (marked, after) = rest.split_at(length(rest, MOST_MARKED).min(fault.len()));
        let after = after.trim_end();

        let start = before.char_indices().nth_back(CONTEXT - 1).map_or(0, |at| at.0);
        let end = length(after, CONTEXT);
        let dots = |is_cut| if is_cut { "..." } else { "" };
        let lead = format!("{}{}", dots(start > 0), printable(&before[start..]));
        let marked = printable(marked);
        Some(Self {
            line: above.bytes().filter(|&byte| byte == b'\n').count() + 1,
            text: format!("{lead}{marked}{}{}", printable(&after[..end]), dots(end < after.len())),
            fault: lead.len()..lead.len() + marked.len(),
        })
    }
}
