//! A confirmed repeat, and how far it may be jumped.

use dashu_int::ops::UnsignedAbs;

use crate::base::{BoundingBox, IBig, Point, Size, UBig};

/// A repeat that was confirmed cell by cell.
#[derive(Clone, Debug)]
pub(crate) struct Cycle {
    /// The earlier of the two generations.
    pub since: UBig,
    /// A multiple of the true period.
    pub period: UBig,
    /// In one `period`.
    pub displacement: Point,
    /// For a pattern that moves towards a wall: the last generation that is sure to follow the cycle.
    pub until: Option<UBig>,
}

/// A whole number of periods.
pub(crate) struct Jump {
    pub generations: UBig,
    pub displacement: Point,
}

impl Cycle {
    /// The longest jump from `now`, which is in the cycle, that does not pass `end`.
    pub fn jump(&self, now: &UBig, end: &UBig) -> Option<Jump> {
        let end = self.until.as_ref().map_or(end, |until| end.min(until));
        (*end >= now + &self.period).then(|| {
            let (periods, Point { x, y }) = ((end - now) / &self.period, &self.displacement);
            let displacement = Point::new(x * &periods, y * &periods);
            Jump { generations: periods * &self.period, displacement }
        })
    }

    /// Whether no period is left after `now`.
    pub fn is_over(&self, now: &UBig) -> bool {
        self.until.as_ref().is_some_and(|until| now + &self.period > *until)
    }

    /// Limits the cycle to the periods in which no wall that it moves from or to is within reach of
    /// light. `start` is the box at `since`. `None` if there are none beyond the one that was seen.
    pub(crate) fn between_walls(self, start: &BoundingBox, grid: Size) -> Option<Self> {
        let periods_along = |first: &IBig, last: &IBig, side: u64, step: &IBig| {
            let (before, after) =
                (first - &self.period, IBig::from(side) - 1 - last - &self.period);
            let clear = UBig::try_from(before).ok().zip(UBig::try_from(after).ok());
            (*step != IBig::ZERO).then(|| {
                clear.map_or(UBig::ZERO, |(before, after)| {
                    (if *step < IBig::ZERO { before } else { after }) / step.unsigned_abs() + 1u8
                })
            })
        };
        let across = periods_along(&start.min.x, &start.max.x, grid.width(), &self.displacement.x);
        let down = periods_along(&start.min.y, &start.max.y, grid.height(), &self.displacement.y);
        match across.into_iter().chain(down).min() {
            None => Some(self),
            Some(periods) if periods <= UBig::ONE => None,
            Some(periods) => {
                Some(Self { until: Some(&self.since + periods * &self.period), ..self })
            }
        }
    }
}
