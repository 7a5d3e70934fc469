//! The lines of a macrocell file: the header, `#` lines, and nodes.

use dashu_int::UBig;

use super::{corner_of_root, nodes::Nodes};
use crate::{
    format::{
        Cause, Loaded, ReadError, ReadOptions,
        notes::keep_note,
        number,
        text::{self, Line},
        world::{RuleLine, World},
    },
    pattern::{Notes, Pattern},
    quadtree::CellSet,
};

pub(in crate::format) fn read(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    // The rule says what the states mean, and Golly takes it from anywhere, so these lines go first.
    let mut header = Header::default();
    for line in text::lines(text).filter(Line::is_comment) {
        header.read(line).map_err(|cause| cause.at(line.number))?;
    }
    let mut warnings = Vec::new();
    let World { rule, file_topology, topology, states } =
        World::of(header.rule, options, &mut warnings)?;

    let (mut nodes, mut last_line) = (Nodes::new(states), 1);
    for line in text::lines(text).filter(|line| !line.is_comment()).skip(1) {
        nodes.read(line.text).map_err(|cause| cause.at(line.number))?;
        last_line = line.number;
    }
    let corner = corner_of_root(file_topology, nodes.level_of_root());
    let cells = CellSet::new(corner, nodes.into_tree().map_err(|cause| cause.at(last_line))?);
    if let Some(grid) = topology.size()
        && let Some(bounds) = cells.bounding_box().filter(|bounds| !grid.holds(bounds))
    {
        return Err(Cause::BoxOutsideGrid(Box::new(bounds), topology).at(last_line));
    }

    let Header { generation, notes, .. } = header;
    let pattern = Pattern { cells, rule, topology, generation, notes };
    number::check_digits(&pattern).map_err(|limit| Cause::from(limit).at(last_line))?;
    Ok(Loaded { pattern, warnings })
}

#[derive(Default)]
struct Header<'a> {
    rule: Option<RuleLine<'a>>,
    generation: UBig,
    notes: Notes,
}

impl<'a> Header<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), Cause> {
        match line.text.split_at_checked(2) {
            Some(("#R" | "#r", text)) => self.rule = Some(RuleLine { text, line: line.number }),
            Some(("#G" | "#g", text)) => self.generation = number::natural(text)?,
            // A timeline has a root for each frame.
            _ if line.text.starts_with("#FRAMES") => {
                return Err(Cause::UnsupportedFormat("Golly timeline"));
            }
            _ => keep_note(line.text, &mut self.notes),
        }
        Ok(())
    }
}
