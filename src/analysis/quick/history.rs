//! What the latest passes of a run did, so that they can be undone.

use crate::kernel::{ActiveBitmap, Bitmap, EightLanes, PASS, PatchChange, PatchKernel};

/// Past so many changes, the older half is forgotten.
const MOST_CHANGES: usize = 1 << 15;

#[derive(Default)]
pub(super) struct PassHistory {
    changes: Vec<PatchChange>,
    /// For each pass, and the next: the number of changes before it, with those that are forgotten.
    starts: Vec<usize>,
    forgotten: usize,
}

impl PassHistory {
    pub fn clear(&mut self) {
        self.changes.clear();
        self.starts.clear();
        self.starts.push(0);
        self.forgotten = 0;
    }

    /// The generation that the run has come to.
    pub fn now(&self) -> i64 {
        (self.starts.len() as i64 - 1) * PASS
    }

    /// How many patches have been stepped.
    pub fn work(&self) -> usize {
        self.forgotten + self.changes.len()
    }

    /// As [`PatchKernel::pass`].
    #[inline]
    pub fn pass(&mut self, kernel: &PatchKernel, cells: &mut ActiveBitmap) -> Option<()> {
        if self.changes.len() > MOST_CHANGES {
            self.changes.drain(..MOST_CHANGES / 2);
            self.forgotten += MOST_CHANGES / 2;
        }
        kernel.pass(cells, &mut self.changes)?;
        self.starts.push(self.work());
        Some(())
    }

    /// Those of the passes from one generation to another, unless they are forgotten.
    #[inline]
    pub fn between(&self, first: i64, last: i64) -> Option<&[PatchChange]> {
        let index =
            |time: i64| self.starts.get(time as usize / PASS as usize)?.checked_sub(self.forgotten);
        Some(&self.changes[index(first)?..index(last)?])
    }

    /// Those of the pass from this generation.
    #[inline]
    pub fn pass_from(&self, time: i64) -> Option<&[PatchChange]> {
        self.between(time, time + PASS)
    }
}

/// Makes the changes, or undoes them.
#[inline(always)]
pub(super) fn toggle_all<W: EightLanes>(
    token: W::Token,
    bitmap: &mut Bitmap,
    changes: &[PatchChange],
) {
    for change in changes {
        bitmap.toggle_segment(change.segment, change.toggled.load::<W>(token));
    }
}
