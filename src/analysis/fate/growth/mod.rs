//! Proves that a pattern grows for ever, from two generations that are one *lap* apart.
//!
//! Seen from far off, a gun or a puffer is a *diagram*: knots, each of which moves by its own
//! displacement in a lap, and ribbons between them. A breeder fills the areas between its knots too. Where
//! two streams cross there is one more knot.
//!
//! ```text
//!   gun o=========o first glider        first ash o=====o engine====o first glider
//! ```
//!
//! A *defect* of a knot is a cell in which the later generation differs from the earlier one, moved as the
//! knot moves. Each square that has a defect gets a *label*: some knots that have none in it. Suppose that
//! the squares within a lap of light of any point have a knot in common. Around each point the next lap then
//! moves everything as it moves that knot, and the other knots' defects too. So a lap later every defect
//! lies in one of those squares, moved by a knot of its label. That goes on for as long as the squares near
//! any point still have a knot in common, which is a matter of lines in the plane. If that is for ever, each
//! lap adds the same to every ribbon. If not, the search can leap to where it ends.
//!
//! All of it works on the distinct nodes of trees, so the length of a ribbon costs next to nothing.

mod clearance;
mod diagram;
mod gains;
mod lap;
mod onset;
mod pruning;
mod ribbons;
mod scout;
mod source;
mod squares;
mod surroundings;

use self::{
    clearance::FOR_EVER,
    diagram::Unexplained,
    onset::EarlyGrowth,
    scout::{LapEvidence, PopulationLaw, Scout},
    source::Sources,
};
use super::{
    answer::{Cutoff, Fate, FateKind, Omission},
    guess::GrowthOrder,
    timeline::Timeline,
};
use crate::{
    base::{Point, Position, UBig},
    pattern::Pattern,
};

/// Few diagrams are wide enough after fewer laps. After a failure the scout runs on twice as far.
const FIRST_WAIT: u64 = 24;
const LONGEST_WAIT: u64 = 1024;

const MOST_ATTEMPTS: usize = 24;
/// Past the limit, the scout goes through so many meetings that do no harm.
const MOST_NEAR_MISSES: usize = 4;
const LONGEST_LAP: u64 = 1 << 26;

/// What a look for growth finds.
pub(super) enum Outlook {
    Proven(Box<Fate>),
    /// The pattern follows a diagram, and so does not settle, up to this generation.
    LawfulUntil(UBig),
    /// The same, and then two of its parts meet.
    Meeting(UBig),
    /// A later look at the same law would say no more before this generation.
    Unproven(UBig),
}

/// The population has been seen to follow a law of this period. The growth must have begun by the `limit`.
pub(super) fn outlook(
    timeline: &mut Timeline,
    period: u64,
    limit: &UBig,
) -> Result<Outlook, Cutoff> {
    let mut scout = Scout::new(&timeline.universe.bare_snapshot(), timeline);
    let law = scout.law(period, timeline)?;
    let (mut meeting, mut length, mut seen_to) = (None, period, law.first.clone());
    let laps = u64::try_from(timeline.since_the_last_event() / period).unwrap_or(u64::MAX);
    let mut wait = FIRST_WAIT.saturating_sub(laps).saturating_sub(2);
    let (mut waited, mut near_misses) = (0, 0);
    'attempts: for _ in 0..MOST_ATTEMPTS {
        if waited > LONGEST_WAIT || length > LONGEST_LAP {
            break;
        }
        // In halves, since chaos may break out.
        for _ in 0..2 {
            let generation = scout.generation() + wait.div_ceil(2) * length;
            if !scout.follows(&law, &generation, timeline)? {
                break 'attempts;
            }
            seen_to = generation;
        }
        waited += wait;
        wait = waited.max(FIRST_WAIT);
        let mark = scout.at(&seen_to, timeline)?;
        let Some(lap) = scout.lap(&mark, length, timeline)? else { break };
        let found = LapEvidence::guessed(mark, lap, timeline)?;
        match found {
            Ok(evidence) if evidence.clear_laps == FOR_EVER => {
                let fate = fate_of(evidence, scout, timeline)?;
                let is_in_time = |fate: &Fate| fate.settles_at.iter().all(|at| at <= limit);
                let Some(fate) = fate.filter(is_in_time) else { break };
                return Ok(Outlook::Proven(Box::new(fate)));
            }
            Ok(LapEvidence { mark, clear_laps, .. }) if clear_laps > FIRST_WAIT => {
                let end = &mark.generation + UBig::from(clear_laps) * length;
                near_misses += 1;
                if end <= *limit || near_misses > MOST_NEAR_MISSES {
                    return Ok(Outlook::LawfulUntil(end));
                }
                // What comes near may do no harm.
                scout.population(&end, timeline)?;
                (meeting, wait, waited) = (Some(end), FIRST_WAIT, 0);
            }
            Err((lap, Unexplained::Cell(cell))) => {
                if let Some(laps) = scout.laps_to_return(cell, &lap, timeline)? {
                    (length, wait, waited) = (length * laps, FIRST_WAIT, 0);
                }
            }
            Err((_, Unexplained::TooIntricate)) => break,
            Ok(_) => {}
        }
    }
    Ok(meeting.map_or(Outlook::Unproven(seen_to), Outlook::Meeting))
}

