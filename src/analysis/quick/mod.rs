//! The fates of ordinary small soups, several times as fast as the general search, which takes those that are left.
//!
//! A soup runs on a plain bitmap, and only where it differs from two generations before. Ships are lifted
//! off while nothing is near them. It has settled once the bitmap repeats and every ship has left it for
//! good, which is a proof. The passes are then undone to find when that began.

mod answer;
mod clusters;
mod history;
mod playback;
mod puffer;
mod rewinding;
mod run;
mod ships;
mod stepper;

use self::run::{BitmapRun, RunEnd};
pub(crate) use self::{answer::QuickFate, stepper::QuickStepper};
use crate::{
    base::{Area, Dynamics, Rule, Size},
    kernel::{Bitmap, PatchKernel, VectorPath},
    soup::CellWord,
};

/// So many patches may be stepped in vain before soups are passed over.
const MOST_CREDIT: i64 = 1 << 16;

/// A larger soup would mostly outgrow the bitmap.
const LONGEST_SIDE: u64 = 256;
const LARGEST_AREA: u128 = 160 * 160;

/// For soups of one size, under one rule, on the plane.
pub(crate) struct QuickFinder {
    run: BitmapRun,
    /// Where a soup starts.
    start: Area,
    /// The work that has lately been saved, less that which was in vain.
    credit: i64,
}

impl QuickFinder {
    /// The most that it holds.
    pub const BYTES: u64 = 32 << 20;

    /// `None` if the rule or the size is not for it.
    pub fn new(rule: Rule, size: Size, max_population: u64, path: VectorPath) -> Option<Self> {
        if size.width().max(size.height()) > LONGEST_SIDE || size.area() > LARGEST_AREA {
            return None;
        }
        let (width, height) = (size.width() as i64, size.height() as i64);
        let (min, kernel) = (Bitmap::middle_for(width, height), PatchKernel::new(&rule, path)?);
        let run = BitmapRun::new(kernel, Dynamics { rule, background: None }, max_population);
        Some(Self {
            run,
            start: Area { min, max: min.plus(width - 1, height - 1) },
            credit: MOST_CREDIT,
        })
    }

    /// `None` if the soup grows too large or too old, or leaves what is not looked for here. Where most do, few
    /// are tried.
    pub fn find(&mut self, soup: impl Iterator<Item = CellWord>) -> Option<QuickFate> {
        if self.credit < 0 {
            self.credit += self.run.history.work() as i64 / 16 + 1;
            return None;
        }
        let fate = match self.run.of_a_soup(soup, self.start) {
            RunEnd::Settled(generation) => QuickFate::of_ash(&self.run, generation),
            RunEnd::AtTheEdge => QuickFate::of_a_puffer(&mut self.run),
            RunEnd::GivenUp => None,
        };
        let work = self.run.history.work() as i64;
        self.credit = MOST_CREDIT.min(self.credit + if fate.is_some() { 3 * work } else { -work });
        fate
    }
}
