//! Cells as runs in rows, which suits large solid objects.

use super::partition::Partition;
use crate::{
    base::{Lattice, Point, Position},
    quadtree::{CellRun, CellSet},
};

/// Live cells side by side. Lists of them are in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RowRun {
    pub first: Position,
    /// The column of the last cell.
    pub last: i64,
}

impl RowRun {
    pub fn moved(self, by: Position) -> Self {
        Self { first: self.first.moved(by), last: self.last + by.x }
    }

    pub fn end(self) -> Position {
        Position { x: self.last, ..self.first }
    }

    /// As offsets from `origin`, which must fit an `i64`.
    pub fn all_in(cells: &CellSet, origin: &Point) -> impl Iterator<Item = Self> {
        cells.runs().map(move |CellRun { start, length }| {
            let first = Position::of(&start.minus(origin));
            Self { first, last: first.x + length as i64 - 1 }
        })
    }
}

pub(super) fn runs_of(cells: &[Position]) -> Vec<RowRun> {
    let runs = cells.chunk_by(|a, b| a.plus(1, 0) == *b);
    runs.map(|run| RowRun { first: run[0], last: run[run.len() - 1].x }).collect()
}

pub(super) fn cells_in(runs: &[RowRun]) -> Vec<Position> {
    let cells = |&RowRun { first, last }| (first.x..=last).map(move |x| Position { x, ..first });
    runs.iter().flat_map(cells).collect()
}

/// Runs, the first of which has this index in a partition.
#[derive(Clone, Copy)]
pub(super) struct IndexedRuns<'a> {
    pub runs: &'a [RowRun],
    pub first: usize,
}

impl IndexedRuns<'_> {
    /// Joins each to those of the others that it adjoins or overlaps, so many rows further down.
    pub fn join(self, others: Self, down: i64, lattice: Lattice, partition: &mut Partition) {
        let [left, right] =
            [-1, 1].map(|x| if lattice.is_near(Position { x, y: down }) { x } else { 0 });
        let mut start = 0;
        for (index, run) in self.runs.iter().enumerate() {
            let (first, last) = (run.first.plus(left, down), run.end().plus(right, down));
            start += others.runs[start..].iter().take_while(|other| other.end() < first).count();
            let near = others.runs[start..].iter().take_while(|other| other.first <= last).count();
            (start..start + near)
                .for_each(|at| partition.join(self.first + index, others.first + at));
        }
    }
}
