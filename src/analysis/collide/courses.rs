//! Every distinct way for two objects to come from afar and disturb each other.
//!
//! The ship is in its first phase at time 0. Waiting for whole periods of it brings the other object to any
//! phase that differs by a multiple of the periods' common divisor, so only that many phases are tried. After a
//! *lap*, the periods' common multiple, only the offset has changed, so one strip of offsets as long as that
//! change holds every case once. What is left to weed out are the reflections and rotations.

use std::sync::Arc;

use dashu_int::ops::Gcd;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    answer::{Angle, CollideError, MOST_PLACEMENTS},
    orbits::{distinct_orientations, oriented, shape, turned},
};
use crate::{
    analysis::objects::{Ash, Body, Effort, Orbit, TOUCH},
    base::{Area, Budget, Dynamics, Point, Position, Rule, Stop, Symmetry},
    pattern::Pattern,
    quadtree::{Block, CellSet},
};

/// Before any two objects that have few enough placements can meet.
const LONG_AGO: i64 = -(1 << 58);

/// With its key, and the slack of tables that have just doubled.
const BYTES_PER_COURSE: u64 = 320;

/// Two objects that are about to collide.
pub(super) struct CollisionCourse {
    pub angle: Option<Angle>,
    bodies: [Body; 2],
    /// The last with a dead background before their boxes touch.
    time: i64,
}

impl CollisionCourse {
    /// `None` if they pass with no effect on any cell.
    fn of(bodies: [Body; 2], dynamics: &Dynamics, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(mut times) = bodies[0].glide().meeting(bodies[1].glide(), LONG_AGO) else {
            return Ok(None);
        };
        let both = Ash::new(bodies.to_vec(), *dynamics);
        let clash = Effort::within(budget, |effort| both.clash(LONG_AGO, i64::MAX, effort).ok())?;
        let lattice = dynamics.rule.lattice();
        let touch = |&time: &i64| {
            lattice.axes().iter().all(|axis| {
                let span = |body: &Body| {
                    body.cells(time).map(|cell| axis.dot(cell)).minmax().into_option()
                };
                let gap =
                    span(&bodies[0]).zip(span(&bodies[1])).map(|(a, b)| (a.0 - b.1).max(b.0 - a.1));
                gap.is_some_and(|gap| gap <= TOUCH.into())
            })
        };
        let touch = clash.and_then(|_| times.find(touch));
        let angle =
            Angle::between(bodies[0].orbit.displacement, bodies[1].orbit.displacement, lattice);
        let stride = dynamics.stride() as i64;
        Ok(touch.map(|touch| Self { angle, bodies, time: (touch - 1).div_euclid(stride) * stride }))
    }

    pub fn start(&self, rule: Rule) -> Pattern {
        let cells = self.cells().concat();
        let back = Area::around(&cells).map(|area| area.min.negated()).unwrap_or_default();
        let blocks = cells.into_iter().map(|cell| Block::cell(cell.moved(back)));
        Pattern::of(CellSet::from_blocks(&Point::default(), blocks)).with_rule(rule)
    }

    fn cells(&self) -> [Vec<Position>; 2] {
        self.bodies.each_ref().map(|body| body.cells(self.time).collect())
    }
}

