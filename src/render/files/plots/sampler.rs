//! Which generations a plot looks at.
//!
//! Even steps would all meet an oscillator in one phase. So each step starts a *burst* of single
//! generations, of which the lowest and highest values are kept, and is moved a little at random. Both
//! slow a large pattern down, so one whose bursts show no visible change gets ever fewer of them. No
//! clock has a say, so a plot is the same on every run.

use dashu_int::ops::BitTest;

use crate::{base::UBig, soup::SplitMix64, universe::Universe};

/// How a plot spaces its samples and both its axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Evenly.
    Linear,
    /// By their logarithms.
    Logarithmic,
}

#[derive(Clone)]
pub struct Sample {
    /// Generations since the start.
    pub(super) age: UBig,
    pub(super) population: UBig,
    pub(super) width: UBig,
    pub(super) height: UBig,
}

impl Sample {
    /// When nothing lives, the box counts as 0 by 0.
    pub fn of(universe: &Universe, start: &UBig) -> Self {
        let bounds = universe.bounding_box();
        let (width, height) = bounds.map(|at| (at.width(), at.height())).unwrap_or_default();
        let (age, population) = (universe.generation() - start, universe.population());
        Self { age, population, width, height }
    }

    pub(crate) fn values(&self) -> [&UBig; 3] {
        [&self.population, &self.width, &self.height]
    }
}

/// More than a plot has pixels, so a run no longer than this has every generation.
const LINEAR_SAMPLES: u32 = 2000;
const LOGARITHMIC_SAMPLES: usize = 500;

/// Ages are rounded to so many, because HashLife reaches a round generation in few leaps.
const BINARY_PLACES: usize = 5;

/// What a burst may cost, in the units of [`cost`].
const COST_PER_BURST: u64 = 1 << 15;

/// In generations: the least burst, and the least after some steps with none.
const SHORTEST_BURST: u64 = 2;
const SHORTEST_PROBE: u64 = 16;

/// The greatest move of a step.
const MOST_SLACK: u32 = 1 << 16;

pub struct Sampler {
    /// `None` if it has no bursts.
    scale: Option<Scale>,
    /// The ages of the steps that are still to come, the next one last.
    steps: Vec<UBig>,
    kept: Vec<Sample>,
    /// The samples of the present step.
    burst: Vec<Sample>,
    /// The steps without a burst that follow one, and how many of them remain.
    rest: u32,
    resting: u32,
    highest: [UBig; 3],
    random: SplitMix64,
}

impl Sampler {
    /// For a run of so many generations.
    pub fn new(scale: Scale, length: &UBig) -> Self {
        Self { scale: Some(scale), ..Self::at(scale.ages(length)) }
    }

    /// At just these ages, which rise.
    pub fn at(mut steps: Vec<UBig>) -> Self {
        steps.reverse();
        let (kept, burst, highest) = Default::default();
        let (scale, random) = (None, SplitMix64(0));
        Self { scale, steps, kept, burst, rest: 0, resting: 0, highest, random }
    }

    /// The sample for the last age must have been added.
    pub fn next_age(&mut self) -> Option<UBig> {
        let (Some(first), Some(last)) = (self.burst.first(), self.burst.last()) else {
            return self.steps.pop();
        };
        let (affordable, following) = (COST_PER_BURST / cost(first), &last.age + 1u8);
        let is_probe = self.rest > 0 || self.kept.is_empty();
        let length = affordable.max(if is_probe { SHORTEST_PROBE } else { SHORTEST_BURST });
        let is_bursting = self.scale.is_some() && self.resting == 0;
        if is_bursting && (self.burst.len() as u64) < length && Some(&following) < self.steps.last()
        {
            return Some(following);
        }
        let swings = self.end_burst();
        if !is_bursting {
            self.resting = self.resting.saturating_sub(1);
        } else if swings != Some(false) || affordable >= SHORTEST_PROBE {
            self.rest = 0;
        } else {
            self.rest = 3 * self.rest + 2;
            self.resting = self.rest;
        }

        let age = self.steps.pop()?;
        let next = self.steps.last().filter(|_| is_bursting && self.rest == 0);
        let gap = next.and_then(|next| u64::try_from((next - &age).min(MOST_SLACK.into())).ok());
        Some(age + self.random.next() % (gap.unwrap_or(0).saturating_sub(length) + 1))
    }

    pub fn add(&mut self, sample: Sample) {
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
        // About a pixel's share of a value.
        let pixels: u32 = if self.scale == Some(Scale::Logarithmic) { 16 } else { 200 };
        let (mut kept, mut swings) = (vec![0, last], false);
        for (curve, highest) in self.highest.iter_mut().enumerate() {
            let value = |at: &usize| burst[*at].values()[curve];
            let [low, high] = [(0..=last).min_by_key(value)?, (0..=last).max_by_key(value)?];
            *highest = value(&high).max(highest).clone();
            swings |= (value(&high) - value(&low)) * pixels > *highest;
            kept.extend([low, high]);
        }
        kept.sort_unstable();
        kept.dedup();
        self.kept.extend(kept.into_iter().map(|at| burst[at].clone()));
        (last > 0).then_some(swings)
    }
}

/// Roughly what one generation takes: its cells, a fixed part, and the levels of a wide pattern's tree.
fn cost(Sample { population, width, height, .. }: &Sample) -> u64 {
    let levels = width.max(height).bit_len() as u64;
    u64::try_from(population).unwrap_or(u64::MAX).saturating_add(384 + 4 * levels * levels)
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
