//! All that comes before the runs: `#` lines, titles, and `x = 3, y = 3, rule = B3/S23`.

use dashu_int::UBig;

use super::is_data;
use crate::{
    format::{
        Cause, ReadError,
        notes::keep_note,
        number,
        text::{self, Line, strip_prefix_in_any_case},
        world::RuleLine,
    },
    geometry::Point,
    pattern::Notes,
};

#[derive(Default)]
pub(super) struct Preamble<'a> {
    pub notes: Notes,
    pub position: Option<Point>,
    pub generation: UBig,
    pub rule: Option<RuleLine<'a>>,
    /// Only a hint, and 0 without a header. So is `height`.
    pub width: u64,
    pub height: u64,
    /// The rest of the file, from the first line of runs.
    pub data: &'a str,
    pub data_line: usize,
}

pub(in crate::format) fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(strip_prefix_in_any_case(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

impl<'a> Preamble<'a> {
    pub fn read(text: &'a str) -> Result<Self, ReadError> {
        // Without a header, a title cannot be told from a damaged line of runs.
        let surely_runs = |line: &Line| {
            line.text.contains(['$', '!']) && !line.text.starts_with('!') && is_data(line.text)
        };
        let header = text::lines(text)
            .take_while(|line| !surely_runs(line))
            .find(|line| is_header(line.text))
            .map_or(0, |line| line.number);

        let mut preamble = Self { data_line: header, ..Self::default() };
        for line in text::lines(text) {
            let outcome = if line.is_comment() {
                preamble.read_hash_line(line)
            } else if line.number < header {
                preamble.read_title(line);
                Ok(())
            } else if line.number == header {
                preamble.read_header(line)
            } else {
                return Ok(Self { data: line.onwards, data_line: line.number, ..preamble });
            };
            outcome.map_err(|cause| cause.at(line.number))?;
        }
        Ok(preamble)
    }

    fn read_title(&mut self, line: Line<'a>) {
        match value_of("rule", line.text) {
            Some(text) => self.rule = Some(RuleLine { text, line: line.number }),
            None => keep_note(line.text, &mut self.notes),
        }
    }

    fn read_header(&mut self, line: Line<'a>) -> Result<(), Cause> {
        let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
        let malformed =
            || Cause::expected("a header like `x = 3, y = 3, rule = B3/S23`", line.text);
        let (mut rest, comment) =
            line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
        for (key, side) in [("x", &mut self.width), ("y", &mut self.height)] {
            let value = value_of(key, rest).ok_or_else(malformed)?;
            let (digits, after) = value.split_once(is_separator).unwrap_or((value, ""));
            *side = number::natural(digits)?.try_into().unwrap_or(u64::MAX);
            rest = after.trim_matches(is_separator);
        }
        match value_of("rule", rest) {
            Some(text) => self.rule = Some(RuleLine { text, line: line.number }),
            None if rest.is_empty() => {}
            None => return Err(malformed()),
        }
        if !comment.is_empty() {
            keep_note(comment, &mut self.notes);
        }
        Ok(())
    }

    fn read_hash_line(&mut self, line: Line<'a>) -> Result<(), Cause> {
        let (tag, text) = line.text.split_once([' ', '\t']).unwrap_or((line.text, ""));
        match (tag.to_ascii_uppercase().as_str(), text.trim().split_once([' ', '\t', ','])) {
            ("#CXRLE", _) => self.read_extension(text)?,
            ("#R", Some((x, y))) if number::integer(x).is_ok() => self.read_position(x, y)?,
            ("#R", _) => self.rule = Some(RuleLine { text, line: line.number }),
            ("#P", Some((x, y))) => self.read_position(x, y)?,
            ("#P", None) => return Err(Cause::expected("a position like `#P 3 -4`", line.text)),
            _ => keep_note(line.text, &mut self.notes),
        }
        Ok(())
    }

    /// The `Pos=3,-4 Gen=100` of a `#CXRLE` line.
    fn read_extension(&mut self, fields: &str) -> Result<(), Cause> {
        let malformed = || Cause::expected("fields like `Pos=3,-4 Gen=100`", fields);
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

    fn read_position(&mut self, x: &str, y: &str) -> Result<(), Cause> {
        self.position = Some(Point::new(number::integer(x)?, number::integer(y)?));
        Ok(())
    }
}
