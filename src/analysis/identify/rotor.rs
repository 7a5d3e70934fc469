//! The cells of an oscillator that change, and those that do so with its full period.

use itertools::Itertools;

use super::stepping::SingleStepper;
use crate::{
    analysis::{block_map::BlockMap, period::primes_of},
    base::Stop,
};

/// The cells that have changed, for each slot of a [`BlockMap`].
#[derive(Default)]
pub(super) struct Rotor(Vec<u64>);

impl Rotor {
    /// Takes in the map's last step.
    pub fn note(&mut self, map: &BlockMap) {
        self.0.resize(map.slot_count(), 0);
        map.flips().iter().for_each(|flip| self.0[flip.slot] |= flip.cells.bits);
    }

    pub fn volatility(&self, map: &BlockMap) -> f64 {
        self.share(&self.0, map)
    }

    /// The map has run for a whole period, so it has every slot that it will ever need, and its
    /// copies number them alike.
    pub fn strict_volatility(
        &self,
        map: &BlockMap,
        period: u64,
        stepper: &mut SingleStepper,
    ) -> Result<f64, Stop> {
        if period == 1 {
            return Ok(1.0);
        }
        // A shorter period divides one of these. Those of period 1 are no part of the rotor.
        let lags = primes_of(period).into_iter().dedup().map(|prime| period / prime);
        let mut strict = self.0.clone();
        for lag in lags.filter(|&lag| lag > 1) {
            let sooner = repeating(strict.clone(), map, lag, period, stepper)?;
            strict.iter_mut().zip(sooner).for_each(|(cells, sooner)| *cells &= !sooner);
        }
        Ok(self.share(&strict, map))
    }

    /// Of the rotor and the stator together.
    fn share(&self, cells: &[u64], map: &BlockMap) -> f64 {
        let ever_live = self.0.iter().enumerate().map(|(slot, rotor)| rotor | map.bits(slot));
        count(cells.iter().copied()) as f64 / count(ever_live) as f64
    }
}

fn count(words: impl Iterator<Item = u64>) -> u64 {
    words.map(|bits| u64::from(bits.count_ones())).sum()
}

/// Those of the cells that are always as they were `lag` generations before. Two runs go side by side,
/// so that no phase is kept.
fn repeating(
    mut cells: Vec<u64>,
    map: &BlockMap,
    lag: u64,
    period: u64,
    stepper: &mut SingleStepper,
) -> Result<Vec<u64>, Stop> {
    let (mut early, mut late) = (map.clone(), map.clone());
    (0..lag).try_for_each(|_| stepper.step(&mut late))?;
    for (slot, cells) in cells.iter_mut().enumerate() {
        *cells &= !(early.bits(slot) ^ late.bits(slot));
    }
    let mut left = count(cells.iter().copied());
    for _ in 1..period - lag {
        if left == 0 {
            break;
        }
        stepper.step(&mut early)?;
        stepper.step(&mut late)?;
        for slot in early.flips().iter().chain(late.flips()).map(|flip| flip.slot) {
            let differing = cells[slot] & (early.bits(slot) ^ late.bits(slot));
            cells[slot] ^= differing;
            left -= u64::from(differing.count_ones());
        }
    }
    Ok(cells)
}
