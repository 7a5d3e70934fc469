//! Run-length encoding: comments, a header, and runs such as `bo$2bo$3o!`.

mod alphabet;
mod body;
mod far;
mod header;
mod write;

use self::{
    alphabet::Alphabet,
    body::{Body, Ending},
    header::Preamble,
};
pub(super) use self::{alphabet::is_data, header::is_header, write::write};
use super::{
    Cause, Loaded, ReadError, ReadOptions, Warning,
    notes::keep_note,
    text,
    world::{World, middle},
};
use crate::{
    geometry::{Point, Size},
    pattern::Pattern,
    topology::Topology,
};

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut warnings = Vec::new();
    let mut preamble = Preamble::read(text)?;
    let World { rule, file_topology, topology, states } =
        World::of(preamble.rule, options, &mut warnings)?;
    let origin = origin(&preamble, file_topology);
    let alphabet = Alphabet::new(states, preamble.data);

    let body = Body::new(origin, topology, alphabet, &mut preamble.notes);
    let (cells, ending) = body.read(preamble.data, preamble.data_line)?;
    match ending {
        Ending::Mark { rest } => {
            for line in text::lines(rest) {
                if is_header(line.text) && !warnings.contains(&Warning::SecondPattern) {
                    warnings.push(Warning::SecondPattern);
                }
                keep_note(line.text, &mut preamble.notes);
            }
        }
        Ending::EndOfText { rows, line } if rows < preamble.height => {
            return Err(Cause::MissingRows { rows, height: preamble.height }.at(line));
        }
        Ending::EndOfText { .. } => warnings.push(Warning::NoEnd),
    }
    let Preamble { generation, notes, .. } = preamble;
    Ok(Loaded { pattern: Pattern { cells, rule, topology, generation, notes }, warnings })
}

/// Where the first run starts.
fn origin(preamble: &Preamble, topology: Topology) -> Point {
    let Some(grid) = topology.size() else { return preamble.position.clone().unwrap_or_default() };
    let fits = |size: &Size| size.width() <= grid.width() && size.height() <= grid.height();
    match (&preamble.position, Size::new(preamble.width, preamble.height).ok().filter(fits)) {
        (Some(position), _) => middle(grid).moved(position),
        (None, Some(size)) => middle(grid).minus(&middle(size)),
        (None, None) => Point::default(),
    }
}
