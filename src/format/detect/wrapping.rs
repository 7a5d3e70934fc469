//! Cuts a pasted post into pieces, at Markdown fences and a forum's `[code]` and `[quote]` tags.

use super::content::detect;
use crate::format::{
    common::{Line, range_of, text},
    rle,
};

const MOST_PIECES: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Prose,
    /// Code that starts in the middle of a line.
    Inline,
    Block,
}

#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    setting: Setting,
}

impl Piece<'_> {
    /// Prose can look like a config or a few runs, so outside a block it takes more.
    pub fn holds_a_pattern(&self) -> bool {
        detect(self.text).is_ok_and(|at| self.setting == Setting::Block || at.is_sure())
    }

    pub fn is_code(&self) -> bool {
        self.setting != Setting::Prose
    }
}

/// Takes off the `>` of an email or a Markdown quotation, if all the lines have one, or a header has.
pub(crate) fn unquote(text: String) -> String {
    fn bare(line: &str) -> &str {
        line.trim_start().trim_start_matches("> ").trim_start_matches('>')
    }
    let is_quoted = |line: &str| line.trim_start().starts_with('>');
    let mut marked = text::lines_with(&text, |bytes| memchr::memchr(b'>', bytes));
    if !text::lines(&text).all(|line| is_quoted(line.text))
        && !marked.any(|line| is_quoted(line.text) && rle::is_header(bare(line.text).trim_start()))
    {
        drop(marked);
        return text;
    }
    text.lines().flat_map(|line| [if is_quoted(line) { bare(line) } else { line }, "\n"]).collect()
}

pub(crate) fn may_have_marks(text: &str) -> bool {
    first_mark(text.as_bytes()).is_some() || text.contains('>')
}

fn first_mark(bytes: &[u8]) -> Option<usize> {
    memchr::memchr3(b'`', b'~', b'[', bytes)
}

/// The text between the marks, as far as it is not blank.
pub(crate) fn pieces_of(mut rest: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut is_quoted) = (Vec::new(), false);
    let mut closings = Closings { tags: true, fences: true };
    while pieces.len() < MOST_PIECES {
        // In the middle of a line, a mark that nothing closes is only a word.
        let may_close = closings.tags || closings.fences;
        let mut lines = text::lines_with(rest, first_mark);
        let found = lines.find_map(|line| OpeningMark::in_line(line, is_quoted, may_close));
        let Some(OpeningMark { mark, setting }) = found else { break };
        let Some(range) = range_of(mark, rest) else { break };
        let (above, inside) = (&rest[..range.start], &rest[range.end..]);
        let (block, below) = match setting {
            Setting::Prose => ("", inside),
            _ => match closings.split(inside, mark) {
                Some(closed) => closed,
                None if setting == Setting::Block => (inside, ""),
                None => continue,
            },
        };
        is_quoted |= setting == Setting::Prose;
        pieces.push(Piece { text: above, setting: Setting::Prose });
        pieces.push(Piece { text: block, setting });
        rest = below;
    }
    pieces.push(Piece { text: rest, setting: Setting::Prose });
    pieces.retain(|piece| !piece.text.trim_start().is_empty());
    pieces
}

/// A mark, and the setting of what follows it. Both tags of a quotation lead to prose.
struct OpeningMark<'a> {
    mark: &'a str,
    setting: Setting,
}

impl<'a> OpeningMark<'a> {
    fn in_line(Line { text, .. }: Line<'a>, is_quoted: bool, may_close: bool) -> Option<Self> {
        if let Some(mark) = fence_at_the_start(text) {
            return Some(Self { mark, setting: Setting::Block });
        }
        let is_comment = text.starts_with(['#', '!']);
        text.match_indices(['[', '`']).find_map(|(at, _)| {
            let rest = &text[at..];
            let code = || tag(rest, "code").or_else(|| fence(rest, '`'));
            let (mark, setting) = if let Some(mark) = tag(rest, "/quote").filter(|_| is_quoted) {
                (mark, Setting::Prose)
            } else if is_comment {
                return None;
            } else if let Some(mark) = tag(rest, "quote") {
                (mark, Setting::Prose)
            } else if at == 0 {
                (code()?, Setting::Block)
            } else {
                (may_close.then(code)??, Setting::Inline)
            };
            Some(Self { mark, setting })
        })
    }
}

fn fence_at_the_start(line: &str) -> Option<&str> {
    let tildes = || fence(line, '~').filter(|_| !line.starts_with("~~~~"));
    let span = || (line.starts_with('`') && line.ends_with('`')).then(|| &line[..1]);
    fence(line, '`').or_else(tildes).or_else(span)
}

/// The fence that starts the rest of a line, with the name of its language.
fn fence(text: &str, sign: char) -> Option<&str> {
    let rest = Some(text.trim_start_matches(sign)).filter(|rest| text.len() - rest.len() >= 3)?;
    let names_a_language = rest.trim().bytes().all(|byte| byte.is_ascii_alphanumeric());
    Some(if names_a_language { text } else { &text[..text.len() - rest.len()] })
}

/// The tag of this name that starts the text, with its options.
fn tag<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    const LONGEST: usize = 256;
    let options = text::strip_prefix_in_any_case(text.strip_prefix('[')?, name)?;
    let end = text.bytes().take(LONGEST).position(|byte| byte == b']')?;
    options.starts_with([']', '=', ' ', ':']).then(|| &text[..=end])
}

/// The kinds of closing mark that the rest may still have, so that none is sought in vain twice.
struct Closings {
    tags: bool,
    fences: bool,
}

impl Closings {
    /// What comes before the closing mark, and what comes after it. One of the other kind closes only
    /// what would stay open.
    fn split<'a>(&mut self, inside: &'a str, opening: &str) -> Option<(&'a str, &'a str)> {
        // A span closes on its own line, where a search from further up saw no fence.
        self.fences |= opening == "`";
        let mut find = |is_tag: bool| {
            let may_come = if is_tag { &mut self.tags } else { &mut self.fences };
            let mut lines = may_come.then(|| text::lines_with(inside, first_mark))?;
            let found = lines.find_map(if is_tag { closing_tag } else { closing_fence });
            *may_come = found.is_some();
            found
        };
        let is_tag = opening.starts_with('[');
        let mark = range_of(find(is_tag).or_else(|| find(!is_tag))?, inside)?;
        Some((&inside[..mark.start], &inside[mark.end..]))
    }
}

fn closing_tag(line: Line<'_>) -> Option<&str> {
    line.text.match_indices('[').find_map(|(at, _)| tag(&line.text[at..], "/code"))
}

fn closing_fence(Line { text, above, .. }: Line<'_>) -> Option<&str> {
    let after_runs = text.find("!```").filter(|_| rle::is_data(text) || rle::is_header(text));
    let is_inline = above.is_empty() || text.ends_with("```");
    match after_runs {
        Some(end) => Some(&text[end + 1..end + 4]),
        None => (is_inline && text.ends_with('`') || text == "~~~")
            .then(|| &text[text.trim_end_matches(['`', '~']).len()..]),
    }
}
