//! Follows the population and the box: keeps the envelope, and says when a comparison may next hold.

use super::{
    condition::{Column, Inequality},
    extremes::{Extremes, widen},
    forecast::{Forecast, Forecaster},
    law::Law,
    light::LightCone,
    race::LeapRace,
};
use crate::{
    base::{BoundingBox, Budget, Stop, Topology, UBig},
    engine::EngineKind,
    selection::Settings,
    universe::Universe,
};

/// Shorter stretches are stepped, and so are the first steps, in which most laws are found.
const SHORTEST_RACE: u32 = 256;

pub(super) struct MeasureWatch {
    /// Of the population or the box, and possible on the grid.
    wanted: Vec<Inequality>,
    envelope: Option<RunningEnvelope>,
    forecaster: Forecaster,
    /// It may begin later.
    law: Option<Law>,
    repeats_by: Option<UBig>,
    /// No comparison holds before this generation, and none ever if there is none.
    pub next_chance: Option<UBig>,
    /// Before this generation, the envelope grows only as the law says.
    pub next_stop: Option<UBig>,
}

struct RunningEnvelope {
    extremes: Option<Extremes>,
    /// The last generation that it holds.
    generation: UBig,
    race: Option<LeapRace>,
}

impl MeasureWatch {
    /// An `envelope` goes on from the one given.
    pub fn new(
        mut wanted: Vec<Inequality>,
        envelope: Option<Option<BoundingBox>>,
        universe: &Universe,
        settings: Settings,
    ) -> Self {
        wanted.retain(|at| at.is_possible_on(universe.topology()));
        let may_leap = universe.topology() == Topology::Plane
            && !universe.dynamics().alternates()
            && matches!(settings.engine, None | Some(EngineKind::HashLife));
        let now = Some(universe.generation().clone());
        let envelope = envelope.map(|earlier| RunningEnvelope {
            extremes: earlier
                .into_iter()
                .chain(universe.bounding_box())
                .map(Extremes::of)
                .reduce(Extremes::joined),
            generation: universe.generation().clone(),
            race: may_leap.then(LeapRace::new),
        });
        let forecaster = Forecaster::new(universe, settings);
        Self {
            wanted,
            envelope,
            forecaster,
            law: None,
            repeats_by: None,
            next_chance: now.clone(),
            next_stop: now,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.forecaster.bytes()
    }

    pub fn envelope(&self) -> Option<BoundingBox> {
        self.envelope.as_ref()?.extremes.clone().map(Extremes::into_box)
    }

    /// Brings the envelope up to the present, which is not past the next stop.
    pub fn catch_up(&mut self, universe: &Universe) {
        let now = universe.generation();
        let Some(envelope) = self.envelope.as_mut().filter(|envelope| envelope.generation < *now)
        else {
            return;
        };
        let by_law = self.law.as_ref().and_then(|law| law.envelope(&envelope.generation, now));
        widen(&mut envelope.extremes, by_law);
        widen(&mut envelope.extremes, universe.bounding_box().map(Extremes::of));
        envelope.generation = now.clone();
    }

    /// Finds the next stop, after a generation in which no comparison held.
    pub fn plan(
        &mut self,
        universe: &Universe,
        end: Option<&UBig>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let now = universe.generation();
        if let Some(law) = self.law.take_if(|law| law.last.as_ref().is_some_and(|last| last <= now))
        {
            self.forecaster.law_has_ended(&law, universe);
        }
        let (chance, mut stop) = self.by_light(universe);
        stop = stop.into_iter().chain(chance.clone()).min();
        if stop.is_some() && self.law.is_none() {
            let is_long = |generations: &UBig| *generations >= SHORTEST_RACE.into();
            let is_leaping =
                chance.iter().all(is_long) && self.envelope.iter().all(|at| at.race.is_some());
            match self.forecaster.look(universe, end.map(|end| end - now), is_leaping, budget)? {
                Some(Forecast::Law(law)) => self.law = Some(law),
                Some(Forecast::RepeatsBy(generation)) => self.repeats_by = Some(generation),
                None => {}
            }
        }
        (self.next_chance, self.next_stop) = match &self.law {
            _ if self.repeats_by.as_ref().is_some_and(|by| by <= now) => (None, None),
            Some(law) if law.first <= *now => {
                let met =
                    self.wanted.iter().filter_map(|wanted| law.first_after(now, wanted)).min();
                let is_final = law.population_lasts
                    && self.wanted.iter().all(|at| at.column == Column::Population);
                let end = |is_needed: bool| law.last.clone().filter(|_| is_needed);
                let next_chance = chance.and(met.into_iter().chain(end(!is_final)).min());
                let next_stop =
                    next_chance.iter().cloned().chain(end(self.envelope.is_some())).min();
                (next_chance, next_stop)
            }
            _ => {
                stop.iter().for_each(|generations| self.forecaster.count_a_step(generations));
                (
                    chance.map(|generations| now + generations),
                    stop.map(|generations| now + generations),
                )
            }
        };
        Ok(())
    }

    /// The generations until a comparison may hold, and until the envelope may grow.
    fn by_light(&self, universe: &Universe) -> (Option<UBig>, Option<UBig>) {
        let envelope = self.envelope.as_ref().map(|envelope| envelope.extremes.as_ref());
        let needs_the_box =
            envelope.is_some() || self.wanted.iter().any(|at| at.column != Column::Population);
        let has_a_wish = !self.wanted.is_empty();
        if !needs_the_box {
            return (has_a_wish.then_some(UBig::ONE), None);
        }
        let Some(now) = universe.bounding_box().map(Extremes::of) else {
            let next = (!universe.dynamics().is_void_calm()).then_some(UBig::ONE);
            return (next.clone().filter(|_| has_a_wish), envelope.and(next));
        };
        let light = LightCone::new(&now, universe);
        (
            self.wanted.iter().map(|wanted| light.to_meet(wanted)).min(),
            envelope.flatten().and_then(|at| light.to_pass(at)),
        )
    }

    /// May take the universe towards a generation, before which nothing else needs it to stop.
    pub fn race_to(&mut self, end: &UBig, universe: &mut Universe, budget: &Budget) {
        let (end, steps) = (
            self.next_chance.as_ref().map_or(end, |chance| chance.min(end)),
            self.forecaster.steps,
        );
        let is_due = self.law.is_none()
            && steps >= SHORTEST_RACE.into()
            && *end >= universe.generation() + SHORTEST_RACE;
        if let Some(RunningEnvelope { extremes, race: Some(race), .. }) = &mut self.envelope
            && is_due
            && self.next_stop.as_ref().is_some_and(|stop| stop < end)
        {
            widen(extremes, race.turn(universe, end, steps, budget));
            self.catch_up(universe);
        }
    }
}
