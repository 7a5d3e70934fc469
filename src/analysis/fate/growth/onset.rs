//! When proven growth began.

use super::knots::Lap;
use crate::{
    analysis::{
        fate::{answer::Cutoff, series::follows_law, timeline::Timeline},
        objects::listed,
    },
    base::{Point, Position},
    universe::Universe,
};

/// The most generations times cells that are counted.
const MOST_COUNTED: i64 = 1 << 33;

/// A pass of `tiles`. Eight runs in such steps cost less than one in single steps, which wake all.
const PASS: usize = 8;

/// The first generation from which the population follows its final law, and in which every live cell
/// comes again a lap later, moved with one of the knots. `None` if that would take too long to find.
pub(super) fn onset(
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
