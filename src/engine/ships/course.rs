//! Boxes that move at a constant velocity, and when two of them meet.
//!
//! A velocity is whole cells in so many generations, its *scale*. Lengths here are multiplied by that, so
//! that a box moves by a whole number in every generation.

use std::ops::RangeInclusive;

use crate::base::{Area, Position};

/// Cells further apart than this have no neighbour in common.
pub(crate) const REACH: i64 = 2;

/// What all ships of a species have in common, or all obstacles.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    pub step: Position,
    pub scale: i64,
    pub period: i64,
    /// Around its cells in every phase, from a corner that moves evenly.
    pub area: Area,
    /// The same for x + y and x − y, which a glider fills far less of.
    pub diagonals: Area,
}

/// A hull on its way.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// In generation 0.
    pub area: Area,
    pub step: Position,
    pub scale: i64,
}

pub(super) fn turned_to_diagonals(Position { x, y }: Position) -> Position {
    Position { x: x + y, y: x - y }
}

pub(super) fn dot(a: Position, b: Position) -> i64 {
    a.x * b.x + a.y * b.y
}

/// The shortest step in the same direction, and how many of those it is.
pub(super) fn reduced(step: Position, also_dividing: i64) -> (Position, i64) {
    let divisor = |mut a: i64, mut b: i64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a.abs()
    };
    let common = divisor(divisor(step.x, step.y), also_dividing);
    (Position { x: step.x / common, y: step.y / common }, common)
}

impl Hull {
    pub fn standing(area @ Area { min, max }: Area) -> Self {
        let diagonals = Area {
            min: Position { x: min.x + min.y, y: min.x - max.y },
            max: Position { x: max.x + max.y, y: max.x - min.y },
        };
        Self { step: Position::default(), scale: 1, period: 1, area, diagonals }
    }

    /// Of one whose corner is there at a generation within the first period.
    #[inline]
    pub fn course(&self, corner: Position, generation: i64) -> Course {
        let origin = corner.times(self.scale).moved(self.step.times(-generation));
        Course { area: self.area.moved(origin), step: self.step, scale: self.scale }
    }

    /// The values that the product with `normal` takes on its cells, from that of the corner of a course. They
    /// leave out the even motion since generation 0, and are not scaled.
    pub fn shadow(&self, normal: Position) -> RangeInclusive<i64> {
        let (Area { min, max }, weights) = match normal {
            Position { x: 1, y: 1 } => (self.diagonals, Position { x: 1, y: 0 }),
            Position { x: 1, y: -1 } => (self.diagonals, Position { x: 0, y: 1 }),
            _ => (self.area, normal),
        };
        let lag = dot(self.step, normal) * (1 - self.period);
        let terms = [
            [min.x, max.x].map(|x| x * weights.x),
            [min.y, max.y].map(|y| y * weights.y),
            [0, lag],
        ];
        let least: i64 = terms.iter().map(|&[a, b]| a.min(b)).sum();
        let most: i64 = terms.iter().map(|&[a, b]| a.max(b)).sum();
        least.div_euclid(self.scale)..=-(-most).div_euclid(self.scale)
    }
}

impl Course {
    /// The cells that it may cover from one generation to another.
    #[inline]
    pub fn sweep(self, first: i64, last: i64) -> Area {
        let at = |generation| self.area.moved(self.step.times(generation));
        let Area { min, max } = at(first).joined(at(last));
        let down = |at: i64| if self.scale == 4 { at >> 2 } else { at.div_euclid(self.scale) };
        let down = |Position { x, y }| Position { x: down(x), y: down(y) };
        Area { min: down(min.negated()).negated(), max: down(max) }
    }

    /// The generations in which the two come within reach of each other.
    #[inline]
    pub fn meeting(self, other: Self) -> Option<RangeInclusive<i64>> {
        let reach = REACH * self.scale * other.scale;
        let apart = |others: Position, own: Position| {
            others.times(self.scale).moved(own.times(-other.scale))
        };
        let (least, most) =
            (apart(other.area.min, self.area.max), apart(other.area.max, self.area.min));
        let speed = apart(other.step, self.step).negated();
        let across = times_between(least.x - reach, most.x + reach, speed.x)?;
        let down = times_between(least.y - reach, most.y + reach, speed.y)?;
        let times = *across.start().max(down.start())..=*across.end().min(down.end());
        (!times.is_empty()).then_some(times)
    }

    /// The generations in which it is wholly within an area.
    pub fn stay_in(self, Area { min, max }: Area) -> Option<RangeInclusive<i64>> {
        let least = min.times(self.scale).moved(self.area.min.negated());
        let most = max.times(self.scale).moved(self.area.max.negated());
        let across = times_between(least.x, most.x, self.step.x)?;
        let down = times_between(least.y, most.y, self.step.y)?;
        Some(*across.start().max(down.start())..=*across.end().min(down.end()))
    }
}

/// The generations after which something that goes at `speed` has gone from `least` to `most`.
#[inline]
fn times_between(least: i64, most: i64, speed: i64) -> Option<RangeInclusive<i64>> {
    if speed == 0 {
        return (least <= 0 && 0 <= most).then_some(i64::MIN..=i64::MAX);
    }
    let (least, most) = if speed > 0 { (least, most) } else { (-most, -least) };
    Some(-(-least).div_euclid(speed.abs())..=most.div_euclid(speed.abs()))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn a_meeting_is_just_the_generations_in_which_the_boxes_are_near() {
        let velocities = [[0, 0, 1], [1, 1, 4], [-1, 1, 4], [1, 0, 2], [0, -1, 7], [-2, 1, 6]];
        let course = |[x, y, scale]: [i64; 3], min: Position| {
            let area = Area { min: min.times(scale), max: min.plus(4, 3).times(scale) };
            Course { area, step: Position { x, y }, scale }
        };
        for (a, b, x, y) in iproduct!(velocities, velocities, -12..12, -12..12) {
            let (a, b) = (course(a, Position::default()), course(b, Position { x, y }));
            for time in -60..60 {
                let in_84ths = |course: Course| {
                    let Area { min, max } = course.area.moved(course.step.times(time));
                    Area { min: min.times(84 / course.scale), max: max.times(84 / course.scale) }
                };
                let is_near = in_84ths(a).distance(in_84ths(b)) <= 84 * REACH;
                assert_eq!(a.meeting(b).is_some_and(|times| times.contains(&time)), is_near);
            }
        }
    }
}
