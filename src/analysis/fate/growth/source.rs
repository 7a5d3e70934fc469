//! The period of proven growth: that with which its ribbons are made.
//!
//! A ribbon repeats as it moves with either of its ends. A stream of gliders does so every 4
//! generations with its front, and every 30 with Gosper's gun. The end with the longer period makes it.

use super::{
    diagram::Diagram,
    knots::{Lap, within},
};
use crate::{
    analysis::{
        fate::{answer::Cutoff, timeline::Timeline},
        objects::{is_moved, listed},
        period::lcm,
    },
    base::{Area, Point, Position},
    pattern::Pattern,
};

pub(super) struct Growth {
    pub period: i64,
    /// In one period, if all the sources move alike, as a puffer does.
    pub displacement: Option<Position>,
}

/// Cells that move with a knot, and the fewest generations after which they are seen to repeat.
struct Patch {
    area: Area,
    /// In a lap.
    displacement: Position,
    period: Option<i64>,
}

impl Patch {
    fn repeats(&self, lap: &Lap, later: &[Position], time: i64) -> bool {
        let Position { x, y } = self.displacement;
        let by = Position { x: x * time / lap.length, y: y * time / lap.length };
        (x * time % lap.length, y * time % lap.length) == (0, 0)
            && is_moved(&within(lap.before, self.area), &within(later, self.area.moved(by)), by)
    }
}

impl Growth {
    /// `None` if there is no ribbon, or one is still too short to be seen apart from its ends.
    pub fn of(
        diagram: &Diagram,
        lap: &Lap,
        mark: &Pattern,
        origin: &Point,
        timeline: &mut Timeline,
    ) -> Result<Option<Self>, Cutoff> {
        let radius = (diagram.width + diagram.longest_step()) as i64 + 1;
        let patch = |part, knot: usize| {
            let (middle, displacement) = (diagram.middle(part), diagram.displacements[knot]);
            Patch { area: Area::of(middle).widened(radius), displacement, period: None }
        };
        // For each end: the ribbon's middle, and the end itself.
        let ends = |pair: [usize; 2]| pair.map(|knot| [patch(pair, knot), patch([knot; 2], knot)]);
        let mut ribbons = Vec::new();
        for pair in diagram.pairs() {
            timeline.runner.within(|budget| budget.check())?;
            let ends = ends(pair);
            if !ends.iter().flatten().all(|patch| patch.repeats(lap, lap.after, lap.length)) {
                if diagram.has_ribbon(pair) {
                    return Ok(None);
                }
            } else if !within(lap.before, ends[0][0].area).is_empty() {
                ribbons.push(ends);
            }
        }

        let mut probe = timeline.branch(mark, &mark.generation)?;
        for time in (1..lap.length).filter(|time| lap.length % time == 0) {
            timeline.runner.reach(&mut probe, &(&mark.generation + time as u64))?;
            let later = listed(probe.cells(), origin);
            for patch in ribbons.iter_mut().flatten().flatten().filter(|at| at.period.is_none()) {
                timeline.runner.within(|budget| budget.check())?;
                patch.period = patch.repeats(lap, &later, time).then_some(time);
            }
        }

        let period_of = |patch: &Patch| patch.period.unwrap_or(lap.length);
        let mut sources = Vec::new();
        for ends in &ribbons {
            let longest = ends.iter().map(|[middle, _]| period_of(middle)).max();
            // A gun goes by its stream, since any oscillator may stand beside it.
            let source = |[middle, end]: &[Patch; 2]| match end.displacement {
                Position { x: 0, y: 0 } => (end.displacement, period_of(middle)),
                moved => (moved, period_of(end)),
            };
            sources.extend(ends.iter().filter(|at| Some(period_of(&at[0])) == longest).map(source));
        }
        let Some(&(first, _)) = sources.first() else { return Ok(None) };
        let period = sources.iter().map(|source| source.1 as u64).fold(1, lcm) as i64;
        let moves_alike = first != Position::default() && sources.iter().all(|at| at.0 == first);
        let in_period = |cells: i64| cells * period / lap.length;
        let displacement =
            moves_alike.then(|| Position { x: in_period(first.x), y: in_period(first.y) });
        Ok(Some(Self { period, displacement }))
    }
}
