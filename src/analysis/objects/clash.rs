//! Whether bodies of different velocities ever change each other's next generation.
//!
//! Their hulls say when two may touch. Each such generation is then stepped, with every body that is
//! near, since three bodies can give birth to a cell where no two do.

use super::{
    ash::{Ash, cells_of},
    body::{Glide, TOUCH},
    cells::step,
    effort::Effort,
};
use crate::base::Area;

/// Beyond this time, positions might not fit an `i64`. A meeting so late counts as a clash.
const HORIZON: i64 = 1 << 60;

/// So many boxes are compared in the time of one cell's step.
const BOXES_PER_STEP: usize = 8;

pub(crate) struct Clash {
    /// The step from here goes wrong.
    pub time: i64,
    pub(super) bodies: [usize; 2],
}

/// The search ran out of effort.
pub(crate) struct Undecided;

impl Ash {
    /// Some clash from `first` on, and not after `last`.
    pub fn clash(
        &self,
        first: i64,
        last: i64,
        effort: &mut Effort,
    ) -> Result<Option<Clash>, Undecided> {
        let glides: Vec<_> = self.bodies.iter().map(|body| body.glide()).collect();
        let meeting = |a: Glide, b: Glide| a.meeting(b, first).filter(|at| *at.start() <= last);
        let mut end = 0;
        for flock in glides.chunk_by(|a, b| a.velocity == b.velocity) {
            let start = end;
            end += flock.len();
            let hull = flock.iter().fold(flock[0].hull, |hull, glide| hull.joined(glide.hull));
            let whole = Glide { hull, ..flock[0] };
            for other in (end..glides.len()).filter(|&at| meeting(glides[at], whole).is_some()) {
                effort.spend(flock.len() / BOXES_PER_STEP).ok_or(Undecided)?;
                for own in start..end {
                    let times = meeting(glides[own], glides[other]).into_iter().flatten();
                    for time in times.take_while(|&time| time <= last) {
                        if time > HORIZON || self.clash_at([own, other], time, &glides, effort)? {
                            return Ok(Some(Clash { time, bodies: [own, other] }));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    fn clash_at(
        &self,
        pair: [usize; 2],
        time: i64,
        glides: &[Glide],
        effort: &mut Effort,
    ) -> Result<bool, Undecided> {
        let [Some(a), Some(b)] = pair.map(|at| Area::around(&cells_of([&self.bodies[at]], time)))
        else {
            return Ok(false);
        };
        effort
            .spend(pair.iter().map(|&at| self.bodies[at].population(time)).sum())
            .ok_or(Undecided)?;
        if a.distance(b) > TOUCH {
            return Ok(false);
        }
        let is_near = |glide: &Glide| [a, b].iter().all(|&at| glide.at(time).distance(at) <= TOUCH);
        let near = self.bodies.iter().zip(glides).filter(|(_, glide)| is_near(glide));
        let near: Vec<_> = near.map(|(body, _)| body).collect();
        let [now, mut alone] = [time, time + 1].map(|time| cells_of(near.iter().copied(), time));
        effort.spend(now.len() + glides.len() / BOXES_PER_STEP).ok_or(Undecided)?;
        if now.windows(2).any(|cells| cells[0] == cells[1]) {
            return Ok(true);
        }
        let mut together = step(&now, self.rule);
        for cells in [&mut together, &mut alone] {
            cells.retain(|&cell| a.widened(1).contains(cell) && b.widened(1).contains(cell));
        }
        Ok(together != alone)
    }
}
