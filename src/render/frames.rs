//! Takes a pattern through the generations that `render`, `plot` and `watch --plain` show.

use std::ops::ControlFlow;

use dashu_int::UBig;

use crate::{
    cli::{EngineOptions, Failure, Progress},
    limits::Limits,
    pattern::Pattern,
    raster::{Playback, Played, Scene, SceneOptions},
    universe::Universe,
};

pub struct Reel {
    playback: Playback,
    progress: Option<Progress>,
}

/// Where and why a reel stopped.
pub struct Ending {
    pub generation: UBig,
    pub is_stale: bool,
    /// The limit that it met, if any.
    pub outcome: Result<(), Failure>,
}

impl Reel {
    pub fn new(pattern: &Pattern, engine: &EngineOptions, limits: Limits) -> Result<Self, Failure> {
        let scene = Scene::new(pattern.clone());
        let playback = Playback::new(scene, engine.settings(), limits)?;
        Ok(Self { playback, progress: None })
    }

    #[must_use]
    pub fn with_progress_to(self, end: &UBig) -> Self {
        Self { progress: Some(Progress::new(self.universe().generation(), end)), ..self }
    }

    pub fn universe(&self) -> &Universe {
        self.playback.universe()
    }

    /// Shows each generation, or the last whole one before a stop.
    pub fn play<E>(
        self,
        generations: impl IntoIterator<Item = UBig>,
        options: SceneOptions,
        mut show: impl FnMut(&Scene) -> Result<(), E>,
    ) -> Result<Ending, E> {
        self.visit(generations, Some(options), |playback| show(playback.scene()))
    }

    /// As [`Reel::play`], for a caller that needs no cells.
    pub fn skim(
        self,
        generations: impl IntoIterator<Item = UBig>,
        mut look: impl FnMut(&Universe),
    ) -> Ending {
        let Ok(ending) = self.visit(generations, None, |playback| {
            look(playback.universe());
            Ok::<(), std::convert::Infallible>(())
        });
        ending
    }

    fn visit<E>(
        self,
        generations: impl IntoIterator<Item = UBig>,
        options: Option<SceneOptions>,
        mut visit: impl FnMut(&Playback) -> Result<(), E>,
    ) -> Result<Ending, E> {
        let Self { mut playback, mut progress } = self;
        let mut on_tick = |universe: &Universe| {
            progress.iter_mut().for_each(|progress| progress.show(universe));
            ControlFlow::Continue(())
        };
        let (mut stop, mut visited) = (Ok(Played::Reached), None);
        for generation in generations {
            stop = match options {
                Some(options) => playback.play_to(&generation, options, &mut on_tick),
                None => playback.skip_to(&generation, &mut on_tick).map(|()| Played::Reached),
            };
            let now = Some(playback.universe().generation().clone());
            if now != visited {
                visit(&playback)?;
                visited = now;
            }
            if stop != Ok(Played::Reached) {
                break;
            }
        }
        Ok(Ending {
            generation: playback.universe().generation().clone(),
            is_stale: stop == Ok(Played::Stale),
            outcome: stop.map(drop).map_err(|stop| Failure::stopped(stop, playback.universe())),
        })
    }
}
