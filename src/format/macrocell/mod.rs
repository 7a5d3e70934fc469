//! Golly's macrocell format: a quadtree, a node a line. It is read and written without expanding it.

mod nodes;
mod write;

use std::io::{BufRead, Read};

use self::nodes::{Nodes, corner_of_root};
pub(crate) use self::{nodes::SIGNATURE, write::draft};
use super::common::{
    Cause, Format, Line, Loaded, Parsed, ReadOptions, World, decode, keep_note, number,
    strip_prefix_in_any_case, text, world,
};
use crate::{base::UBig, pattern::Notes, quadtree::CellSet};

/// Of a file that is read line by line: the most bytes above its nodes, and in a node's line.
const MOST_IN_HEAD: u64 = 1 << 20;
const MOST_IN_LINE: u64 = 256;

pub(crate) fn read<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Loaded> {
    let mut opened = OpenMacrocell::read(text, options)?;
    let mut last_line = text;
    for (index, line) in text::content(opened.onwards).enumerate() {
        if index > 0 {
            opened.nodes.read(line.text)?;
        }
        last_line = line.text;
    }
    opened.finish().map_err(|cause| cause.at(last_line))
}

/// Reads a file whose `#` lines come first, so that its text is never in memory. `None` for any other,
/// and for any fault.
pub(crate) fn read_plain(mut input: impl BufRead, options: &ReadOptions) -> Option<Loaded> {
    let mut head = Vec::new();
    while head.is_empty() || input.fill_buf().ok()?.starts_with(b"#") {
        let room = MOST_IN_HEAD - head.len() as u64;
        input.by_ref().take(room).read_until(b'\n', &mut head).ok().filter(|&read| read > 0)?;
    }
    let head = decode(head).ok().filter(|head| text::content(head).count() == 1)?;
    let (mut opened, mut line) = (OpenMacrocell::read(&head, options).ok()?, String::new());
    while input.by_ref().take(MOST_IN_LINE).read_line(&mut line).ok()? > 0 {
        if line.len() as u64 == MOST_IN_LINE {
            return None;
        } else if !line.trim().is_empty() {
            opened.nodes.read(line.trim()).ok()?;
        }
        line.clear();
    }
    opened.finish().ok()
}

/// A file whose `#` lines are read.
struct OpenMacrocell<'a> {
    header: Header<'a>,
    world: World,
    /// The text from the signature on.
    onwards: &'a str,
    nodes: Nodes,
}

impl<'a> OpenMacrocell<'a> {
    /// The rule says what the states mean, and Golly takes it from anywhere, so these lines go first.
    fn read(text: &'a str, options: &ReadOptions) -> Parsed<'a, Self> {
        let (mut header, mut onwards) = (Header::default(), None);
        for line in text::lines(text) {
            if line.is_comment() {
                header.read(line)?;
            } else if onwards.is_none() {
                match strip_prefix_in_any_case(line.text, SIGNATURE) {
                    Some(_) => onwards = Some(line.onwards),
                    None => keep_note(line.text, &mut header.notes)?,
                }
            }
        }
        let world = World::of(header.rule, options)?;
        let nodes = Nodes::new(world.states, options.allowance());
        Ok(Self { header, world, onwards: onwards.unwrap_or_default(), nodes })
    }

    fn finish(self) -> Result<Loaded, Cause> {
        let Self { header: Header { generation, notes, .. }, world, nodes, .. } = self;

        let corner = corner_of_root(world.file_topology, nodes.level_of_root());
        let cells = CellSet::new(corner, nodes.into_tree()?);
        let bounds = cells.bounding_box();
        number::check_digits(bounds.as_ref(), &generation)?;
        world::check_box(bounds.as_ref(), world.topology)?;
        Ok(world.finish(cells, generation, notes, Format::Macrocell))
    }
}

#[derive(Default)]
struct Header<'a> {
    rule: Option<&'a str>,
    generation: UBig,
    notes: Notes,
}

impl<'a> Header<'a> {
    fn read(&mut self, line: Line<'a>) -> Parsed<'a, ()> {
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
