//! A file that is checked against the limits, and ready to be written as a stream.

use std::io::{self, BufWriter, Write};

use dashu_int::UBig;

use super::{
    error::WriteError,
    kind::Format,
    limit::{Allowance, Limit},
    number,
    warning::Warning,
};
use crate::{
    budget,
    format::{config, life10x, macrocell, plaintext, rle},
    geometry::BoundingBox,
    pattern::{Notes, Pattern},
    quadtree::CellSet,
    rule::Rule,
    topology::Topology,
};

/// How a pattern is to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format to write.
    pub format: Format,
    /// As [`ReadOptions::memory`](super::ReadOptions::memory), which the reader will then need.
    pub memory: Option<u64>,
    /// Lifts the limits on a file's bytes and nodes.
    pub(crate) any_size: bool,
}

impl WriteOptions {
    /// This format, under the default limits.
    pub fn new(format: Format) -> Self {
        Self { format, memory: None, any_size: false }
    }
}

pub(crate) type Sink<'a> = BufWriter<&'a mut dyn Write>;

type WriteCells<'a> = Box<dyn FnOnce(&mut Sink) -> io::Result<()> + 'a>;

pub(crate) struct Draft<'a> {
    pub head: String,
    pub body: WriteCells<'a>,
    /// No fewer than the body's, and known without listing the cells.
    pub most_bytes: UBig,
    pub warnings: Vec<Warning>,
}

impl<'a> Draft<'a> {
    pub fn of(pattern: &'a Pattern, options: &WriteOptions) -> Result<Self, WriteError> {
        let (format, allowance) =
            (options.format, Allowance::with(options.memory, options.any_size));
        let bounds = pattern.bounding_box();
        pattern.rule.check_on(pattern.topology)?;
        number::check_digits(bounds.as_ref(), &pattern.generation)?;
        if format != Format::Macrocell {
            check_list(pattern, bounds.as_ref(), format)?;
            check_memory(&pattern.cells, allowance)?;
        }
        let draft = match format {
            Format::Rle => rle::draft(pattern, bounds),
            Format::Plaintext => plaintext::draft(pattern, bounds),
            Format::Life105 => life10x::draft_blocks(pattern, bounds),
            Format::Life106 => Ok(life10x::draft_coordinates(pattern, bounds)),
            Format::Macrocell => macrocell::draft(pattern, bounds, allowance),
            Format::Yaml => config::draft_yaml(pattern, bounds),
            Format::Json => Ok(config::draft_json(pattern, bounds)),
        }?;
        let bytes = (&draft.most_bytes + draft.head.len()).try_into().unwrap_or(u64::MAX);
        if format == Format::Yaml && bytes > Limit::YAML_BYTES {
            return Err(Limit::YamlSize.into());
        }
        allowance.check_bytes(bytes)?;
        Ok(draft)
    }

    pub fn write(self, output: &mut dyn Write) -> io::Result<Vec<Warning>> {
        let mut sink = BufWriter::with_capacity(64 << 10, output);
        sink.write_all(self.head.as_bytes())?;
        (self.body)(&mut sink)?;
        sink.flush()?;
        Ok(self.warnings)
    }
}

/// Whether a reader would take the cells one by one.
fn check_list(
    pattern: &Pattern,
    bounds: Option<&BoundingBox>,
    format: Format,
) -> Result<(), Limit> {
    let population = pattern.population();
    if population > Limit::most_cells(format).into() {
        Err(Limit::Cells { format })
    } else if bounds.is_some_and(|bounds| !CellSet::can_be_rebuilt_from_a_list(bounds, &population))
    {
        Err(Limit::Span)
    } else {
        Ok(())
    }
}

/// A tree that is not shared has room beside it for its widest band.
fn check_memory(cells: &CellSet, allowance: Allowance) -> Result<(), Limit> {
    let room = allowance.spare_memory().saturating_sub(cells.bytes()) / 2
        + budget::cache_bytes(allowance.memory);
    if cells.bytes_to_list() > room.max(3 * cells.bytes()) { Err(Limit::Memory) } else { Ok(()) }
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
        Warning::NotesDropped => pattern.notes != Notes::default(),
        _ => true,
    };
    possible.into_iter().filter(matters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, benchmark::workload};

    #[test]
    fn no_file_is_larger_than_its_draft_says() {
        let of = |cells: &[[i64; 2]]| {
            Pattern::from_cells(cells.iter().map(|&[x, y]| Point::new(x, y))).unwrap()
        };
        let checkers: Vec<_> =
            (0..6400).map(|at| [at % 80 - 99, at / 80]).filter(|[x, y]| (x + y) % 2 == 0).collect();
        let columns: Vec<_> = (0..999).map(|at| [at % 2 * 5000, at * 11]).collect();
        let patterns = [
            of(&[]),
            of(&[[-9, 10]]),
            of(&checkers),
            of(&columns),
            workload::soup(200),
            workload::fleet(99, 2000),
        ];
        for pattern in &patterns {
            for &format in Format::ALL {
                let draft = Draft::of(pattern, &WriteOptions::new(format)).unwrap();
                let (most, mut bytes) = (&draft.most_bytes + draft.head.len(), Vec::new());
                draft.write(&mut bytes).unwrap();
                assert!(most >= bytes.len().into(), "{format}: {most} for {}", bytes.len());
            }
        }
    }
}