/// The scout is at the lap's end. `None` if the population stays as it is.
fn fate_of(
    mut evidence: LapEvidence,
    mut scout: Scout,
    timeline: &mut Timeline,
) -> Result<Option<Fate>, Cutoff> {
    let mut law = evidence.law(&mut scout, timeline)?;
    if law.populations[2] <= law.populations[1] {
        return Ok(None);
    }
    scout = Scout::new(&evidence.mark, timeline);
    if let Some(shorter) = with_a_shorter_lap(&evidence, &law, &mut scout, timeline)? {
        (law, evidence) = (shorter.law(&mut scout, timeline)?, shorter);
    }
    let (first, period) = (law.first.clone(), law.period);
    let early = EarlyGrowth::before(&evidence, &law, timeline)?;
    let order = if law.is_linear() { GrowthOrder::Linear } else { GrowthOrder::Quadratic };
    let mut fate = Fate {
        growth: Some(order),
        omissions: vec![Omission::CensusOfGrowth],
        ..Fate::of_kind(FateKind::Grows)
    };
    if timeline.wants_the_onset {
        let LapEvidence { mark, lap, diagram, .. } = &mut evidence;
        let later =
            Pattern { cells: lap.later.clone(), generation: first + period, ..mark.clone() };
        let sources =
            if law.is_linear() { Sources::of(lap, diagram, &later, timeline)? } else { None };
        let Sources { period, displacement, emits } =
            sources.unwrap_or(Sources { period: lap.length, displacement: None, emits: None });
        fate.omissions.extend(displacement.is_none().then_some(Omission::Speed));
        (fate.period, fate.emits) = (Some((period as u64).into()), emits);
        fate.displacement =
            displacement.filter(|&by| by != Position::default()).map(|by| Point::new(by.x, by.y));
        match early.onset(order, timeline)? {
            Some(began) => {
                (fate.population, fate.bounding_box) =
                    (Some(began.population()), began.bounding_box());
                fate.settles_at = Some(began.generation);
            }
            None => fate.omissions.push(Omission::Onset),
        }
    }
    timeline.growth = Some(early.proof);
    Ok(Some(fate))
}

/// The stride of the samples has put factors into the lap that it may not need. The scout is at its start.
fn with_a_shorter_lap(
    LapEvidence { mark, lap, diagram, .. }: &LapEvidence,
    law: &PopulationLaw,
    scout: &mut Scout,
    timeline: &mut Timeline,
) -> Result<Option<LapEvidence>, Cutoff> {
    for length in lap.divisors() {
        let (parts, end) = (lap.length / length, &mark.generation + length as u64);
        let knots = Vec::from_iter(diagram.knots.iter().map(|&knot| knot.divided(parts)));
        if knots.iter().zip(&diagram.knots).any(|(part, &whole)| part.times(parts) != whole)
            || !law.allows(&scout.population(&end, timeline)?, parts)
        {
            continue;
        }
        let found = scout.with_knots(mark.clone(), length as u64, &knots, timeline)?;
        if let found @ Some(LapEvidence { clear_laps: FOR_EVER, .. }) = found {
            return Ok(found);
        }
    }
    Ok(None)
}
