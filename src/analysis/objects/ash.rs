//! Bodies as one pattern, each going its way as if it were alone, and whether two of them ever *clash*:
//! change each other's next generation.
//!
//! Their hulls say when two may touch. Each such generation is then stepped, with every body that is
//! near, since three bodies can give birth to a cell where no two do.

use itertools::Itertools;

use super::{
    body::{Body, Glide, TOUCH, Velocity},
    cells::{is_moved, step},
    effort::Effort,
    orbit::Object,
};
use crate::{
    analysis::period::{lcm, lcm_up_to, shortest},
    base::{Area, Dynamics, IBig, Point, Position, UBig},
};

pub(crate) struct Ash {
    /// Those of one velocity are together.
    pub(super) bodies: Vec<Body>,
    /// From time 0.
    pub(super) dynamics: Dynamics,
}

impl Ash {
    pub fn new(mut bodies: Vec<Body>, dynamics: Dynamics) -> Self {
        bodies.sort_by_cached_key(|body| body.glide().velocity);
        Self { bodies, dynamics }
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
        self.bodies.iter().flat_map(|body| body.cells(time)).map(Area::of).reduce(Area::joined)
    }

    /// `None` at a limit.
    pub fn objects(&self, effort: &mut Effort) -> Option<Vec<&Object>> {
        let mut objects = Vec::with_capacity(self.bodies.len());
        for body in &self.bodies {
            objects.extend(body.orbit.objects(&self.dynamics, effort)?);
        }
        Some(objects)
    }

    /// The bodies that do not move.
    pub fn core(&self) -> Self {
        let bodies = self.bodies.iter().filter(|body| !body.orbit.moves()).cloned().collect();
        Self { bodies, dynamics: self.dynamics }
    }

    /// The longest period of any body.
    pub fn longest_period(&self) -> i64 {
        self.bodies.iter().map(|body| body.orbit.period()).max().unwrap_or(1)
    }

    /// After which every body is in its phase again, unless that takes more than the `most`.
    pub fn common_period(&self, most: u64) -> Option<i64> {
        let periods = self.bodies.iter().map(|body| body.orbit.period() as u64);
        lcm_up_to(most, periods).map(|all| all as i64)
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

    /// Whether every ship makes headway along an axis, and unless it `may_drift`, goes no other way.
    pub fn flies_only_along(&self, axis: Position, may_drift: bool) -> bool {
        let mut ships = self
            .bodies
            .iter()
            .filter(|body| body.orbit.moves())
            .map(|body| body.orbit.displacement);
        ships.all(|by| by.dot(axis) != 0 && (may_drift || by.is_parallel_to(axis)))
    }

    /// The time from which there is a gap along an axis between any two bodies of different velocities. `None` if
    /// there is no such time, if all keep pace, or at a limit.
    pub fn parting_time(&self, axis: Position, effort: &mut Effort) -> Option<i64> {
        let along = |at: Position| Position { x: at.dot(axis) as i64, y: 0 };
        let flattened = |Glide { hull, velocity }: Glide| Glide {
            hull: Area { min: along(hull.min), max: along(hull.max) },
            velocity: Velocity::of(along(velocity.step), velocity.generations),
        };
        let glides = Vec::from_iter(self.bodies.iter().map(Body::glide));
        let flocks = Vec::from_iter(glides.chunk_by(|a, b| a.velocity == b.velocity));
        let (mut time, mut is_parting) = (-HORIZON, false);
        for (a, b) in flocks.iter().tuple_combinations() {
            let (a, b) = (a.iter().copied().map(flattened), b.iter().copied().map(flattened));
            for (a, b) in a.cartesian_product(b) {
                effort.heed_limits(1)?;
                is_parting |= a.velocity != b.velocity;
                time = time.max(
                    a.meeting(b, -HORIZON).map_or(time, |times| times.end().saturating_add(1)),
                );
            }
        }
        (is_parting && time < HORIZON).then_some(time)
    }

    fn repeats_after(&self, period: &UBig, velocity: Velocity) -> bool {
        let changing = || self.bodies.iter().filter(|at| period % at.orbit.period() as u64 != 0);
        if period % lcm(velocity.generations as u64, self.dynamics.stride() as u64) != 0
            || changing().nth(1).is_none()
        {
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

/// Beyond this time, positions might not fit an `i64`. A meeting so late counts as a clash.
const HORIZON: i64 = 1 << 60;

/// So many boxes are compared in the time of one cell's step.
const BOXES_PER_STEP: usize = 8;

pub(crate) struct Clash {
    /// The step from here goes wrong.
    pub time: i64,
    pub(super) bodies: [usize; 2],
}

/// The search ran out of effort.
pub(crate) struct Undecided;

impl Ash {
    /// Some clash from `first` on, and not after `last`.
    pub fn clash(
        &self,
        first: i64,
        last: i64,
        effort: &mut Effort,
    ) -> Result<Option<Clash>, Undecided> {
        let glides: Vec<_> = self.bodies.iter().map(|body| body.glide()).collect();
        let meeting = |a: Glide, b: Glide| a.meeting(b, first).filter(|at| *at.start() <= last);
        let mut end = 0;
        for flock in glides.chunk_by(|a, b| a.velocity == b.velocity) {
            let start = end;
            end += flock.len();
            let hull = flock.iter().fold(flock[0].hull, |hull, glide| hull.joined(glide.hull));
            let whole = Glide { hull, ..flock[0] };
            for other in (end..glides.len()).filter(|&at| meeting(glides[at], whole).is_some()) {
                effort.spend(flock.len() / BOXES_PER_STEP).ok_or(Undecided)?;
                for own in start..end {
                    let times = meeting(glides[own], glides[other]).into_iter().flatten();
                    for time in times.take_while(|&time| time <= last) {
                        if time > HORIZON || self.clash_at([own, other], time, &glides, effort)? {
                            return Ok(Some(Clash { time, bodies: [own, other] }));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn clash_at(
        &self,
        pair: [usize; 2],
        time: i64,
        glides: &[Glide],
        effort: &mut Effort,
    ) -> Result<bool, Undecided> {
        let [Some(a), Some(b)] = pair.map(|at| Area::around(&cells_of([&self.bodies[at]], time)))
        else {
            return Ok(false);
        };
        effort
            .spend(pair.iter().map(|&at| self.bodies[at].population(time)).sum())
            .ok_or(Undecided)?;
        if a.distance(b) > TOUCH {
            return Ok(false);
        }
        let is_near = |glide: &Glide| [a, b].iter().all(|&at| glide.at(time).distance(at) <= TOUCH);
        let near = self.bodies.iter().zip(glides).filter(|(_, glide)| is_near(glide));
        let near: Vec<_> = near.map(|(body, _)| body).collect();
        let [now, mut alone] = [time, time + 1].map(|time| cells_of(near.iter().copied(), time));
        effort.spend(now.len() + glides.len() / BOXES_PER_STEP).ok_or(Undecided)?;
        if now.windows(2).any(|cells| cells[0] == cells[1]) {
            return Ok(true);
        }
        let mut together = step(&now, &self.dynamics.after(time));
        for cells in [&mut together, &mut alone] {
            cells.retain(|&cell| a.widened(1).contains(cell) && b.widened(1).contains(cell));
        }
        Ok(together != alone)
    }
}
