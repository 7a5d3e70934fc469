//! Where proven growth begins: the first generation from which the population follows its final law, and
//! in which every live cell comes again a lap later, moved with one of the knots.
//!
//! The proof is made again as early as it holds, and every generation before that is counted.

use std::ops::Range;

use super::{
    clearance::FOR_EVER,
    scout::{Evidence, PopulationLaw, Scout},
};
use crate::{
    analysis::fate::{
        answer::{Cutoff, GrowthProof},
        timeline::Timeline,
    },
    base::{IBig, Point, UBig},
    pattern::Pattern,
    quadtree::Room,
};

/// The most generations times nodes that are counted.
const MOST_COUNTED: u64 = 1 << 28;

/// A generation costs as much as so many nodes more.
const NODES_PER_STEP: u64 = 256;

/// No proof holds after fewer laps.
const FEWEST_LAPS: u64 = 8;

const MOST_PROOFS: usize = 64;

/// A pass of `tiles`. Eight runs in such steps cost less than one in single steps, which wake all.
const PASS: usize = 8;

/// Generations that no proof covers.
struct Gap {
    first: Pattern,
    length: u64,
}

/// The earliest proof, and what lies between it and a generation that is too early.
pub(super) struct EarlyGrowth {
    pub proof: GrowthProof,
    mark: Pattern,
    /// The earliest first.
    gaps: Vec<Gap>,
    nodes: usize,
}

impl EarlyGrowth {
    pub fn before(
        evidence: &Evidence,
        law: &PopulationLaw,
        timeline: &mut Timeline,
    ) -> Result<Self, Cutoff> {
        let (lap, knots) = (evidence.lap.length as u64, &evidence.diagram.knots);
        let mut first = last_seen_misfit(law, timeline)?;
        let (mut scout, mut gaps, mut laps) = (Scout::new(&first, timeline), Vec::new(), FEWEST_LAPS);
        let (mut mark, mut nodes) = (evidence.mark.clone(), evidence.nodes());
        for _ in 0..MOST_PROOFS {
            let generation = &first.generation + UBig::from(laps) * lap;
            if generation >= mark.generation {
                break;
            }
            match scout.with_knots(&generation, lap, knots, timeline)? {
                Some(early) if early.clear_laps == FOR_EVER => {
                    (nodes, mark) = (early.nodes(), early.mark);
                }
                Some(early) if early.clear_laps > FEWEST_LAPS => {
                    let end = generation + UBig::from(early.clear_laps - 2) * lap;
                    gaps.push(Gap { first, length: laps * lap });
                    (first, laps) = (scout.at(&end.min(mark.generation.clone()), timeline)?, FEWEST_LAPS);
                }
                _ => laps += laps / 2,
            }
        }
        let length = (&mark.generation - &first.generation).try_into().unwrap_or(u64::MAX);
        gaps.push(Gap { first, length });
        let generation = mark.generation.clone();
        Ok(Self { proof: GrowthProof { generation, lap, displacements: knots.clone() }, mark, gaps, nodes })
    }

    /// `None` if it would take too long to find. The law has so many `terms`.
    pub fn onset(&self, terms: usize, timeline: &mut Timeline) -> Result<Option<Pattern>, Cutoff> {
        let lap = self.proof.lap as usize;
        let lengths = self.gaps.iter().map(|gap| gap.length);
        let generations = lengths.fold((terms * lap) as u64, u64::saturating_add);
        if generations.saturating_mul(self.nodes as u64 + NODES_PER_STEP) > MOST_COUNTED {
            return Ok(None);
        }
        let table = populations(&self.mark, 0..terms * lap, timeline)?;
        let mut first = (&self.gaps[0].first, 0);
        for gap in self.gaps.iter().rev() {
            let early = IBig::from(&self.mark.generation - &gap.first.generation);
            let misfit = |(time, population): (usize, &IBig)| {
                let phase = (time + lap - (&early % lap as u64) as usize) % lap;
                let laps = (IBig::from(time) - &early - phase) / lap;
                PopulationLaw::after(table[phase..].iter().step_by(lap), &laps) != *population
            };
            let seen = populations(&gap.first, 0..gap.length as usize, timeline)?;
            if let Some(last) = seen.iter().enumerate().rposition(misfit) {
                first = (&gap.first, last + 1);
                break;
            }
        }
        self.first_that_comes_again(first.0, &first.0.generation + first.1, timeline).map(Some)
    }

    fn first_that_comes_again(
        &self,
        from: &Pattern,
        mut generation: UBig,
        timeline: &mut Timeline,
    ) -> Result<Pattern, Cutoff> {
        let mut now = Scout::new(from, timeline);
        let mut later = Scout::new(&now.at(&generation, timeline)?, timeline);
        loop {
            let own = now.at(&generation, timeline)?;
            let again = later.at(&(&generation + self.proof.lap), timeline)?.cells;
            let lost = self.proof.displacements.iter().try_fold(own.cells.clone(), |lost, by| {
                let back = again.moved(&Point::new(-by.x, -by.y));
                lost.combined(back, Room::ANY, |own, again| own & !again)
            });
            if generation >= self.proof.generation || lost.is_ok_and(|at| at.population().is_zero()) {
                return Ok(own);
            }
            generation += 1u8;
        }
    }
}

/// A generation that breaks the law, and as far as a bisection can tell the last of its phase. Or the start.
fn last_seen_misfit(law: &PopulationLaw, timeline: &mut Timeline) -> Result<Pattern, Cutoff> {
    let mut misfit = timeline.start.clone();
    let (mut too_many, mut laps) = ((&law.first - &misfit.generation) / law.period + 1u8, UBig::ZERO);
    let mut scout = Scout::new(&misfit, timeline);
    while &laps + 1u8 < too_many {
        let middle = (&laps + &too_many) / 2u8;
        let generation = &law.first - &middle * law.period;
        if scout.follows(law, &generation, timeline)? {
            (laps, scout) = (middle, Scout::new(&misfit, timeline));
        } else {
            (too_many, misfit) = (middle, scout.at(&generation, timeline)?);
        }
    }
    Ok(misfit)
}

fn populations(
    from: &Pattern,
    times: Range<usize>,
    timeline: &mut Timeline,
) -> Result<Vec<IBig>, Cutoff> {
    timeline.runner.afford((size_of::<IBig>() * times.len()) as u64)?;
    let mut populations = vec![IBig::ZERO; times.len()];
    for offset in 0..PASS {
        let mut scout = Scout::new(from, timeline);
        for time in times.clone().skip(offset).step_by(PASS) {
            populations[time] = scout.population(&(&from.generation + time), timeline)?;
        }
    }
    Ok(populations)
}
