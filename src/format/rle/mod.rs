//! Run-length encoding: comments, a header, and runs such as `bo$2bo$3o!`.

mod alphabet;
mod body;
mod dblife;
mod far;
mod header;
mod write;

use self::header::Preamble;
pub(crate) use self::{
    alphabet::{Alphabet, is_data, is_surely_runs},
    body::{BodyReader, Ending},
    dblife::{is_a_move, is_dblife, read_dblife},
    header::{header_of, is_header, is_whole_header},
    write::draft,
};
use super::common::{
    Cause, Format, Loaded, Parsed, ReadOptions, Warning, World, golly_origin, keep_note, text,
};
use crate::{
    base::{Point, Topology},
    quadtree::CellSet,
};

pub(super) fn read<'a>(text: &'a str, options: &ReadOptions) -> Parsed<'a, Loaded> {
    let mut opened = OpenRle::read(text, options)?;
    let (origin, World { topology, states, .. }) = (opened.origin(), &opened.world);
    let Preamble { data, notes, .. } = &mut opened.preamble;
    let room = options.allowance().room_for_cells();
    let body = BodyReader::new(origin, *topology, Alphabet::new(*states, data), notes, room);
    let (cells, ending) = body.read(data)?;
    let may_be_rows = may_be_a_picture(data) && opened.preamble.height != 1;
    opened.world.warnings.extend(may_be_rows.then_some(Warning::RowsJoined));
    opened.finish(cells, ending)
}

fn may_be_a_picture(data: &str) -> bool {
    let end = data.find(|c: char| !"boBO.".contains(c) && !c.is_whitespace()).unwrap_or(data.len());
    (end == data.len() || data[end..].starts_with('!')) && data[..end].trim().contains('\n')
}

/// What follows the `!` that ends the first pattern.
pub(super) fn after_the_end(text: &str) -> Option<&str> {
    let mut rest = Preamble::read(text).ok()?.data;
    loop {
        let (mark, after) = rest[memchr::memchr2(b'!', b'#', rest.as_bytes())?..].split_at(1);
        if mark == "!" {
            return Some(after);
        }
        rest = after.split_once('\n')?.1;
    }
}

/// A file that is read up to its runs.
pub(super) struct OpenRle<'a> {
    pub preamble: Preamble<'a>,
    pub world: World,
}

impl<'a> OpenRle<'a> {
    pub(crate) fn read(text: &'a str, options: &ReadOptions) -> Parsed<'a, Self> {
        let preamble = Preamble::read(text)?;
        Ok(Self { world: World::of(preamble.rule, options)?, preamble })
    }

    /// Where the first run starts.
    pub(crate) fn origin(&self) -> Point {
        let Preamble { position, width, height, .. } = &self.preamble;
        let (sides, middle) =
            (self.world.file_topology.sides(), golly_origin(self.world.file_topology));
        let fits =
            |length: u64, side: Option<u64>| (1..=side.unwrap_or(u64::MAX)).contains(&length);
        match position {
            Some(position) => middle.moved(position),
            // Golly centres it.
            None if self.world.file_topology != Topology::Plane
                && fits(*width, sides.width)
                && fits(*height, sides.height) =>
            {
                middle.minus(&Point::new(width / 2, height / 2))
            }
            None => Point::default(),
        }
    }

    pub(crate) fn finish<'t>(self, cells: CellSet, ending: Ending<'t>) -> Parsed<'t, Loaded> {
        let Self { preamble: Preamble { generation, mut notes, height, .. }, mut world } = self;
        match ending {
            Ending::Mark { rest } => {
                text::lines(rest).try_for_each(|line| keep_note(line.text, &mut notes))?;
            }
            Ending::EndOfText { rows, end } if rows < height => {
                return Err(Cause::MissingRows { rows, height }.at(end));
            }
            Ending::EndOfText { .. } => world.warnings.push(Warning::NoEnd),
        }
        Ok(world.finish(cells, generation, notes, Format::Rle))
    }
}
