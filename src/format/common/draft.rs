//! A file that is checked against the limits, and ready to be written as a stream.

use std::io::{self, BufWriter, Write};

use super::{number, warning::Warning};
use crate::{
    base::{Background, BoundingBox, Rule, Topology, UBig},
    pattern::{Notes, Pattern},
};

pub(crate) type Sink<'a> = BufWriter<&'a mut dyn Write>;

type WriteCells<'a> = Box<dyn FnOnce(&mut Sink) -> io::Result<()> + 'a>;

pub(crate) struct Draft<'a> {
    pub head: String,
    pub body: WriteCells<'a>,
    /// No fewer than the body's, and known without listing the cells.
    pub most_bytes: UBig,
    pub warnings: Vec<Warning>,
}

impl Draft<'_> {
    pub fn write(self, output: &mut dyn Write) -> io::Result<Vec<Warning>> {
        let mut sink = BufWriter::with_capacity(64 << 10, output);
        sink.write_all(self.head.as_bytes())?;
        (self.body)(&mut sink)?;
        sink.flush()?;
        Ok(self.warnings)
    }
}

/// The most that there are in a line for each cell, with this text around its coordinates.
pub(crate) fn bytes_in_lines(text: &str, pattern: &Pattern, bounds: Option<&BoundingBox>) -> UBig {
    pattern.population() * (text.len() + number::characters_in_a_cell(bounds))
}

/// Those of these losses that matter, since the pattern differs from what a reader would assume.
pub(crate) fn losses<const N: usize>(pattern: &Pattern, possible: [Warning; N]) -> Vec<Warning> {
    let matters = |loss: &Warning| match loss {
        Warning::RuleDropped => pattern.rule != Rule::LIFE,
        Warning::TopologyDropped => pattern.topology != Topology::Plane,
        Warning::GenerationDropped => !pattern.generation.is_zero(),
        Warning::BackgroundDropped => pattern.dynamics().background == Some(Background::Live),
        Warning::NotesDropped => pattern.notes != Notes::default(),
        _ => true,
    };
    possible.into_iter().filter(matters).collect()
}
