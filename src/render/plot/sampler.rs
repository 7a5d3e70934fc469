//! Which generations a plot looks at.
//!
//! Even steps would all meet an oscillator in one phase. So each step starts a *burst* of single
//! generations, of which the lowest and highest values are kept, and is moved a little at random. Both
//! slow a large pattern down, so one whose bursts show no visible change gets ever fewer of them. No
//! clock has a say, so a plot is the same on every run.

use dashu_int::{UBig, ops::BitTest};

use super::{Sample, Scale};
use crate::soup::SplitMix64;

/// More than a plot has pixels, so a run no longer than this has every generation.
const LINEAR_SAMPLES: u32 = 2000;
const LOGARITHMIC_SAMPLES: usize = 500;

/// Ages are rounded to so many, because HashLife reaches a round generation in few leaps.
const BINARY_PLACES: usize = 5;

/// The cells that a burst may step. A generation costs so many more than it has.
const CELLS_PER_BURST: u64 = 1 << 15;
const CELLS_PER_GENERATION: u64 = 256;

/// In generations: the least burst, and the least after some steps with none.
const SHORTEST_BURST: u64 = 2;
const SHORTEST_PROBE: u64 = 32;

/// Up to this population every step has a burst.
const FEW_CELLS: u32 = 2048;

/// A change of less than so small a part of a curve's height is less than a pixel.
const PIXELS_HIGH: u32 = 256;

pub struct Sampler {
    /// The ages of the steps that are still to come, the next one last.
    steps: Vec<UBig>,
    kept: Vec<Sample>,
    burst: Vec<Sample>,
    /// The generations that the burst still has.
    left: u64,
    /// The steps from one burst to the next, and those that remain. `None` if there are no bursts.
    rest: Option<Rest>,
    highest: [UBig; 3],
    random: SplitMix64,
}

#[derive(Clone, Copy, Default)]
struct Rest {
    length: u32,
    left: u32,
}

impl Sampler {
    /// For a run of so many generations.
    pub fn new(scale: Scale, length: &UBig) -> Self {
        Self { rest: Some(Rest::default()), ..Self::at(scale.ages(length)) }
    }

    /// At just these ages, which rise.
    pub fn at(mut ages: Vec<UBig>) -> Self {
        ages.reverse();
        let (kept, burst, highest) = Default::default();
        Self { steps: ages, kept, burst, left: 0, rest: None, highest, random: SplitMix64(0) }
    }

    /// The sample for the last age must have been added.
    pub fn next_age(&mut self) -> Option<UBig> {
        let following = self.burst.last().map(|last| &last.age + 1u8);
        if self.left > 0 && following.as_ref() < self.steps.last() {
            self.left -= 1;
            return following;
        }
        let population = self.burst.last().map(|last| last.population.clone()).unwrap_or_default();
        let swing = self.end_burst();
        let age = self.steps.pop()?;
        let (Some(rest), Some(next)) = (&mut self.rest, self.steps.last()) else {
            self.left = 0;
            return Some(age);
        };
        if population <= FEW_CELLS.into() || swing == Some(true) {
            *rest = Rest::default();
        } else if swing == Some(false) {
            let length = 2 * rest.length + 1;
            *rest = Rest { length, left: length };
        }
        if rest.left > 0 {
            (rest.left, self.left) = (rest.left - 1, 0);
            return Some(age);
        }
        let cost = u64::try_from(population + CELLS_PER_GENERATION).unwrap_or(u64::MAX);
        let is_probe = rest.length > 0 || self.kept.is_empty();
        let length =
            (CELLS_PER_BURST / cost).max(if is_probe { SHORTEST_PROBE } else { SHORTEST_BURST });
        self.left = length - 1;
        let slack = u64::try_from((next - &age).min((1u32 << 16).into())).unwrap_or(0);
        let slack = if is_probe { 0 } else { slack.saturating_sub(length) };
        Some(age + self.random.next() % (slack + 1))
    }

    pub fn add(&mut self, sample: Sample) {
        if self.kept.is_empty() && self.burst.is_empty() && sample.population > FEW_CELLS.into() {
            self.left = self.left.min(SHORTEST_PROBE);
        }
        self.burst.push(sample);
    }

    /// The samples that are worth drawing, in order.
    pub fn finish(mut self) -> Vec<Sample> {
        self.end_burst();
        self.kept
    }

    /// Says whether some value changed visibly, if the burst was long enough to tell.
    fn end_burst(&mut self) -> Option<bool> {
        let burst = std::mem::take(&mut self.burst);
        let last = burst.len().checked_sub(1)?;
        let (mut kept, mut swings) = (vec![0, last], false);
        for (curve, highest) in self.highest.iter_mut().enumerate() {
            let value = |at: &usize| burst[*at].values()[curve];
            let [low, high] = [(0..=last).min_by_key(value)?, (0..=last).max_by_key(value)?];
            *highest = value(&high).max(highest).clone();
            swings |= (value(&high) - value(&low)) * PIXELS_HIGH > *highest;
            kept.extend([low, high]);
        }
        kept.sort_unstable();
        kept.dedup();
        self.kept.extend(kept.into_iter().map(|at| burst[at].clone()));
        (last > 0).then_some(swings)
    }
}

impl Scale {
    /// The ages of the steps in a run of so many generations, in order. The last is its end.
    fn ages(self, length: &UBig) -> Vec<UBig> {
        let mut ages: Vec<UBig> = match self {
            Self::Linear => {
                let step = round_up(&((length + (LINEAR_SAMPLES - 1)) / LINEAR_SAMPLES));
                (0..LINEAR_SAMPLES).map(|sample| &step * sample).collect()
            }
            Self::Logarithmic => {
                let bits = length.bit_len();
                let octaves = |sample| (sample * bits) as f64 / LOGARITHMIC_SAMPLES as f64;
                (0..LOGARITHMIC_SAMPLES).map(|sample| two_to(octaves(sample))).collect()
            }
        };
        ages.retain(|age| age < length);
        ages.dedup();
        ages.push(length.clone());
        ages
    }
}

fn round_up(number: &UBig) -> UBig {
    let zeros = number.bit_len().saturating_sub(BINARY_PLACES + 1);
    (number + (UBig::ONE << zeros) - 1u8) >> zeros << zeros
}

fn two_to(exponent: f64) -> UBig {
    let digits = (exponent.fract() + BINARY_PLACES as f64).exp2() as u8;
    UBig::from(digits) << exponent as usize >> BINARY_PLACES
}
