//! An entry of a config's `patterns`: what to place, where, and which way round.

use std::{num::NonZeroUsize, path::Path};

use super::document::{Key, Mapping, point_of};
use crate::{
    base::{Axis, Point, Topology},
    format::common::{Cause, Parsed, ReadOptions, Warning, expected, number, world},
    pattern::{Rotation, oriented},
    quadtree::CellSet,
};

/// Reads the patterns that a config names, which may be configs too.
pub(crate) trait Placer {
    fn place(
        &mut self,
        name: &Path,
        options: &ReadOptions,
        warnings: &mut Vec<Warning>,
    ) -> Result<CellSet, Cause>;
}

pub(super) struct Placement<'t, 'a> {
    entry: &'t Mapping<'a>,
    cells: CellSet,
    flip: Option<Axis>,
    rotation: Option<Rotation>,
    at: Option<Point>,
}

impl<'t, 'a> Placement<'t, 'a> {
    /// Finds the pattern, and leaves the work on its cells to [`Placement::cells_on`].
    pub fn read(
        entry: &'t Mapping<'a>,
        options: &ReadOptions,
        placer: &mut dyn Placer,
        warnings: &mut Vec<Warning>,
    ) -> Parsed<'a, Self> {
        let missing = Cause::Config("an entry of `patterns` needs `pattern`: a name or a file");
        let name = entry.get(Key::Pattern).filter(|name| !name.text.is_empty());
        let name = name.ok_or_else(|| entry.blame(&[], missing))?;
        let flip = entry.parse(Key::Flip, |axis| match axis {
            "x" | "X" => Ok(Axis::X),
            "y" | "Y" => Ok(Axis::Y),
            _ => Err(expected("`x` or `y`", axis)),
        })?;
        let rotation = entry.parse(Key::Rotate, |text| {
            match (number::typed_integer(text)? % 360i16).rem_euclid(360) {
                0 => Ok(None),
                90 => Ok(Some(Rotation::Clockwise)),
                180 => Ok(Some(Rotation::Half)),
                270 => Ok(Some(Rotation::Counterclockwise)),
                _ => Err(expected("0, 90, 180 or 270 degrees", text)),
            }
        })?;
        let at = entry.at.as_ref().map(point_of).transpose()?;
        let index = entry.parse(Key::Index, |text| {
            let index = number::typed_natural(text)?.try_into().unwrap_or(usize::MAX);
            NonZeroUsize::new(index).ok_or_else(|| expected("a number from 1", text))
        })?;

        let options = &ReadOptions { index, ..options.clone() };
        let cells = placer.place(Path::new(&*name.text), options, warnings);
        let cells = cells.map_err(|cause| name.blame(cause))?;
        Ok(Self { entry, cells, flip, rotation: rotation.flatten(), at })
    }

    pub fn cells_on(self, topology: Topology) -> Parsed<'a, CellSet> {
        let Self { entry, cells, flip, rotation, at } = self;
        let cells = oriented(&cells, flip, rotation);
        let Some(bounds) = cells.bounding_box() else { return Ok(cells) };
        let shift = at.map(|at| at.minus(&bounds.min)).unwrap_or_default();
        let blame = |cause| match &entry.at {
            Some([x, _]) => x.blame(cause),
            None => entry.blame(&[Key::Pattern], cause),
        };
        world::check_box(Some(&bounds.moved(&shift)), topology).map_err(blame)?;
        Ok(cells.moved(&shift))
    }
}
