//! Reads and writes many cells at once.

use std::iter;

use super::{dots::Viewport, leaves::for_each_band};
use crate::{
    base::{IBig, Point, Position, Size, Topology},
    pattern::{Pattern, PatternError},
    quadtree::{Block, Room, RowWriter},
};

/// A rectangle is given by its top left `corner`, its number of `columns`, and its cells row by row. As
/// with single cells, a torus takes coordinates modulo its size.
impl Pattern {
    /// Fills `cells` with whether each cell of a rectangle lives. It takes no longer in a larger pattern.
    pub fn read_cells(&self, corner: &Point, columns: usize, cells: &mut [bool]) {
        cells.fill(false);
        let (corner, rows) = (self.on_grid(corner.clone()), cells.len().div_ceil(columns.max(1)));
        let torus = self.topology.torus();
        // Where the rectangle starts in each copy of a torus that it meets.
        let starts = |start: &IBig, length: usize, side: Option<u64>| {
            let next = |start: &IBig| Some(start - side?).filter(|next| next + length > IBig::ZERO);
            Vec::from_iter(iter::successors(Some(start.clone()), next))
        };
        let across = starts(&corner.x, columns, torus.map(Size::width));
        for (x, y) in itertools::iproduct!(across, starts(&corner.y, rows, torus.map(Size::height)))
        {
            let viewport = Viewport { corner: Point { x, y }, columns, rows, level: 0 };
            for_each_band(&self.cells, &viewport, |corner, blocks| {
                let block = |(&bits, x)| Block { corner: corner.plus(x, 0), bits };
                let live = blocks.iter().zip((0..).step_by(8)).map(block).flat_map(Block::cells);
                for Position { x, y } in live.filter(|at| (at.x as usize) < columns) {
                    _ = cells.get_mut(y as usize * columns + x as usize).map(|cell| *cell = true);
                }
            });
        }
    }

    /// Makes each cell of a rectangle live or dead.
    ///
    /// ```
    /// # use sparselife::{Pattern, Point};
    /// let (mut pattern, corner) = (Pattern::new(), Point::new(-1, -1));
    /// pattern.write_cells(&corner, 3, &[false, false, false, true, true, true])?;
    /// let mut cells = [false; 6];
    /// pattern.advance(1)?.read_cells(&corner, 3, &mut cells);
    /// assert_eq!(cells, [false, true, false, false, true, false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_cells(
        &mut self,
        corner: &Point,
        columns: usize,
        cells: &[bool],
    ) -> Result<(), PatternError> {
        let (width, height) = (columns.min(cells.len()), cells.len().div_ceil(columns.max(1)));
        if let Topology::Torus(grid) = self.topology
            && (width as u64 > grid.width() || height as u64 > grid.height())
        {
            return Err(PatternError::LargerThanGrid {
                width: width.into(),
                height: height.into(),
                grid,
            });
        }
        let (mut differs, mut changes) = (vec![false; cells.len()], RowWriter::new(Room::ANY));
        self.read_cells(corner, columns, &mut differs);
        differs.iter_mut().zip(cells).for_each(|(old, new)| *old ^= new);
        for (row, y) in differs.chunks(columns.max(1)).zip(0..).filter(|_| columns > 0) {
            for (word, x) in row.chunks(64).zip((0..).step_by(64)) {
                let bits = word.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell));
                changes.push(Position { x, y }, bits);
            }
        }
        let changes = self.with_cells(changes.finish(corner.clone()).expect("any tree fits"))?;
        self.combined(changes.cells, |old, changes| old ^ changes).map(|written| *self = written)
    }

    /// As [`Pattern::set`] for each of these cells, and far faster for many. An error changes none.
    ///
    /// ```
    /// # use sparselife::{Pattern, Point};
    /// let mut pattern = Pattern::new();
    /// pattern.set_cells((0..1000).map(|x| Point::new(x, x * x)), true)?;
    /// pattern.set_cells(pattern.clone().cells().skip(10), false)?;
    /// assert_eq!(pattern.population(), 10u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_cells(
        &mut self,
        cells: impl IntoIterator<Item = Point>,
        alive: bool,
    ) -> Result<(), PatternError> {
        let listed = Self::from_cells(cells.into_iter().map(|cell| self.on_grid(cell)))?;
        *self = if alive {
            self.union(&listed)
        } else {
            self.combined(listed.cells, |old, dead| old & !dead)
        }?;
        Ok(())
    }
}
