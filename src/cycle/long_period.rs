//! The search for a repeat of any period, moved or not, as soon as it has come round once.
//!
//! It is Shanks's baby steps and giant steps. A *round* takes the signature of each of so many generations in a
//! row, and ends with a landmark. Later looks are that many generations apart, so one of them falls a period
//! after one of the round. That gives the period, and the cells are compared a period after the landmark.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{
    jump::Cycle,
    landmark::{Landmark, Present},
};
use crate::base::{Budget, Stop, UBig};

const ROUND: u64 = 512;
const SHORTEST_RUN: u64 = ROUND << 14;

/// The first is kept, since many patterns repeat from their start. The others give way to later ones.
const MOST_ROUNDS: usize = 3;

/// The engine's time over that of the rounds, and of the other looks.
const TIME_PER_ROUNDS: u32 = 32;
const TIME_PER_LOOKS: u32 = 6;

const LOOKS_PER_REVIEW: u32 = 256;

struct SignatureRound {
    /// How many generations before the landmark each was seen.
    signatures: FxHashMap<u64, u64>,
    landmark: Landmark,
}

/// Of the next look.
enum Purpose {
    Round(Vec<u64>),
    Looking,
    /// With the landmark of this round.
    Comparing(usize),
}

pub(crate) struct LongPeriodSearch {
    pub next_look: UBig,
    start: UBig,
    purpose: Purpose,
    rounds: Vec<SignatureRound>,
    in_rounds: Duration,
    /// Above the length of a round only while a machine is so quiet that looks would be most of its time.
    stride: u64,
    /// Since the last review of the stride, and the engine's time then.
    looks: u32,
    looking: Duration,
    reviewed_at: Duration,
}

impl LongPeriodSearch {
    /// `None` if so many generations would not earn back a round.
    pub fn for_a_run(start: &UBig, generations: &UBig) -> Option<Self> {
        (*generations >= SHORTEST_RUN.into()).then(|| Self::new(start))
    }

    /// Whether a period that it has yet to find could be jumped, with so many generations left.
    pub fn may_pay(&self, generations: &UBig) -> bool {
        generations + &self.start >= self.next_look
    }

    fn new(start: &UBig) -> Self {
        let (rounds, in_rounds, looks, looking, reviewed_at) = Default::default();
        let (next_look, start, purpose) = (start + 1u8, start.clone(), Purpose::Round(Vec::new()));
        Self {
            next_look,
            start,
            purpose,
            rounds,
            in_rounds,
            stride: ROUND,
            looks,
            looking,
            reviewed_at,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.rounds
            .iter()
            .filter_map(|round| round.landmark.cells())
            .map(|cells| cells.bytes())
            .sum()
    }

    /// At `next_look`, after the engine has worked for so long. A stop leaves the look to be made again.
    pub fn look<'a>(
        &mut self,
        signature: impl FnOnce() -> Option<u64>,
        present: impl FnOnce() -> Present<'a>,
        time: Duration,
        budget: &Budget,
    ) -> Result<Option<Cycle>, Stop> {
        let began = Instant::now();
        match &mut self.purpose {
            Purpose::Round(signatures) => {
                signatures.push(signature().unwrap_or_default());
                if signatures.len() < ROUND as usize {
                    self.next_look += 1u8;
                } else {
                    let signatures = signatures.drain(..).rev().zip(0..).collect();
                    if self.rounds.len() == MOST_ROUNDS {
                        self.rounds.remove(1);
                    }
                    self.rounds.push(SignatureRound {
                        signatures,
                        landmark: Landmark::new(&present(), true),
                    });
                    self.look_on();
                }
                self.in_rounds += began.elapsed();
            }
            Purpose::Comparing(round) => {
                if let found @ Some(_) =
                    self.rounds[*round].landmark.cycle_in(&present(), budget)?
                {
                    return Ok(found);
                }
                self.look_on();
                self.looking += began.elapsed();
            }
            Purpose::Looking => {
                let signature = signature().unwrap_or_default();
                let seen = |(index, round): (usize, &SignatureRound)| {
                    Some((index, *round.signatures.get(&signature)?))
                };
                let is_round_due = self.in_rounds * TIME_PER_ROUNDS < time
                    && self.rounds.last().is_none_or(|last| {
                        &self.next_look - &self.start
                            >= (&last.landmark.generation - &self.start) * 3u8
                    });
                match self.rounds.iter().enumerate().find_map(seen) {
                    Some((round, early)) => {
                        (self.purpose, self.next_look) =
                            (Purpose::Comparing(round), &self.next_look + early);
                    }
                    None if is_round_due => {
                        (self.purpose, self.next_look) =
                            (Purpose::Round(Vec::new()), &self.next_look + 1u8);
                    }
                    None => self.look_on(),
                }
                self.looking += began.elapsed();
                self.review(time);
            }
        }
        Ok(None)
    }

    /// Looks come at the start of a pass, where they are cheapest.
    fn look_on(&mut self) {
        let lag = (&self.next_look - &self.start) % 16u64;
        (self.purpose, self.next_look) = (Purpose::Looking, &self.next_look + (self.stride - lag));
    }

    fn review(&mut self, time: Duration) {
        self.looks += 1;
        if self.looks >= LOOKS_PER_REVIEW {
            let (looking, working) = (std::mem::take(&mut self.looking), time - self.reviewed_at);
            if looking > working {
                self.stride = self.stride.saturating_mul(2);
            } else if looking * TIME_PER_LOOKS < working {
                self.stride = ROUND.max(self.stride / 4);
            }
            (self.looks, self.reviewed_at) = (0, time);
        }
    }
}
