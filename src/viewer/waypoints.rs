//! Generations that are kept along a run, so that going back takes a short run and not the whole one.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use crate::{Pattern, UBig};

/// Of work between two.
const LEAST_SPACING: Duration = Duration::from_millis(200);

/// The work between two takes so many times as long as making one.
const THRIFT: u32 = 30;

const MOST_WAYPOINTS: usize = 64;

pub struct Waypoints {
    patterns: BTreeMap<UBig, Pattern>,
    /// In bytes.
    room: u64,
    /// The work that is left until the next.
    due_in: Duration,
    working_since: Instant,
}

impl Waypoints {
    pub fn new(room: u64) -> Self {
        Self {
            patterns: BTreeMap::new(),
            room,
            due_in: LEAST_SPACING,
            working_since: Instant::now(),
        }
    }

    pub fn start_work(&mut self) {
        self.working_since = Instant::now();
    }

    /// Keeps the present generation, if one is due.
    pub fn pass(&mut self, present: impl FnOnce() -> Pattern) {
        self.due_in = self.due_in.saturating_sub(self.working_since.elapsed());
        if self.due_in.is_zero() {
            let (started, pattern) = (Instant::now(), present());
            self.due_in = LEAST_SPACING.max(THRIFT * started.elapsed());
            self.keep(pattern);
        }
        self.start_work();
    }

    /// Every other one makes room, so they lie closest behind the present.
    pub fn keep(&mut self, pattern: Pattern) {
        if pattern.cells.bytes() > self.room {
            return;
        }
        self.patterns.insert(pattern.generation.clone(), pattern);
        let bytes =
            |all: &BTreeMap<_, Pattern>| all.values().map(|at| at.cells.bytes()).sum::<u64>();
        while self.patterns.len() > MOST_WAYPOINTS || bytes(&self.patterns) > self.room {
            let mut is_kept = self.patterns.len().is_multiple_of(2);
            self.patterns.retain(|_, _| {
                is_kept = !is_kept;
                is_kept
            });
        }
    }

    /// Forgets this generation and the later ones, and gives the last that is left.
    pub fn go_back_before(&mut self, generation: &UBig) -> Option<&Pattern> {
        self.patterns.split_off(generation);
        self.patterns.values().next_back()
    }

    pub fn clear(&mut self) {
        self.patterns.clear();
    }
}
