//! Proves that a pattern grows for ever, from two generations that are one *lap* apart.
//!
//! Seen from far off, a gun or a puffer is a *diagram*: knots, each of which moves by its own
//! displacement in a lap, and ribbons between them. It grows from the start in proportion to the age.
//!
//! ```text
//!   gun o=========o first glider        first ash o=====o engine====o first glider
//! ```
//!
//! A *defect* of a knot is a cell that the lap does not simply move as it moves the knot. Suppose that
//! each knot's defects lie within some distance of the parts of the diagram that do not touch it.
//! Around every point there is then a knot with no defects, so the next lap moves all that is there as
//! it moves that knot, and the other knots' defects with it. So the same holds a lap later, and for
//! ever. That needs the parts to be far apart against that distance and a lap of light, and they only
//! draw further apart. A ribbon is moved both as one of its ends and as the other, so it is a repeating
//! strip that gets longer in every lap.

mod diagram;
mod knots;
mod onset;
mod source;

use self::{diagram::Diagram, knots::Lap, onset::onset, source::Growth};
use super::{
    answer::{Cutoff, Fate, FateKind},
    timeline::Timeline,
};
use crate::{
    analysis::objects::listed,
    base::{BoundingBox, Point},
    pattern::Pattern,
    universe::Universe,
};

/// The cells may take so many times as long to repeat as the population's law.
const MULTIPLES: [u64; 6] = [1, 2, 3, 4, 6, 8];

/// No diagram is wide enough after fewer laps.
const FEWEST_LAPS: u64 = 8;

/// The last look runs on for the proof, to so many periods. The growth must have begun in time.
const LAPS_AHEAD: [u64; 3] = [32, 128, 512];

const MOST_CELLS_TO_PROVE: u64 = 1 << 20;
const PROOF_BYTES_PER_CELL: u64 = 400;

/// Within this, the diagram's floats are exact to far less than a cell.
const MOST_SPAN: u64 = 1 << 40;

pub(super) fn fate(
    timeline: &mut Timeline,
    period: u64,
    is_last: bool,
) -> Result<Option<Fate>, Cutoff> {
    if timeline.universe.population() > MOST_CELLS_TO_PROVE.into() {
        return Ok(None);
    }
    let (start, now) = (timeline.start.generation.clone(), timeline.now().clone());
    let mut mark = timeline.universe.bare_snapshot();
    if let fate @ Some(_) = fate_from(&mark, period, timeline)? {
        return Ok(fate);
    }
    let ahead = LAPS_AHEAD.iter().filter(|_| is_last).map(|laps| &start + laps * period);
    for generation in ahead.filter(|generation| *generation > now) {
        mark = timeline.branch(&mark, &generation)?.bare_snapshot();
        if mark.cells.population() > MOST_CELLS_TO_PROVE.into() {
            break;
        } else if let Some(fate) = fate_from(&mark, period, timeline)? {
            return Ok(fate.settles_at.as_ref().is_some_and(|at| *at <= now).then_some(fate));
        }
    }
    Ok(None)
}

fn fate_from(mark: &Pattern, period: u64, timeline: &mut Timeline) -> Result<Option<Fate>, Cutoff> {
    let age = u64::try_from(&mark.generation - &timeline.start.generation).unwrap_or(u64::MAX);
    let Some(first) = timeline.start.cells.bounding_box() else { return Ok(None) };
    if age > MOST_SPAN || first.longer_side() > MOST_SPAN.into() {
        return Ok(None);
    }
    let BoundingBox { min, max } = first;
    let origin = Point::new((min.x + max.x) / 2, (min.y + max.y) / 2);
    let population = mark.cells.population().try_into().unwrap_or(MOST_CELLS_TO_PROVE);
    timeline.runner.afford(population * PROOF_BYTES_PER_CELL)?;
    let before = listed(&mark.cells, &origin);

    let mut probe = timeline.branch(mark, &mark.generation)?;
    for length in MULTIPLES.map(|times| times * period) {
        if length * FEWEST_LAPS > age {
            break;
        }
        timeline.runner.reach(&mut probe, &(&mark.generation + length))?;
        let after = listed(probe.cells(), &origin);
        let lap = Lap { before: &before, after: &after, length: length as i64, age: age as i64 };
        let diagram = timeline.runner.during(&probe, 256 * population + (1 << 20), |effort| {
            Diagram::proven(&lap, &lap.knots(effort)?, effort)
        })?;
        let Some(diagram) = diagram.filter(|_| after.len() > before.len()) else { continue };
        let Some(Growth { period, displacement }) =
            Growth::of(&diagram, &lap, mark, &origin, timeline)?
        else {
            continue;
        };
        let began = onset(&lap, &diagram.displacements, &origin, timeline)?;
        return Ok(Some(Fate {
            settles_at: began.as_ref().map(|began| began.generation().clone()),
            period: Some((period as u64).into()),
            displacement: displacement.map(|by| Point::new(by.x, by.y)),
            population: began.as_ref().map(Universe::population),
            bounding_box: began.and_then(|began| began.bounding_box()),
            ..Fate::of_kind(FateKind::Grows)
        }));
    }
    Ok(None)
}
