//! The pattern that is being watched, and what each request does to it.

use std::{mem, path::Path, sync::Arc};

use super::{
    clip::{Alteration, Altered, Lifted},
    history::{Document, History, Revision, Version},
    request::{Outcome, Request},
    speed::PlaySpeed,
    tour::{Tour, core_sight},
    waypoints::Waypoints,
};
use crate::{
    BoundingBox, Error, Limits, Pattern, Settings, Stop, UBig,
    base::RuleString,
    error::Result,
    raster::{Edit, Playback, Played, Scene, SceneOptions},
    run::Destination,
    strings::brief,
    universe::OnTick,
};

/// The history may take this part of the memory, up to so many bytes. So may the waypoints.
const SHARE_OF_THE_PAST: u64 = 16;
const MOST_BYTES_OF_THE_PAST: u64 = 256 << 20;

/// One step back is seldom the last, so a waypoint is kept so many generations before it.
const LIKELY_STEPS_BACK: u32 = 32;

/// What the viewer starts with.
pub struct ViewerOptions {
    pub pattern: Pattern,
    pub name: String,
    pub settings: Settings,
    pub limits: Limits,
    /// As [`WriteOptions::memory`](crate::format::WriteOptions::memory).
    pub memory: Option<u64>,
    pub speed: PlaySpeed,
    pub has_undo: bool,
}

pub struct Session {
    playback: Playback,
    pub document: Document,
    pub history: Option<History>,
    waypoints: Waypoints,
    /// Each of these holds until another kind of request.
    lifted: Option<Lifted>,
    is_in_a_stroke: bool,
    settings: Settings,
    limits: Limits,
    memory: Option<u64>,
    tour: Tour,
}

impl Session {
    pub fn new(options: &ViewerOptions) -> Result<Self> {
        let &ViewerOptions { ref pattern, settings, ref limits, memory, .. } = options;
        let room = MOST_BYTES_OF_THE_PAST.min(limits.memory / SHARE_OF_THE_PAST);
        Ok(Self {
            playback: Playback::new(Scene::new(pattern.clone()), settings, limits.clone())?,
            document: opened(pattern.clone(), &options.name),
            history: options.has_undo.then(|| History::new(room)),
            waypoints: Waypoints::new(room),
            lifted: None,
            is_in_a_stroke: false,
            settings,
            limits: limits.clone(),
            memory,
            tour: Tour::default(),
        })
    }

    pub fn scene(&self) -> &Scene {
        self.playback.scene()
    }

    fn generation(&self) -> &UBig {
        self.scene().pattern.generation()
    }

    pub fn carry_out(&mut self, request: Request, on_tick: &mut OnTick) -> Outcome {
        if !matches!(request, Request::Visit(_) | Request::FindTheCore | Request::Save(_)) {
            self.tour.forget_the_objects();
        }
        self.lifted.take_if(|_| !matches!(request, Request::Alter(_)));
        self.is_in_a_stroke &= matches!(request, Request::Edit(_));
        let outcome = match request {
            Request::Advance(by) => self.play_to(&(self.generation() + by), true, on_tick),
            Request::GoOn(by) => self.go_to(&(self.generation() + by), on_tick),
            Request::GoBack(by) => {
                let most = self.generation() - self.first_generation();
                self.go_to(&(self.generation() - by.min(most)), on_tick)
            }
            Request::GoTo(generation) => self.go_to(&generation, on_tick),
            Request::Restart => {
                let start = self.document.revision.start();
                self.return_to(start.pattern.clone(), start)
            }
            Request::Edit(edits) => self.draw(&edits),
            Request::EndStroke => Ok(Outcome::Done),
            Request::Select(selection) => self.select(selection),
            Request::SelectAll => self.select(self.scene().pattern.bounding_box()),
            Request::Alter(alteration) => self.alter(alteration),
            Request::Rule(rule) => self.set_rule(rule),
            Request::Open { pattern, name } => {
                self.leave_for(opened(Pattern::clone(&pattern), &name), *pattern)
            }
            Request::Undo => self.travel(History::undo),
            Request::Redo => self.travel(History::redo),
            Request::Save(path) => self.save(&path),
            Request::Visit(turn) => self
                .tour
                .visit(turn, &self.playback.scene().pattern, &self.limits)
                .map(Outcome::Found),
            Request::FindTheCore => {
                core_sight(&self.scene().pattern, &self.limits).map(Outcome::Found)
            }
        };
        outcome.unwrap_or_else(Outcome::Failed)
    }

    fn play_to(
        &mut self,
        generation: &UBig,
        ends_when_stale: bool,
        on_tick: &mut OnTick,
    ) -> Result<Outcome> {
        let options = SceneOptions { shows_births: true, ends_when_stale };
        self.waypoints.start_work();
        let played = self.playback.play_to(generation, options, &mut |universe| {
            self.waypoints.pass(|| universe.snapshot());
            on_tick(universe)
        });
        self.waypoints.pass(|| self.playback.scene().pattern.clone());
        match played {
            Ok(Played::Stale) => Ok(Outcome::Stale),
            Ok(Played::Reached) | Err(Stop::Cancelled) => Ok(Outcome::Done),
            Err(stop) => Err(Error::stopped(stop, self.playback.universe())),
        }
    }

    fn first_generation(&self) -> &UBig {
        self.document.revision.lineage().last().expect("it starts with itself").generation()
    }

