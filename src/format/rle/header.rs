//! All that comes before the runs: `#` lines, titles, and `x = 3, y = 3, rule = B3/S23`.

use std::cmp::Ordering;

use super::alphabet::is_surely_runs;
use crate::{
    base::{Point, UBig},
    format::common::{Line, Parsed, expected, keep_note, number, strip_prefix_in_any_case, text},
    pattern::Notes,
};

const MOST_WORDS_IN_A_RULE: usize = 8;

#[derive(Default)]
pub(crate) struct Preamble<'a> {
    pub notes: Notes,
    pub position: Option<Point>,
    pub generation: UBig,
    pub rule: Option<&'a str>,
    /// Only a hint, and 0 without a header. So is `height`.
    pub width: u64,
    pub height: u64,
    /// The rest of the file, from the first line of runs.
    pub data: &'a str,
}

/// The header, if it comes before the runs.
pub(crate) fn header_of(text: &str) -> Option<Line<'_>> {
    let mut lines = text::opening_lines(text).take_while(|line| !is_surely_runs(line.text));
    lines.find(|line| is_header(line.text))
}

pub(crate) fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// As against prose such as `x = the width`.
pub(crate) fn is_whole_header(line: &str) -> bool {
    let width = value_of("x", line).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let rest = width.map(|rest| rest.trim_start_matches(|c: char| !c.is_alphabetic()));
    rest.is_some_and(|rest| value_of("y", rest).is_some())
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(strip_prefix_in_any_case(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

impl<'a> Preamble<'a> {
    pub fn read(text: &'a str) -> Parsed<'a, Self> {
        let header = header_of(text).map(|line| line.above.len());
        let mut preamble = Self { data: text::end_of(text), ..Self::default() };
        for line in text::lines(text) {
            let rule = value_of("rule", line.text);
            match Some(line.above.len()).cmp(&header) {
                _ if line.is_comment() => preamble.read_hash_line(line)?,
                _ if rule.is_some() => preamble.rule = rule,
                Ordering::Less => keep_note(line.text, &mut preamble.notes)?,
                Ordering::Equal => {
                    let runs = preamble.read_header(line)?;
                    if let Some(runs) = runs.and_then(|runs| text::range_of(runs, text)) {
                        return Ok(Self { data: &text[runs.start..], ..preamble });
                    }
                }
                Ordering::Greater => return Ok(Self { data: line.onwards, ..preamble }),
            }
        }
        Ok(preamble)
    }

    /// Gives the runs that share its line, as they do when a paste has lost its line ends.
    fn read_header(&mut self, line: Line<'a>) -> Parsed<'a, Option<&'a str>> {
        let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
        let malformed = || expected("a header like `x = 3, y = 3, rule = B3/S23`", line.text);
        let (mut rest, comment) =
            line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
        for (key, side) in [("x", &mut self.width), ("y", &mut self.height)] {
            let value = value_of(key, rest).ok_or_else(malformed)?;
            let (digits, after) = value.split_at(value.find(is_separator).unwrap_or(value.len()));
            *side = number::natural(digits)?.try_into().unwrap_or(u64::MAX);
            rest = after.trim_matches(is_separator);
        }
        let words = rest.match_indices(' ').take(MOST_WORDS_IN_A_RULE).map(|space| space.0);
        let runs = [0].into_iter().chain(words).find(|&at| is_surely_runs(&rest[at..]));
        let (rest, runs) = runs.map_or((rest, None), |at| (&rest[..at], Some(&rest[at..])));
        match value_of("rule", rest) {
            Some(text) => self.rule = Some(text),
            None if rest.is_empty() => {}
            None => return Err(malformed()),
        }
        if !comment.is_empty() && runs.is_none() {
            keep_note(comment, &mut self.notes)?;
        }
        Ok(runs)
    }

    fn read_hash_line(&mut self, line: Line<'a>) -> Parsed<'a, ()> {
        let (tag, text) = line.split_tag();
        match (tag.to_ascii_uppercase().as_str(), text.split_once([' ', '\t', ','])) {
            ("#CXRLE", _) => self.read_extension(text)?,
            ("#R", Some((x, y))) if number::integer(x).is_ok() => self.read_position(x, y)?,
            ("#R", _) => self.rule = Some(text),
            ("#P", Some((x, y))) => self.read_position(x, y)?,
            ("#P", None) => return Err(expected("a position like `#P 3 -4`", line.text)),
            _ => keep_note(line.text, &mut self.notes)?,
        }
        Ok(())
    }

    /// The `Pos=3,-4 Gen=100` of a `#CXRLE` line.
    fn read_extension(&mut self, fields: &'a str) -> Parsed<'a, ()> {
        let malformed = || expected("fields like `Pos=3,-4 Gen=100`", fields);
        let mut rest = fields.trim();
        while !rest.is_empty() {
            let (key, after) = rest.split_once('=').ok_or_else(malformed)?;
            let (value, after) =
                after.split_at(after.find(char::is_alphabetic).unwrap_or(after.len()));
            match key.trim().to_ascii_lowercase().as_str() {
                "pos" => {
                    let (x, y) = value.split_once(',').ok_or_else(malformed)?;
                    self.read_position(x, y)?;
                }
                "gen" => self.generation = number::natural(value)?,
                _ => return Err(malformed()),
            }
            rest = after;
        }
        Ok(())
    }

    fn read_position(&mut self, x: &'a str, y: &'a str) -> Parsed<'a, ()> {
        self.position = Some(number::point(x, y)?);
        Ok(())
    }
}
