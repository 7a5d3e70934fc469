//! One run over a period, which gives most of the figures.

use super::{
    answer::MissingFigure, rotor::Rotor, rules::RuleRange, shape::FirstShape,
    stepping::SingleStepper,
};
use crate::{
    analysis::block_map::BlockMap,
    base::{Area, Stop},
    pattern::Pattern,
};

/// Working out a range costs far less than a step of so many cells.
const WORK_PER_QUESTION: u64 = 1 << 18;

pub(super) struct Figures {
    /// At the end of the period.
    pub map: BlockMap,
    /// `None` unless it has its shape again before the period is over.
    pub modulus: Option<u64>,
    pub heat: f64,
    pub min_population: u64,
    pub max_population: u64,
    pub envelope: Option<Area>,
    pub rotor: Rotor,
    pub rules: RuleRange,
}

impl Figures {
    pub fn over(
        period: u64,
        settled: &Pattern,
        stepper: &mut SingleStepper,
    ) -> Result<Self, MissingFigure> {
        let mut map = BlockMap::of(settled, &stepper.budget).map_err(|stop| match stop {
            Stop::OutOfRange => MissingFigure::TooWide,
            stop => stop.into(),
        })?;
        let (first, mut rules) = (FirstShape::new(settled, &map), RuleRange::new(settled, &map));
        let (mut min_population, mut max_population) = (map.population(), map.population());
        let (mut envelope, mut rotor) = (map.area(), Rotor::default());
        let (mut modulus, mut changes) = (None, 0);
        for age in 1..=period {
            stepper.step_and_look(&mut map, |block| rules.look(block))?;
            let flipped = map.flips().iter().map(|flip| u64::from(flip.cells.bits.count_ones()));
            changes += flipped.sum::<u64>();
            min_population = min_population.min(map.population());
            max_population = max_population.max(map.population());
            envelope = map.envelope(envelope);
            rotor.note(&map);
            let may_be_the_mod = modulus.is_none()
                && age < period
                && period.is_multiple_of(age)
                && age.is_multiple_of(map.dynamics().stride() as u64);
            if may_be_the_mod && first.is_in(&map, &stepper.budget)? {
                modulus = Some(age);
            }
        }
        let heat = changes as f64 / period as f64;
        Ok(Self { map, modulus, heat, min_population, max_population, envelope, rotor, rules })
    }

    /// Narrows the ranges of rules by the generations of growth that are `left`, until `is_done`.
    pub fn look_further(
        &mut self,
        left: &mut u64,
        mut work: u64,
        is_done: impl Fn(&RuleRange) -> bool,
        stepper: &mut SingleStepper,
    ) -> Result<(), MissingFigure> {
        let mut work_to_ask = u64::MAX;
        while *left > 0 {
            let is_too_much = left.saturating_mul(self.map.population()) > work;
            if is_too_much || work <= work_to_ask {
                if is_done(&self.rules) {
                    break;
                } else if is_too_much {
                    return Err(MissingFigure::TooMuchWork);
                }
                work_to_ask = work.saturating_sub(WORK_PER_QUESTION);
            }
            work -= self.map.population();
            stepper.step_and_look(&mut self.map, |block| self.rules.look(block))?;
            *left -= 1;
        }
        Ok(())
    }
}