/// In the order of their angles. The first object is a ship, and keeps its orientation.
pub(super) fn courses(
    ship: &Arc<Orbit>,
    other: &Orbit,
    dynamics: &Dynamics,
    budget: &Budget,
) -> Result<Vec<CollisionCourse>, CollideError> {
    let phases = ship.phases.len().gcd(other.phases.len());
    let orientations = distinct_orientations(other, dynamics);
    let symmetries = dynamics.rule.symmetries();
    let (mut found, mut seen, mut held) = (Vec::new(), SeenStarts::default(), 0);
    for &orientation in &orientations {
        for phase in (0..phases).step_by(dynamics.stride()) {
            let other = turned(other, phase, orientation, dynamics, budget)?;
            let Some(strip) = OffsetStrip::of(ship, &other) else { break };
            if strip.size().saturating_mul((phases * orientations.len()) as u64) > MOST_PLACEMENTS {
                return Err(CollideError::TooLarge);
            }
            held += (other.weight() * size_of::<Position>()) as u64;
            for anchor in strip.offsets() {
                budget.check()?;
                let bodies = [(ship, Position::default()), (&other, anchor)]
                    .map(|(orbit, anchor)| Body { orbit: Arc::clone(orbit), anchor });
                found.extend(
                    CollisionCourse::of(bodies, dynamics, budget)?
                        .filter(|it| seen.is_new(it, &symmetries)),
                );
                if held + seen.bytes + found.len() as u64 * BYTES_PER_COURSE > budget.memory {
                    return Err(Stop::OutOfMemory.into());
                }
            }
        }
    }
    found.sort_by_key(|course| course.angle);
    Ok(found)
}

/// The places of the second object from which the two may ever touch, and of which no two are a lap apart.
struct OffsetStrip {
    /// How far the ship gains in a lap: the longer way first, which is y if `is_steep`.
    gain: [i64; 2],
    is_steep: bool,
    /// To each side of the ship's track.
    reach: i64,
}

impl OffsetStrip {
    /// `None` if they keep their distance.
    fn of(ship: &Orbit, other: &Orbit) -> Option<Self> {
        let common = ship.phases.len().gcd(other.phases.len()) as i64;
        let in_a_lap = |own: &Orbit, other: &Orbit| own.displacement.times(other.period() / common);
        let Position { x, y } = in_a_lap(ship, other).moved(in_a_lap(other, ship).negated());
        let extent = |Area { min, max }: Area| max.x.max(-min.x) + max.y.max(-min.y);
        let reach = extent(ship.hull) + extent(other.hull) + 2 * TOUCH + 1;
        let is_steep = y.abs() > x.abs();
        let gain = if is_steep { [y, x] } else { [x, y] };
        (gain[0] != 0).then_some(Self { gain, is_steep, reach })
    }

    fn size(&self) -> u64 {
        self.gain[0].unsigned_abs().saturating_mul(2 * self.reach as u64 + 1)
    }

    /// Lane by lane.
    fn offsets(&self) -> impl Iterator<Item = Position> {
        let [longer, shorter] = self.gain;
        itertools::iproduct!(-self.reach..=self.reach, 0..longer.abs()).map(move |(lane, along)| {
            let across = lane + along * shorter / longer;
            let [x, y] = if self.is_steep { [across, along] } else { [along, across] };
            Position { x, y }
        })
    }
}

/// The starts that have been seen, whatever their orientation, and whichever object is which.
#[derive(Default)]
struct SeenStarts {
    /// A number for each shape of either object.
    shapes: FxHashMap<Vec<Position>, usize>,
    /// Those of the shapes.
    bytes: u64,
    /// Two shapes, and the step from the first cell of one to that of the other.
    starts: FxHashSet<([usize; 2], Position)>,
}

impl SeenStarts {
    fn is_new(&mut self, course: &CollisionCourse, symmetries: &[Symmetry]) -> bool {
        let objects = course.cells();
        let keys = symmetries.iter().map(|&orientation| {
            let mut both = objects.each_ref().map(|cells| oriented(cells, orientation));
            both.sort_unstable();
            let step = both[1][0].moved(both[0][0].negated());
            (both.map(|cells| self.number_of(shape(cells))), step)
        });
        keys.min().is_some_and(|key| self.starts.insert(key))
    }

    fn number_of(&mut self, shape: Vec<Position>) -> usize {
        let new = self.shapes.len();
        *self.shapes.entry(shape).or_insert_with_key(|shape| {
            self.bytes += size_of_val(shape.as_slice()) as u64;
            new
        })
    }
}
