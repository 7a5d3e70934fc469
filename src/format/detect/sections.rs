//! Cuts a text where one pattern's cells have ended and another pattern starts.

use crate::format::{
    common::{Format, Line, range_of, strip_prefix_in_any_case, text},
    life10x, macrocell, rle,
};

/// The text of each pattern, with the prose below it. The first has this format.
pub(crate) fn sections(text: &str, format: Format) -> impl Iterator<Item = &str> {
    let mut next = Some(Start { onwards: text, format });
    std::iter::from_fn(move || {
        let start = next.take()?;
        next = start.next();
        Some(&start.onwards[..start.onwards.len() - next.map_or(0, |at| at.onwards.len())])
    })
}

/// How many patterns follow the `!` of an RLE pattern.
pub(crate) fn count_after_runs(rest: &str) -> usize {
    std::iter::successors(after_runs(rest).filter(Start::has_content), Start::next).count()
}

#[derive(Clone, Copy)]
struct Start<'a> {
    onwards: &'a str,
    format: Format,
}

impl<'a> Start<'a> {
    fn next(&self) -> Option<Self> {
        let next = match self.format {
            Format::Yaml | Format::Json => None,
            Format::Rle => after_runs(rle::after_the_end(self.onwards)?),
            _ => {
                let is_own =
                    |line: &Line| self.format != Format::Macrocell || is_macrocell(line.text);
                let first = self.content().find(is_own)?;
                let rest = &self.onwards[range_of(first.text, self.onwards)?.end..];
                text::lines_with(rest, first_sign).find_map(|line| signed_start(line, rest))
            }
        };
        next.filter(Self::has_content)
    }

    fn content(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        text::content(self.onwards).filter(|line| !line.text.starts_with('!'))
    }

    /// A name or a version may also stand below the last cells.
    fn has_content(&self) -> bool {
        self.content().next().is_some()
    }
}

fn is_macrocell(line: &str) -> bool {
    strip_prefix_in_any_case(line, macrocell::SIGNATURE).is_some()
}

/// Each line that shows a start has one of these bytes, and no line of cells has.
fn first_sign(bytes: &[u8]) -> Option<usize> {
    const CHUNK: usize = 64;
    let is_sign =
        |byte: &u8| (*byte == b'=') | (*byte == b'[') | (*byte == b':') | (byte | 0x20 == b'l');
    // With no early exit, so that it runs on vectors.
    let has_sign = |chunk: &[u8]| chunk.iter().fold(false, |any, byte| any | is_sign(byte));
    let start = CHUNK * bytes.chunks(CHUNK).position(has_sign)?;
    Some(start + bytes[start..].iter().position(is_sign)?)
}

/// Below runs, further runs need no header.
fn after_runs(rest: &str) -> Option<Start<'_>> {
    let (mut first_runs, mut has_cells, mut has_count) = (None, false, false);
    text::lines(rest).find_map(|line| {
        if line.text.starts_with('!') || !rle::is_data(line.text) {
            (first_runs, has_cells, has_count) = (None, false, false);
            return signed_start(line, rest);
        }
        let first = *first_runs.get_or_insert(line);
        let (runs, end) = line.text.split_once('!').unzip();
        let runs = runs.unwrap_or(line.text);
        // `1970!` and `Boo!` are prose.
        has_cells |= runs.contains('o') && !runs.contains(' ');
        has_count |= runs.contains(|c: char| c == '$' || c.is_ascii_digit());
        end?;
        first_runs = None;
        (std::mem::take(&mut has_cells) & std::mem::take(&mut has_count))
            .then(|| Start { onwards: with_comments(first, '#', rest), format: Format::Rle })
    })
}

fn signed_start<'a>(line: Line<'a>, text: &'a str) -> Option<Start<'a>> {
    let (onwards, format) = if let Some(format) = life10x::version_in(line.text) {
        (line.onwards, format)
    } else if is_macrocell(line.text) {
        (line.onwards, Format::Macrocell)
    } else if rle::is_whole_header(line.text) {
        (with_comments(line, '#', text), Format::Rle)
    } else if names_a_picture(line.text) {
        (with_comments(line, '!', text), Format::Plaintext)
    } else {
        return None;
    };
    Some(Start { onwards, format })
}

pub(super) fn names_a_picture(line: &str) -> bool {
    let comment = line.strip_prefix('!').map(str::trim_start);
    comment.is_some_and(|comment| strip_prefix_in_any_case(comment, "Name:").is_some())
}

/// The text from the line on, and the comments just above it.
fn with_comments<'a>(line: Line<'a>, mark: char, text: &'a str) -> &'a str {
    let above = line.above.rsplit('\n').map(str::trim).filter(|line| !line.is_empty());
    let top = above.take_while(|line| line.starts_with(mark)).last();
    top.and_then(|top| range_of(top, text)).map_or(line.onwards, |top| &text[top.start..])
}
