//! The fate of a soup that has run off the bitmap behind one puffer.
//!
//! Take a band across its track that no pass of a lap has changed, and that is wider than a lap's step and a pass's reach
//! to each side. If the lap has left all behind the band as it was, and has moved all from the band on by that step, then the next
//! lap does the same: each cell's surroundings are those of a cell one lap before. So each lap adds the same piece to the trail.

use super::playback::PastRun;
use crate::{
    analysis::{
        fate::{Fate, FateKind},
        objects::{is_moved, step},
        period::{divisors, lcm},
    },
    base::{Area, Position},
    kernel::PASS,
};

/// For a longer lap or a slower puffer, the general search may not find when the growth began.
const LONGEST_LAP: i64 = 1024;
const SLOWEST: i64 = 16;

pub(super) struct Puffer {
    /// The last lap began in this generation.
    start: i64,
    /// A multiple of a pass.
    pub lap: i64,
    /// In one lap.
    step: Position,
    /// Where the band begins and ends, as a product with the step.
    band: [i128; 2],
}

impl Puffer {
    /// The run is at its last generation.
    pub fn proven(run: &mut PastRun) -> Option<Self> {
        let now = run.time;
        let passes = (1..=(2 * LONGEST_LAP).min(now - run.ships.last_event) / PASS)
            .map_while(|back| run.outline(now - back * PASS));
        let passes = Vec::from_iter(passes);
        let length = (1..=passes.len() / 2).find(|&lag| {
            passes
                .iter()
                .zip(&passes[lag..])
                .take(lag.max(passes.len() / 4))
                .all(|(a, b)| a.cells == b.cells)
        })?;
        let [Some(last), Some(earlier)] =
            [0, length].map(|at| passes[at].areas.iter().copied().reduce(Area::joined))
        else {
            return None;
        };
        // An oscillator that was left behind holds the other corner back.
        let [low, high] =
            [last.min.moved(earlier.min.negated()), last.max.moved(earlier.max.negated())];
        let step = Position { x: low.x.min(0) + high.x.max(0), y: low.y.min(0) + high.y.max(0) };
        let lap = length as i64 * PASS;
        if step.x.abs().max(step.y.abs()) * SLOWEST < lap {
            return None;
        }

        let width = step.dot(step) + i128::from(2 * PASS * (step.x.abs() + step.y.abs()));
        let span = |&Area { min, max }: &Area| {
            let corners = [min, max, Position { x: min.x, ..max }, Position { x: max.x, ..min }]
                .map(|at| at.dot(step));
            corners
                .into_iter()
                .fold([i128::MAX, i128::MIN], |[first, last], at| [first.min(at), last.max(at)])
        };
        let mut spans =
            Vec::from_iter(passes[..length].iter().flat_map(|pass| &pass.areas).map(span));
        spans.sort_unstable_by_key(|[_, last]| -last);
        let front = spans.iter().fold(spans[0][0], |front, &[first, last]| {
            if last >= front - width { front.min(first) } else { front }
        });
        let puffer = Self { start: now - lap, lap, step, band: [front - width, front] };

        let (before, after) = (run.cells(now - lap)?, run.cells(now)?);
        let ahead = |at: i64, step: i64| if step == 0 { at } else { step.signum() << 40 };
        let used = run.cells.used.area()?;
        let track = used.joined(Area::of(Position {
            x: ahead(used.min.x, step.x),
            y: ahead(used.min.y, step.y),
        }));
        (puffer.has_stayed(&before, &after)
            && puffer.has_moved(&before, &after, step)
            && puffer.front_of(&before, 0).len() > puffer.front_of(&before, step.dot(step)).len()
            && run.ships.flying().all(|ship| ship.has_left(track, now)))
        .then_some(puffer)
    }

    /// All up to the end of the band.
    fn has_stayed(&self, before: &[Position], after: &[Position]) -> bool {
        let is_behind = |cell: &&Position| cell.dot(self.step) < self.band[1];
        before.iter().filter(is_behind).eq(after.iter().filter(is_behind))
    }

    /// All from the band on.
    fn has_moved(&self, before: &[Position], after: &[Position], by: Position) -> bool {
        is_moved(&self.front_of(before, 0), &self.front_of(after, by.dot(self.step)), by)
    }

    fn front_of(&self, cells: &[Position], further: i128) -> Vec<Position> {
        cells.iter().copied().filter(|cell| cell.dot(self.step) >= self.band[0] + further).collect()
    }

    pub fn fate(&self, run: &mut PastRun) -> Option<Fate> {
        let first = run.cells(self.start)?;
        let parts = || divisors(self.lap as u64).map(|time| time as i64);
        let step_in = |time: i64| self.step.times(time).divided(self.lap);
        let period = parts().find(|&time| {
            step_in(time).times(self.lap) == self.step.times(time)
                && run
                    .cells(self.start + time)
                    .is_some_and(|later| self.has_moved(&first, &later, step_in(time)))
        })?;
        let ships = Vec::from_iter(run.ships.flying().map(|ship| &ship.body.orbit));
        let of_all =
            ships.iter().fold(period as u64, |all, ship| lcm(all, ship.period() as u64)) as i64;
        let lap = parts().find(|&time| {
            time % of_all == 0
                && run.cells(self.start + time).is_some_and(|later| self.has_stayed(&first, &later))
        })?;
        let mut steps = vec![Position::default(), step_in(lap)];
        steps.extend(ships.iter().map(|ship| ship.displacement.times(lap / ship.period())));

        // From then on each live cell must come again a lap later, moved by one of the steps.
        let mut onset = self.after_the_last_misfit(run)?;
        let (mut own, mut later) = (run.all_cells(onset)?, run.all_cells(onset + lap)?);
        while !own
            .iter()
            .all(|cell| steps.iter().any(|&by| later.binary_search(&cell.moved(by)).is_ok()))
        {
            (own, later) = (step(&own, run.dynamics), step(&later, run.dynamics));
            onset = Some(onset + 1).filter(|&onset| onset <= self.start)?;
        }
        Some(Fate {
            settles_at: Some((onset as u64).into()),
            period: Some((period as u64).into()),
            population: Some(own.len().into()),
            ..Fate::of_kind(FateKind::Grows)
        })
    }

    /// The first generation from which a lap adds as many cells as it does in the end. A pass does not change those.
    fn after_the_last_misfit(&self, run: &mut PastRun) -> Option<i64> {
        let (mut populations, mut lawful) = (Vec::new(), None);
        for time in (0..=(self.start + self.lap) / PASS).rev().map(|pass| pass * PASS) {
            let own = run.populations(time)?;
            if let Some(later) = populations.len().checked_sub((self.lap / PASS) as usize) {
                let later: [i64; PASS as usize] = populations[later];
                let gains: [i64; PASS as usize] =
                    std::array::from_fn(|phase| later[phase] - own[phase]);
                let lawful = *lawful.get_or_insert(gains);
                if let Some(phase) = (0..gains.len()).rfind(|&phase| gains[phase] != lawful[phase])
                {
                    return Some(time + phase as i64 + 1);
                }
            }
            populations.push(own);
        }
        Some(0)
    }
}
