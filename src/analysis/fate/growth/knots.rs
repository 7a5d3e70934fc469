//! Guesses the displacements with which the parts of a pattern move in a lap. The proof checks them.

use rustc_hash::FxHashSet;

use crate::{
    analysis::objects::Effort,
    base::{Area, COMPASS, Position},
};

const MOST_KNOTS: usize = 32;

/// Two generations, as offsets from where the pattern began.
pub(super) struct Lap<'a> {
    pub before: &'a [Position],
    pub after: &'a [Position],
    pub length: i64,
    /// That of the earlier one.
    pub age: i64,
}

pub(super) struct Knot {
    pub displacement: Position,
    /// Where the earlier generation differs from the later one, moved back.
    pub defects: Vec<Position>,
    /// The squares that have or adjoin a defect. A square is a lap of light wide.
    spoilt: FxHashSet<Position>,
}

impl Lap<'_> {
    /// Enough knots that each live cell is far from the defects of one.
    pub fn knots(&self, effort: &mut Effort) -> Option<Vec<Knot>> {
        let mut seeds: Vec<_> = self.before.iter().map(|&cell| (self.square(cell), cell)).collect();
        seeds.sort_unstable();
        seeds.dedup_by_key(|(square, _)| *square);
        let explains = |knot: &Knot, square: &Position| !knot.spoilt.contains(square);

        let mut knots: Vec<Knot> = Vec::new();
        for (square, cell) in &seeds {
            if !knots.iter().any(|knot| explains(knot, square)) {
                knots.push(self.knot_at(*cell, effort).filter(|_| knots.len() < MOST_KNOTS)?);
            }
        }
        // The middle of a ribbon fits many displacements, and its ends fit one each.
        for index in (0..knots.len()).rev() {
            let knot = knots.remove(index);
            if !seeds.iter().all(|(square, _)| knots.iter().any(|knot| explains(knot, square))) {
                knots.insert(index, knot);
            }
        }
        Some(knots)
    }

    fn square(&self, cell: Position) -> Position {
        Position { x: cell.x.div_euclid(self.length), y: cell.y.div_euclid(self.length) }
    }

    /// Tries first what is nearest to the velocity that would have brought the cell here.
    fn knot_at(&self, cell: Position, effort: &mut Effort) -> Option<Knot> {
        let (square, side) = (self.square(cell), self.length);
        let corner = Position { x: square.x * side, y: square.y * side };
        let around = Area { min: corner, max: corner.plus(side - 1, side - 1) }.widened(side);
        let around = within(self.before, around);

        let reach = Area::of(cell).widened(side);
        let mut guesses = within(self.after, reach);
        guesses.iter_mut().for_each(|guess| *guess = guess.moved(cell.negated()));
        let laps = self.age as f64 / side as f64;
        let miss = |by: &Position| {
            (by.x as f64 - cell.x as f64 / laps).hypot(by.y as f64 - cell.y as f64 / laps) as u64
        };
        guesses.sort_by_cached_key(miss);
        for displacement in guesses {
            let is_carried =
                |cell: &&Position| self.after.binary_search(&cell.moved(displacement)).is_ok();
            let carried = around.iter().take_while(is_carried).count();
            effort.spend(carried + 1)?;
            if carried == around.len() {
                effort.spend(self.after.len())?;
                let knot = self.knot(displacement);
                if !knot.spoilt.contains(&square) {
                    return Some(knot);
                }
            }
        }
        None
    }

    fn knot(&self, displacement: Position) -> Knot {
        let back = self.after.iter().map(|cell| cell.moved(displacement.negated()));
        let mut both: Vec<_> = self.before.iter().copied().chain(back).collect();
        both.sort();
        let lone = both.chunk_by(|a, b| a == b).filter(|same| same.len() == 1);
        let defects: Vec<_> = lone.map(|same| same[0]).collect();
        let mut spoilt: FxHashSet<_> = defects.iter().map(|&cell| self.square(cell)).collect();
        let beside = spoilt.iter().flat_map(|square| COMPASS.map(|step| square.moved(step)));
        spoilt.extend(Vec::from_iter(beside));
        Knot { displacement, defects, spoilt }
    }
}

pub(super) fn within(cells: &[Position], area: Area) -> Vec<Position> {
    let rows = cells[cells.partition_point(|&cell| cell < area.min)..].iter().copied();
    rows.take_while(|&cell| cell <= area.max).filter(|&cell| area.contains(cell)).collect()
}
