//! What to draw, and the run that leads to it.

use std::time::Duration;

use super::{label::Label, palette::Theme};
use crate::{
    base::{Limits, Rule, UBig},
    error::{Error, ErrorKind, Result},
    pattern::Pattern,
    raster::{
        Framing, Layout, Margin, Playback, PlaybackEnd, Region, Scene, SceneOptions, Sizing, View,
    },
    selection::Settings,
    universe::OnProgress,
};

/// What to draw, and how. A plot heeds only the generations, `every`, the settings and the limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderOptions {
    /// How many to advance. A picture shows the last, and a GIF or a plot all of them. Default: 0.
    pub generations: UBig,
    /// The generations from one frame of a GIF, or one sample of a plot, to the next. With `None`, a GIF
    /// has every one, and a plot enough to show the range of each value.
    pub every: Option<UBig>,
    /// Whether a GIF shows one period, whose last frame leads into its first. It starts after
    /// `generations`, or where the pattern begins to repeat if that is later.
    pub loops: bool,
    /// `None` shows a whole finite grid, or else all the live cells.
    pub view: Option<View>,
    /// Whether every frame has the live cells in its middle.
    pub follow: bool,
    /// Whether the frames go by the core box, without the ships that have escaped.
    pub core: bool,
    /// Default: none.
    pub margin: Margin,
    /// Default: at most 1024 pixels a side.
    pub sizing: Sizing,
    /// Default: light.
    pub theme: Theme,
    /// Whether there are lines between cells of 8 pixels or more. Default: true.
    pub grid_lines: bool,
    /// Whether the generation is written under the cells. This needs the feature `pictures`.
    pub label: bool,
    /// How long each frame of a GIF shows, up to 655 s. Default: 100 ms.
    pub delay: Duration,
    /// How the pattern is run.
    pub settings: Settings,
    /// The memory, the deadline and the way to cancel.
    pub limits: Limits,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            generations: UBig::ZERO,
            every: None,
            loops: false,
            view: None,
            follow: false,
            core: false,
            margin: Margin::Cells(0),
            sizing: Sizing::Fit(1024),
            theme: Theme::Light,
            grid_lines: true,
            label: false,
            delay: Duration::from_millis(100),
            settings: Settings::default(),
            limits: Limits::default(),
        }
    }
}

impl RenderOptions {
    pub(crate) fn framing(&self, pattern: &Pattern) -> Framing {
        let core = self.core.then(|| self.limits.clone());
        Framing { view: self.view.clone(), follows: self.follow, topology: pattern.topology, core }
    }

    /// With room for the label of each of these generations.
    pub(super) fn layout(
        &self,
        region: &Region,
        rule: &Rule,
        generations: &[&UBig],
    ) -> Result<Layout> {
        let mut ems = None;
        for generation in generations.iter().filter(|_| self.label) {
            ems = Some(Label::of(generation)?.ems.max(ems.unwrap_or(0.0)));
        }
        Layout::new(region, self.sizing, self.margin, ems, rule.lattice())
    }

    /// Refuses before the run what it can.
    pub(super) fn check(&self, pattern: &Pattern) -> Result<()> {
        let (framing, end) = (self.framing(pattern), &pattern.generation + &self.generations);
        match self.layout(&framing.region(None), &pattern.rule, &[&end]) {
            // It would name a size that is not the pattern's.
            Err(error) if framing.needs_the_extent() && error.kind() == ErrorKind::Write => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    pub(super) fn stride(&self) -> Result<UBig> {
        let every = self.every.clone().unwrap_or(UBig::ONE);
        if every.is_zero() { Err(Error::usage("`every` must be at least 1")) } else { Ok(every) }
    }

    pub(crate) fn playback(&self, pattern: &Pattern) -> Result<Playback> {
        self.playback_of(Scene::new(pattern.clone()))
    }

    pub(super) fn playback_of(&self, scene: Scene) -> Result<Playback> {
        self.stride()?;
        Ok(Playback::new(scene, self.settings, self.limits.clone())?)
    }

    /// The last generation, or the last whole one before a stop.
    pub(crate) fn last_scene(
        &self,
        pattern: &Pattern,
        shows_births: bool,
        progress: OnProgress,
    ) -> Result<PlaybackEnd> {
        let options = SceneOptions { shows_births, ends_when_stale: false };
        let end = &pattern.generation + &self.generations;
        self.playback(pattern)?.play([end], Some(options), progress, |_| Ok(()))
    }
}
