//! Reads a file of soups, a line at a time.

use std::{
    fmt::Display,
    io::{BufRead, Read},
    path::Path,
};

use super::{
    parse::{LastRule, Syntax},
    row::{RowFormat, SoupFate},
    settings::SoupSettings,
};
use crate::error::{Error, Result};

/// Far more than the census of any soup.
const LONGEST_LINE: u64 = 64 << 20;

pub struct RowReader<R> {
    input: R,
    name: String,
    /// That of the last line.
    number: u64,
    text: Vec<u8>,
    /// Known after the first line.
    syntax: Option<Syntax>,
    settings: Option<SoupSettings>,
    rule: LastRule,
    whole_bytes: u64,
    has_ended: bool,
}

impl<R: BufRead> RowReader<R> {
    pub fn new(input: R, name: &Path) -> Self {
        let name = name.display().to_string();
        let (number, text, syntax, settings, rule, whole_bytes, has_ended) = Default::default();
        Self { input, name, number, text, syntax, settings, rule, whole_bytes, has_ended }
    }

    /// The settings of every line so far.
    pub fn settings(&self) -> Option<&SoupSettings> {
        self.settings.as_ref()
    }

    /// Whether more lines in this format would fit those so far.
    pub fn can_take(&self, format: RowFormat, settings: Option<&SoupSettings>) -> bool {
        self.syntax.as_ref().is_none_or(|syntax| syntax.is_written_by(format, settings))
    }

    /// Whether there has been no header and no line.
    pub fn is_blank(&self) -> bool {
        self.syntax.is_none()
    }

    /// The length of the lines so far that have an end.
    pub fn whole_bytes(&self) -> u64 {
        self.whole_bytes
    }

    /// Once there are no more lines: a last one that has no end.
    pub fn rest(&self) -> &[u8] {
        &self.text
    }

    /// The file and the line that was read last.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.name, self.number)
    }

    pub fn refuse(&self, cause: impl Display) -> Error {
        Error::cannot_read(self.place(), cause)
    }

    /// The next line that has an end.
    pub fn line(&mut self) -> Result<Option<SoupFate>> {
        loop {
            self.text.clear();
            self.number += 1;
            let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.text);
            let length = read.map_err(|error| Error::cannot_read(&self.name, error))? as u64;
            if self.text.trim_ascii().contains(&b'\r') && !self.text.contains(&0) {
                // Many such lines would pass for one that is cut short, and be dropped.
                return Err(self.refuse("this line ends in CR alone; save it with LF or CRLF"));
            } else if length == LONGEST_LINE {
                return Err(self.refuse("this line is too long for a file of soups"));
            } else if !self.text.ends_with(b"\n") {
                return Ok(None);
            }
            self.whole_bytes += length;
            if let line @ Some(_) = self.parse()? {
                return Ok(line);
            }
        }
    }

    /// Takes the [`rest`](Self::rest) if it is plainly whole, as when an editor has dropped the line's
    /// end. In CSV only the settings of an earlier line can show that.
    fn last_line(&mut self) -> Result<Option<SoupFate>> {
        let is_foreign = self.syntax.is_none() && !RowFormat::could_start_with(&self.text);
        let can_be_told = self.settings.is_some() || self.text.trim_ascii().starts_with(b"{");
        let line = match self.parse() {
            Err(failure) if is_foreign => return Err(failure),
            Ok(Some(line)) if can_be_told => Some(line),
            Ok(None) => None,
            Ok(Some(_)) | Err(_) => {
                self.settings.take_if(|_| !can_be_told);
                return Ok(None);
            }
        };
        self.text.clear();
        Ok(line)
    }

    /// `None` for a header or an empty line.
    fn parse(&mut self) -> Result<Option<SoupFate>> {
        let text = str::from_utf8(&self.text).ok().filter(|text| !text.contains('\0'));
        let text =
            text.ok_or_else(|| self.refuse("this is not UTF-8 text; unpack it, or save it so"))?;
        let text = text.trim_start_matches('\u{FEFF}').trim_start_matches(' ');
        if text.trim_matches([',', ';', '\t', ' ', '\r', '\n']).is_empty() {
            return Ok(None);
        }
        let syntax = match self.syntax.take() {
            Some(syntax) => syntax,
            None => Syntax::of(text).map_err(|cause| self.refuse(cause))?,
        };
        let parsed = self.syntax.insert(syntax).parse(text, &mut self.rule);
        let Some((line, settings)) = parsed.map_err(|cause| self.refuse(cause))? else {
            return Ok(None);
        };
        if let Some([name, own, above]) =
            self.settings.as_ref().and_then(|known| settings.difference(known))
        {
            return Err(self.refuse(format!(
                "the settings are mixed: {name} is {own} here, and {above} in the lines above"
            )));
        }
        self.settings = Some(settings);
        Ok(Some(line))
    }
}

/// Every line, also a last one that is whole but has no end.
impl<R: BufRead> Iterator for RowReader<R> {
    type Item = Result<SoupFate>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = (!self.has_ended).then(|| self.line())?.transpose();
        self.has_ended = line.is_none();
        line.or_else(|| self.last_line().transpose())
    }
}
