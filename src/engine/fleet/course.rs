//! Boxes that move at a constant velocity, and when two of them meet.
//!
//! Time here is in *beats* of four generations, in which every ship moves by whole cells.

use std::ops::RangeInclusive;

use crate::base::{Area, Position};

pub(super) const BEAT: i64 = 4;

pub(super) type Beat = i64;

/// One of the velocities of Life's small ships, or none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Heading(u8);

impl Heading {
    pub const COUNT: usize = 9;
    pub const STILL: Self = Self(0);

    const STEPS: [[i64; 2]; Self::COUNT] =
        [[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// How far it goes in a beat.
    pub fn step(self) -> Position {
        self.travel(1)
    }

    #[inline]
    pub fn travel(self, beats: Beat) -> Position {
        let [x, y] = Self::STEPS[self.index()];
        Position { x: x * beats, y: y * beats }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Course {
    /// The cells that it may cover in beat 0.
    pub area: Area,
    pub heading: Heading,
}

impl Course {
    /// The cells that it may cover from one beat to another.
    #[inline]
    pub fn sweep(self, first: Beat, last: Beat) -> Area {
        let at = |beat| self.area.moved(self.heading.travel(beat));
        at(first).joined(at(last))
    }

    /// The beats in which the two come within `reach` of each other.
    #[inline]
    pub fn meeting(self, other: Self, reach: i64) -> Option<RangeInclusive<Beat>> {
        let (own, others) = (self.heading.step(), other.heading.step());
        let Area { min, max } = other.area.widened(reach);
        let (own_min, own_max) = (self.area.min, self.area.max);
        let across = beats_between(min.x - own_max.x, max.x - own_min.x, own.x - others.x)?;
        let down = beats_between(min.y - own_max.y, max.y - own_min.y, own.y - others.y)?;
        let beats = *across.start().max(down.start())..=*across.end().min(down.end());
        (!beats.is_empty()).then_some(beats)
    }
}

/// The beats after which something that goes at `speed` has gone from `least` to `most`.
#[inline]
fn beats_between(least: i64, most: i64, speed: i64) -> Option<RangeInclusive<Beat>> {
    if speed == 0 {
        return (least <= 0 && 0 <= most).then_some(Beat::MIN..=Beat::MAX);
    }
    let (least, most) = if speed > 0 { (least, most) } else { (-most, -least) };
    // Speeds go up to 4, and constants spare a slow division.
    let beats = |cells: i64| {
        if speed.abs() == 3 { cells.div_euclid(3) } else { cells >> (speed.abs() / 2) }
    };
    Some(-beats(-least)..=beats(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meeting_is_just_the_beats_in_which_the_boxes_are_near() {
        let square = |x, y| Area { min: Position { x, y }, max: Position { x: x + 4, y: y + 3 } };
        for [a, b] in Heading::all().flat_map(|a| Heading::all().map(move |b| [a, b])) {
            for (x, y) in (-14..14).flat_map(|x| (-14..14).map(move |y| (x, y))) {
                let a = Course { area: square(0, 0), heading: a };
                let b = Course { area: square(x, y), heading: b };
                for beat in -25..25 {
                    let Area { min, max } = a.sweep(beat, beat).widened(2);
                    let at = b.sweep(beat, beat);
                    let is_near = min.x <= at.max.x
                        && at.min.x <= max.x
                        && min.y <= at.max.y
                        && at.min.y <= max.y;
                    assert_eq!(a.meeting(b, 2).is_some_and(|beats| beats.contains(&beat)), is_near);
                }
            }
        }
    }
}
