//! Advances a pattern from one scene to the next.

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

use dashu_int::UBig;

use super::Scene;
use crate::{
    analysis::StaleWatch,
    limits::{Limits, Stop},
    selection::Settings,
    universe::{Universe, UniverseError},
};

/// How often a long advance comes up for air.
const TICK: Duration = Duration::from_millis(40);

/// What a scene is wanted for.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// Whether to tell born cells from survivors, which takes the generation before as well.
    pub shows_births: bool,
    /// Whether to stop at the first generation whose step changes no cell.
    pub ends_when_stale: bool,
}

pub struct Playback {
    universe: Universe,
    scene: Scene,
    limits: Limits,
    /// The first generation that might be stale.
    earliest: UBig,
}

/// Called on each tick. It may break the advance off.
pub type OnTick<'a> = dyn FnMut(&Universe) -> ControlFlow<()> + 'a;

impl Playback {
    pub fn new(scene: Scene, settings: Settings, limits: Limits) -> Result<Self, UniverseError> {
        let universe = Universe::with_settings(scene.pattern.clone(), settings)?;
        let limits = Limits { deadline: Some(Instant::now() + TICK), ..limits };
        Ok(Self { earliest: universe.generation().clone(), universe, scene, limits })
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// As of the last [`Playback::play_to`].
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Advances and makes no scene. [`Stop::Deadline`] means that `on_tick` broke it off.
    pub fn skip_to(&mut self, generation: &UBig, on_tick: &mut OnTick<'_>) -> Stop {
        self.in_ticks(on_tick, |universe, limits| universe.advance_to(generation, limits))
    }

    /// Advances, and makes a scene of wherever it stops.
    pub fn play_to(&mut self, generation: &UBig, cue: Cue, on_tick: &mut OnTick<'_>) -> Stop {
        if !cue.ends_when_stale {
            return self.shoot(generation, cue, on_tick);
        }
        let last = self.scene.clone();
        let stop = self.shoot(generation, cue, on_tick);
        let now = self.universe.generation().clone();
        if stop != Stop::Reached {
            return stop;
        }
        let is_stale = |universe: &mut Universe, limits: &Limits| match universe.is_stale(limits) {
            Ok(true) => Stop::Stale,
            Ok(false) => Stop::Reached,
            Err(stop) => stop,
        };
        let stop = self.in_ticks(on_tick, is_stale);
        if stop == Stop::Reached {
            self.earliest = now + 1u8;
        } else if stop == Stop::Stale && self.earliest < now {
            return self.replay_until_stale(last, cue, on_tick);
        }
        stop
    }

    /// A stale pattern stays stale, so only the stretch in which it became so is searched.
    fn replay_until_stale(&mut self, from: Scene, cue: Cue, on_tick: &mut OnTick<'_>) -> Stop {
        let end = self.universe.generation().clone();
        self.rewind(&from);
        let mut watch = StaleWatch::new(&self.universe);
        let stop =
            self.in_ticks(on_tick, |universe, limits| watch.advance_to(universe, &end, limits));
        let first = self.universe.generation().clone();
        self.rewind(&from);
        if stop != Stop::Stale {
            return stop;
        }
        match self.shoot(&first, cue, on_tick) {
            Stop::Reached => Stop::Stale,
            stop => stop,
        }
    }

    fn rewind(&mut self, scene: &Scene) {
        self.universe = self.universe.restarted(&scene.pattern.cells, &scene.pattern.generation);
        self.scene = scene.clone();
    }

    fn shoot(&mut self, generation: &UBig, cue: Cue, on_tick: &mut OnTick<'_>) -> Stop {
        if generation <= self.universe.generation() {
            return Stop::Reached;
        }
        let mut stop = self.skip_to(&(generation - u8::from(cue.shows_births)), on_tick);
        self.take_scene();
        // The last step is taken even after a break, so that the colours are true.
        if cue.shows_births && matches!(stop, Stop::Reached | Stop::Deadline) {
            let (before, next) =
                (self.scene.pattern.cells.clone(), self.universe.generation() + 1u8);
            let mut never_break = |universe: &Universe| {
                let _ = on_tick(universe);
                ControlFlow::Continue(())
            };
            match self.skip_to(&next, &mut never_break) {
                Stop::Reached => {
                    self.take_scene();
                    self.scene.before = Some(before);
                }
                limit => stop = limit,
            }
        }
        stop
    }

    fn take_scene(&mut self) {
        if self.scene.pattern.generation != *self.universe.generation() {
            let mut pattern = self.universe.snapshot();
            pattern.notes = std::mem::take(&mut self.scene.pattern.notes);
            self.scene = Scene::new(pattern);
        }
    }

    fn in_ticks(
        &mut self,
        on_tick: &mut OnTick<'_>,
        mut work: impl FnMut(&mut Universe, &Limits) -> Stop,
    ) -> Stop {
        loop {
            let stop = work(&mut self.universe, &self.limits);
            // Nobody reads them, and an endless run would pile them up.
            self.universe.take_decisions();
            let mut flow = ControlFlow::Continue(());
            if self.limits.is_overdue() {
                flow = on_tick(&self.universe);
                self.limits.deadline = Some(Instant::now() + TICK);
            }
            if stop != Stop::Deadline || flow.is_break() {
                return stop;
            }
        }
    }
}
