//! A law of the population whose period has few factors in common with the stride of the samples.
//!
//! What the population gains in [`SPAN`] generations repeats with the period of the gun or the puffer, since
//! the periods of what those commonly make divide the span. That gain is taken in each of a few generations in
//! a row, and looked for among the samples: Shanks's baby steps and giant steps.

use dashu_int::ops::Gcd;

use super::{
    answer::Cutoff,
    series::{SAMPLE_STRIDE, SHIPS_PERIOD, Trend, WIDE_STRIDE, follows_law},
    timeline::Timeline,
};
use crate::{analysis::period::lcm, universe::Universe};

const STRIDE: usize = SAMPLE_STRIDE as usize;
const SPAN: usize = WIDE_STRIDE as usize;

/// A period has to pass at least so many comparisons, and at most so many.
const FEWEST_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 96;

/// The population itself may take so many times as long to follow its law.
const MOST_MULTIPLES: usize = 24;

pub(super) fn long_trend(timeline: &mut Timeline) -> Result<Option<Trend>, Cutoff> {
    let Some(period) = period_of_the_gain(timeline)? else { return Ok(None) };
    let period = lcm(period, SHIPS_PERIOD);
    let (mut runs, mut populations, mut gains) = (TwoRuns::new(timeline), Vec::new(), Vec::new());
    for laps in 0..=3 * MOST_MULTIPLES {
        gains.push(runs.gain(laps as u64 * period, timeline)?);
        populations.push(runs.early.population() & u64::MAX);
        if gains[laps] != gains[0] {
            break;
        } else if laps > 0 && laps % 3 == 0 && follows_law(&populations, laps / 3) {
            let is_steady = populations[laps / 3] == populations[0];
            return Ok(Some(Trend::new(period * laps as u64 / 3, is_steady)));
        }
    }
    Ok(None)
}

fn period_of_the_gain(timeline: &mut Timeline) -> Result<Option<u64>, Cutoff> {
    let samples = Vec::from_iter(timeline.series.samples().map(|(_, population)| population));
    let spans = samples.iter().zip(samples.iter().skip(SPAN / STRIDE));
    // The first ends now, and each other one a stride earlier.
    let gains = Vec::from_iter(spans.map(|(end, start)| end.wrapping_sub(*start)));
    let is_up_to_date = timeline.series.samples().take(1).all(|(last, _)| last == *timeline.now());
    if gains.len() < 2 * MOST_ROUNDS || !is_up_to_date {
        return Ok(None);
    }
    let mut runs = TwoRuns::new(timeline);
    // For each remainder: the strides in a period, less those in the span.
    let mut possible = vec![Vec::from_iter(MOST_ROUNDS..gains.len()); STRIDE];
    for round in 0..MOST_ROUNDS {
        for (remainder, possible) in possible.iter_mut().enumerate() {
            if !possible.is_empty() {
                let gain = runs.gain((round * STRIDE + remainder) as u64, timeline)?;
                possible.retain(|strides| gains[strides - round] == gain);
            }
        }
        let periods = possible.iter().enumerate().flat_map(|(remainder, possible)| {
            possible.iter().map(move |strides| (SPAN + strides * STRIDE + remainder) as u64)
        });
        let Some(common) = periods.clone().reduce(Gcd::gcd) else { break };
        // The longest multiples may reach back to before the law.
        let (least, most) =
            ((SPAN + MOST_ROUNDS * STRIDE - 1) as u64, periods.clone().fold(0, u64::max));
        if round >= FEWEST_ROUNDS
            && common > 1
            && periods.count() as u64 == most / common - least / common
        {
            return Ok(Some(common));
        }
    }
    Ok(None)
}

/// A span apart.
struct TwoRuns {
    early: Universe,
    late: Universe,
}

impl TwoRuns {
    fn new(timeline: &Timeline) -> Self {
        let now = timeline.universe.bare_snapshot();
        Self { early: timeline.scout(&now, None), late: timeline.scout(&now, None) }
    }

    /// Modulo 2^64, from so many generations after the present one.
    fn gain(&mut self, time: u64, timeline: &mut Timeline) -> Result<u64, Cutoff> {
        let generation = timeline.now() + time;
        timeline.runner.reach(&mut self.early, &generation)?;
        timeline.runner.reach(&mut self.late, &(generation + SPAN))?;
        Ok((self.late.population() & u64::MAX).wrapping_sub(self.early.population() & u64::MAX))
    }
}
