//! A law of the population whose period has few factors in common with the stride of the samples.
//!
//! What the population gains in [`SPAN`] generations repeats with the period of the gun or the puffer, since
//! the periods of what those commonly make divide the span. That gain is taken in each of a few generations in
//! a row, and looked for among the samples: Shanks's baby steps and giant steps.

use dashu_int::ops::Gcd;

use super::{
    answer::Cutoff,
    series::{SAMPLE_STRIDE, Trend, follows_law},
    timeline::Timeline,
};
use crate::analysis::period::lcm;

const STRIDE: usize = SAMPLE_STRIDE as usize;
const SPAN: usize = 32 * 3 * 5 * 7;

/// A period has to pass at least so many comparisons, and at most so many.
const FEWEST_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 96;

/// The population itself may take so many times as long to follow its law.
const MOST_MULTIPLES: usize = 24;

pub(super) fn long_trend(timeline: &mut Timeline) -> Result<Option<Trend>, Cutoff> {
    let Some(period) = period_of_the_gain(timeline)? else { return Ok(None) };
    // Most ships have period 4, and some keep their population all through it.
    let period = lcm(period, 4);
    let now = timeline.universe.bare_snapshot();
    let (mut scout, mut populations, mut gains) = (timeline.scout(&now), Vec::new(), Vec::new());
    let period = period * (SPAN as u64).div_ceil(period);
    for laps in 0..=3 * MOST_MULTIPLES {
        let mut population = |time: u64| {
            let generation = &now.generation + (laps as u64 * period + time);
            timeline.runner.reach(&mut scout, &generation).map(|()| scout.population() & u64::MAX)
        };
        populations.push(population(0)?);
        gains.push(population(SPAN as u64)?.wrapping_sub(populations[laps]));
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
    if gains.len() < 2 * MOST_ROUNDS || timeline.series.samples().next().unzip().0.as_ref() != Some(timeline.now()) {
        return Ok(None);
    }
    let now = timeline.universe.bare_snapshot();
    let (mut early, mut late) = (timeline.scout(&now), timeline.scout(&now));
    // For each remainder: the strides in a period, less those in the span.
    let mut possible = vec![Vec::from_iter(MOST_ROUNDS..gains.len()); STRIDE];
    for round in 0..MOST_ROUNDS {
        for (remainder, possible) in possible.iter_mut().enumerate() {
            if !possible.is_empty() {
                let generation = &now.generation + (round * STRIDE + remainder);
                timeline.runner.reach(&mut early, &generation)?;
                timeline.runner.reach(&mut late, &(generation + SPAN))?;
                let gain = (late.population() & u64::MAX).wrapping_sub(early.population() & u64::MAX);
                possible.retain(|strides| gains[strides - round] == gain);
            }
        }
        let periods = possible.iter().enumerate().flat_map(|(remainder, possible)| {
            possible.iter().map(move |strides| (SPAN + strides * STRIDE + remainder) as u64)
        });
        let Some(common) = periods.clone().reduce(Gcd::gcd) else { break };
        let [least, most] = [MOST_ROUNDS, gains.len()].map(|at| (SPAN + at * STRIDE - 1) as u64);
        if round >= FEWEST_ROUNDS && periods.count() as u64 == most / common - least / common {
            return Ok(Some(common).filter(|&common| common > 1));
        }
    }
    Ok(None)
}
