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
mod source;

use self::{diagram::Diagram, knots::Lap, source::Growth};
use super::{
    answer::{Cutoff, Fate, FateKind, GrowthOrder, GrowthProof},
    series::follows_law,
    timeline::Timeline,
};
use crate::{
    analysis::objects::listed,
    base::{BoundingBox, Point, Position, UBig},
    pattern::Pattern,
    universe::Universe,
};

/// The cells may take so many times as long to repeat as the population's law.
const MULTIPLES: [u64; 6] = [1, 2, 3, 4, 6, 8];

/// No diagram is wide enough after fewer laps.
const FEWEST_LAPS: u64 = 8;

/// The last look runs on for the proof, to so many periods. The growth must have begun in time.
const LAPS_AHEAD: [u64; 3] = [32, 128, 512];

/// Whoever wants only the proof will ask again later, so it runs on to no more than so many times the age.
const AGES_AHEAD: u8 = 4;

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
    let furthest = (!timeline.wants_the_onset).then(|| &start + timeline.age() * AGES_AHEAD);
    let is_wanted = |at: &UBig| *at > now && furthest.iter().all(|furthest| at <= furthest);
    for generation in ahead.filter(is_wanted) {
        mark = timeline.branch(&mark, &generation)?.bare_snapshot();
        if mark.cells.population() > MOST_CELLS_TO_PROVE.into() {
            break;
        } else if let Some(fate) = fate_from(&mark, period, timeline)? {
            let is_in_time = fate.settles_at.as_ref().is_some_and(|at| *at <= now);
            return Ok((is_in_time || !timeline.wants_the_onset).then_some(fate));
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
        let (generation, displacements) = (mark.generation.clone(), diagram.displacements.clone());
        timeline.growth = Some(GrowthProof { generation, lap: length, displacements });
        if !timeline.wants_the_onset {
            return Ok(Some(Fate::of_kind(FateKind::Grows)));
        }
        let began = onset(&lap, &diagram.displacements, &origin, timeline)?;
        return Ok(Some(Fate {
            settles_at: began.as_ref().map(|began| began.generation().clone()),
            period: Some((period as u64).into()),
            growth: Some(GrowthOrder::Linear),
            displacement: displacement.map(|by| Point::new(by.x, by.y)),
            population: began.as_ref().map(Universe::population),
            bounding_box: began.and_then(|began| began.bounding_box()),
            ..Fate::of_kind(FateKind::Grows)
        }));
    }
    Ok(None)
}

/// The most generations times cells that are counted.
const MOST_COUNTED: i64 = 1 << 33;

/// A pass of `tiles`. Eight runs in such steps cost less than one in single steps, which wake all.
const PASS: usize = 8;

/// The first generation from which the population follows its final law, and in which every live cell
/// comes again a lap later, moved with one of the knots. `None` if that would take too long to find.
fn onset(
    lap: &Lap,
    displacements: &[Position],
    origin: &Point,
    timeline: &mut Timeline,
) -> Result<Option<Universe>, Cutoff> {
    if lap.age.saturating_mul(lap.before.len() as i64) > MOST_COUNTED {
        return Ok(None);
    }
    let (start, length) = (timeline.start.clone(), lap.length as usize);
    let first = first_lawful_age(lap.age as usize, length, timeline)?;
    let mut now = timeline.branch(&start, &(&start.generation + first))?;
    let mut later = timeline.branch(&start, &(&start.generation + first + length))?;
    for age in first..=lap.age as usize {
        timeline.runner.reach(&mut now, &(&start.generation + age))?;
        timeline.runner.reach(&mut later, &(&start.generation + age + length))?;
        let again = listed(later.cells(), origin);
        let comes_again = |cell: &Position| {
            displacements.iter().any(|&by| again.binary_search(&cell.moved(by)).is_ok())
        };
        if listed(now.cells(), origin).iter().all(comes_again) {
            break;
        }
    }
    Ok(Some(now))
}

/// The law is proven from `proven` on.
fn first_lawful_age(proven: usize, lap: usize, timeline: &mut Timeline) -> Result<usize, Cutoff> {
    let (start, count) = (timeline.start.clone(), proven + 3 * lap);
    timeline.runner.afford(8 * count as u64)?;
    let mut populations = vec![0; count];
    for offset in 0..PASS {
        let mut probe = timeline.branch(&start, &start.generation)?;
        for age in (offset..count).step_by(PASS) {
            timeline.runner.reach(&mut probe, &(&start.generation + age))?;
            populations[age] = probe.population() & u64::MAX;
        }
    }
    let misfit = (0..proven).rfind(|age| !follows_law(&populations[..=age + 3 * lap], lap));
    Ok(misfit.map_or(0, |age| age + 1))
}
