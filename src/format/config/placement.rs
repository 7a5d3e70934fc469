//! An entry of a config's `patterns`: what to place, where, and which way round.

use std::path::Path;

use super::{Key, Shelf, document::Table, point};
use crate::{
    format::{Cause, Fault, ReadOptions, Warning, cause::expected, number, world},
    geometry::Point,
    quadtree::CellSet,
    topology::Topology,
};

#[derive(Clone, Copy)]
enum Flip {
    X,
    Y,
}

pub(super) struct Placement<'t, 'a> {
    entry: &'t Table<'a>,
    cells: CellSet,
    flip: Option<Flip>,
    quarter_turns: u16,
    at: Option<Point>,
}

impl<'t, 'a> Placement<'t, 'a> {
    /// Finds the pattern, and leaves the work on its cells to [`Placement::cells_on`].
    pub fn read(
        entry: &'t Table<'a>,
        options: &ReadOptions,
        shelf: &mut Shelf,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Fault<'a>> {
        let name =
            entry.get(Key::Pattern).filter(|name| !name.text.is_empty()).ok_or_else(|| {
                entry.blame(
                    &[],
                    Cause::Config("an entry of `patterns` needs `pattern`: a name or a file"),
                )
            })?;
        let flip = entry.parse(Key::Flip, |axis| match axis {
            "x" | "X" => Ok(Flip::X),
            "y" | "Y" => Ok(Flip::Y),
            _ => Err(expected("`x` or `y`", axis)),
        })?;
        let quarter_turns = entry.parse(Key::Rotate, |text| {
            let degrees = (number::integer(text)? % 360i16 + 360) as u16;
            let turns = degrees.is_multiple_of(90).then_some(degrees / 90);
            turns.ok_or_else(|| expected("0, 90, 180 or 270 degrees", text))
        })?;
        let at = entry.at.as_ref().map(point).transpose()?;

        let pattern = shelf.take(Path::new(&*name.text), options, warnings);
        let cells = pattern.map_err(|error| name.blame(Cause::Placed(error)))?.cells;
        shelf.nodes += cells.tree().node_count();
        if shelf.nodes > options.allowance().nodes {
            return Err(name.blame(options.allowance().too_many_nodes()));
        }
        Ok(Self { entry, cells, flip, quarter_turns: quarter_turns.unwrap_or(0), at })
    }

    pub fn cells_on(self, topology: Topology) -> Result<CellSet, Fault<'a>> {
        let Self { entry, mut cells, flip, quarter_turns, at } = self;
        let Some(before) = cells.bounding_box() else { return Ok(cells) };
        if flip.is_some() {
            cells = cells.mirrored();
        }
        // To negate y is to negate x, and then turn half way round.
        let half_turn = if let Some(Flip::Y) = flip { 2 } else { 0 };
        for _ in 0..(half_turn + quarter_turns) % 4 {
            cells = cells.turned();
        }
        let bounds = cells.bounding_box().expect("a turn loses no cell");
        let shift = at.unwrap_or(before.min).minus(&bounds.min);
        world::check_box(Some(&bounds.moved(&shift)), topology).map_err(|cause| {
            match &entry.at {
                Some([x, _]) => x.blame(cause),
                None => entry.blame(&[Key::Pattern], cause),
            }
        })?;
        Ok(cells.moved(&shift))
    }
}
