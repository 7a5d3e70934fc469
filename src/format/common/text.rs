//! The lines of a text, and slices of it.

use std::ops::Range;

use super::limit::Limit;

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Where a slice of the text lies in it.
pub(crate) fn range_of(part: &str, text: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|range| range.end <= text.len())
}

/// The empty slice just past the last character that shows.
pub(crate) fn end_of(text: &str) -> &str {
    let end = text.trim_end().len();
    &text[end..end]
}

/// A line without its indentation and line end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a str,
    /// All that comes before the line.
    pub above: &'a str,
    /// The line and all that follows it.
    pub onwards: &'a str,
}

impl<'a> Line<'a> {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }

    /// The first word, such as `#P`, and the rest.
    pub fn split_tag(&self) -> (&'a str, &'a str) {
        let (tag, rest) =
            self.text.split_at(self.text.find([' ', '\t']).unwrap_or(self.text.len()));
        (tag, rest.trim_start())
    }
}

/// Every line, with its indentation but without the white space at its end.
pub(crate) fn raw_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_end())
}

/// The lines that are not blank.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let shown = Some(rest.trim_ascii_start().trim_start()).filter(|shown| !shown.is_empty())?;
        let skipped = &text.as_bytes()[..text.len() - shown.len()];
        let start = skipped.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let line;
        (line, rest) =
            shown.split_at(memchr::memchr(b'\n', shown.as_bytes()).unwrap_or(shown.len()));
        let (above, onwards) = text.split_at(start);
        Some(Line { text: line.trim_end(), above, onwards })
    })
}

/// The lines in which `find` finds a byte. Far quicker than a filter, where they are few.
pub(crate) fn lines_with(
    text: &str,
    find: impl Fn(&[u8]) -> Option<usize>,
) -> impl Iterator<Item = Line<'_>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let rest = &text.as_bytes()[from..];
        let start = from + memchr::memrchr(b'\n', &rest[..find(rest)?]).map_or(0, |end| end + 1);
        let (above, onwards) = text.split_at(start);
        let line = lines(onwards).next()?.text;
        from = range_of(line, text)?.end;
        Some(Line { text: line, above, onwards })
    })
}

/// As many as may stand above the cells, so that a search for a header need not go through a large file.
pub(crate) fn opening_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    const OF_A_HEADER: usize = 100;
    lines(text).take(Limit::COMMENTS + OF_A_HEADER)
}

/// The lines that are neither blank nor `#` lines.
pub(crate) fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|line| !line.is_comment())
}