    /// The past is reached by running again.
    fn go_to(&mut self, generation: &UBig, on_tick: &mut OnTick) -> Result<Outcome> {
        if generation >= self.generation() {
            return self.play_to(generation, false, on_tick);
        }
        let revision =
            self.document.revision.lineage().find(|at| at.generation() <= generation).cloned();
        let Some(revision) = revision else {
            let start = brief(self.first_generation());
            return Err(Error::usage(format!("the pattern starts at generation {start}")));
        };
        // No waypoint is older than the last change.
        let from = self.waypoints.go_back_before(generation).unwrap_or(&revision.pattern).clone();
        let just_before = generation - generation.min(&LIKELY_STEPS_BACK.into());
        let outcome = self.return_to(from, revision)?;
        if *self.generation() < just_before {
            self.play_to(&just_before, false, on_tick)?;
            self.waypoints.keep(self.scene().pattern.clone());
            if *self.generation() < just_before {
                return Ok(outcome);
            }
        }
        self.play_to(generation, false, on_tick).and(Ok(outcome))
    }

    /// To a generation that follows from this revision.
    fn return_to(&mut self, pattern: Pattern, revision: Arc<Revision>) -> Result<Outcome> {
        if !Arc::ptr_eq(&revision, &self.document.revision) {
            return self.leave_for(Document { revision, ..self.document.clone() }, pattern);
        }
        self.playback = Playback::new(Scene::new(pattern), self.settings, self.limits.clone())?;
        Ok(Outcome::Done)
    }

    fn leave_for(&mut self, document: Document, pattern: Pattern) -> Result<Outcome> {
        let has_edits = !self.document.revision.is_saved();
        self.change_to(document, Scene::new(pattern))?;
        Ok(if has_edits { Outcome::LeftEdits } else { Outcome::Done })
    }

    fn present(&self) -> Version {
        Version { document: self.document.clone(), pattern: self.scene().pattern.clone() }
    }

    /// A failure changes nothing.
    fn load(&mut self, document: Document, scene: Scene) -> Result<Outcome> {
        self.playback = Playback::new(scene, self.settings, self.limits.clone())?;
        self.document = document;
        self.waypoints.clear();
        Ok(Outcome::Done)
    }

    /// It can be undone.
    fn change_to(&mut self, document: Document, scene: Scene) -> Result<Outcome> {
        let before = self.present();
        self.load(document, scene)?;
        if let Some(history) = &mut self.history {
            history.remember(before);
        }
        Ok(Outcome::Done)
    }

    fn revised(&self, pattern: &Pattern, start: Arc<Revision>) -> Document {
        Document {
            revision: self.document.revision.changed_to(pattern.clone(), start),
            ..self.document.clone()
        }
    }

    fn travel(&mut self, way: fn(&mut History, Version) -> Option<Version>) -> Result<Outcome> {
        let present = self.present();
        match self.history.as_mut().and_then(|history| way(history, present)) {
            Some(Version { document, pattern }) => self.load(document, Scene::new(pattern)),
            None => Ok(Outcome::Done),
        }
    }

    fn draw(&mut self, edits: &[Edit]) -> Result<Outcome> {
        if edits.iter().all(|edit| self.scene().pattern.cells.get(&edit.cell) == edit.is_alive) {
            return Ok(Outcome::Done);
        }
        let scene = self.scene().edited(edits);
        let document = self.revised(&scene.pattern, self.document.revision.start());
        match mem::replace(&mut self.is_in_a_stroke, true) {
            true => self.load(document, scene),
            false => self.change_to(document, scene),
        }
    }

    fn select(&mut self, selection: Option<BoundingBox>) -> Result<Outcome> {
        self.document.selection = selection;
        Ok(Outcome::Done)
    }

    fn alter(&mut self, alteration: Alteration) -> Result<Outcome> {
        let altered = alteration.apply(
            &self.scene().pattern,
            self.document.selection.as_ref(),
            self.lifted.clone(),
        );
        let Some(Altered { pattern, selection, lifted }) = altered.map_err(Error::usage)? else {
            return Ok(Outcome::Said("nothing is selected".to_owned()));
        };
        let document =
            Document { selection, ..self.revised(&pattern, self.document.revision.start()) };
        self.lifted = lifted;
        self.change_to(document, Scene::new(pattern))
    }

    /// A restart keeps the rule. If the start does not fit a new grid, the present becomes the start.
    fn set_rule(&mut self, RuleString { rule, topology, .. }: RuleString) -> Result<Outcome> {
        let convert = |pattern: &Pattern| {
            pattern.clone().with_rule(rule).with_topology(topology.unwrap_or(pattern.topology()))
        };
        let (before, start) = (&self.scene().pattern, self.document.revision.start());
        let now = convert(before).map_err(Error::usage)?;
        if (now.rule, now.topology) == (before.rule, before.topology) {
            return Ok(Outcome::Done);
        }
        let start = start.converted_to(convert(&start.pattern).unwrap_or_else(|_| now.clone()));
        self.change_to(self.revised(&now, start), Scene::new(now))
    }

    fn save(&self, path: &Path) -> Result<Outcome> {
        let warnings = Destination::check(path, None, self.memory)?.save(&self.scene().pattern)?;
        let warnings: String = warnings.iter().map(|warning| format!("; {warning}")).collect();
        let generation = brief(self.generation());
        Ok(Outcome::Said(format!("saved generation {generation} as {}{warnings}", path.display())))
    }
}

fn opened(pattern: Pattern, name: &str) -> Document {
    Document { name: name.into(), revision: Revision::opened(pattern), selection: None }
}
