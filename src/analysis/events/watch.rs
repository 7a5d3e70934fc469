//! Advances a universe to the first generation in which a condition holds, and keeps the envelope.

use super::{
    condition::{Column, Condition, Inequality},
    contact::{ContactOutlook, ContactWatch},
    extremes::Extremes,
    measures::MeasureWatch,
};
use crate::{
    analysis::stale::{Finding, StaleWatch},
    base::{BoundingBox, Budget, IBig, Stop, UBig},
    pattern::Pattern,
    selection::Settings,
    universe::Universe,
};

/// What is known of the conditions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// This one holds in the present generation, and none held before.
    Met(Condition),
    /// None has held, and it is proven that none ever will.
    Never,
    /// None has held so far.
    NotYet,
}

/// With the present cells, its envelope is all that a checkpoint needs.
pub(crate) struct EventWatch {
    pub verdict: Verdict,
    conditions: Vec<Condition>,
    /// The run's last generation, if it has one.
    end: Option<UBig>,
    measures: MeasureWatch,
    contact: ContactSearch,
    /// The generation from which `contact` is to be asked again.
    next_contact: Option<UBig>,
    /// The next generation in which anything is looked at.
    next_stop: Option<UBig>,
    settings: Settings,
}

enum ContactSearch {
    Unwanted,
    /// The run's first cells, until there is a budget to survey them.
    Waiting(Box<Pattern>),
    Begun(Box<ContactWatch>),
}

pub(crate) struct EventOptions {
    pub conditions: Vec<Condition>,
    /// If one is wanted: that of the generations before the present one.
    pub envelope: Option<Option<BoundingBox>>,
    /// If a condition is `contact`.
    pub start: Option<Pattern>,
    pub end: Option<UBig>,
    pub settings: Settings,
}

impl EventWatch {
    /// From then on, advance the universe only through this.
    pub fn new(
        universe: &Universe,
        EventOptions { conditions, envelope, start, end, settings }: EventOptions,
    ) -> Self {
        let wanted = comparisons(&conditions)
            .filter(|at| at.column != Column::Generation)
            .cloned()
            .collect();
        let now = Some(universe.generation().clone());
        Self {
            verdict: Verdict::NotYet,
            measures: MeasureWatch::new(wanted, envelope, universe, settings),
            next_contact: now.clone().filter(|_| start.is_some()),
            contact: start.map(Box::new).map_or(ContactSearch::Unwanted, ContactSearch::Waiting),
            next_stop: now,
            conditions,
            end,
            settings,
        }
    }

    pub fn envelope(&self) -> Option<BoundingBox> {
        self.measures.envelope()
    }

    pub fn ends_the_run(&self) -> bool {
        matches!(self.verdict, Verdict::Met(_))
            || (self.verdict == Verdict::Never && self.end.is_none())
    }

    /// Goes to the `target`, unless the run ends before it. After a stop it can be called again.
    pub fn reach(
        &mut self,
        universe: &mut Universe,
        mut stale: Option<&mut StaleWatch>,
        target: Option<&UBig>,
        budget: &Budget,
    ) -> Result<Option<Finding>, Stop> {
        let budget = &budget.less(self.measures.bytes());
        let (mut finding, mut has_advanced) = (None, false);
        loop {
            if is_due(&self.next_stop, universe) && !self.ends_the_run() {
                self.look(universe, budget)?;
            }
            let has_arrived = target.is_some_and(|target| universe.generation() >= target);
            if self.ends_the_run() || finding.is_some() || (has_arrived && has_advanced) {
                return Ok(finding);
            } else if std::mem::replace(&mut has_advanced, true) {
                budget.check()?;
            }
            let others = self.next_generation(universe.generation());
            let free_until = target.into_iter().chain(&self.next_contact).chain(&others).min();
            if let Some(end) = free_until
                .or(self.measures.next_chance.as_ref())
                .filter(|_| stale.is_none())
                .cloned()
            {
                self.measures.race_to(&end, universe, budget);
            }
            let next = target
                .into_iter()
                .chain(&self.next_stop)
                .min()
                .expect("a run with no stop has ended");
            let outcome = match &mut stale {
                Some(stale) => stale.reach(universe, next, budget),
                None => universe.reach(next, budget).map(|()| None),
            };
            self.measures.catch_up(universe);
            finding = outcome?;
        }
    }

    fn look(&mut self, universe: &Universe, budget: &Budget) -> Result<(), Stop> {
        let is_in_contact =
            is_due(&self.next_contact, universe) && self.look_for_contact(universe, budget)?;
        let holds = |condition: &&Condition| {
            condition.0.as_ref().map_or(is_in_contact, |at| holds(at, universe))
        };
        if let Some(condition) = self.conditions.iter().find(holds) {
            self.verdict = Verdict::Met(condition.clone());
            return Ok(());
        } else if is_due(&self.measures.next_stop, universe) {
            self.measures.plan(universe, self.end.as_ref(), budget)?;
        }
        let others = self
            .next_generation(universe.generation())
            .into_iter()
            .chain(self.next_contact.clone())
            .min();
        if others.is_none() && self.measures.next_chance.is_none() {
            self.verdict = Verdict::Never;
        }
        self.next_stop = others.into_iter().chain(self.measures.next_stop.clone()).min();
        Ok(())
    }

    fn look_for_contact(&mut self, universe: &Universe, budget: &Budget) -> Result<bool, Stop> {
        if let ContactSearch::Waiting(start) = &self.contact {
            let watch = ContactWatch::new(start, universe, self.settings, &budget.without_pause())?;
            self.contact = ContactSearch::Begun(Box::new(watch));
        }
        let ContactSearch::Begun(watch) = &mut self.contact else { return Ok(false) };
        self.next_contact = match watch.look(universe, budget)? {
            ContactOutlook::Now => return Ok(true),
            ContactOutlook::NotBefore(generation) => Some(generation),
            ContactOutlook::Never => None,
        };
        Ok(false)
    }

    /// The next in which a comparison of the generation holds.
    fn next_generation(&self, now: &UBig) -> Option<UBig> {
        let of_generation =
            comparisons(&self.conditions).filter(|at| at.column == Column::Generation);
        of_generation.filter_map(|at| at.generation_after(now)).min()
    }
}

fn comparisons(conditions: &[Condition]) -> impl Iterator<Item = &Inequality> {
    conditions.iter().filter_map(|condition| condition.0.as_ref())
}

fn is_due(generation: &Option<UBig>, universe: &Universe) -> bool {
    generation.as_ref().is_some_and(|generation| generation <= universe.generation())
}

fn holds(wanted: &Inequality, universe: &Universe) -> bool {
    let value = match wanted.column {
        Column::Generation => Some(IBig::from(universe.generation().clone())),
        Column::Population => Some(universe.population().into()),
        _ => wanted.sum_of(universe.bounding_box().map(Extremes::of).as_ref()),
    };
    value.is_some_and(|value| wanted.passing().holds(&value))
}
