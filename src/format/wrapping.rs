//! Finds the pattern in a pasted post, among Markdown fences, `[code]` tags and prose.

use super::{
    detect,
    text::{self, Line, range_of, strip_prefix_in_any_case},
};

const MOST_BLOCKS: usize = 1000;

pub(super) struct Unwrapped<'a> {
    pub above: Vec<&'a str>,
    pub pattern: &'a str,
    pub below: Vec<&'a str>,
    pub has_second_pattern: bool,
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    is_fenced: bool,
}

impl Piece<'_> {
    /// Prose can look like a config or a few runs, so outside a fence it takes more.
    fn holds_a_pattern(&self) -> bool {
        detect::detect(self.text).is_ok_and(|found| self.is_fenced || found.is_sure())
    }
}

pub(super) fn unwrap(text: &str) -> Unwrapped<'_> {
    let pieces = pieces(text);
    let (chosen, has_second_pattern) = if pieces.len() > 1 {
        let mut patterns = (0..pieces.len()).filter(|&at| pieces[at].holds_a_pattern());
        let first = patterns.next().or(pieces.iter().position(|piece| piece.is_fenced));
        (first.unwrap_or(0), patterns.next().is_some())
    } else {
        (0, false)
    };
    let mut texts = pieces.iter().map(|piece| piece.text);
    Unwrapped {
        above: texts.by_ref().take(chosen).collect(),
        pattern: texts.next().unwrap_or_default(),
        below: texts.collect(),
        has_second_pattern,
    }
}

pub(super) fn may_have_marks(text: &str) -> bool {
    memchr::memchr3(b'`', b'~', b'[', text.as_bytes()).is_some()
}

/// The text between the marks, as far as it is not blank.
fn pieces(mut rest: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let may_be_wrapped = may_have_marks(rest);
    while may_be_wrapped
        && pieces.len() < 2 * MOST_BLOCKS
        && let Some((above, inside)) = text::lines(rest).find_map(opening)
    {
        let (block, below) = split_at_closing(inside).unwrap_or((inside, ""));
        pieces.push(Piece { text: above, is_fenced: false });
        pieces.push(Piece { text: block, is_fenced: true });
        rest = below;
    }
    pieces.push(Piece { text: rest, is_fenced: false });
    pieces.retain(|piece| !piece.text.trim_start().is_empty());
    pieces
}

/// What comes before the line's opening mark, and what comes after it.
fn opening(line: Line<'_>) -> Option<(&str, &str)> {
    let rest = if line.text.starts_with("```")
        || line.text.starts_with("~~~") && !line.text.starts_with("~~~~")
    {
        let rest = line.text.trim_start_matches(['`', '~']);
        let names_a_language = rest.trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
        if names_a_language { text::end_of(line.text) } else { rest }
    } else if line.text.ends_with('`') {
        line.text.strip_prefix('`')?
    } else {
        let options = strip_prefix_in_any_case(line.text, "[code")?;
        options.split_once(']').filter(|_| options.starts_with([']', '=', ' ']))?.1
    };
    Some((line.above, &line.onwards[range_of(rest, line.onwards)?.start..]))
}

/// What comes before the first closing mark, and what comes after it.
fn split_at_closing(inside: &str) -> Option<(&str, &str)> {
    const TAG: &str = "[/code]";
    let mark = text::lines(inside).find_map(|Line { text, above, .. }| {
        let is_inline = above.is_empty() || text.ends_with("```");
        if is_inline && text.ends_with('`') || text == "~~~" {
            return Some(&text[text.trim_end_matches(['`', '~']).len()..]);
        }
        let mut brackets =
            text.match_indices('[').filter_map(|(at, _)| text.get(at..at + TAG.len()));
        brackets.find(|tag| tag.eq_ignore_ascii_case(TAG))
    });
    let mark = range_of(mark?, inside)?;
    Some((&inside[..mark.start], &inside[mark.end..]))
}
