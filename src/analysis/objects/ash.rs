//! Bodies as one pattern, each of them going its way as if it were alone.

use itertools::Itertools;

use super::{
    body::{Body, Velocity},
    cells::is_moved,
    effort::Effort,
    orbit::Object,
};
use crate::{
    analysis::period::{lcm, shortest},
    base::{Area, IBig, Point, Position, Rule, UBig},
};

pub(crate) struct Ash {
    /// Those of one velocity are together.
    pub(super) bodies: Vec<Body>,
    pub(super) rule: Rule,
}

impl Ash {
    pub(super) fn new(mut bodies: Vec<Body>, rule: Rule) -> Self {
        bodies.sort_by_cached_key(|body| body.glide().velocity);
        Self { bodies, rule }
    }

    pub fn body_count(&self) -> usize {
        self.bodies.len()
    }

    pub fn population(&self, time: i64) -> usize {
        self.bodies.iter().map(|body| body.population(time)).sum()
    }

    /// Where bodies overlap, a cell comes twice.
    pub fn cells(&self, time: i64) -> Vec<Position> {
        cells_of(&self.bodies, time)
    }

    pub fn area(&self, time: i64) -> Option<Area> {
        let cells = self.bodies.iter().flat_map(|body| body.cells(time));
        cells.map(|cell| Area { min: cell, max: cell }).reduce(Area::joined)
    }

    /// `None` at a limit.
    pub fn objects(&self, effort: &mut Effort) -> Option<Vec<&Object>> {
        let mut objects = Vec::with_capacity(self.bodies.len());
        for body in &self.bodies {
            objects.extend(body.orbit.objects(self.rule, effort)?);
        }
        Some(objects)
    }

    /// The bodies that do not move.
    pub fn core(&self) -> Self {
        let bodies = self.bodies.iter().filter(|body| !body.orbit.moves()).cloned().collect();
        Self { bodies, rule: self.rule }
    }

    /// The longest period of any body.
    pub fn longest_period(&self) -> i64 {
        self.bodies.iter().map(|body| body.orbit.period()).max().unwrap_or(1)
    }

    /// The period and its displacement, if there are bodies and all have one velocity.
    pub fn cycle(&self) -> Option<(UBig, Point)> {
        let [first, last] =
            [self.bodies.first()?, self.bodies.last()?].map(|at| at.glide().velocity);
        let periods = self.bodies.iter().map(|at| at.orbit.period() as u64);
        let periods = Vec::from_iter(periods.sorted_unstable().dedup());
        let multiple = periods.iter().map(|&period| UBig::from(period)).reduce(lcm);
        let multiple = multiple.filter(|_| first == last)?;
        // Bodies may take each other's places.
        let is_period = |period: &UBig| Ok::<_, ()>(self.repeats_after(period, first));
        let period = shortest(multiple, &periods, is_period).ok()?;
        let laps = IBig::from(&period / first.generations as u64);
        Some((period, Point::new(&laps * first.step.x, laps * first.step.y)))
    }

    fn repeats_after(&self, period: &UBig, velocity: Velocity) -> bool {
        let changing = || self.bodies.iter().filter(|at| period % at.orbit.period() as u64 != 0);
        if period % velocity.generations as u64 != 0 || changing().nth(1).is_none() {
            return false;
        }
        let in_step = |body: &Body| {
            let time = (period % body.orbit.period() as u64) as i64;
            let (back, step) = (-time / velocity.generations, velocity.step);
            Vec::from_iter(body.cells(time).map(|cell| cell.plus(back * step.x, back * step.y)))
        };
        let mut later: Vec<_> = changing().flat_map(in_step).collect();
        later.sort_unstable();
        is_moved(&cells_of(changing(), 0), &later, Position::default())
    }
}

pub(super) fn cells_of<'a>(bodies: impl IntoIterator<Item = &'a Body>, time: i64) -> Vec<Position> {
    let mut cells = Vec::new();
    bodies.into_iter().for_each(|body| cells.extend(body.cells(time)));
    cells.sort_unstable();
    cells
}
