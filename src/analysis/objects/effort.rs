//! A bound on a search that does not depend on the clock, so that every run gives the same answer.

/// How much is spent between two questions whether to go on.
const BETWEEN_QUESTIONS: u64 = 1 << 16;

/// Counts in steps of one cell.
pub(crate) struct Effort<'a> {
    left: u64,
    unasked: u64,
    may_go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Effort<'a> {
    pub fn new(steps: u64, may_go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { left: steps, unasked: 0, may_go_on }
    }

    /// `None` once it is used up.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.left = self.left.saturating_sub(steps as u64);
        self.heed_limits(steps)
    }

    /// For work that is not bounded, and that only a limit of the run may end.
    pub fn heed_limits(&mut self, steps: usize) -> Option<()> {
        self.unasked += steps as u64;
        if self.unasked > BETWEEN_QUESTIONS {
            self.unasked = 0;
            if !(self.may_go_on)() {
                self.left = 0;
            }
        }
        (self.left > 0).then_some(())
    }
}
