//! The cells around one of a lap's later generation, and where another generation has a copy of them.

use dashu_int::ops::Gcd;
use itertools::iproduct;

use super::lap::Lap;
use crate::{
    analysis::objects::{Effort, listed},
    base::{Area, Point, Position},
    quadtree::CellSet,
};

/// Among more cells than these, only plain velocities are tried: whole cells in up to so many generations.
const MOST_PLACES: u32 = 1 << 15;
const PLAIN_GENERATIONS: i64 = 48;

/// So many cells near the centre, and so many at the top, are looked up before all are compared.
const CELLS_LOOKED_UP: usize = 8;
const MOST_COMPARISONS: usize = 64;

pub(super) struct Surroundings<'a> {
    lap: &'a Lap,
    centre: Position,
    /// Within a lap of light.
    area: Area,
    cells: CellSet,
    few: Vec<Position>,
}

impl<'a> Surroundings<'a> {
    pub fn of(centre: Position, lap: &'a Lap) -> Self {
        let area = Area::of(centre).widened(lap.length);
        let (cells, near) =
            (lap.within(&lap.later, area), lap.within(&lap.later, Area::of(centre).widened(16)));
        let first = |cells: &CellSet| Vec::from_iter(cells.points().take(CELLS_LOOKED_UP));
        let few = first(&near)
            .into_iter()
            .chain(first(&cells))
            .map(|cell| lap.position_of(&cell))
            .collect();
        Self { lap, centre, area, cells, few }
    }

    /// The steps to copies of them in a generation that is so many away, with their centres in `places`.
    /// The plainest velocity comes first, as that of a ribbon's end does.
    pub fn steps_into(
        &self,
        other: &CellSet,
        places: Area,
        time: i64,
        effort: &mut Effort,
    ) -> impl Iterator<Item = Position> {
        let (lap, live) = (self.lap, self.lap.within(other, places));
        let mut steps = match live.population() <= MOST_PLACES.into() {
            true => listed(&live, &lap.corner().plus(self.centre.x, self.centre.y)),
            false => plain_steps(time),
        };
        let is_live = |cell: Position| other.get(&lap.corner().plus(cell.x, cell.y));
        steps.retain(|&step| {
            places.contains(self.centre.moved(step))
                && self.few.iter().all(|cell| is_live(cell.moved(step)))
        });
        steps.sort_by_cached_key(|&Position { x, y }| {
            let [x, y, time] = [x, y, time].map(i64::unsigned_abs);
            (time / x.gcd(y.gcd(time)), x + y)
        });
        let steps = steps.into_iter().take(MOST_COMPARISONS);
        steps.take_while(|_| effort.heed_limits(1 << 16).is_some()).filter(move |&step| {
            lap.within(other, self.area.moved(step))
                == self.cells.moved(&Point::new(step.x, step.y))
        })
    }
}

fn plain_steps(time: i64) -> Vec<Position> {
    let in_lowest_terms = |generations: i64| {
        let steps = iproduct!(-generations..=generations, -generations..=generations);
        let is_lowest = move |&(x, y): &(i64, i64)| {
            x.unsigned_abs().gcd(y.unsigned_abs().gcd(generations as u64)) == 1
        };
        steps.filter(is_lowest).map(move |(x, y)| Position { x, y }.times(time / generations))
    };
    (1..=PLAIN_GENERATIONS)
        .filter(|generations| time % generations == 0)
        .flat_map(in_lowest_terms)
        .collect()
}
