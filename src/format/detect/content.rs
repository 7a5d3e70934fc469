//! Tells a format from the content, and a title from the pattern below it.

use super::sections::names_a_picture;
use crate::{
    format::{
        common::{Cause, Format, Limit, Line, Parsed, picture, strip_prefix_in_any_case, text},
        config, life10x, macrocell,
        plaintext::Lettering,
        rle,
    },
    strings::excerpt,
};

#[derive(Clone, Copy)]
pub(crate) struct Detected<'a> {
    pub format: Format,
    /// What stands above the pattern and is no part of it.
    pub title: &'a str,
    pub body: &'a str,
    /// Whether a header shows where the pattern starts. If not, a title may be a damaged line.
    pub is_signed: bool,
}

impl Detected<'_> {
    /// Whether no prose would be taken for it.
    pub fn is_sure(&self) -> bool {
        let mut cells =
            text::content(self.body).map(|line| line.text).filter(|line| holds_cells(line));
        self.is_signed || cells.next().is_some_and(rle::is_surely_runs) || cells.next().is_some()
    }
}

pub(crate) fn detect(text: &str) -> Parsed<'_, Detected<'_>> {
    let (mut first_comment, mut life, mut is_config) = (None, None, false);
    // Below the cells of a file that has named its format, a header starts another pattern.
    let mut is_named = false;
    for line in text::opening_lines(text).take_while(|line| !holds_cells(line.text)) {
        refuse_foreign(line)?;
        // A reader takes the `#` lines above its signature too.
        let top = first_comment.unwrap_or(line);
        if line.is_comment() {
            first_comment = Some(top);
        }
        if strip_prefix_in_any_case(line.text, macrocell::SIGNATURE).is_some() {
            return Ok(from(top, Format::Macrocell, true));
        } else if first_comment.is_none() && !is_config && opens_json(line.onwards) {
            return Ok(from(line, Format::Json, true));
        } else if rle::is_header(line.text) {
            is_named = false;
            break;
        }
        life = life.or(life10x::version_in(line.text).map(|version| (top, version)));
        is_config = is_config || config::starts_with_a_key(line.text);
        is_named = is_named || life.is_some() || names_a_picture(line.text);
    }
    if !is_named && rle::header_of(text).is_some() {
        return Ok(Detected { format: Format::Rle, title: "", body: text, is_signed: true });
    } else if let Some((top, version)) = life {
        return Ok(from(top, life10x::format_by_content(top.onwards).unwrap_or(version), true));
    }

    let top =
        text::opening_lines(text).find(|line| !is_title(line.text) || life10x::is_heading(*line));
    let is_picture = |at: &Line| Lettering::of(at.onwards).is_some() || rle::is_dblife(at.onwards);
    if let Some(top) = top.filter(|top| !is_config && is_picture(top)) {
        return Ok(from(top, Format::Plaintext, false));
    }
    let Some(start) = text::opening_lines(text).find(|line| !line.is_comment()) else {
        let is_past_limit = text::lines(text).nth(Limit::COMMENTS).is_some();
        return Err(if is_past_limit { Limit::Comments.into() } else { Cause::Empty.into() });
    };
    if let Some(top) = top.filter(|_| !is_config)
        && let Some(format) = format_without_a_header(top.onwards, !top.above.trim().is_empty())
    {
        Ok(from(top, format, false))
    } else if text::opening_lines(text).any(|line| config::may_be_yaml(line.text)) {
        let top =
            text::lines(text).find(|line| !is_title(line.text) || !config::is_prose(line.text));
        Ok(from(top.unwrap_or(start), Format::Yaml, false))
    } else {
        Err(Cause::Unrecognised(excerpt(start.text)).at(start.text))
    }
}

fn from(top: Line<'_>, format: Format, is_signed: bool) -> Detected<'_> {
    Detected { format, title: top.above, body: top.onwards, is_signed }
}

fn format_without_a_header(text: &str, has_title: bool) -> Option<Format> {
    let content = text::content(text).map(|line| line.text);
    let start = content.clone().next()?;
    let mut comments = text::opening_lines(text).filter(Line::is_comment).map(|line| line.text);
    let ends_rows = || content.clone().any(|line| line.contains('$') && !line.starts_with('!'));

    // A lone `!` is the empty pattern, not a plaintext comment.
    if content.clone().eq(["!"])
        || text::opening_lines(text)
            .take_while(|line| !holds_cells(line.text))
            .any(|line| strip_prefix_in_any_case(line.text, "#CXRLE").is_some())
    {
        Some(Format::Rle)
    } else if start.starts_with('!') {
        Some(Format::Plaintext)
    } else if life10x::format_by_content(text) == Some(Format::Life106) {
        Some(Format::Life106)
    } else if (picture::is_row(start) || rle::is_data(start))
        && content.clone().take(2).any(picture::is_row)
        && !ends_rows()
    {
        // As RLE, the rows would run together.
        let has_blocks = comments.any(|line| life10x::position_in(line).is_some());
        Some(if has_blocks { Format::Life105 } else { Format::Plaintext })
    } else if rle::is_data(start) {
        (!has_title || content.clone().any(|line| line.contains(['$', '!']))).then_some(Format::Rle)
    } else {
        // Its reader can say which character is wrong.
        ((start.contains('$') || start.ends_with('!')) && !config::may_be_yaml(start))
            .then_some(Format::Rle)
    }
}

fn holds_cells(line: &str) -> bool {
    rle::is_surely_runs(line) || picture::is_row(line) || life10x::is_coordinates(line)
}

fn opens_json(text: &str) -> bool {
    text.trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with(['"', '}', '/']))
}

/// Some of these hold a pattern's text, which would be misread.
fn refuse_foreign(line: Line<'_>) -> Parsed<'_, ()> {
    const STARTS: [(&str, Cause); 10] = [
        ("<!doctype", Cause::WebPage),
        ("<html", Cause::WebPage),
        ("<head", Cause::WebPage),
        ("<?xml", Cause::Foreign("an XML document")),
        ("version https://git-lfs", Cause::Foreign("a Git LFS pointer")),
        ("#MCell", Cause::UnsupportedFormat("MCell (.mcl)")),
        ("@RULE ", Cause::Foreign("a rule table")),
        ("local g = golly()", Cause::UnsupportedFormat("Lua script")),
        ("import golly", Cause::UnsupportedFormat("Python script")),
        ("from glife", Cause::UnsupportedFormat("Python script")),
    ];
    let starts = |start| strip_prefix_in_any_case(line.text, start).is_some();
    match STARTS.into_iter().find(|(start, _)| starts(start)) {
        Some((_, cause)) => Err(cause.at(line.text)),
        None => Ok(()),
    }
}

/// Words or an underline, as against cells with one slip in them, or a header that is out of place.
fn is_title(line: &str) -> bool {
    if line.starts_with(['#', '!', '{']) || line.contains('$') || rle::is_a_move(line) {
        return false;
    }
    let mut strange = line.chars().filter(|&c| c.is_alphabetic() && !"boxyaBOXYA".contains(c));
    let Some(first) = strange.next() else {
        return !line.contains(|c: char| c.is_alphanumeric() || ".*!".contains(c));
    };
    let is_a_name = matches!(line.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]);
    let names_a_rule = line.contains('=') && line.to_ascii_lowercase().contains("rule");
    (is_a_name || strange.any(|other| other != first)) && !names_a_rule
}
