//! An orbit in a place. Time counts in generations from its first phase, and may be negative.

use std::{ops::RangeInclusive, sync::Arc};

use dashu_int::ops::Gcd;

use super::{effort::Effort, orbit::Orbit};
use crate::{
    analysis::period::lcm,
    base::{Area, Position},
};

/// Cells further apart than this have no neighbour in common.
pub(crate) const TOUCH: i64 = 2;

#[derive(Clone)]
pub(crate) struct Body {
    pub orbit: Arc<Orbit>,
    /// Its first cell, at time 0.
    pub anchor: Position,
}

/// So many cells in so many generations, in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Velocity {
    pub step: Position,
    pub generations: i64,
}

/// A box that glides at a constant velocity.
#[derive(Clone, Copy)]
pub(crate) struct Glide {
    /// At time 0.
    pub hull: Area,
    pub velocity: Velocity,
}

impl Velocity {
    pub fn of(Position { x, y }: Position, period: i64) -> Self {
        let common = x.unsigned_abs().gcd(y.unsigned_abs().gcd(period as u64)) as i64;
        Self { step: Position { x: x / common, y: y / common }, generations: period / common }
    }
}

impl Body {
    fn phase(&self, time: i64) -> &[Position] {
        &self.orbit.phases[time.rem_euclid(self.orbit.period()) as usize]
    }

    pub fn population(&self, time: i64) -> usize {
        self.phase(time).len()
    }

    fn anchor_at(&self, time: i64) -> Position {
        self.anchor.moved(self.orbit.displacement.times(time.div_euclid(self.orbit.period())))
    }

    pub fn cells(&self, time: i64) -> impl Iterator<Item = Position> {
        let anchor = self.anchor_at(time);
        self.phase(time).iter().map(move |cell| cell.moved(anchor))
    }

    pub fn glide(&self) -> Glide {
        let velocity = Velocity::of(self.orbit.displacement, self.orbit.period());
        Glide { hull: self.orbit.hull.moved(self.anchor), velocity }
    }

    /// Whether they ever have a neighbour in common, if the other is moved by `shift` and goes at the
    /// same velocity. `None` at a limit.
    pub fn touches(&self, other: &Self, shift: Position, effort: &mut Effort) -> Option<bool> {
        if self.population(0) > other.population(0) {
            return other.touches(self, shift.negated(), effort);
        }
        let [own, others] = [self, other].map(|body| body.orbit.period() as u64);
        for time in 0..lcm(own, others) as i64 {
            effort.heed_limits(self.population(time))?;
            let (cells, back) = (other.phase(time), other.anchor_at(time).moved(shift).negated());
            let is_near = |cell: Position| {
                let cell = cell.moved(back);
                (-TOUCH..=TOUCH).any(|down| {
                    let next = cells.partition_point(|&other| other < cell.plus(-TOUCH, down));
                    cells.get(next).is_some_and(|&other| other <= cell.plus(TOUCH, down))
                })
            };
            if self.cells(time).any(is_near) {
                return Some(true);
            }
        }
        Some(false)
    }
}

impl Glide {
    /// It holds the cells of that time.
    pub fn at(self, time: i64) -> Area {
        let Velocity { step, generations } = self.velocity;
        let (laps, rest) = (time.div_euclid(generations), time.rem_euclid(generations));
        let gone = |step: i64| laps * step + rest * step / generations;
        self.hull.moved(Position { x: gone(step.x), y: gone(step.y) }).widened(1)
    }

    /// The times from `first` on at which the two may touch. Their velocities differ.
    pub fn meeting(self, other: Self, first: i64) -> Option<RangeInclusive<i64>> {
        let (own, others) = (self.velocity, other.velocity);
        let unit = i128::from(own.generations * others.generations);
        let (near, mut times) = (other.hull.widened(TOUCH), [i128::from(first), i64::MAX.into()]);
        for along in [|at: Position| at.x, |at: Position| at.y] {
            let speed = along(own.step) * others.generations - along(others.step) * own.generations;
            let least = i128::from(along(near.min) - along(self.hull.max)) * unit;
            let most = i128::from(along(near.max) - along(self.hull.min)) * unit;
            let (least, most) = if speed < 0 { (-most, -least) } else { (least, most) };
            let speed = i128::from(speed.abs());
            if most < times[0] * speed || least > times[1] * speed {
                return None;
            } else if speed > 0 {
                let [from, to] = [-(-least).div_euclid(speed), most.div_euclid(speed)];
                times = [times[0].max(from), times[1].min(to)];
            }
        }
        (times[0] <= times[1]).then(|| times[0] as i64..=times[1] as i64)
    }
}
