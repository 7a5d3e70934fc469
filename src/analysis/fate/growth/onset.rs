//! Where proven growth begins: the first generation from which the population follows its final law, and
//! in which every live cell comes again a lap later, moved with one of the knots.
//!
//! The proof is made again as early as it holds, and every generation before that is counted.

use super::{
    clearance::FOR_EVER,
    gains::{Cuts, gains},
    lap::Lap,
    scout::{LapEvidence, PopulationLaw, Scout},
};
use crate::{
    analysis::fate::{
        answer::{Cutoff, GrowthProof},
        guess::GrowthOrder,
        timeline::Timeline,
    },
    base::{Point, UBig},
    pattern::Pattern,
    quadtree::Room,
};

/// What the counting may be expected to cost, in tiles, and what it may cost in the end.
const MOST_COST: u64 = 12_000_000;
const MOST_SPENT: u64 = 16_000_000;

/// No proof holds after fewer laps.
const FEWEST_LAPS: u64 = 8;

const MOST_PROOFS: usize = 64;

/// Generations that no proof covers.
struct Gap {
    first: Pattern,
    length: u64,
}

/// The earliest proof, and what lies between it and a generation that is too early.
pub(super) struct EarlyGrowth {
    pub proof: GrowthProof,
    lap: Lap,
    /// The earliest first. There are none if even the shortest would cost too much.
    gaps: Vec<Gap>,
}

impl EarlyGrowth {
    pub fn before(
        evidence: &LapEvidence,
        law: &PopulationLaw,
        timeline: &mut Timeline,
    ) -> Result<Self, Cutoff> {
        let (lap, knots) = (evidence.lap.length as u64, &evidence.diagram.knots);
        let (mut proven, mut earliest) = (evidence.mark.generation.clone(), evidence.lap.clone());
        let proof = |generation| GrowthProof { generation, lap, displacements: knots.clone() };
        let least = Cuts::cheapest(&earliest, knots, FEWEST_LAPS * lap, timeline)?;
        if least.is_none_or(|(_, cost)| cost > MOST_COST) {
            return Ok(Self { proof: proof(proven), lap: earliest, gaps: Vec::new() });
        }
        let mut first = last_seen_misfit(law, timeline)?;
        let (mut scout, mut gaps, mut laps) =
            (Scout::new(&first, timeline), Vec::new(), FEWEST_LAPS);
        for _ in 0..MOST_PROOFS {
            let generation = &first.generation + UBig::from(laps) * lap;
            if generation >= proven {
                break;
            }
            let mark = scout.at(&generation, timeline)?;
            match scout.with_knots(mark, lap, knots, timeline)? {
                Some(early) if early.clear_laps == FOR_EVER => {
                    (proven, earliest) = (generation, early.lap)
                }
                Some(early) if early.clear_laps > FEWEST_LAPS => {
                    let end =
                        proven.clone().min(generation + UBig::from(early.clear_laps - 2) * lap);
                    gaps.push(Gap { first, length: laps * lap });
                    (first, laps) = (scout.at(&end, timeline)?, FEWEST_LAPS);
                }
                _ => laps += laps / 2,
            }
        }
        let length = (&proven - &first.generation).try_into().unwrap_or(u64::MAX);
        gaps.push(Gap { first, length });
        Ok(Self { proof: proof(proven), lap: earliest, gaps })
    }

    /// `None` if it would take too long to find.
    pub fn onset(
        &self,
        order: GrowthOrder,
        timeline: &mut Timeline,
    ) -> Result<Option<Pattern>, Cutoff> {
        let GrowthProof { generation: proven, lap, displacements: knots } = &self.proof;
        let mut left = MOST_SPENT;
        // The gain is the same in every lap, or grows by the same.
        let in_table = if order == GrowthOrder::Linear { *lap } else { 2 * lap };
        let counted = self.gaps.iter().map(|gap| gap.length).fold(in_table, u64::saturating_add);
        if self.gaps.is_empty() {
            return Ok(None);
        }
        let cheapest = Cuts::cheapest(&self.lap, knots, counted, timeline)?;
        let Some((knot, _)) = cheapest.filter(|&(_, cost)| cost <= MOST_COST) else {
            return Ok(None);
        };

        let (mut table, mut first) = (Vec::new(), (&self.gaps[0].first, 0));
        for Gap { first: from, length } in self.gaps.iter().rev() {
            let count = length + if table.is_empty() { in_table } else { 0 };
            let Some(mut seen) = gains(from, count, *lap, knot, &mut left, timeline)? else {
                return Ok(None);
            };
            table.extend(seen.drain(*length as usize..));
            let early = i128::try_from(proven - &from.generation).expect("the cells are near");
            let is_a_misfit = |(time, &gain): (usize, &i64)| {
                let (time, lap) = (time as i128 - early, i128::from(*lap));
                let lawful = &table[time.rem_euclid(lap) as usize..];
                let growth = lawful.get(lap as usize).map_or(0, |next| next - lawful[0]);
                i128::from(gain - lawful[0]) != i128::from(growth) * time.div_euclid(lap)
            };
            if let Some(last) = seen.iter().enumerate().rposition(is_a_misfit) {
                first = (from, last + 1);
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
            if generation >= self.proof.generation || lost.is_ok_and(|at| at.population().is_zero())
            {
                return Ok(own);
            }
            generation += 1u8;
        }
    }
}

/// A generation that breaks the law, and as far as a bisection can tell the last of its phase. Or the start.
fn last_seen_misfit(law: &PopulationLaw, timeline: &mut Timeline) -> Result<Pattern, Cutoff> {
    let mut misfit = timeline.start.clone();
    // The law has been seen to hold since the search's present.
    let laps_since = |generation: &UBig| (&law.first - generation) / law.period;
    let (mut too_many, mut laps) =
        (laps_since(&misfit.generation) + 1u8, laps_since(timeline.now()));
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
