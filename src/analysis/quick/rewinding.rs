//! The generation at which a soup settled: its passes are undone until it differs from its ash, run backwards.

use super::{
    history::{PassHistory, toggle_all},
    ships::{FreeShip, FreeShips},
};
use crate::{
    base::Position,
    kernel::{Bitmap, EightLanes, PASS, Patch, PatchKernel},
};

/// The cells that are still right so many generations into a pass.
const UNSPOILT: [Patch; PASS as usize] =
    [Patch::inside(0), Patch::inside(1), Patch::inside(2), Patch::inside(3)];

/// Both bitmaps start as the last generation.
pub(super) struct Rewinding<'a> {
    pub kernel: &'a PatchKernel,
    pub history: &'a PassHistory,
    pub ships: &'a FreeShips,
    pub soup: &'a mut Bitmap,
    pub ash: &'a mut Bitmap,
    /// The last so many generations are a period of the ash. 0 if no pass changes it.
    pub lap: i64,
}

impl Rewinding<'_> {
    /// `None` if the passes are forgotten.
    #[inline(always)]
    pub fn settling_time<W: EightLanes>(&mut self, token: W::Token) -> Option<i64> {
        let now = self.history.now();
        for pass in (0..(now - self.lap) / PASS).rev() {
            let (time, end) = (pass * PASS, (pass + 1) * PASS);
            self.ships.toggle_events(self.soup, end);
            let of_the_soup = self.history.pass_from(time)?;
            let of_the_ash = match self.lap {
                0 => &[],
                lap => self.history.pass_from(now - lap + (time - now).rem_euclid(lap))?,
            };
            toggle_all::<W>(token, self.soup, of_the_soup);
            toggle_all::<W>(token, self.ash, of_the_ash);

            // Elsewhere both have a period of 2, so they are alike if they are alike later.
            let mut last = None;
            for change in of_the_soup.iter().chain(of_the_ash) {
                last = last.max(self.last_difference::<W>(token, change.segment.corner(), time));
            }
            for ship in self.ships_of_one(time) {
                last = last.max(self.last_difference::<W>(token, ship.corner_at(time), time));
            }
            if let Some(last) = last {
                return Some(last + 1);
            }
        }
        Some(0)
    }

    /// Those off the bitmaps that are only in the soup, or only in the ash. One that flies to the end is in the ash at any time.
    #[inline(always)]
    fn ships_of_one(&self, time: i64) -> impl Iterator<Item = &FreeShip> {
        self.ships.all.iter().filter(move |ship| ship.is_lifted_at(time) != ship.is_flying())
    }

    /// In a patch, and in the pass from this generation.
    #[inline(always)]
    fn last_difference<W: EightLanes>(
        &self,
        token: W::Token,
        corner: Position,
        time: i64,
    ) -> Option<i64> {
        let [soup, ash] = [
            self.soup.patch::<W>(token, corner).stored(),
            self.ash.patch::<W>(token, corner).stored(),
        ];
        let (later_soup, later_ash) = (self.kernel.phases(&soup), self.kernel.phases(&ash));
        for phase in (0..PASS as usize).rev() {
            let (soup, ash) = if phase == 0 {
                (&soup, &ash)
            } else {
                (&later_soup[phase - 1], &later_ash[phase - 1])
            };
            let unspoilt = UNSPOILT[phase].load::<W>(token);
            let (mut both, mut overlaps) =
                ([unspoilt.within(soup).stored(), unspoilt.within(ash).stored()], false);
            for ship in self.ships_of_one(time) {
                if Patch::AREA.moved(ship.corner_at(time)).distance(Patch::AREA.moved(corner)) <= 0
                {
                    for cell in ship.body.cells(time + phase as i64) {
                        overlaps |= both[usize::from(ship.is_flying())]
                            .insert(cell.moved(corner.negated()));
                    }
                }
            }
            if overlaps || !((both[0].load(token) ^ both[1].load(token)) & unspoilt).is_empty() {
                return Some(time + phase as i64);
            }
        }
        None
    }
}
