//! The progress bar: on a terminal only, and only once a run has taken half a second.

use std::{
    io::{self, IsTerminal},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sparselife::UBig;

const DELAY: Duration = Duration::from_millis(500);

/// The bar counts in these parts, because generations need not fit a `u64`.
const PARTS: u64 = 1 << 40;

pub struct Progress {
    first: UBig,
    last: UBig,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(first: &UBig, last: &UBig) -> Self {
        Self { first: first.clone(), last: last.clone(), started: Instant::now(), bar: None }
    }

    /// Moves the bar, and takes it off the screen while `print` runs.
    pub fn show(&mut self, generation: &UBig, print: impl FnOnce()) {
        if self.started.elapsed() < DELAY || !io::stderr().is_terminal() {
            return print();
        }
        let done = (generation - &self.first) * PARTS / (&self.last - &self.first).max(UBig::ONE);
        let bar = self.bar.get_or_insert_with(new_bar);
        bar.set_message(format!("generation {generation}"));
        bar.set_position(done.try_into().unwrap_or(PARTS));
        bar.suspend(print);
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {eta} left  {wide_msg}");
    let style = style.expect("the template is valid");
    ProgressBar::new(PARTS).with_style(style).with_finish(ProgressFinish::AndClear)
}
