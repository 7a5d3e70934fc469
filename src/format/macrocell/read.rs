//! The lines of a macrocell file: the header, `#` lines, and nodes.

use dashu_int::UBig;

use super::{SIGNATURE, corner_of_root, nodes::Nodes};
use crate::{
    format::{
        Cause, Fault, Format, Loaded, ReadOptions,
        notes::keep_note,
        number,
        text::{self, Line, strip_prefix_in_any_case},
        world::{self, World},
    },
    pattern::{Notes, Pattern},
    quadtree::CellSet,
};

pub(in crate::format) fn read<'a>(
    text: &'a str,
    options: &ReadOptions,
) -> Result<Loaded, Fault<'a>> {
    // The rule says what the states mean, and Golly takes it from anywhere, so these lines go first.
    let (mut header, mut warnings) = (Header::default(), Vec::new());
    let (mut node_lines, mut last_line) = (None, text);
    for line in text::lines(text) {
        if line.is_comment() {
            header.read(line)?;
        } else if node_lines.is_none() {
            match strip_prefix_in_any_case(line.text, SIGNATURE) {
                Some(_) => (node_lines, last_line) = (Some(line.onwards), line.text),
                None => keep_note(line.text, &mut header.notes)?,
            }
        }
    }
    let World { rule, file_topology, topology, states } =
        World::of(header.rule, options, &mut warnings)?;

    let mut nodes = Nodes::new(states, options.allowance());
    for line in text::content(node_lines.unwrap_or_default()).skip(1) {
        nodes.read(line.text)?;
        last_line = line.text;
    }
    let corner = corner_of_root(file_topology, nodes.level_of_root());
    let cells = CellSet::new(corner, nodes.into_tree().map_err(|cause| cause.at(last_line))?);
    let Header { generation, notes, .. } = header;
    let bounds = cells.bounding_box();
    number::check_digits(bounds.as_ref(), &generation).map_err(|limit| limit.at(last_line))?;
    world::check_box(bounds.as_ref(), topology).map_err(|cause| cause.at(last_line))?;
    let pattern = Pattern { cells, rule, topology, generation, notes };
    Ok(Loaded { pattern, format: Format::Macrocell, warnings })
}

#[derive(Default)]
struct Header<'a> {
    rule: Option<&'a str>,
    generation: UBig,
    notes: Notes,
}

impl<'a> Header<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), Fault<'a>> {
        match line.text.split_at_checked(2) {
            Some(("#R" | "#r", text)) => self.rule = Some(text),
            Some(("#G" | "#g", text)) => self.generation = number::natural(text)?,
            // A timeline has a root for each frame.
            _ if line.text.starts_with("#FRAMES") => {
                return Err(Cause::UnsupportedFormat("Golly timeline").at(line.text));
            }
            _ => keep_note(line.text, &mut self.notes)?,
        }
        Ok(())
    }
}
