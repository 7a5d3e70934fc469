//! The cells around one of a lap's later generation, and where another generation has a copy of them.

use dashu_int::ops::Gcd;
use itertools::iproduct;

use super::lap::Lap;
use crate::{
    analysis::{
        objects::{Effort, listed},
        period::divisors,
    },
    base::{Area, Point, Position},
    quadtree::{CellSet, Room},
};

/// Among more cells than these, only so many of the plainest velocities are tried.
const MOST_STEPS: usize = 1 << 16;

/// So many cells near the centre are looked up before all are compared.
const CELLS_LOOKED_UP: usize = 8;
const MOST_COMPARISONS: usize = 32;

pub(super) struct LapSurroundings<'a> {
    lap: &'a Lap,
    centre: Position,
    area: Area,
    cells: CellSet,
    /// Cells that rule out many steps, each with whether it is live. The live ones tell more, and come first.
    telling: Vec<(Position, bool)>,
}

impl<'a> LapSurroundings<'a> {
    pub fn of(centre: Position, area: Area, lap: &'a Lap) -> Self {
        let near = lap.within(&lap.later, Area::of(centre).widened(16));
        let telling = near.points().take(CELLS_LOOKED_UP).map(|at| (lap.position_of(&at), true));
        Self { lap, centre, area, cells: lap.within(&lap.later, area), telling: telling.collect() }
    }

    /// One of these `steps`, but none of the `known`, to a copy of them in a generation that is so many away.
    /// It has the plainest velocity, as that of a ribbon's end does.
    pub fn step_into(
        &mut self,
        other: &CellSet,
        steps: Area,
        time: i64,
        known: &[Position],
        effort: &mut Effort,
    ) -> Option<Position> {
        let (lap, live) = (self.lap, self.lap.within(other, steps.moved(self.centre)));
        let is_live = |cells: &CellSet, at: Position| cells.get(&lap.corner().plus(at.x, at.y));
        let may_fit = |telling: &[(Position, bool)], step| {
            telling.iter().all(|&(cell, live)| is_live(other, cell.moved(step)) == live)
        };
        let mut steps = match live.population() <= MOST_STEPS.into() {
            true => listed(&live, &lap.corner().plus(self.centre.x, self.centre.y)),
            false => plain_steps(steps, time).take(MOST_STEPS).collect(),
        };
        steps.retain(|&step| !known.contains(&step) && may_fit(&self.telling, step));
        steps.sort_by_cached_key(|&step| {
            (time / common_factor(step, time), step.x.abs() + step.y.abs())
        });
        let mut steps = steps.into_iter();
        for _ in 0..MOST_COMPARISONS {
            let step = steps.find(|&step| may_fit(&self.telling, step))?;
            effort.heed_limits(MOST_STEPS)?;
            let copy =
                lap.within(other, self.area.moved(step)).moved(&Point::new(-step.x, -step.y));
            let differing =
                self.cells.clone().combined(copy, Room::ANY, |own, copy| own ^ copy).ok()?;
            let Some(cell) = differing.points().next() else { return Some(step) };
            let cell = lap.position_of(&cell);
            let live = is_live(&self.cells, cell);
            self.telling.insert(if live { 0 } else { self.telling.len() }, (cell, live));
        }
        None
    }
}

fn common_factor(Position { x, y }: Position, time: i64) -> i64 {
    x.unsigned_abs().gcd(y.unsigned_abs().gcd(time as u64)) as i64
}

/// Those that go whole cells in the fewest generations come first.
fn plain_steps(within: Area, time: i64) -> impl Iterator<Item = Position> {
    divisors(time as u64).flat_map(move |generations| {
        let factor = time / generations as i64;
        let multiples = |min: i64, max: i64| -(-min).div_euclid(factor)..=max.div_euclid(factor);
        iproduct!(multiples(within.min.x, within.max.x), multiples(within.min.y, within.max.y))
            .map(move |(x, y)| Position { x, y }.times(factor))
            .filter(move |&step| common_factor(step, time) == factor)
    })
}
