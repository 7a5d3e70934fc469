//! Reads a file of soups, a line at a time.

use std::{
    fmt::Display,
    io::{BufRead, Read},
    path::Path,
};

use super::{
    parse::Shape,
    row::{Layout, Line},
    settings::Recipe,
};
use crate::cli::Failure;

/// Far more than the census of any soup.
const LONGEST_LINE: u64 = 64 << 20;

pub struct Reader<R> {
    input: R,
    name: String,
    /// That of the last line.
    number: u64,
    text: Vec<u8>,
    /// Known after the first line.
    shape: Option<Shape>,
    recipe: Option<Recipe>,
    whole_bytes: u64,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R, name: &Path) -> Self {
        let name = name.display().to_string();
        Self { input, name, number: 0, text: Vec::new(), shape: None, recipe: None, whole_bytes: 0 }
    }

    /// The settings of every line so far.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// Whether more lines in this layout would fit those so far.
    pub fn can_take(&self, layout: Layout) -> bool {
        self.shape.as_ref().is_none_or(|shape| shape.is_written_by(layout))
    }

    /// Whether there has been no header and no line.
    pub fn is_blank(&self) -> bool {
        self.shape.is_none()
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

    pub fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Refused(format!("{}: {cause}", self.place()))
    }

    /// The next line that has an end.
    pub fn line(&mut self) -> Result<Option<Line>, Failure> {
        loop {
            self.text.clear();
            self.number += 1;
            let read = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut self.text);
            let length = read.map_err(|error| cannot_read(Path::new(&self.name), error))? as u64;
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
    pub fn last_line(&mut self) -> Result<Option<Line>, Failure> {
        let is_foreign = self.shape.is_none() && !Layout::could_start_with(&self.text);
        let can_be_told = self.recipe.is_some() || self.text.trim_ascii().starts_with(b"{");
        let line = match self.parse() {
            Err(failure) if is_foreign => return Err(failure),
            Ok(Some(line)) if can_be_told => Some(line),
            Ok(None) => None,
            Ok(Some(_)) | Err(_) => {
                self.recipe.take_if(|_| !can_be_told);
                return Ok(None);
            }
        };
        self.text.clear();
        Ok(line)
    }

    /// `None` for a header or an empty line.
    fn parse(&mut self) -> Result<Option<Line>, Failure> {
        let text = str::from_utf8(&self.text).ok().filter(|text| !text.contains('\0'));
        let text =
            text.ok_or_else(|| self.refuse("this is not UTF-8 text; unpack it, or save it so"))?;
        let text = text.trim_start_matches('\u{FEFF}').trim_start_matches(' ');
        if text.trim_matches([',', ';', '\t', ' ', '\r', '\n']).is_empty() {
            return Ok(None);
        }
        let shape = match self.shape.take() {
            Some(shape) => shape,
            None => Shape::of(text).map_err(|cause| self.refuse(cause))?,
        };
        let parsed = self.shape.insert(shape).parse(text);
        let Some((line, recipe)) = parsed.map_err(|cause| self.refuse(cause))? else {
            return Ok(None);
        };
        let other = self.recipe.as_ref().filter(|&known| *known != recipe);
        if let Some([name, own, above]) = other.and_then(|known| recipe.difference(known)) {
            return Err(self.refuse(format!(
                "the settings are mixed: {name} is {own} here, and {above} in the lines above"
            )));
        }
        self.recipe = Some(recipe);
        Ok(Some(line))
    }
}

pub fn cannot_read(path: &Path, cause: impl Display) -> Failure {
    Failure::Refused(format!("{}: {cause}", path.display()))
}
