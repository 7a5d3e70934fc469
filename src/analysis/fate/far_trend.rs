//! The law of a breeder's population, from samples that reach far past the present.
//!
//! The periods of its parts multiply, and what it gains in a span does not repeat, so `long_trend` cannot
//! find it. But a breeder is regular, and HashLife takes long strides over it for next to nothing.

use super::{
    answer::Cutoff,
    series::{SHIPS_PERIOD, Series, Trend, WIDE_STRIDE, follows_law},
    timeline::Timeline,
};
use crate::{analysis::period::shortest, base::UBig, engine::EngineKind, universe::Universe};

const STRIDE: u16 = 15 * WIDE_STRIDE;
const MOST_SAMPLES: usize = 1024;
const SAMPLES_PER_LOOK: usize = 32;

/// A pattern with more distinct nodes is not regular enough.
const MOST_NODES: usize = 1 << 18;

/// A part of the period has to follow the law so many times.
const ROUNDS: usize = 16;

pub(super) fn far_trend(timeline: &mut Timeline) -> Result<Option<Trend>, Cutoff> {
    let mut scout = timeline.scout(&timeline.universe.bare_snapshot(), Some(EngineKind::HashLife));
    let mut series = Series::new(STRIDE);
    for samples in 0..=MOST_SAMPLES {
        let is_a_look = samples % SAMPLES_PER_LOOK == 0;
        if is_a_look && let Some(Trend::Rising(period)) = series.trend() {
            return Ok(Some(Trend::Rising(shortened(period, &mut scout, timeline)?)));
        } else if (is_a_look || samples.is_power_of_two())
            && scout.bare_snapshot().cells.tree().node_count() > MOST_NODES
        {
            break;
        }
        let population = population_after(STRIDE.into(), &mut scout, timeline)?;
        series.push(scout.generation(), &population);
    }
    Ok(None)
}

/// The stride has put factors into the period that it may not need.
fn shortened(period: u64, scout: &mut Universe, timeline: &mut Timeline) -> Result<u64, Cutoff> {
    let in_generations = |ships_periods: &UBig| SHIPS_PERIOD * (ships_periods & u64::MAX);
    let is_period = |part: &UBig| {
        let mut populations = Vec::new();
        for round in 0..ROUNDS {
            populations.push(population_after(in_generations(part), scout, timeline)? & u64::MAX);
            if round >= 3 && !follows_law(&populations, 1) {
                return Ok(false);
            }
        }
        Ok(true)
    };
    let multiple = period / SHIPS_PERIOD;
    shortest(multiple.into(), &[multiple], is_period).map(|least| in_generations(&least))
}

fn population_after(
    time: u64,
    scout: &mut Universe,
    timeline: &mut Timeline,
) -> Result<UBig, Cutoff> {
    let generation = scout.generation() + time;
    timeline.runner.reach(scout, &generation).map(|()| scout.population())
}
