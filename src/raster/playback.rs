//! Advances a pattern from one scene to the next.

use std::{mem, ops::ControlFlow, time::Duration};

use super::scene::Scene;
use crate::{
    analysis::{Finding, StaleWatch},
    base::{Limits, Stop, UBig},
    error::{Error, Result},
    selection::Settings,
    universe::{OnProgress, OnTick, Ticker, Universe, UniverseError, only_looking},
};

/// How often a long advance comes up for air.
const PLAYBACK_TICK: Duration = Duration::from_millis(40);

/// What a scene is wanted for.
#[derive(Clone, Copy, Debug)]
pub struct SceneOptions {
    /// Whether to tell born cells from survivors, which takes the generation before as well.
    pub shows_births: bool,
    /// Whether to stop at the first generation whose step changes no cell.
    pub ends_when_stale: bool,
}

/// How a stretch of play ended, if no limit ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Played {
    Reached,
    Stale,
}

/// Where and why play ended.
pub(crate) struct PlaybackEnd {
    pub generation: UBig,
    pub scene: Scene,
    pub outcome: Result<Played>,
}

pub struct Playback {
    universe: Universe,
    scene: Scene,
    ticker: Ticker,
    /// The first generation that might be stale.
    earliest: UBig,
}

impl Playback {
    pub fn new(scene: Scene, settings: Settings, limits: Limits) -> Result<Self, UniverseError> {
        let universe = Universe::with_settings(scene.pattern.clone(), settings)?;
        // The other half is for the scenes, and the counts that they are drawn from.
        let ticker = Ticker::new(Limits { memory: limits.memory / 2, ..limits }, PLAYBACK_TICK);
        Ok(Self { earliest: universe.generation().clone(), universe, scene, ticker })
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// As of the last [`Playback::play_to`].
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Shows each generation, or the last whole one before a stop. With no `options` it makes no scenes.
    pub(crate) fn play<E>(
        mut self,
        generations: impl IntoIterator<Item = UBig>,
        options: Option<SceneOptions>,
        progress: OnProgress,
        mut show: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<PlaybackEnd, E> {
        let mut on_tick = only_looking(progress);
        let (mut outcome, mut shown) = (Ok(Played::Reached), None);
        for generation in generations {
            outcome = match options {
                Some(options) => self.play_to(&generation, options, &mut on_tick),
                None => self.skip_to(&generation, &mut on_tick).map(|()| Played::Reached),
            };
            if shown.replace(self.universe.generation().clone()) != shown {
                show(&self)?;
            }
            if outcome != Ok(Played::Reached) {
                break;
            }
        }
        let outcome = outcome.map_err(|stop| Error::stopped(stop, &self.universe));
        let generation = self.universe.generation().clone();
        Ok(PlaybackEnd { generation, scene: self.scene, outcome })
    }

    /// Advances and makes no scene.
    fn skip_to(&mut self, generation: &UBig, on_tick: &mut OnTick) -> Result<(), Stop> {
        self.ticker.reach(&mut self.universe, generation, on_tick)
    }

    /// Advances, and makes a scene of wherever it stops.
    pub fn play_to(
        &mut self,
        generation: &UBig,
        options: SceneOptions,
        on_tick: &mut OnTick,
    ) -> Result<Played, Stop> {
        let last = options.ends_when_stale.then(|| self.scene.clone());
        self.make_scene(generation, options, on_tick)?;
        let Some(last) = last else { return Ok(Played::Reached) };
        if !self.ticker.run(&mut self.universe, on_tick, Universe::is_stale)? {
            self.earliest = self.universe.generation() + 1u8;
            return Ok(Played::Reached);
        } else if self.earliest < *self.universe.generation() {
            self.replay_until_stale(&last, options, on_tick)?;
        }
        Ok(Played::Stale)
    }

    /// A stale pattern stays stale, so only the stretch in which it became so is searched.
    fn replay_until_stale(
        &mut self,
        from: &Scene,
        options: SceneOptions,
        on_tick: &mut OnTick,
    ) -> Result<(), Stop> {
        let end = self.universe.generation().clone();
        self.rewind(from);
        let mut watch = StaleWatch::new(&self.universe);
        let found = self.ticker.run(&mut self.universe, on_tick, |universe, budget| {
            watch.reach(universe, &end, budget)
        });
        let first = self.universe.generation().clone();
        self.rewind(from);
        let found = found?;
        debug_assert_eq!(found, Some(Finding::Stale));
        self.make_scene(&first, options, on_tick)
    }

    fn rewind(&mut self, scene: &Scene) {
        self.universe.rewind(&scene.pattern);
        self.scene = scene.clone();
    }

    fn make_scene(
        &mut self,
        generation: &UBig,
        options: SceneOptions,
        on_tick: &mut OnTick,
    ) -> Result<(), Stop> {
        if generation <= self.universe.generation() {
            return Ok(());
        }
        let outcome = self.skip_to(&(generation - u8::from(options.shows_births)), on_tick);
        self.take_scene();
        // The last step is taken even after a break, so that the colours are true.
        if options.shows_births && matches!(outcome, Ok(()) | Err(Stop::Cancelled)) {
            let (before, next) =
                (self.scene.pattern.cells.clone(), self.universe.generation() + 1u8);
            self.skip_to(&next, &mut |universe| {
                let _ = on_tick(universe);
                ControlFlow::Continue(())
            })?;
            self.take_scene();
            self.scene.before = Some(before);
        }
        outcome
    }

    fn take_scene(&mut self) {
        if self.scene.pattern.generation != *self.universe.generation() {
            let mut pattern = self.universe.snapshot();
            pattern.notes = mem::take(&mut self.scene.pattern.notes);
            self.scene = Scene::new(pattern);
        }
    }
}
